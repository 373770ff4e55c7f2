package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// auditJob has as its peer our own forecast of the same profile.
func auditJob(in inputs) (job, error) {
	forecast, err := rawColdJob(in)
	if err != nil {
		return job{}, err
	}
	built, err := in.builtWorkload()
	return job{
		files: append(slices.Clone(forecast.files), built), options: forecast.options,
		peerName: "our forecast", peer: func() (cost, error) { return toEnd(forecast.command()) },
	}, err
}

const hintedNew = `#include <new>
enum class __hot_cold_t : unsigned char {};
void *operator new(std::size_t size, __hot_cold_t) { return operator new(size); }
`

// builtWorkload links the workload with its clones and hints, which is 76 MB. Much of a large program is code that a
// profile never runs through, so renamed copies of the instrumented code bring it to 100 MB. It is not meant to run.
func (in inputs) builtWorkload() (string, error) {
	const copies = 2
	return in.cached("workload.built", func(path string) error {
		objects, err := in.thinObjects()
		if err != nil {
			return err
		}
		folder := filepath.Join(in.cache, "workload", "other")
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		instrumented, _ := filepath.Glob(filepath.Join(in.cache, "workload", "instrumented", "*.o")) // the pattern is well formed
		joined, allocator := filepath.Join(folder, "all.o"), filepath.Join(folder, "new.o")
		compile := exec.Command("clang++-22", "-O2", "-xc++", "-c", "-", "-o", allocator)
		compile.Stdin = strings.NewReader(hintedNew)
		join := exec.Command("ld.lld-22", append([]string{"-r", "-o", joined}, instrumented[:len(instrumented)*3/4]...)...)
		steps := []*exec.Cmd{compile, join}
		for i := range copies {
			prefix, renamed := fmt.Sprintf("other%d_", i), filepath.Join(folder, fmt.Sprint(i, ".o"))
			steps = append(steps, exec.Command("llvm-objcopy-22", "--prefix-symbols="+prefix, joined, renamed))
			// This symbol is hidden, so it cannot stay unresolved like the others.
			objects = append(objects, renamed, "-Wl,--defsym="+prefix+"__dso_handle=__dso_handle")
		}
		link := exec.Command("clang++-22", append(objects, allocator, "-O2", "-flto=thin", "-fuse-ld=lld", "-no-pie", "-o", path,
			"-Wl,--unresolved-symbols=ignore-all,--thinlto-cache-dir="+filepath.Join(in.cache, "workload", "backends"),
			"-Wl,-mllvm,-enable-memprof-context-disambiguation,-mllvm,-supports-hot-cold-new,-mllvm,-optimize-hot-cold-new")...)
		for _, step := range append(steps, link) {
			if err := runTool(step); err != nil {
				return err
			}
		}
		return nil
	})
}
