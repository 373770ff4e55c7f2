package raw

import (
	"encoding/binary"
	"math"
	"slices"

	"ccgview/ccg/profile"
)

// A dump counts the blocks that were freed since the one before, and those that are
// alive, as if they were freed just then. So those are in the next dump again.

// dump is what a process wrote at one time. It has the times of each of its contexts.
type dump struct {
	contexts []profile.Context
	times    []times
}

// times are in milliseconds. Allocated and freed are of the block that was counted last, and live ones are counted last.
// Overlaps is how many blocks were allocated before the one that was counted before them was freed.
type times struct{ allocated, freed, longest, overlaps uint32 }

// sighting is one stack in one dump, which was written at a time and ends a period.
type sighting struct {
	profile.Counters
	times
	written, period uint32
}

// summed adds up the dumps of a process, with each block counted once.
func (p *process) summed() run {
	if len(p.dumps) == 1 {
		p.contexts = slices.DeleteFunc(p.dumps[0].contexts, func(c profile.Context) bool { return c.Stack == noStack })
		return p.run
	}
	sums := run{segments: p.segments, addresses: p.addresses}
	byStack := map[string]int{}
	var before map[int]sighting
	var written uint32
	for _, d := range p.dumps {
		now, start := map[int]sighting{}, written
		for _, t := range d.times {
			written = max(written, t.freed)
		}
		for at, c := range d.contexts {
			if c.Stack == noStack {
				continue
			}
			i := sums.contextFor(p.stack(&c), byStack)
			now[i] = sighting{c.Counters, d.times[at], written, written - start}
			again := before[i].seenAgainIn(now[i])
			delete(before, i)
			sums.contexts[i].Counters = sums.contexts[i].Plus(c.Counters).Minus(again)
			sums.recounted += again.Bytes
		}
		before = now
	}
	return sums
}

// contextFor finds or adds the context with a stack.
func (r *run) contextFor(stack []int32, byStack map[string]int) int {
	var key []byte
	for _, index := range stack {
		key = binary.AppendUvarint(key, uint64(index))
	}
	i, known := byStack[string(key)]
	if !known {
		i, byStack[string(key)] = len(r.contexts), len(r.contexts)
		r.contexts = append(r.contexts, profile.Context{Stack: int32(len(r.stacks)), Run: profile.FirstRun})
		r.stacks = append(append(r.stacks, stack...), profile.EndOfStack)
	}
	return i
}

// seenAgainIn is the part of a sighting that the next dump counts again. A dump does not
// say which blocks were alive. That is plain if all or none were, and is estimated otherwise.
func (s sighting) seenAgainIn(next sighting) profile.Counters {
	// Walking the live blocks takes a while.
	if s.Count == 0 || s.written-s.freed > s.period/20 {
		return profile.Counters{}
	}
	if s.isWhollyIn(next) {
		return s.Counters
	}
	// The sum of the lifetimes in a stretch of time, divided by its length, is how many are alive on average.
	alive := math.Round(float64(s.Lifetime) / float64(max(s.period, s.longest, 1)))
	share := min(alive/float64(s.Count), float64(next.Count)/float64(s.Count), float64(next.Bytes)/float64(max(s.Bytes, 1)), 1)
	part := func(total uint64) uint64 { return min(total, uint64(math.Round(share*float64(total)))) }
	return profile.Counters{
		Count: part(s.Count), Bytes: part(s.Bytes), Lifetime: part(s.Lifetime), Density: part(s.Density), Accesses: part(s.Accesses),
	}
}

func (s sighting) isWhollyIn(next sighting) bool {
	if next.Count < s.Count || next.Bytes < s.Bytes || next.Lifetime < s.Lifetime || next.longest < s.longest {
		return false
	}
	if next.Lifetime == 0 && next.Density > 0 {
		return false // the clock is too coarse to tell, and such blocks nearly always come and go
	}
	const mostOfIt = 0.9
	between := float64(next.freed) - float64(s.freed)
	haveAllAged := float64(next.Lifetime-s.Lifetime) >= mostOfIt*between*float64(s.Count)
	livedTogether := uint64(s.overlaps) >= s.Count/2
	areTheSame := livedTogether && next.Count == s.Count && next.Bytes == s.Bytes && next.allocated <= s.freed
	return haveAllAged || areTheSame
}
