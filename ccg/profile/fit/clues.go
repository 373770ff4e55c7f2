package fit

import (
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
	// All the contexts are under the density densest, and reach so many lifetimes as shortest.
	sparsest, densest, shortest := g.noDensities(), 0, len(g.lifetimes)
	for _, i := range clue.Contexts {
		l, d := g.locate(m.Measure(int(i)))
		sparsest[l], densest, shortest = min(sparsest[l], d), max(densest, d), min(shortest, l)
	}
	grave := m.Len() * g.sure
	if clue.Kind != ccg.NotCold {
		g.addWhereNoneIsCold(sparsest, grave)
		return
	}
	for l := range shortest {
		for d := densest; d < len(g.densities); d++ {
			g.faults[g.cell(l, d)] += grave
		}
	}
}
