//go:build parity

package parity_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"ccgview/ccg/load/ir"
	"ccgview/ccg/view"
	"ccgview/cmd/internal/truth"
)

var llvm23 = flag.String(
	"llvm23",
	"",
	"the absolute path of a `folder` with conda-forge's clang 23; the checks on LLVM 23 are left out without it",
)

func clang23(t *testing.T, dir string, args ...string) {
	t.Helper()
	if *llvm23 == "" {
		t.Skip(`left out: it needs clang 23, which "make parity" installs with micromamba; see docs/agreement.md`)
	}
	flags := strings.Fields("-w -std=c++20 -O2 -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer")
	succeed(t, dir, slices.Concat([]string{filepath.Join(*llvm23, "bin/clang++")}, flags, args)...)
}

var builtThinLink23 sync.Once

// thinLink23 runs LLVM 23's own pass on objects, writes their combined index, and returns what the pass prints.
func thinLink23(t *testing.T, dir, index string, args ...string) string {
	t.Helper()
	tool, libraries := filepath.Join(buildsFolder, "thinlink23"), filepath.Join(*llvm23, "lib")
	builtThinLink23.Do(func() {
		clang23(t, "", "testdata/thinlink23.cpp", "-L"+libraries, "-lLLVM-23", "-Wl,-rpath,"+libraries, "-o", tool)
	})
	return succeed(t, dir, slices.Concat([]string{"sh", "-c", `"$@" >"$0"`, index, tool, "-supports-hot-cold-new"}, args)...)
}

// program23 is a program that clang 23 builds as one object, since only lld could write an index for each of several.
type program23 struct {
	*testing.T
	dir        string
	thresholds []string
	truth.Program
}

func profiled23(t *testing.T, name string) program23 {
	t.Helper()
	p := program23{T: t, dir: t.TempDir()}
	var err error
	p.Program, err = writeSources(filepath.Join(p.dir, "sources"), name)
	if err != nil {
		t.Fatal(err)
	}
	p.thresholds = thresholdOptions(p.Program)
	writeText(t, filepath.Join(p.dir, "all.cpp"), `#include "`+strings.Join(p.Sources, "\"\n#include \"")+"\"\n")
	clang23(
		t,
		p.dir,
		"-fmemory-profile",
		"-fno-optimize-sibling-calls",
		"-Wl,--build-id",
		"-Wl,-z,noseparate-code",
		"all.cpp",
		"-o",
		"profiled",
	)
	succeed(t, p.dir, "sh", "-c", "MEMPROF_OPTIONS=malloc_context_size=200 ./profiled && mv memprof.profraw.* app.profraw")
	succeed(t, p.dir, "llvm-profdata-22", "merge", "app.profraw", "--profiled-binary", "profiled", "-o", "app.memprofdata")
	clang23(t, p.dir, "-xc++", "-c", projectPath(t, "cmd/internal/truth/counter.cpp.txt", ""), "-o", "counter.obj")
	return p
}

func (p program23) compile(profile string, more ...string) {
	p.Helper()
	flags := []string{"-flto=thin", "-fmemory-profile-use=" + profile, "-mllvm", "-memprof-report-hinted-sizes"}
	for _, option := range p.thresholds {
		flags = append(flags, "-mllvm", "-memprof-"+strings.TrimPrefix(option, "--"))
	}
	clang23(p.T, p.dir, slices.Concat(flags, more, []string{"all.cpp"})...)
}

// run builds all.o with an index, and runs the program.
func (p program23) run(index string, more ...string) linkedProgram {
	p.Helper()
	backend := []string{"-fthinlto-index=" + index, "-mllvm", "-enable-memprof-context-disambiguation", "-mllvm", "-optimize-hot-cold-new"}
	clang23(p.T, p.dir, slices.Concat(backend, more, []string{"-xir", "-c", "all.o", "-o", "all.obj"})...)
	clang23(p.T, p.dir, "all.obj", "counter.obj", "-o", "app")
	built := &truth.Built{Output: succeed(p.T, p.dir, "env", "HINTS_FILE=hints.txt", "./app")}
	if _, err := fmt.Sscan(readText(p.T, filepath.Join(p.dir, "hints.txt")), &built.Cold); err != nil {
		p.Fatal(err)
	}
	return linkedProgram{Built: built, margin: 0.01}
}

func (p program23) figures(into any, args ...string) {
	p.Helper()
	if err := json.Unmarshal([]byte(ccgview(p.T, p.dir, slices.Concat(args, p.thresholds, []string{"--json"})...)), into); err != nil {
		p.Fatal(err)
	}
}

func (p program23) totals(files ...string) view.Totals {
	p.Helper()
	return summarize(p.T, p.dir, append(files, p.thresholds...)...).Totals
}

func TestLLVM23BuildsWhatWeSay(t *testing.T) {
	for name := range strings.FieldsSeq("opposite inlined-recursion recursive-descent inlined-at-invoke virtual-two nothrow random-0 random-1 random-2") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const index = "all.o.thinlto.bc"
			p := profiled23(t, name)
			p.compile("app.memprofdata", "-c")
			thinLink23(t, p.dir, index, "all.o")
			stock := p.run(index)
			stock.wantCount(t, p.totals("app.profraw", "profiled", "all.o"))
			stock.wantCount(t, p.totals("app.memprofdata", "all.o", index))
			stock.wantCount(t, p.totals("app.memprofdata", "--built", "app"))

			var replanned view.Replanned
			p.figures(&replanned, "replan", "app.memprofdata", "all.o", index, "-o", "replanned")
			best := p.run("replanned/" + index)
			best.wantCount(t, *replanned.Plans.Best)

			var done view.Tuned
			p.figures(&done, "tune", "app.memprofdata", "all.o", "-o", "tuned")
			p.compile("tuned/tuned.memprofdata", "-c", "@tuned/compile.flags")
			thinLink23(t, p.dir, index, "all.o")
			tuned := p.run(index, "@tuned/link.flags")
			tuned.wantCount(t, done.After)
			if best.Output != stock.Output || tuned.Output != stock.Output {
				t.Errorf("the program prints %q, replanned %q and tuned %q", stock.Output, best.Output, tuned.Output)
			}
		})
	}
}

func TestLLVM23TextGivesWhatItsBitcodeGives(t *testing.T) {
	for _, flag := range []string{"-gmlt", "-g", "-O0"} {
		t.Run(flag, func(t *testing.T) {
			t.Parallel()
			p := profiled23(t, "random-0")
			writeText(t, filepath.Join(p.dir, "more.h"), "#include <future>\n#include <regex>\n"+
				`asm("nop\nnop"); double none = __builtin_nan(""); bool has(char *s) { return std::regex_match(s, std::regex(s)); }`)
			p.compile("app.memprofdata", flag, "-c", "-include", "more.h")
			clang23(t, p.dir, "-xir", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "all.o", "-o", "all.ll")
			text, err := ir.Read(strings.NewReader(readText(t, filepath.Join(p.dir, "all.ll"))), ir.Options{})
			if err != nil {
				t.Fatal(err)
			}
			object := readObject(t, filepath.Join(p.dir, "all.o"))
			got, gotSymbols := wholeModule(t, object.Code, false)
			want, wantSymbols := wholeModule(t, text, false)
			sameInOrder(t, "all.o", got, want)
			if !reflect.DeepEqual(gotSymbols, wantSymbols) {
				t.Error("the object names other functions than its text")
			}
			if object.LLVM != 23 || text.Program.LLVM != 23 {
				t.Errorf("the object is from LLVM %d, and the text from %d", object.LLVM, text.Program.LLVM)
			}
		})
	}
}
