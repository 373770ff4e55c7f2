package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// rivals has the contexts of one allocation by kind. Those of the other kind are what a context must be told apart from.
type rivals struct {
	allocation ccg.CallID
	// These are sorted.
	notCold, cold [][]ccg.Frame
	// repeated are the frames that one of those contexts has twice. It is nil until that is asked.
	repeated map[ccg.Frame]bool
}

// findRivals sets d.rivals to those of an allocation.
func (d *diagnosis) findRivals(allocation ccg.CallID) {
	if d.rivals != nil && d.rivals.allocation == allocation {
		return
	}
	r := &rivals{allocation: allocation}
	for _, context := range d.contextsOf[allocation] {
		if context.Kind == ccg.Cold {
			r.cold = append(r.cold, context.Callers)
		} else {
			r.notCold = append(r.notCold, context.Callers)
		}
	}
	slices.SortFunc(r.cold, slices.Compare)
	slices.SortFunc(r.notCold, slices.Compare)
	d.rivals = r
}

// framesNeeded is how many of the callers it takes to differ from every
// not-cold context. It exceeds their number if they never do.
func (r *rivals) framesNeeded(callers []ccg.Frame) int {
	if len(r.notCold) == 0 {
		return 0
	}
	return longestCommonStart(r.notCold, callers) + 1
}

// longestCommonStart is the most of the callers that one of some stacks starts with too.
func longestCommonStart(sorted [][]ccg.Frame, callers []ccg.Frame) (longest int) {
	// It is with a neighbour in sorted order.
	at, _ := slices.BinarySearchFunc(sorted, callers, slices.Compare)
	for _, rival := range sorted[max(0, at-1):min(len(sorted), at+1)] {
		longest = max(longest, contexts.Shared(rival, callers))
	}
	return longest
}

// rivalsRepeat reports whether one of them has a frame twice.
func (d *diagnosis) rivalsRepeat(frame ccg.Frame) bool {
	r := d.rivals
	if r.repeated == nil {
		r.repeated = map[ccg.Frame]bool{}
		for _, callers := range slices.Concat(r.cold, r.notCold) {
			for _, twice := range d.repeatedIn(callers) {
				r.repeated[twice] = true
			}
		}
	}
	return r.repeated[frame]
}

// repeatedIn are the frames that a stack has more than once.
func (d *diagnosis) repeatedIn(callers []ccg.Frame) (repeated []ccg.Frame) {
	for _, frame := range callers {
		if d.seen[frame] {
			repeated = append(repeated, frame)
		}
		d.seen[frame] = true
	}
	for _, frame := range callers {
		d.seen[frame] = false
	}
	return repeated
}
