package ccg_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
)

// layers has a function with many allocations under a few callers, so that each edge loses its ids bit by bit.
func layers() *ccg.Program {
	const allocations, callers, roots = 40, 4, 6
	random := rand.New(rand.NewPCG(1, 0))
	var text strings.Builder
	text.WriteString("wrap calls leaf at w\n")
	for caller := range callers {
		fmt.Fprintf(&text, "c%d calls wrap at c%[1]d\n", caller)
		for root := range roots {
			fmt.Fprintf(&text, "main calls c%d at r%[1]d_%d\n", caller, root)
		}
	}
	for allocation := range allocations {
		fmt.Fprintf(&text, "leaf allocates at n%d\n", allocation)
		for path := range callers * roots {
			kind := []string{"cold", "notcold"}[random.IntN(2)]
			fmt.Fprintf(&text, "%s 1 via w c%d r%[2]d_%d\n", kind, path/roots, path%roots)
		}
	}
	return ccgtest.Parse(text.String())
}

func TestAnEdgeThatLosesIDsKnowsItsFirstKey(t *testing.T) {
	for _, llvm := range []int{22, 23} {
		program := layers()
		program.LLVM = llvm
		noted, inTables, err := ccg.FirstKeys(program)
		if err != nil || len(noted) == 0 || !slices.Equal(noted, inTables) {
			t.Errorf("LLVM %d: some of %d noted keys are not first in their tables (%v)", llvm, len(noted), err)
		}
	}
}
