package planner_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/planner"
	"ccgview/ccg/replay"
)

// workload is a program in which all that main gets by the call "kept" is cold, and all by "used" is not.
type workload struct {
	calls string
	// route draws the calls between the allocation and main's, innermost first.
	route func(*rand.Rand) string
}

var recursion = workload{`
	main calls block at kept
	main calls block at used
	block calls block at a
	block calls term at b
	term calls term at c
	term calls block at d
	term calls node at e
	block calls node at f`,
	func(random *rand.Rand) string {
		route, inBlock := "", true
		for range 4 + random.IntN(8) {
			leaves := random.IntN(2)
			route = map[bool][]string{true: {"a ", "b "}, false: {"c ", "d "}}[inBlock][leaves] + route
			inBlock = inBlock != (leaves == 1)
		}
		return map[bool]string{true: "f ", false: "e "}[inBlock] + route
	},
}

// dispatch has no recursion, but far more routes than a run takes.
var dispatch = workload{`
	main calls f0 at kept
	main calls f0 at used` + levels(),
	func(random *rand.Rand) (route string) {
		for level := range dispatchLevels {
			route = fmt.Sprintf("%c%d ", 'a'+random.IntN(3), level) + route
		}
		return route
	},
}

const dispatchLevels = 7

func levels() (calls string) {
	for level := range dispatchLevels {
		for _, site := range "abc" {
			calls += fmt.Sprintf("\nf%d calls f%d at %c%[1]d", level, level+1, site)
		}
	}
	return strings.ReplaceAll(calls, fmt.Sprint("f", dispatchLevels), "node")
}

// run has 40 stacks for each of main's calls, of which so many of the kept ones are not cold after all.
func (w workload) run(t *testing.T, seed uint64, exceptions int) build {
	text, random, seen := w.calls+"\nnode allocates at n", rand.New(rand.NewPCG(seed, 0)), map[string]bool{}
	for len(seen) < 80 {
		kind, stack := "notcold", w.route(random)+[]string{"kept", "used"}[len(seen)%2]
		if len(seen)%2 == 0 && len(seen) >= 2*exceptions {
			kind = "cold"
		}
		if !seen[stack] {
			seen[stack] = true
			text += fmt.Sprintf("\n%s 1 via %s", kind, stack)
		}
	}
	matched := measured(t, ccgtest.Parse(text))
	return link(t, matched.Program, matched, replay.Options{})
}

func TestANewStackGetsTheKindOfTheCallerThatDecides(t *testing.T) {
	for name, c := range map[string]struct {
		workload
		exceptions, maxClones int
		leastHinted           uint64
	}{
		"a recursion":                 {recursion, 0, planner.Unlimited, 40},
		"a recursion within a budget": {recursion, 0, 3, 40},
		"an exception stays one":      {recursion, 1, planner.Unlimited, 38},
		"many routes":                 {dispatch, 0, planner.Unlimited, 40},
	} {
		t.Run(name, func(t *testing.T) {
			trained := c.run(t, 1, c.exceptions).own(t, c.maxClones)
			if got := trained.Totals; got.HintedColdBytes != got.ColdBytes || got.WronglyHintedContexts > 0 {
				t.Errorf("the profiled run gets %+v", got)
			}
			got := c.run(t, 2, 0).llvm.Under(trained.Plan).Totals
			if got.ColdBytes != 40 || got.HintedColdBytes < c.leastHinted || got.WronglyHintedContexts > 0 {
				t.Errorf("another run gets %+v", got)
			}
		})
	}
}

// The caller asks for cold by two routes, but those are cold for every caller. That says nothing of the third.
func TestACallerDoesNotDecideWhatIsColdForAll(t *testing.T) {
	const program = `
		main calls f at x
		main calls f at y
		f calls g at a
		f calls g at b
		f calls g at c
		g allocates at n
		  cold 1 via a x
		  cold 1 via b x
		  cold 1 via a y
		  cold 1 via b y
		  notcold 1 via c `
	replayOf := func(caller string) build {
		matched := measured(t, ccgtest.Parse(program+caller))
		return link(t, matched.Program, matched, replay.Options{})
	}
	other := replayOf("x").llvm.Under(replayOf("y").own(t, planner.Unlimited).Plan)
	for _, fate := range other.Fates {
		if (fate.Kind == ccg.Cold) != (fate.Hint == ccg.ColdHint) {
			t.Errorf("a %s context gets the hint %s", fate.Kind, fate.Hint)
		}
	}
}
