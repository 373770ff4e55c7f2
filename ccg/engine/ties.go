package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Each other order of ties costs a run of the pass and a replay, so a large program gets fewer.
const leastOrders, mostOrders, contextsForAllOrders = 4, 64, 200_000

// tieRange is nil unless the result is a prediction that rests on ties, for code of an LLVM whose order is unchecked.
func (a *analysis) tieRange() *view.TieRange {
	if a.pass == nil || !a.pass.HadTies || !a.program.HasUncheckedTies() || a.evidence == view.Forecast {
		return nil
	}
	if a.pass.ties == nil {
		a.pass.ties = a.tryOtherTies()
	}
	return a.pass.ties
}

func (a *analysis) tryOtherTies() *view.TieRange {
	found, measure := &view.TieRange{LLVM: a.program.LLVM}, view.Measure{Sized: a.hasSizes()}
	found.Include(measure, a.Totals)
	for order := range min(max(contextsForAllOrders/(len(a.Fates)+len(a.program.Contexts)), leastOrders), mostOrders) - 1 {
		switch plan, err := ccg.PlanWithOtherTies(a.program, a.options.Options, order); {
		case err != nil:
			// This order outgrows a limit that the predicted one kept, and is not counted.
		case slices.Equal(plan.Clones, a.Plan.Clones) && slices.Equal(plan.Decisions, a.Plan.Decisions):
			found.Include(measure, a.Totals)
		default:
			found.Include(measure, replay.Run(a.program, plan, a.measured, a.Replay.Options).Totals)
		}
	}
	return found
}

// tieCaveat is empty if there is no range.
func (a *analysis) tieCaveat() string {
	ties := a.tieRange()
	if ties == nil {
		return ""
	}
	return ties.Caveat(view.Measure{Sized: a.hasSizes()}, view.OutcomesOf(a.Totals).Cold)
}
