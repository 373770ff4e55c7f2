//go:build parity

package parity_test

import (
	"encoding/json"
	"slices"
	"testing"

	"ccgview/ccg/view"
	"ccgview/cmd/internal/truth"
)

// replanned builds the program with the indexes that the command writes, and checks what that has promised.
func (p linkedProgram) replanned(t *testing.T, v truth.Variant, options ...string) (linkedProgram, view.Plans) {
	t.Helper()
	var done view.Replanned
	v.Replan = func(objects, indexes string) error {
		return json.Unmarshal(
			[]byte(ccgview(t, "", append([]string{"replan", "--json", p.Indexed, objects, "-o", indexes}, options...)...)),
			&done,
		)
	}
	rebuilt := p.rebuilt(t, v)
	rebuilt.wantCount(t, *done.Plans.Best)
	if rebuilt.Output != p.Output {
		t.Errorf("the program prints %q, and before %q", rebuilt.Output, p.Output)
	}
	return rebuilt, done.Plans
}

func TestAReplannedProgramGetsWhatWasPromised(t *testing.T) {
	eachLinked(t, func(t *testing.T, p linkedProgram) {
		shown := summarize(t, "", append([]string{p.Indexed, p.Objects}, thresholdOptions(p.Program)...)...).Plans
		if shown.Best.HintedColdBytes < shown.LLVM.HintedColdBytes && shown.LLVM.WronglyHintedBytes == 0 {
			t.Errorf("the best plan is %+v, and LLVM's %+v", shown.Best, shown.LLVM)
		}
		// Only the programs that the plan does something for are worth another build.
		if *shown.Best == shown.LLVM {
			return
		}
		rebuilt, plans := p.replanned(t, truth.Variant{}, thresholdOptions(p.Program)...)
		if plans.Best.HintedColdBytes != shown.Best.HintedColdBytes {
			t.Errorf("replan hints %d bytes, and the summary has said %d", plans.Best.HintedColdBytes, shown.Best.HintedColdBytes)
		}
		if slices.Contains(lostToThePlan, p.Name) && (rebuilt.Cold != plans.Best.ColdBytes || plans.Best.WronglyHintedBytes > 0) {
			t.Errorf("%d bytes get the cold hint under the plan %+v", rebuilt.Cold, plans.Best)
		}
	})
}

// lostToThePlan are the programs that lose hints to nothing but LLVM's plan.
var lostToThePlan = []string{"inlined-recursion", "recursive-descent", "opposite"}

func TestABudgetHoldsInTheLinkedProgram(t *testing.T) {
	// One clone of each of two functions hints the larger allocation.
	rebuilt, plans := linked(t, "opposite").replanned(t, truth.Variant{}, "--max-clones", "2")
	if rebuilt.Cold != 20_000 || plans.Best.FunctionClones != 2 {
		t.Errorf("%d bytes get the cold hint under the plan %+v", rebuilt.Cold, plans.Best)
	}
}
