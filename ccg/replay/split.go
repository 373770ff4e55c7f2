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
	Hint          Hint
	Cold, NotCold Tally
}

// Split returns the copies of an allocation that its contexts reach: the
// original first, and SeveralCopies last.
func (r *Replay) Split(allocation ccg.CallID) []Copy {
	copies := map[int32]Copy{}
	for _, id := range r.FatesOf(allocation) {
		fate := &r.Fates[id]
		reached := copies[fate.Copy]
		if fate.Kind == ccg.Cold {
			reached.Cold.Add(fate.Tally)
		} else {
			reached.NotCold.Add(fate.Tally)
		}
		copies[fate.Copy] = reached
	}
	if len(copies) == 0 {
		copies[0] = Copy{}
	}
	var split []Copy
	for _, number := range slices.SortedFunc(maps.Keys(copies), func(a, b int32) int { return cmp.Compare(uint32(a), uint32(b)) }) {
		reached := copies[number]
		reached.Number, reached.Hint = number, r.HintAt(allocation, number)
		split = append(split, reached)
	}
	return split
}
