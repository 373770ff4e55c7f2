package profile

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"ccgview/ccg"
)

// Free says which of the two thresholds that classify are left to [Model.Fit].
type Free struct{ Lifetime, Density bool }

// Fit finds thresholds at which a bound model's contexts have the kinds that the
// code recorded. It changes only those that are free, and as little as it must.
// If none fit as well as others that were not allowed, it returns them unchanged.
func (m *Model) Fit(t Thresholds, free Free) (fitted Thresholds, fits bool) {
	g := m.newGrid(t, m.recordedKind)
	m.addAmbiguous(g)
	if fitted, fits = g.nearest(t, free, slices.Min(g.faults)); !fits || !m.fitsPercents(fitted) {
		return t, false
	}
	return fitted, true
}

func (g *grid) position(t Thresholds) (lifetime, density int) {
	lifetime, _ = slices.BinarySearch(g.lifetimes, float64(t.AveLifetimeColdThreshold))
	density, _ = slices.BinarySearch(g.densities, t.LifetimeAccessDensityColdThreshold)
	return lifetime, density
}

// nearest changes the free thresholds as little as it must to have so many faults.
func (g *grid) nearest(t Thresholds, free Free, least int) (fitted Thresholds, found bool) {
	lifetime, density := g.position(t)
	nearest := math.MaxInt
	for l := range g.lifetimes {
		for d := range g.densities {
			distance := g.distance(g.lifetimes, l, lifetime) + g.distance(g.densities, d, density)
			if g.faults[g.cell(l, d)] == least && (free.Lifetime || l == lifetime) && (free.Density || d == density) && distance < nearest {
				nearest, fitted = distance, t
				fitted.AveLifetimeColdThreshold, fitted.LifetimeAccessDensityColdThreshold = uint(g.lifetimes[l]), g.densities[d]
			}
		}
	}
	return fitted, nearest < math.MaxInt
}

// fitsPercents reports whether the other thresholds leave every context as the code has it.
func (m *Model) fitsPercents(t Thresholds) bool {
	plain := DefaultThresholds()
	plain.AveLifetimeColdThreshold, plain.LifetimeAccessDensityColdThreshold = t.AveLifetimeColdThreshold, t.LifetimeAccessDensityColdThreshold
	if t == plain {
		return true
	}
	anew := m.Match(t, false)
	for i, trimmed := range anew.Trimmed {
		kind := anew.Program.Calls[m.Allocation(i)].Hint
		if trimmed != ccg.NoContext {
			kind = anew.Program.Contexts[trimmed].Kind
		}
		if kind != m.recordedKind(i) && !m.contexts[i].loose {
			return false
		}
	}
	return true
}

// grid has the thresholds worth trying, and how often each pair contradicts the code.
type grid struct {
	lifetimes, densities []float64
	faults               []int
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
func (g *grid) locate(c *measured) (lifetimes, density int) {
	return sort.Search(len(g.lifetimes), func(i int) bool { return c.milliseconds < float32(g.lifetimes[i]*1000) }),
		sort.Search(len(g.densities), func(i int) bool { return c.density < float32(g.densities[i]) })
}

func (m *Model) newGrid(t Thresholds, kindOf func(i int) ccg.Kind) *grid {
	g := m.candidates(t, kindOf)
	width := len(g.densities) + 1
	// gains has, by where contexts lie, how many more faults there are if they count as cold.
	gains := make([]int, (len(g.lifetimes)+1)*width)
	for i := range m.contexts {
		kind := kindOf(i)
		if kind == ccg.None {
			continue
		}
		l, d := g.locate(&m.contexts[i])
		if kind == ccg.NotCold {
			gains[l*width+d]++
		} else if t.MatchingColdThreshold >= 100 && t.CallsiteColdThreshold >= 100 {
			gains[l*width+d]--
		}
	}
	g.faults = make([]int, len(g.lifetimes)*len(g.densities))
	for l := len(g.lifetimes) - 1; l >= 0; l-- {
		row := 0
		for d := range g.densities {
			row += gains[(l+1)*width+d]
			if g.faults[g.cell(l, d)] = row; l+1 < len(g.lifetimes) {
				g.faults[g.cell(l, d)] += g.faults[g.cell(l+1, d)]
			}
		}
	}
	return g
}

// candidates are the round numbers, those given, and the tightest that take in all that was recorded as cold.
func (m *Model) candidates(t Thresholds, kindOf func(i int) ccg.Kind) *grid {
	const longest, densest = 1e7, 1e12
	shortestCold, densestCold := longest, 0.0
	for i := range m.contexts {
		if c := &m.contexts[i]; kindOf(i) == ccg.Cold {
			shortestCold, densestCold = min(shortestCold, float64(c.milliseconds)/1000), max(densestCold, float64(c.density))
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

// addAmbiguous counts a fault wherever an allocation that had both kinds gets
// no cold context. That mark is all that remains when its metadata is lost.
func (m *Model) addAmbiguous(g *grid) {
	// sparsest has, for each number of lifetimes reached, the first density that some context is under.
	sparsest := map[ccg.Frame][]int{}
	for i := range m.contexts {
		if leaf := m.leafOf(i); m.program.Calls[m.contexts[i].alloc].Flags&ccg.Ambiguous != 0 && sparsest[leaf] == nil && !m.contexts[i].loose {
			sparsest[leaf] = slices.Repeat([]int{len(g.densities)}, len(g.lifetimes)+1)
		}
	}
	for i := 0; i < len(m.contexts) && len(sparsest) > 0; i++ {
		if leaf := m.leafOf(i); sparsest[leaf] != nil {
			l, d := g.locate(&m.contexts[i])
			sparsest[leaf][l] = min(sparsest[leaf][l], d)
		}
	}
	for _, byLifetime := range sparsest {
		first := len(g.densities)
		for l := len(g.lifetimes) - 1; l >= 0; l-- {
			first = min(first, byLifetime[l+1])
			for d := range first {
				g.faults[g.cell(l, d)]++
			}
		}
	}
}
