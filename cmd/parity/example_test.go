//go:build parity

package parity_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var exampleFlags = []string{
	"-std=c++17", "-O2", "-fPIC", "-gmlt", "-fdebug-info-for-profiling", "-fno-omit-frame-pointer", "-mno-omit-leaf-frame-pointer",
}

// example is the shop's objects, and what LLVM 22 makes of them.
type example struct {
	dir, version     string
	sources, objects []string
	// unsized is for inputs without sizes, in which no context is repaired for being large.
	theirs, unsized llvmOutput
}

// profileExample runs the shop for a moment under one version of clang.
func profileExample(t *testing.T, version string) *example {
	t.Helper()
	e := &example{dir: t.TempDir(), version: version}
	e.sources = filesIn(t, projectPath(t, "static/examples/shop", "The checkout is incomplete."), "*.cpp")
	for _, source := range e.sources {
		e.objects = append(e.objects, strings.TrimSuffix(filepath.Base(source), ".cpp")+".o")
	}
	e.compile(t, "-fmemory-profile", "-fno-optimize-sibling-calls", "-fuse-ld=lld", "-Wl,--build-id", "-Wl,-z,noseparate-code", "-o", "shop")
	succeed(t, e.dir, filepath.Join(e.dir, "shop"), "1.5")
	raw := filesIn(t, e.dir, "memprof.profraw.*")[0]
	succeed(t, e.dir, "llvm-profdata-"+version, "merge", raw, "--profiled-binary", "shop", "-o", "shop.memprofdata")
	return e
}

func (e *example) compile(t *testing.T, flags ...string) {
	t.Helper()
	succeed(t, e.dir, slices.Concat([]string{"clang++-" + e.version}, exampleFlags, flags, e.sources)...)
}

// match writes the objects, with thresholds that suit so short a run.
func (e *example) match(t *testing.T, sizes bool, flags ...string) {
	t.Helper()
	e.compile(t, append(flags, "-c", "-flto=thin", "-fmemory-profile-use=shop.memprofdata",
		"-mllvm", fmt.Sprint("-memprof-report-hinted-sizes=", sizes),
		"-mllvm", "-memprof-ave-lifetime-cold-threshold=1", "-mllvm", "-memprof-lifetime-access-density-cold-threshold=5")...)
}

func (e *example) ours(t *testing.T, files ...string) llvmOutput {
	t.Helper()
	return parseOutput(ccgview(t, e.dir, slices.Concat(allOutputs, files)...))
}

func TestExampleWithThinLTO(t *testing.T) {
	for _, version := range []string{"22", "19"} {
		t.Run("clang "+version, func(t *testing.T) {
			t.Parallel()
			e := profileExample(t, version)
			e.match(t, version == "22") // ld.lld-22 crashes on the sizes that clang 19 writes
			e.link(t)
			t.Run("objects", func(t *testing.T) { sameLink(t, e.ours(t, e.objects...), e.theirs) })
			t.Run("archives", e.archives)
			t.Run("IR and summary text", e.texts)
			t.Run("combined index", e.combinedIndex)
			t.Run("full LTO", e.fullLTO)
			t.Run("sizes", e.sizes)
			if version == "22" {
				t.Run("promoted calls", e.promotedCalls)
			}
		})
	}
}

func (e *example) link(t *testing.T) {
	t.Helper()
	e.theirs = parseOutput(succeed(t, e.dir, lldCommand(linkOptions, e.objects...)...))
	e.unsized = parseOutput(succeed(t, e.dir, lldCommand(append([]string{"-memprof-fixup-important=false"}, reportOptions...), e.objects...)...))
	if e.theirs.clones() == 0 {
		t.Fatal("LLVM clones nothing, so there is nothing to compare")
	}
	t.Logf("LLVM makes %d clones and reports %d contexts", e.theirs.clones(), len(e.theirs.sizes))
}

// promotedCalls adds PGO, which records the targets of the virtual call. It
// compares only the promotions and the hinted sizes: with PGO's inlining, LLVM
// assigns two direct calls twice, as it does in three-copies.ll.
func (e *example) promotedCalls(t *testing.T) {
	e.compile(t, "-fprofile-generate", "-fuse-ld=lld", "-o", "counting")
	succeed(t, e.dir, filepath.Join(e.dir, "counting"), "0.2")
	succeed(t, e.dir, "llvm-profdata-22", "merge", filesIn(t, e.dir, "default_*.profraw")[0], "-o", "shop.profdata")
	e.match(t, true, "-fprofile-use=shop.profdata", "-mllvm", "-disable-icp") // or the compiler promotes it by itself
	e.link(t)
	promotions := func(o llvmOutput) []string {
		return slices.DeleteFunc(o.decisions(), func(line string) bool { return !strings.Contains(line, " promoted and ") })
	}
	if len(promotions(e.theirs)) == 0 {
		t.Fatal("LLVM promotes no call, so there is nothing to compare")
	}
	modules, summaries := e.disassemble(t)
	sameLines(t, "promotions of the objects", promotions(e.ours(t, e.objects...)), promotions(e.theirs))
	sameLines(t, "promotions of the IR", promotions(e.ours(t, modules...)), promotions(e.theirs))
	sameLines(t, "promotions of the summary text", promotions(e.ours(t, summaries...)), promotions(e.unsized))
	sameLines(t, "hinted sizes", e.ours(t, e.objects...).sizes, e.theirs.sizes)
}

