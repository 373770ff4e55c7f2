package load

import (
	"bytes"
	"reflect"
	"testing"

	"ccgview/ccg/load/indexed"
)

// The files are of the program "opposite", which has two allocations, with three cold contexts and two others.
func TestFilesOfLLVM23(t *testing.T) {
	in := mustLoad(t, fixtures(t, "opposite23.memprofdata opposite23.o opposite23.o.thinlto.bc")...)
	if p := in.Program; p.LLVM != 23 || len(p.Contexts) != 5 || in.Plan == nil || len(in.Plan.Copies) != 3 {
		t.Fatalf("LLVM %d has the contexts %v and the plan %+v", p.LLVM, p.Contexts, in.Plan)
	}
	whole, err := in.WholeProfile()
	if err != nil {
		t.Fatal(err)
	}
	written := whole.Encode(0)
	again, _, err := indexed.Read(bytes.NewReader(written))
	if err != nil {
		t.Fatal(err)
	}
	const versionAt, ofLLVM22 = 8, 13
	if written[versionAt] != ofLLVM22 || len(again.Contexts) != len(in.Profile.Contexts) ||
		!reflect.DeepEqual(again.Functions(), in.Profile.Functions()) {
		t.Errorf("it is written as container %d with %+v", written[versionAt], again)
	}
}
