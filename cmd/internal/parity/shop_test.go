//go:build parity

package parity_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/load"
)

// shop builds and runs the example program in a folder of its own, with one version of LLVM.
type shop struct {
	*testing.T
	dir, llvm string
}

var shopFlags = strings.Fields("-std=c++17 -O2 -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer")

func shopFolder(t *testing.T) string {
	t.Helper()
	return projectPath(t, "static/examples/shop", "It is part of the repository.")
}

// newShop compiles the instrumented objects.
func newShop(t *testing.T, llvm string, flags ...string) shop {
	t.Helper()
	s := shop{t, t.TempDir(), llvm}
	s.compile(append(flags, "-fmemory-profile", "-fno-optimize-sibling-calls", "-c")...)
	return s
}

func (s shop) tool(name string, args ...string) string {
	s.Helper()
	return succeed(s.T, s.dir, append([]string{name + "-" + s.llvm}, args...)...)
}

func (s shop) sources() []string { return filesIn(s.T, shopFolder(s.T), "*.cpp") }

func (s shop) compile(flags ...string) {
	s.Helper()
	s.tool("clang++", slices.Concat(shopFlags, flags, s.sources())...)
}

func (s shop) link(binary string, flags ...string) {
	s.Helper()
	s.tool("clang++", slices.Concat([]string{"-fmemory-profile", "-Wl,--build-id", "-o", binary}, flags, filesIn(s.T, s.dir, "*.o"))...)
}

// run leaves the profile in the named file.
func (s shop) run(binary, seconds, raw string) {
	s.Helper()
	// Very rarely, a program with LLVM 19's histograms takes all memory and never
	// ends. That says nothing about ccgview, so it is stopped and run once more.
	command := []string{"env", "MEMPROF_OPTIONS=log_path=dump", "timeout", "--signal=KILL", "20", "./" + binary, seconds}
	if output, err := attempt(s.T, s.dir, command...); err != nil {
		s.Logf("running %s again after: %v\n%s", binary, err, output)
		partial, _ := filepath.Glob(filepath.Join(s.dir, "dump.*")) // The pattern is well formed.
		for _, path := range partial {
			if err := os.Remove(path); err != nil {
				s.Fatal(err)
			}
		}
		succeed(s.T, s.dir, command...)
	}
	if err := os.Rename(filesIn(s.T, s.dir, "dump.*")[0], filepath.Join(s.dir, raw)); err != nil {
		s.Fatal(err)
	}
}

// profile leaves the binary "shop", the raw profile "run" of a short run, and "shop.memprofdata".
func (s shop) profile() {
	s.Helper()
	s.link("shop", "-fuse-ld=lld", "-Wl,-z,noseparate-code")
	s.run("shop", "1.5", "run")
	s.tool("llvm-profdata", "merge", "run", "--profiled-binary=shop", "-o", "shop.memprofdata")
}

func (s shop) load(files ...string) *load.Inputs {
	s.Helper()
	return loadFiles(s.T, s.dir, files...)
}
