package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/replay"
)

// Planned is what the planner had to work with.
type Planned struct {
	// Unlimited is the replay of its plan without a budget.
	Unlimited *replay.Replay
	// Recorded reports whether a backend looks up a call's target.
	Recorded func(ccg.CallID) bool
}

// Best finds the reasons for a replay of the planner's plan. Its
// allocations keep their entries in the findings for LLVM's, and so their ids.
func Best(best *replay.Replay, planned Planned, llvm *Findings) *Findings {
	f := explain(&Findings{Replay: best, planned: &planned})
	for i := range f.Allocations {
		if numbered := llvm.AllocationAt(f.Allocations[i].Call); numbered != nil {
			f.Allocations[i].Graph = numbered.Graph
		}
	}
	return f
}

// judgeBest is for a cold context under a plan that hints all that can be set
// apart within its budget. So it either costs too much, or its calls end too soon.
func (d *diagnosis) judgeBest(id replay.FateID) verdict {
	fate := &d.Fates[id]
	if v, found := d.faultOfAllocation(id); found {
		return v
	}
	if d.planned.Unlimited.Fates[id].Outcome() == replay.Hinted {
		d.read = len(d.Callers(id)) + 1
		return d.at(CloneBudget, fate.Alloc)
	}
	for length, checked := 8, 0; backend.TakesHint(&d.Program.Calls[fate.Alloc]); length *= 2 {
		w := d.walk(id, length)
		for ; checked < len(w.steps); checked++ {
			if v, found := d.endOfCalls(w, checked); found {
				return v
			}
		}
		if len(w.frames) < length {
			break
		}
	}
	d.read = len(d.Callers(id)) + 1
	return d.at(SameStack, fate.Alloc)
}

// endOfCalls finds what keeps any plan from redirecting a step.
func (d *diagnosis) endOfCalls(w *walk, i int) (verdict, bool) {
	if v, found := d.faultOfStep(w, i); found || w.steps[i].Call == ccg.NoCall {
		return v, found
	}
	step, below := w.steps[i], w.callBelow(i)
	if below == ccg.NoCall {
		return verdict{}, false
	}
	callee, function := d.Program.Calls[step.Call].Callee, d.Program.Calls[below].Func
	if !step.Enters {
		return d.at(CalleeMismatch, step.Call), true
	}
	if callee == function {
		return verdict{}, false
	}
	chains, reason := d.Sites().Tails.Chains(callee, function), UnlistedTailCall
	if len(chains) > 1 {
		reason = AmbiguousTailCalls
	}
	lacksRecord := func(tail ccg.CallID) bool { return !d.planned.Recorded(tail) }
	return d.at(reason, step.Call), slices.ContainsFunc(slices.Concat(chains...), lacksRecord)
}
