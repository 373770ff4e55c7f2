package explain

import (
	"cmp"
	"slices"
	"sort"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// Allocation is what became of one allocation call's contexts.
type Allocation struct {
	Call ccg.CallID
	// Graph is its entry in the graph, or nil if LLVM's pass never saw it.
	Graph *ccg.Allocation
	// NeedsClones says that it lists contexts of both kinds, whoever made the plan.
	NeedsClones bool
	Totals      replay.Totals
	// Copies counts the copies of the call that contexts are sure to reach.
	Copies int
}

func (f *Findings) sumAllocations() {
	inGraph, caused := make([]*ccg.Allocation, len(f.Program.Calls)), map[ccg.CallID]int{}
	if f.pass != nil {
		f.Allocations = slices.Grow(f.Allocations, len(f.Graph.Allocations))
		for i := range f.Graph.Allocations {
			inGraph[f.Graph.Allocations[i].Call] = &f.Graph.Allocations[i]
		}
		// Each clone is credited to one allocation, so that the counts add up.
		for _, cause := range f.pass.Causes {
			caused[f.causeOf(cause)]++
		}
	} else {
		caused = f.clonesLeadingTo()
	}
	var reached []int32
	for id := range ccg.CallID(len(f.Program.Calls)) {
		fates := f.FatesOf(id)
		// Without a profile, an early hint is all that shows of an allocation's contexts.
		hasOnlyHint := f.Contexts.IsTrimmed() && f.Program.Calls[id].Hint != ccg.None
		if len(fates) == 0 && inGraph[id] == nil && !hasOnlyHint {
			continue
		}
		allocation := Allocation{Call: id, Graph: inGraph[id], Totals: replay.Totals{FunctionClones: caused[id]}}
		allocation.NeedsClones = inGraph[id] != nil
		reached = reached[:0]
		for _, fate := range fates {
			allocation.NeedsClones = allocation.NeedsClones || (f.pass == nil && f.Fates[fate].Trimmed != ccg.NoContext)
			allocation.Totals.Add(&f.Fates[fate])
			if number := f.Fates[fate].Copy; number != replay.SeveralCopies {
				reached = append(reached, number)
			}
		}
		slices.Sort(reached)
		allocation.Copies = max(1, len(slices.Compact(reached)))
		f.Allocations = append(f.Allocations, allocation)
	}
}

// AllocationAt returns the allocation of a call, or nil if the call is none.
// Unlike slices.BinarySearchFunc, sort.Find copies no allocation, which saves up to 6% of a summary of 50,000.
func (f *Findings) AllocationAt(call ccg.CallID) *Allocation {
	at, found := sort.Find(len(f.Allocations), func(i int) int { return cmp.Compare(call, f.Allocations[i].Call) })
	if !found {
		return nil
	}
	return &f.Allocations[at]
}

// LostMetadata counts the allocations that had both kinds of context when the
// profile was matched, and now list none.
func (f *Findings) LostMetadata() (count int) {
	for id := range ccg.CallID(len(f.Program.Calls)) {
		if call := &f.Program.Calls[id]; call.Flags&ccg.Ambiguous != 0 && call.Hint == ccg.None && !f.Program.Functions[call.Func].Dead {
			if allocation := f.AllocationAt(id); allocation == nil || allocation.Graph == nil {
				count++
			}
		}
	}
	return count
}
