package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// inputs makes the files that are measured, each only once.
type inputs struct {
	// cache holds what was generated, and shared the real profiles.
	cache, shared string
}

// cached returns the path of a file in the cache, after create has written it
// if it was missing. An interrupted run leaves nothing under that name.
func (in inputs) cached(name string, create func(path string) error) (string, error) {
	path := filepath.Join(in.cache, name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	log.Print("generating ", name)
	partial := path + ".partial"
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.RemoveAll(partial)); err != nil {
		return "", err
	}
	if err := create(partial); err != nil {
		return "", fmt.Errorf("generating %s: %w", name, err)
	}
	return path, os.Rename(partial, path)
}

// written is cached for a file that is a stream of text.
func (in inputs) written(name string, write func(io.Writer) error) (string, error) {
	return in.cached(name, func(path string) error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		buffer := bufio.NewWriter(file)
		return errors.Join(write(buffer), buffer.Flush(), file.Close())
	})
}

// runTool shows what a tool said on standard error only if it fails.
func runTool(cmd *exec.Cmd) error {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		said := stderr.String()
		return fmt.Errorf("%s: %w\n%s", cmd.Args[0], err, said[max(0, len(said)-2000):])
	}
	return nil
}

func (in inputs) printedBy(name string, command ...string) (string, error) {
	return in.written(name, func(w io.Writer) error {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Stdout = w
		return runTool(cmd)
	})
}

// synthesized is made by a process of its own, since a child's peak memory starts at its parent's.
func (in inputs) synthesized(name string, flags ...string) (string, error) {
	return in.printedBy(name, append([]string{"go", "run", "ccgview/cmd/internal/synth"}, flags...)...)
}

// module is the large random module at a multiple of its size.
func (in inputs) module(name string, scale int) (string, error) {
	functions, contexts := strconv.Itoa(20_000*scale), strconv.Itoa(100_000*scale)
	return in.synthesized(name, "-functions", functions, "-depth", "16", "-contexts", contexts, "-twins=false")
}

// unpacked returns one of the real inputs.
func (in inputs) unpacked(name string) (string, error) {
	return in.printedBy(name, "zstd", "-dc", filepath.Join(in.shared, "real", name+".zst"))
}

// workloadThresholds make cold what the workload archives.
var workloadThresholds = []string{"ave-lifetime-cold-threshold=1", "lifetime-access-density-cold-threshold=100"}

// compileWorkload returns an object for each source file.
func (in inputs) compileWorkload(kind string, flags ...string) ([]string, error) {
	folder, err := in.cached("workload/source", writeWorkload)
	if err != nil {
		return nil, err
	}
	sources, err := filepath.Glob(filepath.Join(folder, "*.cpp"))
	if err != nil {
		return nil, err
	}
	objects, failures := make([]string, len(sources)), make([]error, len(sources))
	cores := make(chan struct{}, runtime.NumCPU())
	var compilers sync.WaitGroup
	for i, source := range sources {
		cores <- struct{}{}
		compilers.Go(func() {
			defer func() { <-cores }()
			objects[i], failures[i] = in.cached("workload/"+kind+"/"+filepath.Base(source)+".o", func(path string) error {
				return compile(source, path, flags...)
			})
		})
	}
	compilers.Wait()
	return objects, errors.Join(failures...)
}

func compile(source, object string, flags ...string) error {
	return runTool(exec.Command("clang++-22", slices.Concat(flags, []string{
		"-std=c++17", "-O2", "-gmlt", "-fdebug-info-for-profiling",
		"-fno-omit-frame-pointer", "-mno-omit-leaf-frame-pointer", "-c", source, "-o", object,
	})...))
}

// rawProfile runs the instrumented workload.
func (in inputs) rawProfile() (profile, binary string, err error) {
	binary, err = in.cached("workload.bin", func(path string) error {
		objects, err := in.compileWorkload("instrumented", "-fmemory-profile", "-fno-optimize-sibling-calls")
		if err != nil {
			return err
		}
		return runTool(exec.Command("clang++-22", append(objects,
			"-fmemory-profile", "-fuse-ld=lld", "-Wl,--build-id", "-Wl,-z,noseparate-code", "-o", path)...))
	})
	if err != nil {
		return "", "", err
	}
	profile, err = in.cached("workload.profraw", func(path string) error {
		cmd := exec.Command(binary, strconv.Itoa(workloadJobs))
		cmd.Env = append(os.Environ(), "MEMPROF_OPTIONS=log_path='"+path+"'")
		if err := runTool(cmd); err != nil {
			return err
		}
		return os.Rename(fmt.Sprintf("%s.%d", path, cmd.Process.Pid), path)
	})
	return profile, binary, err
}

func (in inputs) indexedProfile() (string, error) {
	raw, binary, err := in.rawProfile()
	if err != nil {
		return "", err
	}
	return in.cached("workload.memprofdata", func(path string) error {
		return runTool(exec.Command("llvm-profdata-22", "merge", raw, "--profiled-binary", binary, "-o", path))
	})
}

// matchedObjects compiles the workload with its profile.
func (in inputs) matchedObjects(kind string, flags ...string) ([]string, error) {
	profile, err := in.indexedProfile()
	if err != nil {
		return nil, err
	}
	flags = append(flags, "-fmemory-profile-use="+profile, "-mllvm", "-memprof-report-hinted-sizes")
	for _, threshold := range workloadThresholds {
		flags = append(flags, "-mllvm", "-memprof-"+threshold)
	}
	return in.compileWorkload(kind, flags...)
}

// clangModule is the workload's IR after its profile was matched.
func (in inputs) clangModule() (string, error) {
	return in.cached("workload.ll", func(path string) error {
		objects, err := in.matchedObjects("matched", "-flto=full")
		if err != nil {
			return err
		}
		return runTool(exec.Command("llvm-link-22", append(objects, "-S", "-o", path)...))
	})
}
