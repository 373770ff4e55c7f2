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

// shopLink is the shop's objects, and what LLVM 22 makes of them.
type shopLink struct {
	dir, version string
	objects      []string
	// unsized is for inputs without sizes, in which no context is repaired for being large.
	theirs, unsized llvmOutput
}

func newShopLink(t *testing.T, version string) *shopLink {
	t.Helper()
	s := newShop(t, version, "-fPIC")
	s.profile()
	l := &shopLink{dir: s.dir, version: version}
	for _, object := range filesIn(t, s.dir, "*.o") {
		l.objects = append(l.objects, filepath.Base(object))
	}
	return l
}

func (l *shopLink) compile(t *testing.T, flags ...string) {
	t.Helper()
	shop{t, l.dir, l.version}.compile(append(flags, "-fPIC")...)
}

// match writes the objects, with thresholds that suit so short a run.
func (l *shopLink) match(t *testing.T, sizes bool, flags ...string) {
	t.Helper()
	l.compile(t, append(flags, "-c", "-flto=thin", "-fmemory-profile-use=shop.memprofdata",
		"-mllvm", fmt.Sprint("-memprof-report-hinted-sizes=", sizes),
		"-mllvm", "-memprof-ave-lifetime-cold-threshold=1", "-mllvm", "-memprof-lifetime-access-density-cold-threshold=5")...)
}

func (l *shopLink) ours(t *testing.T, files ...string) llvmOutput {
	t.Helper()
	return parseOutput(ccgview(t, l.dir, slices.Concat(allOutputs, files)...))
}

func TestShopWithThinLTO(t *testing.T) {
	for _, version := range []string{"22", "19"} {
		t.Run("clang "+version, func(t *testing.T) {
			t.Parallel()
			l := newShopLink(t, version)
			l.match(t, version == "22") // ld.lld-22 crashes on the sizes that clang 19 writes
			l.link(t)
			t.Run("objects", func(t *testing.T) { sameLink(t, l.ours(t, l.objects...), l.theirs) })
			t.Run("archives", l.archives)
			t.Run("IR and summary text", l.texts)
			t.Run("combined index", l.combinedIndex)
			t.Run("sizes", l.sizes)
			if version == "22" {
				t.Run("promoted calls", l.promotedCalls)
			}
		})
	}
}

func (l *shopLink) link(t *testing.T) {
	t.Helper()
	l.theirs = parseOutput(succeed(t, l.dir, lldCommand(linkOptions, l.objects...)...))
	l.unsized = parseOutput(
		succeed(t, l.dir, lldCommand(append([]string{"-memprof-fixup-important=false"}, reportOptions...), l.objects...)...),
	)
	if l.theirs.clones() == 0 {
		t.Fatal("LLVM clones nothing, so there is nothing to compare")
	}
	t.Logf("LLVM makes %d clones and reports %d contexts", l.theirs.clones(), len(l.theirs.sizes))
}

// promotedCalls adds PGO, which records the targets of the virtual call. It
// compares only the promotions and the hinted sizes: with PGO's inlining, LLVM
// assigns two direct calls twice, as it does in three-copies.ll.
func (l *shopLink) promotedCalls(t *testing.T) {
	l.compile(t, "-fprofile-generate", "-fuse-ld=lld", "-o", "counting")
	succeed(t, l.dir, filepath.Join(l.dir, "counting"), "0.2")
	succeed(t, l.dir, "llvm-profdata-22", "merge", filesIn(t, l.dir, "default_*.profraw")[0], "-o", "shop.profdata")
	l.match(t, true, "-fprofile-use=shop.profdata", "-mllvm", "-disable-icp") // or the compiler promotes it by itself
	l.link(t)
	promotions := func(o llvmOutput) []string {
		return slices.DeleteFunc(o.decisions(), func(line string) bool { return !strings.Contains(line, " promoted and ") })
	}
	if len(promotions(l.theirs)) == 0 {
		t.Fatal("LLVM promotes no call, so there is nothing to compare")
	}
	modules, summaries := l.disassemble(t)
	sameLines(t, "promotions of the objects", promotions(l.ours(t, l.objects...)), promotions(l.theirs))
	sameLines(t, "promotions of the IR", promotions(l.ours(t, modules...)), promotions(l.theirs))
	sameLines(t, "promotions of the summary text", promotions(l.ours(t, summaries...)), promotions(l.unsized))
	sameLines(t, "hinted sizes", l.ours(t, l.objects...).sizes, l.theirs.sizes)
}

