package fit

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// Clue is what a hint in a linked program suggests: that some of the contexts had a kind when it was compiled.
type Clue struct {
	Contexts []int32
	Kind     ccg.Kind
	// Each says that most likely all of them had it.
	Each bool
}

// ToClues finds the thresholds that contradict the fewest clues. Like [ToCode], it changes
// only those that are free, and as little as it must.
func ToClues(m *profile.Model, t profile.Thresholds, free Free, clues []Clue) profile.Thresholds {
	kinds := make([]ccg.Kind, m.Len())
	for _, clue := range clues {
		for _, i := range clue.Contexts {
			if clue.Each && !m.IsWithheld(int(i)) {
				kinds[i] = clue.Kind
			}
		}
	}
	g := newGrid(m, t, func(i int) ccg.Kind { return kinds[i] })
	for _, clue := range clues {
		g.addSome(m, clue)
	}
	// What the user has set holds, however badly it fits.
	fitted, _ := g.nearest(t, free)
	return fitted
}

// addSome counts a grave fault wherever none of a clue's contexts has its kind.
func (g *grid) addSome(m *profile.Model, clue Clue) {
	// By the number of lifetimes reached: the first density that some context is under, and the first that all are.
	some, all := slices.Repeat([]int{len(g.densities)}, len(g.lifetimes)+1), 0
	shortest := len(g.lifetimes)
	for _, i := range clue.Contexts {
		l, d := g.locate(m.Measure(int(i)))
		some[l], all, shortest = min(some[l], d), max(all, d), min(shortest, l)
	}
	first := len(g.densities)
	for l := len(g.lifetimes) - 1; l >= 0; l-- {
		first = min(first, some[l+1])
		from, to := 0, first
		if clue.Kind == ccg.NotCold {
			from, to = all, len(g.densities)
			if l >= shortest {
				continue
			}
		}
		for d := from; d < to; d++ {
			g.faults[g.cell(l, d)] += m.Len() * g.sure
		}
	}
}
