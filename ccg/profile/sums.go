package profile

import (
	"math"
	"slices"

	"ccgview/ccg"
)

// Stacks of one run have equal frames where the optimizer has copied a call, as in an unrolled
// loop. The compiler goes by the largest alone, but its hint is for the bytes of them all.

// Plus adds two counters up.
func (c Counters) Plus(other Counters) Counters {
	return Counters{
		c.Count + other.Count, c.Bytes + other.Bytes, c.Lifetime + other.Lifetime, c.Density + other.Density, c.Accesses + other.Accesses,
	}
}

// Minus takes a part away.
func (c Counters) Minus(part Counters) Counters {
	return Counters{
		c.Count - part.Count, c.Bytes - part.Bytes, c.Lifetime - part.Lifetime, c.Density - part.Density, c.Accesses - part.Accesses,
	}
}

// Sum is the contexts of one run that count as one.
type Sum struct {
	Total Counters
	Parts []Counters
}

// equals lists all contexts with the stack of context i, but for those that [contexts.Set.NotColdRepeats] has.
func (r *Matched) equals(i int) []*Context {
	m, kept := r.Model, r.Model.contexts[i].context
	equals := []*Context{&m.profile.Contexts[kept]}
	for _, repeat := range m.repeats[kept] {
		if r.Kinds[i] != ccg.Cold || r.Thresholds.classify(&repeat) == ccg.Cold {
			equals = append(equals, &m.profile.Contexts[repeat.context])
		}
	}
	return equals
}

// sum is of the run that has the most bytes at the stack of context i.
func (r *Matched) sum(i int) (largest Sum) {
	byRun := map[int32]Sum{}
	for _, c := range r.equals(i) {
		sum := Sum{byRun[c.Run].Total.Plus(c.Counters), append(byRun[c.Run].Parts, c.Deciding())}
		if c.IsOfOneRun() {
			byRun[c.Run] = sum
		}
		if sum.Total.Bytes > largest.Total.Bytes {
			largest = sum
		}
	}
	return largest
}

// Bytes is what one run allocated at the stack of context i.
func (r *Matched) Bytes(i int) uint64 {
	if c := &r.Model.contexts[i]; !c.isRepeated {
		return c.bytes
	}
	return r.sum(i).Total.Bytes
}

// SumOf has parts only if a profile can list context i as one sum, without a change of its kind.
func (r *Matched) SumOf(i int) Sum {
	if !r.Model.contexts[i].isRepeated {
		return Sum{}
	}
	sum := r.sum(i)
	if len(sum.Parts) < 2 || sum.Total.Count > math.MaxUint32 || r.Thresholds.KindOf(sum.Total) != r.Kinds[i] {
		return Sum{}
	}
	return sum
}

// ColdLeftOut is the cold bytes that do not count because the profile does not say which run they are from.
func (r *Matched) ColdLeftOut() (bytes uint64) {
	for i := range r.Model.contexts {
		if c := &r.Model.contexts[i]; c.isRepeated && r.Kinds[i] == ccg.Cold {
			equals := r.equals(i)
			if slices.ContainsFunc(equals, (*Context).IsOfOneRun) {
				continue
			}
			for _, repeat := range equals[1:] {
				if repeat.Run == equals[0].Run {
					bytes += repeat.Bytes
				}
			}
		}
	}
	return bytes
}
