// Package tailcall searches for the calls that a stack lacks because they left no frame.
package tailcall

import "slices"

// DefaultDepth is how many tail calls in a row LLVM clones through by default.
const DefaultDepth = 5

// Chains returns up to two chains of at most depth tail calls from a function to a goal, the shortest first.
// Two are enough to tell whether one is unique, as LLVM's findProfiledCalleeThroughTailCalls demands.
// CallsOf lists the tail calls of a function. Follow gives the callee of one, and whether that is the goal.
func Chains[Func comparable, Call any](start Func, depth uint, callsOf func(Func) []Call, follow func(Call) (Func, bool)) [][]Call {
	type step struct {
		into     Func
		call     Call
		previous int
		depth    uint
	}
	// Entering a function a third time cannot tell more about uniqueness, so
	// the search is linear in the calls, not exponential in the depth.
	entered := map[Func]int{start: 1}
	steps := []step{{into: start}}
	var chains [][]Call
	for at := 0; at < len(steps) && steps[at].depth < depth; at++ {
		for _, call := range callsOf(steps[at].into) {
			callee, isGoal := follow(call)
			if !isGoal {
				entered[callee]++
				if entered[callee] <= 2 {
					steps = append(steps, step{callee, call, at, steps[at].depth + 1})
				}
				continue
			}
			chain := []Call{call}
			for i := at; i > 0; i = steps[i].previous {
				chain = append(chain, steps[i].call)
			}
			slices.Reverse(chain)
			chains = append(chains, chain)
			if len(chains) == 2 {
				return chains
			}
		}
	}
	return chains
}
