package ccg_test

import (
	"strings"
	"testing"

	"ccgview/ccg"
)

func TestPlanBuilderRefusesWhatNoProgramCouldDo(t *testing.T) {
	program := &ccg.Program{
		Functions: []ccg.Function{{Name: "main"}, {Name: "make"}},
		Calls:     []ccg.Call{{Func: 0, Callee: 1}, {Func: 1, Callee: ccg.NoFunc}},
	}
	clone := ccg.FunctionCopy{Func: 1, Copy: 1}
	for want, change := range map[string]func(ccg.PlanBuilder){
		"":                          func(b ccg.PlanBuilder) { b.Decide(ccg.Decision{Call: 0, Target: 1}) },
		"copy 2 of its callee":      func(b ccg.PlanBuilder) { b.Decide(ccg.Decision{Call: 0, Target: 2}) },
		"copy 1 of its callee":      func(b ccg.PlanBuilder) { b.Decide(ccg.Decision{Call: 1, Target: 1}) },
		"neither cold nor not cold": func(b ccg.PlanBuilder) { b.Decide(ccg.Decision{Call: 1, Copy: 1, Hint: ccg.Mixed}) },
		"alias of no earlier body":  func(b ccg.PlanBuilder) { b.Fold(clone, 2) },
		"out of order":              func(b ccg.PlanBuilder) { b.Clones[0].Copy = 2 },
	} {
		builder := ccg.NewPlanBuilder(program, []ccg.FunctionCopy{clone})
		change(builder)
		plan, err := builder.Finish()
		switch {
		case want == "" && (err != nil || plan.Decision(0, 0).Target != 1 || plan.Copies(1) != 2):
			t.Errorf("a sound plan gave %+v and %v", plan, err)
		case want != "" && (err == nil || !strings.Contains(err.Error(), want)):
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
