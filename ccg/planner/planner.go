// Package planner makes a plan that hints every cold context that clones can set
// apart, and no other, with few clones. docs/internals.md describes the method.
//
// The copies of a function are the states of an automaton that reads a context's
// calls from the outermost inward, and ends at a hint. paths.go has what the
// automaton must tell apart, and automaton.go builds a small one that does.
// guide.go chooses among those, so that stacks that were never measured fare well too.
package planner

import (
	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/replay"
)

// Unlimited is the MaxClones of a plan without a budget.
const Unlimited = 1<<31 - 1

// Options say what a plan may do.
type Options struct {
	// MaxClones is the most function clones, those that the backend folds included.
	MaxClones int
	// Recorded reports whether the backend looks up a call's target, or an allocation's hint.
	Recorded func(ccg.CallID) bool
}

// Best plans for the program and the contexts of a replay of LLVM's plan, and
// replays the result. It returns LLVM's if that is within the budget, breaks nothing and is no worse.
func Best(llvm *replay.Replay, o Options) (*replay.Replay, error) {
	plan, err := Plan(llvm, o)
	if err != nil {
		return nil, err
	}
	own := llvm.Under(plan)
	breaks := len(backend.BrokenBy(llvm.Program, llvm.Plan))+len(llvm.Plan.Dangling) > 0
	if len(llvm.Plan.Clones) <= o.MaxClones && !breaks && isNoWorse(llvm, own) {
		return llvm, nil
	}
	return own, nil
}

func isNoWorse(r, other *replay.Replay) bool {
	for _, id := range r.Counted() {
		if !r.Fates[id].Repeat && kindOf(r, id) != ccg.Cold && mayGetColdHint(r, id) && !mayGetColdHint(other, id) {
			return false
		}
	}
	order := hinted(r).Compare(hinted(other))
	return order > 0 || order == 0 && len(r.Plan.Clones) <= len(other.Plan.Clones)
}

func mayGetColdHint(r *replay.Replay, id replay.FateID) bool {
	return r.Fates[id].Hint.Behaviour()&ccg.Cold != 0
}

func hinted(r *replay.Replay) replay.Tally {
	return replay.Tally{Contexts: r.Totals.HintedColdContexts, Bytes: r.Totals.HintedColdBytes}
}

// Plan is the planner's own plan, whether or not LLVM's is as good.
func Plan(llvm *replay.Replay, o Options) (*ccg.Plan, error) {
	p := newProblem(llvm.Program, backend.InliningOf(llvm.Options.InlineAtLink), readPaths(llvm, o.Recorded))
	p.findGoals()
	p.outline = p.newOutline()
	full := p.solve(p.goals, Unlimited)
	plan, err := full.plan()
	if err != nil || len(plan.Clones) <= o.MaxClones {
		return plan, err
	}
	return p.spend(full, o.MaxClones)
}
