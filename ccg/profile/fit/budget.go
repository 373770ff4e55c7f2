package fit

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"ccgview/ccg/contexts"
	"ccgview/ccg/internal/lookup"
	"ccgview/ccg/profile"
)

// Curve has the thresholds that are worth choosing among, each with the memory that it makes cold.
type Curve struct {
	// Heap is the usage of all contexts.
	Heap   contexts.Usage
	points []Point
}

// Point is a set of contexts that some thresholds make cold.
type Point struct {
	contexts.Usage
	// gain is the live bytes, or the allocated ones if the run was too short to tell.
	gain uint64
	// Any lifetime threshold from fromSeconds up to shortest gives this set, and any density above densest up to next.
	fromSeconds, shortest, densest, next float64
}

// candidate is the contexts that have one density and live for the same whole seconds, with the shortest of their lifetimes.
type candidate struct {
	contexts.Usage
	gain             uint64
	seconds, density float32
}

// NewCurve tries all densities at each lifetime threshold that makes a difference, or only at one that is given.
func NewCurve(m *profile.Model, lifetime *uint) *Curve {
	all, heap := candidatesOf(m)
	curve := &Curve{Heap: heap}
	slices.SortFunc(all, func(a, b candidate) int { return cmp.Compare(a.density, b.density) })
	thresholds := lifetimesToTry(all)
	if lifetime != nil {
		thresholds = []float64{float64(*lifetime)}
	}
	for _, seconds := range thresholds {
		all = slices.DeleteFunc(all, func(c candidate) bool { return float64(c.seconds) < seconds })
		curve.addPoints(all, seconds)
	}
	return curve
}

// candidatesOf adds up the contexts that no thresholds can part. That saves 5% of a summary in which nothing is cold.
func candidatesOf(m *profile.Model) (all []candidate, heap contexts.Usage) {
	isTooShort, indexes := m.Runs().AreTooShort(), lookup.New(0)
	for i := range m.Len() {
		measure, usage := m.Measure(i), m.Usage(i)
		heap = heap.Plus(usage)
		if measure.Count == 0 {
			continue
		}
		wholeSeconds := float32(math.Floor(float64(measure.Lifetime)))
		key := lookup.Pair(math.Float32bits(wholeSeconds), math.Float32bits(measure.Density))
		if indexes.Get(key) == lookup.Absent {
			indexes.Put(key, int32(len(all)))
			all = append(all, candidate{seconds: measure.Lifetime, density: measure.Density})
		}
		c := &all[indexes.Get(key)]
		c.Usage, c.seconds = c.Plus(usage), min(c.seconds, measure.Lifetime)
		if isTooShort {
			c.gain += measure.Bytes
		} else {
			c.gain += usage.Live
		}
	}
	return all, heap
}

// lifetimesToTry are 0 and the whole seconds just above some context's lifetime, thinned out where they are close.
func lifetimesToTry(all []candidate) []float64 {
	const leastStep = 1.05
	above := map[float64]bool{1: true}
	for _, c := range all {
		if c.seconds >= 1 && c.seconds < math.MaxInt32 {
			above[math.Floor(float64(c.seconds))+1] = true
		}
	}
	kept := []float64{0}
	for _, seconds := range slices.Sorted(maps.Keys(above)) {
		if seconds >= leastStep*kept[len(kept)-1] {
			kept = append(kept, seconds)
		}
	}
	return kept
}

// addPoints takes contexts in the order of their densities. It does not part those that are nearly equal.
func (c *Curve) addPoints(sorted []candidate, fromSeconds float64) {
	const leastStep = 1.005
	p, first := Point{fromSeconds: fromSeconds, shortest: math.MaxInt32}, 0
	for i, added := range sorted {
		p.Usage, p.gain = p.Plus(added.Usage), p.gain+added.gain
		p.shortest, p.densest, p.next = min(p.shortest, float64(added.seconds)), float64(added.density), math.Inf(1)
		if i+1 < len(sorted) {
			p.next = float64(sorted[i+1].density)
		}
		if p.next > leastStep*float64(sorted[first].density) {
			c.points, first = append(c.points, p), i+1
		}
	}
}

// Within returns the point with the most live bytes in some percent of the accesses. It gives up a little
// of that for thresholds with more room, as another run measures other figures. It fails if no memory fits.
func (c *Curve) Within(percent float64) (best Point, found bool) {
	const nearlyAll = 0.995
	fits := func(p *Point) bool { return 100*float64(p.Accesses) <= percent*float64(c.Heap.Accesses) }
	var most uint64
	for i := range c.points {
		if p := &c.points[i]; fits(p) {
			most = max(most, p.gain)
		}
	}
	for i := range c.points {
		p := &c.points[i]
		if most > 0 && fits(p) && float64(p.gain) >= nearlyAll*float64(most) && (!found || p.isBetterThan(&best)) {
			best, found = *p, true
		}
	}
	return best, found
}

// isBetterThan prefers room, and then a longer lifetime, which spares clones for memory that comes and goes.
func (p *Point) isBetterThan(other *Point) bool {
	return cmp.Or(cmp.Compare(p.room(), other.room()), cmp.Compare(p.fromSeconds, other.fromSeconds), cmp.Compare(p.gain, other.gain)) > 0
}

// room is the width of the narrower of the two gaps as a ratio, up to one that is enough.
func (p *Point) room() float64 {
	const enough = 3
	low, high := p.densityGap()
	if p.fromSeconds == 0 {
		return min(high/low, enough)
	}
	return min(high/low, p.shortest/p.fromSeconds, enough)
}

// densityGap has finite bounds above 0.
func (p *Point) densityGap() (low, high float64) {
	const resolution, widest = 0.01, 100
	low = cmp.Or(p.densest, min(resolution, p.next/widest))
	return low, min(p.next, widest*low, math.MaxFloat32)
}

// Thresholds are round numbers near the middle of the gaps around the point.
func (p *Point) Thresholds() (lifetime uint, density float64) {
	if p.fromSeconds > 0 {
		lifetime = uint(max(p.fromSeconds, math.Floor(roundBetween(p.fromSeconds, p.shortest))))
	}
	return lifetime, roundBetween(p.densityGap())
}

// roundBetween is the number with the fewest digits that is in the middle half of a gap, on a logarithmic scale.
func roundBetween(low, high float64) float64 {
	middle, leeway := math.Sqrt(low*high), math.Pow(high/low, 0.25)
	const float32Digits = 9
	for digits := 1; digits <= float32Digits; digits++ {
		// Parsing gives the number that prints as it reads; multiplying does not.
		round, _ := strconv.ParseFloat(strconv.FormatFloat(middle, 'g', digits, 64), 64)
		if round >= middle/leeway && round <= middle*leeway && float32(round) > float32(low) {
			return round
		}
	}
	return high
}
