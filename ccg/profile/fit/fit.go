// Package fit finds the thresholds for a profile: those at which some code was compiled, and those that suit its run.
package fit

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// Free says which of the two thresholds that classify are left to [ToCode].
type Free struct{ Lifetime, Density bool }

// ToCode finds thresholds at which a bound model's contexts have the kinds that the
// code recorded. It changes only those that are free, and as little as it must.
// If none fit as well as others that were not allowed, it returns them unchanged.
func ToCode(m *profile.Model, t profile.Thresholds, free Free) (fitted profile.Thresholds, fits bool) {
	byInlining := coldByInlining(m)
	g := newGrid(m, t, func(i int) ccg.Kind {
		if m.IsWithheld(i) {
			return ccg.Cold // It was at the thresholds of tune, which are most likely those of the build.
		}
		if byInlining[m.Allocation(i)] {
			return ccg.None
		}
		return m.Record(i).Kind
	})
	addAmbiguous(m, g, byInlining)
	addMixed(m, g)
	if fitted, fits = g.nearest(t, free); !fits || !fitsPercents(m, fitted) {
		return t, false
	}
	return fitted, true
}

func (g *grid) position(t profile.Thresholds) (lifetime, density int) {
	lifetime, _ = slices.BinarySearch(g.lifetimes, float64(t.AveLifetimeColdThreshold))
	density, _ = slices.BinarySearch(g.densities, t.LifetimeAccessDensityColdThreshold)
	return lifetime, density
}

// nearest changes the free thresholds as little as it must to have the fewest faults. They fit unless others have fewer sure ones.
func (g *grid) nearest(t profile.Thresholds, free Free) (fitted profile.Thresholds, fits bool) {
	lifetime, density := g.position(t)
	least, nearest := math.MaxInt, math.MaxInt
	for l := range g.lifetimes {
		for d := range g.densities {
			distance := g.distance(g.lifetimes, l, lifetime) + g.distance(g.densities, d, density)
			faults, isAllowed := g.faults[g.cell(l, d)], (free.Lifetime || l == lifetime) && (free.Density || d == density)
			if isAllowed && (faults < least || faults == least && distance < nearest) {
				least, nearest, fitted = faults, distance, t
				fitted.AveLifetimeColdThreshold, fitted.LifetimeAccessDensityColdThreshold = uint(g.lifetimes[l]), g.densities[d]
			}
		}
	}
	return fitted, least-slices.Min(g.faults) < g.sure/2
}

// fitsPercents reports whether the other thresholds leave every context as the code has it.
func fitsPercents(m *profile.Model, t profile.Thresholds) bool {
	plain := profile.DefaultThresholds()
	plain.AveLifetimeColdThreshold = t.AveLifetimeColdThreshold
	plain.LifetimeAccessDensityColdThreshold = t.LifetimeAccessDensityColdThreshold
	if t == plain {
		return true
	}
	anew := m.Match(t, false)
	plain.KeepAllNotColdContexts = true
	if t == plain {
		return !showsPruning(m, anew)
	}
	for i, trimmed := range anew.Trimmed {
		kind := anew.Program.Calls[m.Allocation(i)].Hint
		if trimmed != ccg.NoContext {
			kind = anew.Program.Contexts[trimmed].Kind
		}
		if kind != m.Record(i).Kind && !m.IsLoose(i) {
			return false
		}
	}
	return true
}

// showsPruning reports whether an allocation lists some of its contexts in the code, and lacks one that a matching has.
func showsPruning(m *profile.Model, anew *profile.Matched) bool {
	lists := make([]bool, len(m.Program().Calls))
	for i := range m.Program().Contexts {
		lists[m.Program().Contexts[i].Alloc] = true
	}
	for i := range m.Len() {
		if m.Record(i).Listed == ccg.None && lists[m.Allocation(i)] && !m.IsLoose(i) && anew.Trimmed[i] != ccg.NoContext {
			return true
		}
	}
	return false
}

// grid has the thresholds worth trying, and how often each pair contradicts the code.
type grid struct {
	lifetimes, densities []float64
	faults               []int
	// sure is the weight of a fault that is beyond doubt. All others together weigh less than half of it.
	sure int
}

func (g *grid) cell(lifetime, density int) int { return lifetime*len(g.densities) + density }

