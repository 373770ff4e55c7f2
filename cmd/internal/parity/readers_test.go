//go:build parity

package parity_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/bitcode"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/codetest"
	"ccgview/ccg/load/ir"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/profile"
	"ccgview/ccg/report/llvm"
)

func readObject(t *testing.T, path string) *summary.Module {
	t.Helper()
	data := readText(t, path)
	m, err := bitcode.Read(strings.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return m
}

func spelledOut(p *ccg.Program) []string {
	if p == nil {
		return nil
	}
	lines := codetest.Calls(p)
	for _, f := range p.Functions {
		lines = append(lines, fmt.Sprintf("%+v", f))
	}
	return append(lines, fmt.Sprint("origin ", p.Origin))
}

// wholeModule has all that a reader found, with every function taken for measured.
func wholeModule(t *testing.T, m *code.Module, withContexts bool) (lines []string, symbols profile.Symbols) {
	t.Helper()
	symbols = profile.Symbols{}
	for _, symbol := range m.Named {
		symbols.Add(symbol)
	}
	var guids []uint64
	for guid := range symbols {
		guids = append(guids, guid)
	}
	slices.Sort(guids)
	p, err := m.ProgramFor(code.NewMeasured(guids))
	if err != nil {
		t.Fatal(err)
	}
	if !withContexts {
		p = new(*p)
		p.Contexts = nil
	}
	lines = spelledOut(p)
	for i, g := range m.Globals {
		lines = append(lines, fmt.Sprintf("%s %+v", p.Functions[i].Name, g))
	}
	return append(lines, fmt.Sprint(m.SourceFile, m.FullLTO, m.HasMemProf(), m.Targets)), symbols
}

func sameInOrder(t *testing.T, what string, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Errorf("%s: line %d is\n%s\nwant\n%s", what, i, got[i], want[i])
			return
		}
	}
	if len(got) != len(want) {
		t.Errorf("%s: %d lines, want %d", what, len(got), len(want))
	}
}

// sameFromTextAndBitcode compares each object in a folder with its llvm-dis text, and then their links.
func sameFromTextAndBitcode(t *testing.T, dir, version, measured string) {
	t.Helper()
	var objects, texts []string
	for _, path := range filesIn(t, dir, "*.o") {
		object := filepath.Base(path)
		objects, texts = append(objects, object), append(texts, object+".ll")
		succeed(t, dir, "llvm-dis-"+version, object, "-o", object+".ll")
		text, err := ir.Read(strings.NewReader(readText(t, path+".ll")), ir.Options{})
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		// The contexts of a ThinLTO object are in its summary, and are compared in the link.
		got, gotSymbols := wholeModule(t, readObject(t, path).Code, text.FullLTO)
		want, wantSymbols := wholeModule(t, text, text.FullLTO)
		sameInOrder(t, object, got, want)
		if !reflect.DeepEqual(gotSymbols, wantSymbols) {
			t.Errorf("%s names other functions than its text", object)
		}
	}
	// A lone text would not be linked, and one with nothing in it changes no link.
	writeText(t, filepath.Join(dir, "empty.ll"), "source_filename = \"empty.c\"\n")
	sameInOrder(t, "the link", spelledOut(loadFiles(t, dir, append(objects, measured)...).Program),
		spelledOut(loadFiles(t, dir, append(texts, "empty.ll", measured)...).Program))
}

// samePassWithoutBodies checks that the function bodies change nothing of what a thin link's pass does.
func samePassWithoutBodies(t *testing.T, dir, measured string) {
	t.Helper()
	var names []string
	var summaries []*summary.Module
	for _, path := range filesIn(t, dir, "*.o") {
		m := readObject(t, path)
		m.Code = nil
		names, summaries = append(names, filepath.Base(path)), append(summaries, m)
	}
	if !slices.ContainsFunc(summaries, (*summary.Module).HasMemProf) {
		return // the thin link has nothing to go by
	}
	bare, err := link.Link(summaries, link.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sameInOrder(t, "the pass", passLines(t, loadFiles(t, dir, append(names, measured)...).Program), passLines(t, bare.Program))
}

func passLines(t *testing.T, p *ccg.Program) []string {
	t.Helper()
	var text strings.Builder
	result, err := ccg.Run(p, ccg.DefaultOptions(), ccg.Observer{})
	if err == nil {
		err = llvm.Write(&text, result, llvm.Lines{Remarks: true, HintedSizes: true, Dump: true})
	}
	if err != nil {
		t.Fatal(err)
	}
	o := parseOutput(text.String())
	return slices.Concat(o.dump, o.sizes, o.decisions())
}

func TestReadersAgreeOnTheShop(t *testing.T) {
	for _, version := range []string{"22", "19"} {
		t.Run("clang "+version, func(t *testing.T) {
			t.Parallel()
			const measured = "shop.memprofdata"
			l := newShopLink(t, version)
			l.match(t, true, "-O0")
			sameFromTextAndBitcode(t, l.dir, version, measured)
			l.match(t, true, "-g")
			sameFromTextAndBitcode(t, l.dir, version, measured)
			samePassWithoutBodies(t, l.dir, measured)
			thin := spelledOut(loadFiles(t, l.dir, l.objects...).Program)

			l.match(t, true, "-g", "-ffat-lto-objects")
			sameInOrder(t, "fat objects", spelledOut(loadFiles(t, l.dir, l.objects...).Program), thin)
		})
	}
}

func TestReadersAgreeOnPrograms(t *testing.T) {
	eachLinked(t, func(t *testing.T, p linkedProgram) {
		dir := t.TempDir() // the build is shared, and must not get texts
		succeed(t, dir, append([]string{"cp", "-t", ".", p.Indexed}, filesIn(t, p.Objects, "*.o")...)...)
		sameFromTextAndBitcode(t, dir, "22", filepath.Base(p.Indexed))
		samePassWithoutBodies(t, dir, filepath.Base(p.Indexed))
	})
}

// Full LTO clones after it has inlined, which this link is told not to do.
func TestFullLTOClonesAsTheLinkerDoes(t *testing.T) {
	t.Parallel()
	l := newShopLink(t, "22")
	shop{
		t,
		l.dir,
		l.version,
	}.compile(
		"-fPIC",
		"-c",
		"-flto=full",
		"-fmemory-profile-use=shop.memprofdata",
		"-mllvm",
		"-memprof-report-hinted-sizes",
		"-mllvm",
		"-memprof-ave-lifetime-cold-threshold=1",
		"-mllvm",
		"-memprof-lifetime-access-density-cold-threshold=5",
	)
	sameFromTextAndBitcode(t, l.dir, "22", "shop.memprofdata")
	theirs := parseOutput(
		succeed(t, l.dir, lldCommand(reportOptions, append(l.objects, "--lto-newpm-passes=memprof-context-disambiguation")...)...),
	)
	if theirs.clones() == 0 {
		t.Fatal("LLVM clones nothing, so there is nothing to compare")
	}
	sameLines(t, "clones and hints", l.ours(t, l.objects...).decisions(), theirs.decisions())
}
