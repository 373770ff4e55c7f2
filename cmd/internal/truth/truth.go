// Package truth is the judge of ccgview's figures. It takes C++ sources through
// all of MemProf with LLVM 22, runs the optimized program with a counting
// allocator, and returns the bytes that really get each hint.
package truth

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed counter.cpp.txt
var counter []byte

var (
	baseFlags = strings.Fields("-std=c++17 -O2 -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer")
	cloning   = []string{"-enable-memprof-context-disambiguation", "-supports-hot-cold-new", "-optimize-hot-cold-new"}
	linker    = []string{"-fuse-ld=lld", "-Wl,--build-id"}
)

// Program is a C++ program that allocates the same in every run.
type Program struct {
	Name    string
	Sources []string
	// ProfileFlags are for the instrumented build.
	ProfileFlags []string
	// Lifetime and Density are the thresholds. At 0 and 0.05, memory is cold if it is never touched.
	Lifetime, Density float64
}

// Profiled is a program that has run under the profiler.
type Profiled struct {
	Program
	// Folder has the instrumented binary and its raw profile, and Indexed is what llvm-profdata made of them.
	Folder, Indexed string
	// Printed is what it printed, as every build must.
	Printed string
}

// Profile builds and runs the instrumented program in dir.
func Profile(dir string, program Program) (*Profiled, error) {
	p := &Profiled{Program: program, Folder: filepath.Join(dir, "profiled"), Indexed: filepath.Join(dir, "app.memprofdata")}
	app, raw := filepath.Join(p.Folder, "app"), filepath.Join(p.Folder, "memprof.profraw")
	s := &script{}
	s.try(os.MkdirAll(p.Folder, 0o700))
	s.run(slices.Concat([]string{"clang++-22"}, baseFlags, []string{"-fmemory-profile", "-fno-optimize-sibling-calls"},
		program.ProfileFlags, linker, program.Sources, []string{"-o", app})...)
	p.Printed = s.runWith("MEMPROF_OPTIONS=malloc_context_size=200:log_path="+raw, app)
	if dumps, _ := filepath.Glob(raw + ".*"); len(dumps) > 0 { // the pattern is well formed
		s.try(os.Rename(dumps[0], raw))
	}
	s.run("llvm-profdata-22", "merge", raw, "--profiled-binary", app, "-o", p.Indexed)
	return p, s.err
}

// Variant is a way to build with a profile. The zero value is an ordinary ThinLTO build.
type Variant struct {
	FullLTO bool
	// Profile and Sources, if set, replace those that were profiled.
	Profile string
	Sources []string
	// Compile and Link are more flags.
	Compile, Link []string
	// Replan makes the link a distributed one. It gets a folder of objects with their
	// indexes, and writes the indexes that the backends are to use into another.
	Replan func(objects, indexes string) error
}

// Built is an optimized program, and what it did when it ran.
type Built struct {
	// Objects is the folder of the files that were linked into Binary.
	Objects, Binary string
	// The bytes that were allocated with each hint.
	Cold, NotCold, Ambiguous uint64
	// Output is what the program printed.
	Output string
}

// Build compiles, links and runs the optimized program in dir.
func (p *Profiled) Build(dir string, v Variant) (*Built, error) {
	b := &Built{Objects: filepath.Join(dir, "objects"), Binary: filepath.Join(dir, "app")}
	s := &script{}
	s.try(os.MkdirAll(b.Objects, 0o700))
	lto := "-flto=thin"
	if v.FullLTO {
		lto = "-flto=full"
	}
	clang := slices.Concat([]string{"clang++-22"}, baseFlags, []string{lto})
	objects := p.compile(s, clang, b.Objects, v)

	allocator := filepath.Join(dir, "counter")
	s.try(os.WriteFile(allocator+".cpp", counter, 0o600))
	s.run("clang++-22", "-std=c++17", "-O2", "-c", allocator+".cpp", "-o", allocator+".o")
	last := []string{allocator + ".o", "-o", b.Binary}
	link := slices.Concat(clang, linker, prefixed("-Wl,-mllvm,", cloning), v.Link, objects, last)
	if v.Replan != nil {
		s.run(append(link, "-Wl,--thinlto-index-only")...)
		link = slices.Concat([]string{"clang++-22"}, linker, runBackends(s, dir, objects, v), last)
	}
	s.run(link...)

	counts := filepath.Join(dir, "hints.txt")
	b.Output = s.runWith("HINTS_FILE="+counts, b.Binary)
	text, err := os.ReadFile(counts)
	s.try(err)
	_, err = fmt.Sscan(string(text), &b.Cold, &b.NotCold, &b.Ambiguous)
	s.try(err)
	return b, s.err
}

func (p *Profiled) compile(s *script, clang []string, folder string, v Variant) (objects []string) {
	profile, sources := cmp.Or(v.Profile, p.Indexed), p.Sources
	if v.Sources != nil {
		sources = v.Sources
	}
	flags := llvmOptions("-memprof-report-hinted-sizes", fmt.Sprint("-memprof-ave-lifetime-cold-threshold=", p.Lifetime),
		fmt.Sprint("-memprof-lifetime-access-density-cold-threshold=", p.Density))
	for i, source := range sources {
		name := strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
		objects = append(objects, filepath.Join(folder, fmt.Sprintf("%03d-%s.o", i, name)))
		s.run(slices.Concat(clang, flags, v.Compile, []string{"-fmemory-profile-use=" + profile, "-c", source, "-o", objects[i]})...)
	}
	return objects
}

// runBackends compiles each object against the index that Replan wrote for it.
func runBackends(s *script, dir string, objects []string, v Variant) (natives []string) {
	indexes := filepath.Join(dir, "replanned")
	if s.err == nil {
		s.try(v.Replan(filepath.Dir(objects[0]), indexes))
	}
	for _, object := range objects {
		native := filepath.Join(dir, filepath.Base(object))
		index := "-fthinlto-index=" + filepath.Join(indexes, filepath.Base(object)) + ".thinlto.bc"
		compile := slices.Concat([]string{"clang++-22", "-O2", "-fPIE", index}, llvmOptions(cloning...), responseFiles(v.Link))
		s.run(append(compile, "-xir", "-c", object, "-o", native)...)
		natives = append(natives, native)
	}
	return natives
}

// responseFiles are those of ccgview tune, whose flags for the link serve the backends too.
func responseFiles(flags []string) []string {
	return slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return !strings.HasPrefix(flag, "@") })
}

func llvmOptions(options ...string) (flags []string) {
	for _, option := range options {
		flags = append(flags, "-mllvm", option)
	}
	return flags
}

func prefixed(prefix string, words []string) (result []string) {
	for _, word := range words {
		result = append(result, prefix+word)
	}
	return result
}

// script runs commands until one fails.
type script struct{ err error }

func (s *script) try(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *script) run(argv ...string) { s.runWith("LLVM_DISABLE_SYMBOLIZATION=1", argv...) }

func (s *script) runWith(variable string, argv ...string) (output string) {
	if s.err != nil {
		return ""
	}
	var messages bytes.Buffer
	command := exec.Command(argv[0], argv[1:]...)
	command.Env, command.Stderr = append(os.Environ(), variable), &messages
	printed, err := command.Output()
	if err != nil {
		s.err = fmt.Errorf("%s: %w\n%s", strings.Join(argv, " "), err, &messages)
	}
	return string(printed)
}