// distance counts the steps from one value to another, after the digits of a value that is not round.
func (g *grid) distance(values []float64, to, from int) int {
	const perDigit = 1000
	if to != from && values[to] != 0 && !slices.Contains(roundThresholds, values[to]) {
		return max(to-from, from-to) + perDigit*len(strconv.FormatFloat(values[to], 'e', -1, 64))
	}
	return max(to-from, from-to)
}

var roundThresholds = roundNumbers(-3)

// locate gives the number of lifetimes that a context reaches, and the first density that it is under.
func (g *grid) locate(c profile.Measure) (lifetimes, density int) {
	return sort.Search(len(g.lifetimes), func(i int) bool { return c.Milliseconds < float32(g.lifetimes[i]*1000) }),
		sort.Search(len(g.densities), func(i int) bool { return c.Density < float32(g.densities[i]) })
}

func newGrid(m *profile.Model, t profile.Thresholds, kindOf func(i int) ccg.Kind) *grid {
	g := candidates(m, t, kindOf)
	g.sure = 2 * (m.Len() + 1)
	collapsed := collapsedAllocations(m)
	width := len(g.densities) + 1
	// gains has, by where contexts lie, how many more faults there are if they count as cold.
	gains := make([]int, (len(g.lifetimes)+1)*width)
	for i := range m.Len() {
		kind := kindOf(i)
		if kind == ccg.None {
			continue
		}
		l, d := g.locate(m.Measure(i))
		weight := g.sure
		if collapsed[m.Allocation(i)] || m.IsWithheld(i) {
			weight = 1
		}
		if kind == ccg.NotCold {
			gains[l*width+d] += weight
		} else if t.MatchingColdThreshold >= 100 && t.CallsiteColdThreshold >= 100 {
			gains[l*width+d] -= weight
		}
	}
	g.faults = make([]int, len(g.lifetimes)*len(g.densities))
	for l := len(g.lifetimes) - 1; l >= 0; l-- {
		row := 0
		for d := range g.densities {
			row += gains[(l+1)*width+d]
			g.faults[g.cell(l, d)] = row
			if l+1 < len(g.lifetimes) {
				g.faults[g.cell(l, d)] += g.faults[g.cell(l+1, d)]
			}
		}
	}
	return g
}

// candidates are the round numbers, those given, and the tightest that take in all that was recorded as cold.
func candidates(m *profile.Model, t profile.Thresholds, kindOf func(i int) ccg.Kind) *grid {
	const longest, densest = 1e7, 1e12
	shortestCold, densestCold := longest, 0.0
	for i := range m.Len() {
		if kindOf(i) == ccg.Cold {
			c := m.Measure(i)
			shortestCold, densestCold = min(shortestCold, float64(c.Milliseconds)/1000), max(densestCold, float64(c.Density))
		}
	}
	g := &grid{
		lifetimes: []float64{0, math.Floor(shortestCold), float64(t.AveLifetimeColdThreshold)},
		densities: []float64{t.LifetimeAccessDensityColdThreshold},
	}
	for digits := 1; digits <= 6 && densestCold > 0 && densestCold < densest; digits++ {
		exponent := int(math.Floor(math.Log10(densestCold))) + 1 - digits
		above, _ := strconv.ParseFloat(strconv.Itoa(int(densestCold/math.Pow10(exponent))+1)+"e"+strconv.Itoa(exponent), 64)
		g.densities = append(g.densities, above)
	}
	for _, round := range roundThresholds {
		if round >= 1 && round <= longest {
			g.lifetimes = append(g.lifetimes, round)
		}
		if round <= densest {
			g.densities = append(g.densities, round)
		}
	}
	g.lifetimes = slices.Compact(slices.Sorted(slices.Values(g.lifetimes)))
	g.densities = slices.Compact(slices.Sorted(slices.Values(g.densities)))
	return g
}

// coldByInlining marks the inlined allocations that are hinted cold although others at their place are not.
// Only the contexts that trimming had kept were cold there, and those that it dropped need not be.
func coldByInlining(m *profile.Model) []bool {
	calls := m.Program().Calls
	hasOthers, marks := make([]bool, len(m.Program().StackIDs)), make([]bool, len(calls))
	for i := range calls {
		if call := &calls[i]; (call.Hint == ccg.NotCold || call.Flags&ccg.Ambiguous != 0) && len(call.Frames()) > 0 {
			hasOthers[call.Frames()[0]] = true
		}
	}
	for i := range calls {
		frames := calls[i].Frames()
		marks[i] = calls[i].Hint == ccg.Cold && len(frames) > 1 && hasOthers[frames[0]]
	}
	return marks
}

