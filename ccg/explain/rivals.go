package explain

import (
	"slices"

	"ccgview/ccg"
)

// rivals knows what one allocation's cold contexts must be told apart from.
type rivals struct {
	contexts []ccg.Context
	node     ccg.NodeID
	notCold  [][]ccg.Frame      // sorted
	repeated map[ccg.Frame]bool // nil until asked for
}

func (r *rivals) prepare(program *ccg.Program, allocation ccg.Allocation) {
	if r.node == allocation.Node {
		return
	}
	*r = rivals{contexts: program.Contexts[allocation.First:allocation.End], node: allocation.Node, notCold: r.notCold[:0]}
	for i := range r.contexts {
		if r.contexts[i].Kind == ccg.NotCold {
			r.notCold = append(r.notCold, r.contexts[i].Callers)
		}
	}
	slices.SortFunc(r.notCold, slices.Compare)
}

// framesNeeded is how many of the callers it takes to differ from every
// not-cold context. It exceeds their number if they never do.
func (r *rivals) framesNeeded(callers []ccg.Frame) (needed int) {
	// The longest common start is with a neighbour in sorted order.
	at, _ := slices.BinarySearchFunc(r.notCold, callers, slices.Compare)
	for _, rival := range r.notCold[max(0, at-1):min(len(r.notCold), at+1)] {
		shared := 0
		for shared < min(len(rival), len(callers)) && rival[shared] == callers[shared] {
			shared++
		}
		needed = max(needed, shared+1)
	}
	return needed
}

// repeats reports whether some context of the allocation has the frame twice.
func (r *rivals) repeats(frame ccg.Frame) bool {
	if r.repeated == nil {
		r.repeated = make(map[ccg.Frame]bool)
		var sorted []ccg.Frame
		for i := range r.contexts {
			sorted = append(sorted[:0], r.contexts[i].Callers...)
			slices.Sort(sorted)
			for j := 1; j < len(sorted); j++ {
				if sorted[j] == sorted[j-1] {
					r.repeated[sorted[j]] = true
				}
			}
		}
	}
	return r.repeated[frame]
}
