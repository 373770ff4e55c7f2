package explain

import (
	"cmp"
	"maps"
	"slices"

	"ccgview/ccg"
)

// Allocation is what became of one allocation call's contexts.
type Allocation struct {
	Call ccg.CallID
	// Graph is its entry in the graph, or nil if it was hinted at matching.
	Graph  *ccg.Allocation
	Totals Totals
	// Copies counts the copies of the call that contexts are sure to reach.
	Copies int
}

// Copy is the contexts that end at one copy of an allocation call.
type Copy struct {
	// Number is the function's copy, or SeveralCopies.
	Number int32
	// Hint is None for a copy that was left without one, and Mixed for SeveralCopies.
	Hint          ccg.Kind
	Cold, NotCold Tally
}

func (f *Findings) sumAllocations() {
	g := f.Graph
	inGraph := make(map[ccg.CallID]*ccg.Allocation, len(g.Allocations))
	for i := range g.Allocations {
		inGraph[g.Allocations[i].Call] = &g.Allocations[i]
	}
	var reached []int32
	for id := range ccg.CallID(len(g.Program.Calls)) {
		fates := f.FatesOf(id)
		if len(fates) == 0 && g.Program.Calls[id].Hint == ccg.None && inGraph[id] == nil {
			continue
		}
		allocation := Allocation{Call: id, Graph: inGraph[id]}
		reached = reached[:0]
		for _, fate := range fates {
			allocation.Totals.add(&f.Fates[fate])
			f.Totals.add(&f.Fates[fate])
			if number := f.Fates[fate].Copy; number != SeveralCopies && !slices.Contains(reached, number) {
				reached = append(reached, number)
			}
		}
		allocation.Copies = max(1, len(reached))
		f.Allocations = append(f.Allocations, allocation)
	}
	f.Totals.FunctionClones = len(f.Plan.Clones)
}

// AllocationAt returns the allocation of a call, or nil if the call is none.
func (f *Findings) AllocationAt(call ccg.CallID) *Allocation {
	at, found := slices.BinarySearchFunc(f.Allocations, call, func(a Allocation, call ccg.CallID) int { return cmp.Compare(a.Call, call) })
	if !found {
		return nil
	}
	return &f.Allocations[at]
}

// Split returns the copies of an allocation that its contexts reach: the
// original first, and SeveralCopies last.
func (f *Findings) Split(allocation ccg.CallID) []Copy {
	copies := map[int32]Copy{}
	for _, id := range f.FatesOf(allocation) {
		fate := &f.Fates[id]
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
		reached.Number, reached.Hint = number, f.hintAt(allocation, number)
		split = append(split, reached)
	}
	return split
}

func (f *Findings) hintAt(allocation ccg.CallID, copyNumber int32) ccg.Kind {
	if copyNumber == SeveralCopies {
		return ccg.Mixed
	}
	return cmp.Or(f.Graph.Program.Calls[allocation].Hint, f.Plan.Decision(allocation, copyNumber).Hint)
}