func (e *example) archives(t *testing.T) {
	members := slices.DeleteFunc(slices.Clone(e.objects), func(name string) bool { return name == "main.o" })
	for _, format := range []string{"gnu", "bsd"} {
		archive := format + ".a"
		succeed(t, e.dir, slices.Concat([]string{"llvm-ar-22", "--format=" + format, "rc", archive}, members)...)
		for _, inputs := range [][]string{{"main.o", archive}, {archive, "main.o"}} {
			sameLink(t, e.ours(t, inputs...), parseOutput(succeed(t, e.dir, lldCommand(linkOptions, inputs...)...)))
		}
	}
	succeed(t, e.dir, slices.Concat([]string{"llvm-ar-22", "rc", "whole.a"}, e.objects)...)
	sameLines(t, "clones and hints", e.ours(t, "whole.a").decisions(), e.theirs.decisions())
	succeed(t, e.dir, slices.Concat([]string{"llvm-ar-22", "--thin", "rc", "thin.a"}, e.objects)...)
	wantRefusal(t, e.dir, "Pass the objects", "thin.a")
}

var summaryLines = regexp.MustCompile(`(?m)^\^.*\n`)

// disassemble writes each object's IR and its summary to files of their own.
func (e *example) disassemble(t *testing.T) (modules, summaries []string) {
	t.Helper()
	for _, object := range e.objects {
		text := succeed(t, e.dir, "llvm-dis-"+e.version, object, "-o", "-")
		modules, summaries = append(modules, object+".ll"), append(summaries, object+".summary")
		writeText(t, filepath.Join(e.dir, object+".ll"), summaryLines.ReplaceAllString(text, ""))
		writeText(t, filepath.Join(e.dir, object+".summary"), strings.Join(summaryLines.FindAllString(text, -1), ""))
	}
	return modules, summaries
}

func (e *example) texts(t *testing.T) {
	modules, summaries := e.disassemble(t)
	sameLines(t, "clones and hints of the IR", e.ours(t, modules...).locatedDecisions(), e.theirs.locatedDecisions())
	sameLines(t, "clones and hints of the summary text", e.ours(t, summaries...).decisions(), e.unsized.decisions())
}

// sizes checks the sizes in the summaries against those that llvm-dis prints as metadata.
func (e *example) sizes(t *testing.T) {
	if len(e.theirs.sizes) == 0 {
		e.match(t, true)
	}
	modules, _ := e.disassemble(t)
	fromIR := e.ours(t, modules...).sizes
	if len(fromIR) == 0 {
		t.Error("the IR has no sizes")
	}
	sameLines(t, "hinted sizes", e.ours(t, e.objects...).sizes, fromIR)
}

// combinedIndex compares without names, since an index has none.
func (e *example) combinedIndex(t *testing.T) {
	const index, withStacks = "linked.so.index.bc", "-combined-index-memprof-context"
	link := append([]string{"--save-temps=combinedindex"}, e.objects...)
	succeed(t, e.dir, lldCommand(reportOptions, link...)...)
	wantRefusal(t, e.dir, withStacks, index)

	succeed(t, e.dir, lldCommand(append([]string{withStacks}, reportOptions...), link...)...)
	succeed(t, e.dir, "llvm-dis-22", index, "-o", "index.ll")
	for _, file := range []string{index, "index.ll"} {
		sameLines(t, "clones and hints of "+file, e.ours(t, file).nameless(), e.unsized.nameless())
	}

	// The backends' own indexes have every callee only because the shop is small enough to import them all.
	distributed := append([]string{"--thinlto-index-only"}, e.objects...)
	succeed(t, e.dir, lldCommand(append([]string{withStacks}, reportOptions...), distributed...)...)
	indexes := filesIn(t, e.dir, "*.thinlto.bc")
	sameLines(t, "clones and hints of the backends' indexes", e.ours(t, indexes...).nameless(), e.unsized.nameless())
	succeed(t, e.dir, lldCommand(append([]string{withStacks, "-import-instr-limit=0"}, reportOptions...), distributed...)...)
	wantRefusal(t, e.dir, "single backend", indexes...)
}

func (e *example) fullLTO(t *testing.T) {
	writeText(t, filepath.Join(e.dir, "full.cpp"), "int *make() { return new int; }\n")
	succeed(t, e.dir, "clang++-"+e.version, "-O2", "-flto=full", "-c", "full.cpp")
	wantRefusal(t, e.dir, "-flto=thin", "full.o")
}
