package planner_test

import (
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/planner"
	"ccgview/ccg/replay"
)

// opposite needs two copies of both, which redirect different calls to a clone 1.
const opposite = `
	main calls both at x
	main calls both at y
	main calls both at z
	both calls first at a
	both calls second at b
	first allocates at m
	  cold 100 via a x
	  notcold 1 via a y
	  notcold 1 via a z
	second allocates at n
	  notcold 1 via b x
	  cold 20 via b y
	  notcold 1 via b z`

// twoPrices has 90 bytes for three clones, and 50 for each of two others.
const twoPrices = `
	main calls far at x
	main calls far at y
	far calls middle at f
	middle calls deep at m
	deep allocates at d
	  cold 90 via m f x
	  notcold 1 via m f y
	main calls left at l
	main calls left at k
	left allocates at a
	  cold 50 via l
	  notcold 1 via k
	main calls right at r
	main calls right at q
	right allocates at b
	  cold 50 via r
	  notcold 1 via q`

func TestSmallPlans(t *testing.T) {
	for name, c := range map[string]struct {
		program   string
		thin      bool
		maxClones int
		hinted    uint64
		clones    int
	}{
		"every other round of a recursion": {program: `
			main calls walk at m
			walk calls walk at r
			walk allocates at n
			  notcold 1 via m
			  cold 2 via r m
			  notcold 4 via r r m
			  cold 8 via r r r m
			  notcold 16 via r r r r m`, maxClones: planner.Unlimited, hinted: 10, clones: 2},
		"one clone for callers that need different allocations": {program: `
			main calls f at x
			main calls f at y
			main calls f at z
			f allocates at a
			  cold 1 via x
			  notcold 4 via z
			f allocates at b
			  cold 2 via y
			  notcold 8 via z`, maxClones: planner.Unlimited, hinted: 3, clones: 1},
		"an original that unseen callers share stays not cold": {program: `
			main calls * at v
			main calls f at d
			f allocates at n
			  cold 1 via v
			  notcold 2 via d`, maxClones: planner.Unlimited},
		"nothing is folded in a module":         {program: opposite, maxClones: planner.Unlimited, hinted: 120, clones: 4},
		"an alias keeps two copies apart":       {program: opposite, thin: true, maxClones: planner.Unlimited, hinted: 120, clones: 5},
		"the alias counts toward the budget":    {program: opposite, thin: true, maxClones: 4, hinted: 100, clones: 2},
		"no clone":                              {program: twoPrices},
		"two cheap contexts beat a costly one":  {program: twoPrices, maxClones: 3, hinted: 100, clones: 2},
		"a costly and a cheap one beat the two": {program: twoPrices, maxClones: 4, hinted: 140, clones: 4},
	} {
		t.Run(name, func(t *testing.T) {
			code := ccgtest.Parse(c.program)
			if c.thin {
				code.Origin = ccg.FromSummaries
			}
			matched := measured(t, code)
			got := link(t, matched.Program, matched, replay.Options{}).own(t, c.maxClones).Totals
			if got.HintedColdBytes != c.hinted || got.FunctionClones != c.clones || got.WronglyHintedContexts > 0 {
				t.Errorf("got %+v, want %d bytes hinted with %d clones", got, c.hinted, c.clones)
			}
		})
	}
}
