package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// rivals has the contexts of one allocation by kind. Those of the other kind are what a context must be told apart from.
type rivals struct {
	contexts   []ccg.Context
	allocation ccg.CallID
	// These are sorted, and cold is made only when it is needed.
	notCold, cold [][]ccg.Frame
	coldKnown     bool
	frames        []frameMarks
	scans         int
	// repeatsKnown says that all contexts were scanned for repeated frames.
	repeatsKnown bool
}

type frameMarks struct {
	scan       int        // the last that met the frame
	repeatedIn ccg.CallID // one more than the last allocation with a context that has it twice
}

func (r *rivals) prepare(allocation ccg.CallID, contexts []ccg.Context) {
	if r.allocation == allocation {
		return
	}
	r.contexts, r.allocation = contexts, allocation
	r.notCold, r.coldKnown, r.repeatsKnown = r.sorted(ccg.NotCold, r.notCold[:0]), false, false
}

func (r *rivals) sorted(kind ccg.Kind, stacks [][]ccg.Frame) [][]ccg.Frame {
	for i := range r.contexts {
		if r.contexts[i].Kind == kind {
			stacks = append(stacks, r.contexts[i].Callers)
		}
	}
	slices.SortFunc(stacks, slices.Compare)
	return stacks
}

// framesNeeded is how many of the callers it takes to differ from every
// not-cold context. It exceeds their number if they never do.
func (r *rivals) framesNeeded(callers []ccg.Frame) int {
	if len(r.notCold) == 0 {
		return 0
	}
	return longestCommonStart(r.notCold, callers) + 1
}

// sharedWithCold is the most of the callers that some cold context starts with too.
func (r *rivals) sharedWithCold(callers []ccg.Frame) int {
	if !r.coldKnown {
		r.cold, r.coldKnown = r.sorted(ccg.Cold, r.cold[:0]), true
	}
	return longestCommonStart(r.cold, callers)
}

func longestCommonStart(sorted [][]ccg.Frame, callers []ccg.Frame) (longest int) {
	// It is with a neighbour in sorted order.
	at, _ := slices.BinarySearchFunc(sorted, callers, slices.Compare)
	for _, rival := range sorted[max(0, at-1):min(len(sorted), at+1)] {
		longest = max(longest, contexts.Shared(rival, callers))
	}
	return longest
}

// repeats reports whether some context of the allocation has the frame twice.
func (r *rivals) repeats(frame ccg.Frame) bool {
	if !r.repeatsKnown {
		r.repeatsKnown = true
		for i := range r.contexts {
			r.hasRepeat(r.contexts[i].Callers)
		}
	}
	return r.frames[frame].repeatedIn == r.allocation+1
}

// hasRepeat reports whether a stack of this allocation has some frame twice.
func (r *rivals) hasRepeat(callers []ccg.Frame) (found bool) {
	r.scans++
	for _, frame := range callers {
		marks := &r.frames[frame]
		if marks.scan == r.scans {
			marks.repeatedIn, found = r.allocation+1, true
		}
		marks.scan = r.scans
	}
	return found
}
