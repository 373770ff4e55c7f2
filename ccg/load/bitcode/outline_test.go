package bitcode

import (
	"bytes"
	"io"
	"reflect"
	"slices"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/load/summary/summarytest"
	"ccgview/ccg/profile"
)

type reader func(io.ReaderAt, int64) (*summary.Module, error)

func readEach(t *testing.T, read reader, names ...string) (modules []*summary.Module) {
	t.Helper()
	for _, name := range names {
		data := fixture(t, name)
		m, err := read(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		modules = append(modules, m)
	}
	return modules
}

// linkFor links for a profile that has the functions, or without one if there are none.
func linkFor(t *testing.T, modules []*summary.Module, functions ...string) *link.Linked {
	t.Helper()
	var options link.Options
	var guids []uint64
	for _, name := range functions {
		guids = append(guids, profile.GUID(name))
		slices.Sort(guids)
		options.Measured = code.NewMeasured(guids)
	}
	linked, err := link.Link(modules, options)
	if err != nil {
		t.Fatal(err)
	}
	return linked
}

func hasFunction(p *ccg.Program, name string) bool {
	return slices.ContainsFunc(p.Functions, func(f ccg.Function) bool { return f.Name == name })
}

func TestOnlyThinLTOObjectsHaveOutlines(t *testing.T) {
	for name, want := range map[string]bool{
		"app19.bc": true, "app22.bc": true,
		"calls22.bc": false, "full.bc": false, "index.bc": false, "thin-link.bc": false, "wrapped.bc": false,
	} {
		m := readEach(t, ReadOutline, name)[0]
		if isOutline := m.ReadWhole != nil; isOutline != want || isOutline && (m.Code != nil || !m.HasMemProf()) {
			t.Errorf("%s: outline %t, code %t, MemProf data %t", name, isOutline, m.Code != nil, m.HasMemProf())
		}
	}
}

// The numbers of the frames show whether the sites of the copy that does not prevail still count.
func TestOutlinesLinkLikeWholeObjects(t *testing.T) {
	for _, names := range [][]string{
		{"app22.bc", "copy.bc", "indirect.bc"},
		{"copy.bc", "indirect.bc", "app22.bc"},
		{"app19.bc", "copy.bc", "indirect.bc"},
	} {
		outlines, wholes := readEach(t, ReadOutline, names...), readEach(t, Read, names...)
		// The same modules serve again when the profile is added, replaced or removed.
		for _, functions := range [][]string{nil, {"dispatch", "main"}, {"dispatch", "wrap"}, nil} {
			got, want := linkFor(t, outlines, functions...), linkFor(t, wholes, functions...)
			if !reflect.DeepEqual(got.Program, want.Program) || !reflect.DeepEqual(got.Outlook(), want.Outlook()) {
				t.Errorf("%v for %v:\ngot  %+v\nwant %+v", names, functions, got.Program, want.Program)
			}
			if !hasFunction(got.Program, "dispatch") {
				t.Errorf("%v for %v: the indirect call with a stack id is missing", names, functions)
			}
		}
	}
}

func TestBodiesOffTheStacksAreSkipped(t *testing.T) {
	modules := readEach(t, ReadOutline, "app22.bc", "idle.bc")
	skipped := linkFor(t, modules, "main", "inlined")
	if hasFunction(skipped.Program, "idle") {
		t.Error("a function that is not measured was read")
	}
	want := profile.Symbol{Name: "inlined", File: "idle.h", Line: 20}
	if got := skipped.Symbols[profile.GUID("inlined")]; got != want {
		t.Errorf("the skipped body names %+v, want %+v", got, want)
	}
	if !hasFunction(linkFor(t, modules, "main", "idle").Program, "idle") {
		t.Error("a measured function was skipped")
	}
}

func TestObjectThatChangesIsRefused(t *testing.T) {
	data := fixture(t, "app22.bc")
	m, err := ReadOutline(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	copy(data, bytes.ReplaceAll(data, []byte("wrap"), []byte("warp")))
	m.Path = "app.o"
	_, err = link.Link([]*summary.Module{m}, link.Options{})
	faulttest.Want(t, err, "app.o", "has changed")
}

// Damage to a body is found only by the link, and that to a skipped one never.
func TestDamagedOutlinesNeverPanic(t *testing.T) {
	app := readEach(t, ReadOutline, "app22.bc")[0]
	for _, name := range []string{"copy.bc", "idle.bc"} {
		for at, size := 0, len(fixture(t, name)); at < size; at += 5 {
			data := fixture(t, name)
			data[at] ^= 1 << (at % 8)
			m, err := ReadOutline(bytes.NewReader(data), int64(len(data)))
			summarytest.WantUsable(t, err, app, m)
		}
	}
}