// addAmbiguous counts a fault wherever an allocation that had some cold context gets none. That is all
// that remains of one with both kinds when its metadata is lost, and of one that inlining has made cold.
func addAmbiguous(m *profile.Model, g *grid, byInlining []bool) {
	// A group is the contexts at a frame, or at one inlined call.
	type group struct {
		leaf ccg.Frame
		call ccg.CallID
	}
	sparsest := map[group][]int{}
	startsGroup := func(i int) bool {
		return i == 0 || m.Allocation(i-1) != m.Allocation(i) || m.IsLoose(i-1) || m.IsLoose(i)
	}
	for i := range m.Len() {
		if !startsGroup(i) || m.IsLoose(i) {
			continue
		}
		if byInlining[m.Allocation(i)] {
			sparsest[group{call: m.Allocation(i)}] = g.noDensities()
		} else if m.Program().Calls[m.Allocation(i)].Flags&ccg.Ambiguous != 0 {
			sparsest[group{m.Stacks().Leaf(i), ccg.NoCall}] = g.noDensities()
		}
	}
	var groups [2][]int
	for i := 0; i < m.Len() && len(sparsest) > 0; i++ {
		if startsGroup(i) {
			groups = [2][]int{sparsest[group{call: m.Allocation(i)}], sparsest[group{m.Stacks().Leaf(i), ccg.NoCall}]}
		}
		for _, byLifetime := range groups {
			if byLifetime != nil && !m.IsWithheld(i) {
				l, d := g.locate(m.Measure(i))
				byLifetime[l] = min(byLifetime[l], d)
			}
		}
	}
	for _, byLifetime := range sparsest {
		g.addWhereNoneIsCold(byLifetime, g.sure)
	}
}

// noDensities starts a list that has, for each number of lifetimes reached, the first density that one of some contexts is under.
func (g *grid) noDensities() []int { return slices.Repeat([]int{len(g.densities)}, len(g.lifetimes)+1) }

// addWhereNoneIsCold takes such a list.
func (g *grid) addWhereNoneIsCold(sparsest []int, faults int) {
	first := len(g.densities)
	for l := len(g.lifetimes) - 1; l >= 0; l-- {
		first = min(first, sparsest[l+1])
		for d := range first {
			g.faults[g.cell(l, d)] += faults
		}
	}
}

// collapsedAllocations marks those with a direct recursion that a summary lists as one
// frame. Any of their stacks may start like the trimmed context of another.
func collapsedAllocations(m *profile.Model) map[ccg.CallID]bool {
	collapsed := map[ccg.CallID]bool{}
	for i := range m.Len() {
		if m.Record(i).Collapsed {
			collapsed[m.Allocation(i)] = true
		}
	}
	return collapsed
}

// addMixed counts a fault wherever such an allocation lists a context that is not cold, and would have none.
func addMixed(m *profile.Model, g *grid) {
	collapsed := collapsedAllocations(m)
	for i := 0; i < m.Len() && len(collapsed) > 0; {
		allocation, clue := m.Allocation(i), Clue{Kind: ccg.NotCold}
		listsNotCold, isWithheld := false, false
		for ; i < m.Len() && m.Allocation(i) == allocation; i++ {
			clue.Contexts = append(clue.Contexts, int32(i))
			listsNotCold = listsNotCold || m.Record(i).Listed&ccg.NotCold != 0
			isWithheld = isWithheld || m.IsWithheld(i)
		}
		if collapsed[allocation] && listsNotCold && !isWithheld {
			g.addSome(m, clue)
		}
	}
}

// roundNumbers lists 1, 2 and 5 times each power of ten, from the given one up to float32's range.
func roundNumbers(exponent int) (numbers []float64) {
	for ; exponent < 38; exponent++ {
		for _, digit := range []string{"1e", "2e", "5e"} {
			// Parsing gives the number that prints as it reads; multiplying does not.
			round, _ := strconv.ParseFloat(digit+strconv.Itoa(exponent), 64)
			numbers = append(numbers, round)
		}
	}
	return numbers
}
