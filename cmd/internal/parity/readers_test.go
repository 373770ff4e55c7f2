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
	"ccgview/ccg/profile"
)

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
func wholeModule(t *testing.T, m *code.Module) (lines []string, symbols profile.Symbols) {
	t.Helper()
	symbols = profile.Symbols{}
	m.AddSymbols(symbols)
	var guids []uint64
	for guid := range symbols {
		guids = append(guids, guid)
	}
	slices.Sort(guids)
	p, err := m.ProgramFor(code.NewMeasured(guids))
	if err != nil {
		t.Fatal(err)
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
			t.Errorf("%s: line %d is\n%s\nand from the text\n%s", what, i, got[i], want[i])
			return
		}
	}
	if len(got) != len(want) {
		t.Errorf("%s: %d lines, and from the text %d", what, len(got), len(want))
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
		data := readText(t, path)
		binary, err := bitcode.Read(strings.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		text, err := ir.Read(strings.NewReader(readText(t, path+".ll")), ir.Options{})
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		got, gotSymbols := wholeModule(t, binary.Code)
		want, wantSymbols := wholeModule(t, text)
		if sameInOrder(t, object, got, want); !reflect.DeepEqual(gotSymbols, wantSymbols) {
			t.Errorf("%s names other functions than its text", object)
		}
	}
	if len(objects) > 1 { // a lone text is not linked
		sameInOrder(t, "the link", spelledOut(loadFiles(t, dir, append(objects, measured)...).Program),
			spelledOut(loadFiles(t, dir, append(texts, measured)...).Program))
	}
}
