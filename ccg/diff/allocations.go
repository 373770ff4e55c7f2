package diff

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// chains finds the allocations of a side by all their frames. Unrolling gives several the same ones.
type chains map[signature][]ccg.CallID

func (s *side) callsByChain() chains {
	calls := make(chains, len(s.Allocations))
	for i := range s.Allocations {
		chain := s.chain(s.Allocations[i].Call)
		calls[chain[len(chain)-1]] = append(calls[chain[len(chain)-1]], s.Allocations[i].Call)
	}
	return calls
}

// longestStart is the allocation with these frames, or else the one that was inlined less far, or NoCall.
func (c chains) longestStart(chain []signature) ccg.CallID {
	for _, start := range slices.Backward(chain) {
		if calls := c[start]; len(calls) > 0 {
			return calls[0]
		}
	}
	return ccg.NoCall
}

// pairAllocations is for trimmed contexts, which two sides may have cut at other frames.
// An allocation shares its row with all that the other side has made of it by inlining.
func (d *Diff) pairAllocations(old, now *side) {
	oldCalls, newCalls := old.callsByChain(), now.callsByChain()
	for i := range now.Allocations {
		call := now.Allocations[i].Call
		chain := now.chain(call)
		whole := chain[len(chain)-1]
		partner := oldCalls.longestStart(chain)
		if twins := oldCalls[whole]; len(twins) == len(newCalls[whole]) {
			partner = twins[slices.Index(newCalls[whole], call)]
		}
		if partner != ccg.NoCall {
			d.RowOfNew[call] = d.rowIn(d.RowOfOld, partner)
		}
	}
	for i := range old.Allocations {
		allocation := &old.Allocations[i]
		if partner := newCalls.longestStart(old.chain(allocation.Call)); partner != ccg.NoCall && d.RowOfOld[allocation.Call] == nil {
			d.RowOfOld[allocation.Call] = d.rowIn(d.RowOfNew, partner)
		}
		if d.RowOfOld[allocation.Call] != nil && slices.ContainsFunc(old.Program.Calls[allocation.Call].Frames(), old.hasMoved) {
			d.Moved.Add(replay.Tally{Contexts: allocation.Totals.Contexts, Bytes: allocation.Totals.Bytes})
		}
		d.rowIn(d.RowOfOld, allocation.Call).Old.add(allocation.Call, allocation.Totals)
	}
	for i := range now.Allocations {
		allocation := &now.Allocations[i]
		d.rowIn(d.RowOfNew, allocation.Call).New.add(allocation.Call, allocation.Totals)
	}
	for _, row := range d.Rows {
		row.count(hinted(row.Old.Totals), hinted(row.New.Totals))
		if row.New.Call == ccg.NoCall {
			d.UnpairedOld.AddAll(row.Old.Totals)
		} else if row.Old.Call == ccg.NoCall {
			d.UnpairedNew.AddAll(row.New.Totals)
		}
	}
}
