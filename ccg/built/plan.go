package built

import (
	"errors"

	"ccgview/ccg"
)

// Listed is a plan as lists, so that it can be stored, and applied to a program that a profile has added to.
type Listed struct {
	// Copies has every clone, and Bodies the copy whose code each one runs.
	Copies    []ccg.FunctionCopy
	Bodies    []int32
	Decisions []ccg.Decision
}

// List spells out a plan for a program.
func List(plan *ccg.Plan, program *ccg.Program) *Listed {
	l := &Listed{Copies: plan.Clones}
	for _, clone := range plan.Clones {
		l.Bodies = append(l.Bodies, plan.Body(clone.Func, clone.Copy))
	}
	for id := range ccg.CallID(len(program.Calls)) {
		for number := range plan.Copies(program.Calls[id].Func) {
			if d := plan.Decision(id, number); d.Hint != ccg.None || d.Target != 0 {
				l.Decisions = append(l.Decisions, d)
			}
		}
	}
	l.Decisions = append(l.Decisions, plan.Dangling...)
	return l
}

var errNotForProgram = errors.New("the plan names a function, a call or a copy that the program lacks")

// Plan is the inverse of [List].
func (l *Listed) Plan(program *ccg.Program) (*ccg.Plan, error) {
	for _, clone := range l.Copies {
		if clone.Func < 0 || int(clone.Func) >= len(program.Functions) || len(l.Bodies) != len(l.Copies) {
			return nil, errNotForProgram
		}
	}
	plan := ccg.NewPlanBuilder(program, l.Copies)
	for i, clone := range l.Copies {
		if l.Bodies[i] != clone.Copy {
			plan.Fold(clone, l.Bodies[i])
		}
	}
	for _, d := range l.Decisions {
		if d.Call < 0 || int(d.Call) >= len(program.Calls) || d.Copy < 0 || d.Copy >= plan.Copies(program.Calls[d.Call].Func) {
			return nil, errNotForProgram
		}
		plan.Decide(d)
	}
	plan.Decisions = l.Decisions
	return plan.Finish()
}
