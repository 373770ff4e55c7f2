package planner_test

import (
	"slices"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/explain"
	"ccgview/ccg/planner"
	"ccgview/ccg/replay"
)

func TestAFunctionThatCannotBeCopiedCostsOnlyWhatNeedsItsClone(t *testing.T) {
	program := ccgtest.Parse(`
		main calls run at a
		main calls run at b
		run calls make at c
		run calls make at d
		make allocates at n
		  cold 300 via c a
		  notcold 100 via c b
		  cold 20 via d`)
	run := slices.IndexFunc(program.Functions, func(f ccg.Function) bool { return f.Name == "run" })
	program.Functions[run].Copying = ccg.ComputedGoto
	pass := ccgtest.Run(t, program)
	if broken := backend.BrokenBy(program, pass.Plan); !slices.Equal(broken, []ccg.FuncID{ccg.FuncID(run)}) {
		t.Errorf("LLVM's plan breaks the functions %v", broken)
	}
	llvm := replay.Run(program, pass.Plan, nil, replay.Options{})
	recorded := backend.RecordedBy(pass)
	best, err := planner.Best(llvm, planner.Options{MaxClones: planner.Unlimited, Recorded: recorded})
	if err != nil {
		t.Fatal(err)
	}
	if best.Plan.Copies(ccg.FuncID(run)) != 1 || best.Totals.HintedColdBytes != 20 || best.Totals.WronglyHintedBytes != 0 {
		t.Errorf("the best plan has the clones %v, and gives %+v", best.Plan.Clones, best.Totals)
	}
	obstacles := explain.Best(best, explain.Planned{Unlimited: best, Recorded: recorded}, explain.Explain(llvm, pass)).Obstacles
	if len(obstacles) != 1 || obstacles[0].Reason != explain.Uncopyable || obstacles[0].Missed.Bytes != 300 {
		t.Errorf("the obstacles are %+v", obstacles)
	}
}