func (l *shopLink) archives(t *testing.T) {
	members := slices.DeleteFunc(slices.Clone(l.objects), func(name string) bool { return name == "main.o" })
	for _, format := range []string{"gnu", "bsd"} {
		archive := format + ".a"
		succeed(t, l.dir, slices.Concat([]string{"llvm-ar-22", "--format=" + format, "rc", archive}, members)...)
		for _, inputs := range [][]string{{"main.o", archive}, {archive, "main.o"}} {
			sameLink(t, l.ours(t, inputs...), parseOutput(succeed(t, l.dir, lldCommand(linkOptions, inputs...)...)))
		}
	}
	succeed(t, l.dir, slices.Concat([]string{"llvm-ar-22", "rc", "whole.a"}, l.objects)...)
	sameLines(t, "clones and hints", l.ours(t, "whole.a").decisions(), l.theirs.decisions())
	succeed(t, l.dir, slices.Concat([]string{"llvm-ar-22", "--thin", "rc", "thin.a"}, l.objects)...)
	sameLines(t, "clones and hints of a thin archive", l.ours(t, "thin.a").decisions(), l.theirs.decisions())
}

var summaryLines = regexp.MustCompile(`(?m)^\^.*\n`)

// disassemble writes each object's IR and its summary to files of their own.
func (l *shopLink) disassemble(t *testing.T) (modules, summaries []string) {
	t.Helper()
	for _, object := range l.objects {
		text := succeed(t, l.dir, "llvm-dis-"+l.version, object, "-o", "-")
		modules, summaries = append(modules, object+".ll"), append(summaries, object+".summary")
		writeText(t, filepath.Join(l.dir, object+".ll"), summaryLines.ReplaceAllString(text, ""))
		writeText(t, filepath.Join(l.dir, object+".summary"), strings.Join(summaryLines.FindAllString(text, -1), ""))
	}
	return modules, summaries
}

func (l *shopLink) texts(t *testing.T) {
	modules, summaries := l.disassemble(t)
	sameLines(t, "clones and hints of the IR", l.ours(t, modules...).locatedDecisions(), l.theirs.locatedDecisions())
	sameLines(t, "clones and hints of the summary text", l.ours(t, summaries...).decisions(), l.unsized.decisions())
}

// sizes checks the sizes in the summaries against those that llvm-dis prints as metadata.
func (l *shopLink) sizes(t *testing.T) {
	if len(l.theirs.sizes) == 0 {
		l.match(t, true)
	}
	modules, _ := l.disassemble(t)
	fromIR := l.ours(t, modules...).sizes
	if len(fromIR) == 0 {
		t.Error("the IR has no sizes")
	}
	sameLines(t, "hinted sizes", l.ours(t, l.objects...).sizes, fromIR)
}

// combinedIndex compares without names, since an index has none.
func (l *shopLink) combinedIndex(t *testing.T) {
	const index, withStacks = "linked.so.index.bc", "-combined-index-memprof-context"
	link := append([]string{"--save-temps=combinedindex"}, l.objects...)
	succeed(t, l.dir, lldCommand(reportOptions, link...)...)
	wantRefusal(t, l.dir, withStacks, index)

	succeed(t, l.dir, lldCommand(append([]string{withStacks}, reportOptions...), link...)...)
	succeed(t, l.dir, "llvm-dis-22", index, "-o", "index.ll")
	for _, file := range []string{index, "index.ll"} {
		sameLines(t, "clones and hints of "+file, l.ours(t, file).nameless(), l.unsized.nameless())
	}

	// The backends' own indexes have every callee only because the shop is small enough to import them all.
	distributed := append([]string{"--thinlto-index-only"}, l.objects...)
	succeed(t, l.dir, lldCommand(append([]string{withStacks}, reportOptions...), distributed...)...)
	indexes := filesIn(t, l.dir, "*.thinlto.bc")
	sameLines(t, "clones and hints of the backends' indexes", l.ours(t, indexes...).nameless(), l.unsized.nameless())
	succeed(t, l.dir, lldCommand(append([]string{withStacks, "-import-instr-limit=0"}, reportOptions...), distributed...)...)
	wantRefusal(t, l.dir, "single backend", indexes...)
}
