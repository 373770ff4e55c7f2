package ccg_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
)

// hub has a function with n calls and n callers, each of which reaches four of the calls.
// The calls allocate, or else lead to functions that do.
func hub(seed uint64, n int, allocates bool) *ccg.Program {
	random := rand.New(rand.NewPCG(seed, 0))
	contexts := make([]string, n)
	var text strings.Builder
	for caller := range n {
		fmt.Fprintf(&text, "c%d calls hub at c%[1]d\n", caller)
		for reached := map[int]bool{}; len(reached) < 4; {
			i, through := random.IntN(n), ""
			if !allocates {
				through = fmt.Sprint("h", i)
			}
			if !reached[i] {
				reached[i] = true
				contexts[i] += fmt.Sprintf("%s 1 via %s c%d\n", []string{"cold", "notcold"}[random.IntN(2)], through, caller)
			}
		}
	}
	for i := range n {
		if allocates {
			fmt.Fprintf(&text, "hub allocates at n%d\n%s", i, contexts[i])
		} else {
			fmt.Fprintf(&text, "hub calls a%d at h%[1]d\na%[1]d allocates at n%[1]d\n%s", i, contexts[i])
		}
	}
	return ccgtest.Parse(text.String())
}

func TestSkippingIdleRoundsChangesNoDecision(t *testing.T) {
	for seed := range uint64(12) {
		program := hub(seed, 250, seed%3 == 0)
		program.Origin = []ccg.Origin{ccg.FromModule, ccg.FromSummaries}[seed%2]
		got := ccgtest.Run(t, program)
		want, err := ccg.RunMakingAllNodes(program)
		if err != nil || got.Graph.NodeCount() >= want.Graph.NodeCount() {
			t.Fatalf("seed %d: nothing was skipped (%v)", seed, err)
		}
		if !slices.Equal(got.Plan.Clones, want.Plan.Clones) || !slices.Equal(got.Plan.Decisions, want.Plan.Decisions) ||
			!slices.Equal(got.Slips, want.Slips) {
			t.Errorf("seed %d: the plans differ", seed)
		}
	}
}

func TestTheGraphOfAHubGrowsWithItsInput(t *testing.T) {
	small, large := ccgtest.Run(t, hub(1, 300, true)).Graph.NodeCount(), ccgtest.Run(t, hub(1, 3000, true)).Graph.NodeCount()
	if large > 12*small {
		t.Errorf("ten times the input makes %d nodes out of %d", large, small)
	}
}

func TestAQuadraticPlanIsRefused(t *testing.T) {
	_, err := ccg.Run(hub(1, 12_000, false), ccg.DefaultOptions(), ccg.Observer{})
	if !errors.Is(err, ccg.ErrTooLarge) || !strings.Contains(err.Error(), `"hub"`) {
		t.Errorf("got %v", err)
	}
}
