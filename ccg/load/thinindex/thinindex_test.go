package thinindex_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/bitcode"
	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/load/thinindex"
)

func file(t testing.TB, name string) thinindex.File {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "objects", name))
	if err != nil {
		t.Fatal(err)
	}
	return thinindex.File{Name: name, Data: data}
}

func module(t testing.TB, f thinindex.File) *summary.Module {
	t.Helper()
	m, err := bitcode.Read(bytes.NewReader(f.Data), int64(len(f.Data)))
	if err != nil {
		t.Fatal(err)
	}
	m.Path = f.Name
	return m
}

// build returns the link of testdata, and its indexes.
func build(t testing.TB) (*link.Linked, []thinindex.File) {
	t.Helper()
	linked, err := link.Link([]*summary.Module{module(t, file(t, "nest.o")), module(t, file(t, "main.o"))}, link.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return linked, []thinindex.File{file(t, "main.o.thinlto.bc"), file(t, "nest.o.thinlto.bc")}
}

func read(t *testing.T, linked *link.Linked, files []thinindex.File) (*thinindex.Indexes, *ccg.Plan) {
	t.Helper()
	indexes, err := thinindex.Read(files, linked.Objects, linked.Program)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := indexes.Plan()
	if err != nil {
		t.Fatal(err)
	}
	return indexes, plan
}

func wantSamePlan(t *testing.T, program *ccg.Program, got, want *ccg.Plan) {
	t.Helper()
	if len(got.Clones) != len(want.Clones) || len(want.Clones) == 0 {
		t.Fatalf("got the clones %v, want %v", got.Clones, want.Clones)
	}
	for id := range ccg.CallID(len(program.Calls)) {
		for number := range want.Copies(program.Calls[id].Func) {
			if got.Decision(id, number) != want.Decision(id, number) {
				t.Errorf("got %+v, want %+v", got.Decision(id, number), want.Decision(id, number))
			}
		}
	}
}

func TestTheListsOfALinkAreThePlanOfThePass(t *testing.T) {
	linked, files := build(t)
	pass, err := ccg.Run(linked.Program, ccg.DefaultOptions(), ccg.Observer{})
	if err != nil {
		t.Fatal(err)
	}
	indexes, plan := read(t, linked, files)
	wantSamePlan(t, linked.Program, plan, pass.Plan)
	if same, err := indexes.With(plan); err != nil || !reflect.DeepEqual(same, files) {
		t.Errorf("writing their own plan has changed the indexes (%v)", err)
	}
}

// withoutLists is all else that a file says.
func withoutLists(t *testing.T, f thinindex.File) *summary.Module {
	m := module(t, f)
	for _, d := range m.Definitions {
		for _, sites := range [][]summary.Site{d.Allocations, d.Callsites} {
			for i := range sites {
				sites[i].List, sites[i].Record = nil, 0
			}
		}
	}
	return m
}

func TestAnotherPlanIsWrittenAndNothingElse(t *testing.T) {
	linked, files := build(t)
	program := linked.Program
	indexes, original := read(t, linked, files)
	// So many copies take numbers of more than one chunk.
	const copies = 300
	var clones []ccg.FunctionCopy
	for f := range ccg.FuncID(len(program.Functions)) {
		for number := int32(1); number < copies && !program.Functions[f].External; number++ {
			clones = append(clones, ccg.FunctionCopy{Func: f, Copy: number})
		}
	}
	other := ccg.NewPlanBuilder(program, clones)
	for id := range ccg.CallID(len(program.Calls)) {
		for number := int32(0); number < copies && indexes.Recorded(id); number++ {
			if program.Calls[id].Flags&ccg.New != 0 {
				other.Decide(ccg.Decision{Call: id, Copy: number, Hint: ccg.NotCold + ccg.Kind(number%2)})
			} else {
				other.Decide(ccg.Decision{Call: id, Copy: number, Target: (number + int32(id)) % copies})
			}
		}
	}
	written, err := indexes.With(other.Plan)
	if err != nil {
		t.Fatal(err)
	}
	again, plan := read(t, linked, written)
	wantSamePlan(t, program, plan, other.Plan)
	for i := range files {
		if !reflect.DeepEqual(withoutLists(t, written[i]), withoutLists(t, files[i])) {
			t.Errorf("more than the lists of %s has changed", files[i].Name)
		}
	}
	if back, err := again.With(original); err != nil || !reflect.DeepEqual(back, files) {
		t.Errorf("the first plan does not give the bytes that LLVM wrote (%v)", err)
	}
}

func TestIndexesThatDoNotBelongAreRefused(t *testing.T) {
	linked, files := build(t)
	recompiled := slices.Clone(linked.Objects)
	recompiled[0].Hash[4]++
	edited := *linked.Program
	edited.StackIDs = make([]uint64, len(edited.StackIDs))
	for want, c := range map[string]struct {
		files   []thinindex.File
		objects []summary.Object
		program *ccg.Program
	}{
		"nest.o: none of the indexes is for this object":  {files[:1], linked.Objects, linked.Program},
		"this index is for main.o, which is not among":    {files, linked.Objects[:1], linked.Program},
		"this index is for nest.o, which is not among":    {files, recompiled, linked.Program},
		"this is an index for main.o, and so is":          {append(files, files[0]), linked.Objects, linked.Program},
		"main.o: this is named like an index, but is non": {append(files, file(t, "main.o")), linked.Objects, linked.Program},
		"has other calls here than in the objects":        {files, linked.Objects, &edited},
		"cut.o.thinlto.bc: byte": {
			[]thinindex.File{{Name: "cut.o.thinlto.bc", Data: files[0].Data[:100]}}, linked.Objects, linked.Program,
		},
	} {
		_, err := thinindex.Read(c.files, c.objects, c.program)
		faulttest.Want(t, err)
		if !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func FuzzIndex(f *testing.F) {
	linked, files := build(f)
	f.Add(files[1].Data)
	f.Fuzz(func(t *testing.T, data []byte) {
		indexes, err := thinindex.Read([]thinindex.File{files[0], {Name: files[1].Name, Data: data}}, linked.Objects, linked.Program)
		if err == nil {
			_, _ = indexes.Plan() // it may refuse the lists, but must not panic
			_, err = indexes.With(ccg.NewPlanBuilder(linked.Program, nil).Plan)
		}
		if err != nil {
			faulttest.Want(t, err)
		}
	})
}
