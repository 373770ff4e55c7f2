package analysis

import (
	"iter"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Each other order of ties costs a run of the pass and a replay, so a large program gets fewer.
const leastOrders, mostOrders, contextsForAllOrders = 4, 64, 200_000

// TieRange is nil unless the result is a prediction for code of an LLVM whose order is unchecked.
func (a *Analysis) TieRange() *view.TieRange {
	if a.Pass == nil || !a.Program.HasUncheckedTies() || !a.Evidence.hasCode {
		return nil
	}
	if a.ties == nil {
		a.ties = a.tryOtherTies()
	}
	return a.ties
}

func (a *Analysis) tryOtherTies() *view.TieRange {
	found, measure := &view.TieRange{LLVM: a.Program.LLVM}, a.Measure()
	found.Include(measure, a.Totals)
	for other := range replaysWithOtherTies(a.Replay, a.Options.Options, affordableOrders(a.Replay)-1) {
		found.Include(measure, other.Totals)
	}
	return found
}

func affordableOrders(r *replay.Replay) int {
	return min(max(contextsForAllOrders/(len(r.Fates)+len(r.Program.Contexts)+1), leastOrders), mostOrders)
}

// replaysWithOtherTies yields one for each of so many orders. It is r itself where the plan stays the same.
func replaysWithOtherTies(r *replay.Replay, options ccg.Options, orders int) iter.Seq[*replay.Replay] {
	return func(yield func(*replay.Replay) bool) {
		for order := range orders {
			plan, err := ccg.PlanWithOtherTies(r.Program, options, order)
			if err != nil {
				continue // This order outgrows a limit that the predicted one kept, and is not counted.
			}
			other := r
			if !slices.Equal(plan.Clones, r.Plan.Clones) || !slices.Equal(plan.Decisions, r.Plan.Decisions) {
				other = replay.Run(r.Program, plan, r.Measured, r.Options)
			}
			if !yield(other) {
				return
			}
		}
	}
}

// tieCaveat is empty if there is no range.
func (a *Analysis) tieCaveat() string {
	ties := a.TieRange()
	if ties == nil {
		return ""
	}
	return ties.Caveat(a.Measure(), view.OutcomesOf(a.Totals).Cold)
}
