package raw

import (
	"math"
	"testing"

	"ccgview/ccg/profile"
)

type block struct{ from, to uint32 }

// dumped counts blocks of 100 bytes at one stack as the profiler does, every 1,000 ms.
func dumped(blocks []block, dumps uint32) *process {
	p := &process{run: run{stacks: []int32{0, profile.EndOfStack}}}
	for now := uint32(1000); now <= 1000*dumps; now += 1000 {
		var c profile.Context
		var last times
		for _, alive := range []bool{false, true} {
			for _, b := range blocks {
				if b.from < now && b.to > now-1000 && alive == (b.to > now) {
					end := min(b.to, now)
					c.Counters = c.Plus(profile.Counters{Count: 1, Bytes: 100, Lifetime: uint64(end - b.from)})
					if b.from < last.freed {
						last.overlaps++
					}
					last = times{b.from, end, max(last.longest, end-b.from), last.overlaps}
				}
			}
		}
		// Some other block is always alive.
		p.dumps = append(p.dumps, dump{[]profile.Context{c, {Stack: noStack}}, []times{last, {freed: now}}})
	}
	return p
}

func TestEachBlockOfPeriodicDumpsCountsOnce(t *testing.T) {
	const forever = 1e6
	every := func(step, life uint32) (blocks []block) {
		for from := uint32(1); from < 5000; from += step {
			blocks = append(blocks, block{from, from + life})
		}
		return blocks
	}
	for name, c := range map[string]struct {
		blocks []block
		margin float64
	}{
		"a table":             {[]block{{5, forever}}, 0},
		"a table, then freed": {[]block{{5, 2500}, {900, 2500}}, 0},
		"a growing cache":     {every(10, forever), 0},
		"requests":            {every(10, 2), 0},
		"one in each period":  {every(1000, 600), 0},
		"a table and scratch": {append(every(10, 2), block{5, forever}), 0.01},
		"short sessions":      {every(10, 300), 0.05},
		"long sessions":       {every(10, 1500), 0.25},
	} {
		got, want := dumped(c.blocks, 5).summed().contexts[0], float64(100*len(c.blocks))
		if math.Abs(float64(got.Bytes)-want) > c.margin*want {
			t.Errorf("%s: %d bytes, want %v", name, got.Bytes, want)
		}
	}
	if got := dumped([]block{{5, forever}}, 5).summed().contexts[0]; got.Count != 1 || got.Lifetime != 4995 {
		t.Errorf("the table has %+v, want its age at the last dump", got)
	}
}
