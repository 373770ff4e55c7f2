package replay

import (
	"cmp"
	"maps"
	"slices"

	"ccgview/ccg"
)

// Copy is the contexts that end at one copy of an allocation call.
type Copy struct {
	// Number is the function's copy, or SeveralCopies.
	Number        int32
	Hint          ccg.Hint
	Cold, NotCold Tally
	// Repeats are apart, so that the other two add up to the totals.
	Repeats Tally
}

// Split returns the copies of an allocation that its contexts reach: the
// original first, and SeveralCopies last.
func (r *Replay) Split(allocation ccg.CallID) []Copy {
	copies := map[End]Copy{}
	for _, id := range r.FatesOf(allocation) {
		fate := &r.Fates[id]
		// Only in a build can one copy pass two hints, where it was inlined.
		end := End{Copy: fate.Copy}
		if r.IsObserved() {
			end.Hint = fate.Hint
		}
		reached := copies[end]
		switch {
		case fate.Repeat:
			reached.Repeats.Add(fate.Tally)
		case fate.Kind == ccg.Cold:
			reached.Cold.Add(fate.Tally)
		default:
			reached.NotCold.Add(fate.Tally)
		}
		copies[end] = reached
	}
	if len(copies) == 0 {
		copies[End{}] = Copy{}
	}
	var split []Copy
	inOrder := func(a, b End) int {
		return cmp.Or(cmp.Compare(uint32(a.Copy), uint32(b.Copy)), cmp.Compare(a.Hint, b.Hint))
	}
	for _, end := range slices.SortedFunc(maps.Keys(copies), inOrder) {
		reached := copies[end]
		reached.Number, reached.Hint = end.Copy, cmp.Or(end.Hint, r.HintAt(allocation, end.Copy))
		split = append(split, reached)
	}
	return split
}
