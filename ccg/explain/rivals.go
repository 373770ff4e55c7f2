package explain

import (
	"slices"

	"ccgview/ccg"
)

// rivals knows what one allocation's cold contexts must be told apart from.
type rivals struct {
	contexts []ccg.Context
	node     ccg.NodeID
	notCold  [][]ccg.Frame // sorted
	frames   []frameMarks
	scans    int
	// repeatsKnown says that all contexts were scanned for repeated frames.
	repeatsKnown bool
}

type frameMarks struct {
	scan       int        // the last that met the frame
	repeatedIn ccg.NodeID // the last allocation with a context that has it twice
}

func (r *rivals) prepare(program *ccg.Program, allocation ccg.Allocation) {
	if r.node == allocation.Node {
		return
	}
	r.contexts, r.node = program.Contexts[allocation.First:allocation.End], allocation.Node
	r.notCold, r.repeatsKnown = r.notCold[:0], false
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
	if !r.repeatsKnown {
		r.repeatsKnown = true
		for i := range r.contexts {
			r.hasRepeat(r.contexts[i].Callers)
		}
	}
	return r.frames[frame].repeatedIn == r.node
}

// hasRepeat reports whether a stack of this allocation has some frame twice.
func (r *rivals) hasRepeat(callers []ccg.Frame) (found bool) {
	r.scans++
	for _, frame := range callers {
		marks := &r.frames[frame]
		if marks.scan == r.scans {
			marks.repeatedIn, found = r.node, true
		}
		marks.scan = r.scans
	}
	return found
}
