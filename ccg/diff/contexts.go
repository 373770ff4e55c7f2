package diff

import (
	"ccgview/ccg"
	"ccgview/ccg/replay"
)

const noFate replay.FateID = -1

// pairContexts gives each new allocation a row. An old context counts in the row of
// its partner, so it does not matter where either side has inlined the allocation.
func (d *Diff) pairContexts(old, now *side) {
	byStack := make(map[signature]replay.FateID, len(now.Fates))
	for _, id := range now.Counted() {
		fate := &now.Fates[id]
		d.rowIn(d.rowOfNew, fate.Alloc).New.add(fate.Alloc, totalsOf(fate))
		if !fate.Repeat {
			stack, _ := now.stack(int(id))
			byStack[stack] = id
		}
	}
	partners, paired := make([]replay.FateID, len(old.Fates)), make([]bool, len(now.Fates))
	largest := map[ccg.CallID]replay.Tally{}
	for _, id := range old.Counted() {
		fate := &old.Fates[id]
		partners[id] = noFate
		if fate.Repeat {
			continue
		}
		stack, moved := old.stack(int(id))
		partner, found := byStack[stack]
		if !found || paired[partner] {
			continue
		}
		partners[id], paired[partner] = partner, true
		if moved {
			d.Moved.Add(fate.Tally)
		}
		if fate.Tally.Compare(largest[fate.Alloc]) > 0 {
			largest[fate.Alloc], d.rowOfOld[fate.Alloc] = fate.Tally, d.rowOfNew[now.Fates[partner].Alloc]
		}
	}

	calls := now.callsByChain()
	for i := range old.Allocations {
		if call := old.Allocations[i].Call; d.rowOfOld[call] == nil {
			d.rowOfOld[call] = d.rowOfNew[calls.longestStart(old.chain(call))]
		}
	}
	for _, id := range old.Counted() {
		fate, row := &old.Fates[id], d.rowIn(d.rowOfOld, old.Fates[id].Alloc)
		var after replay.Totals
		// A repeat goes with the context whose stack it has.
		if partner := partners[old.ContextOf(id)]; partner != noFate {
			row = d.rowOfNew[now.Fates[partner].Alloc]
			if !fate.Repeat {
				after = totalsOf(&now.Fates[partner])
			}
		} else if !fate.Repeat {
			d.UnpairedOld.Add(fate)
		}
		row.Old.add(fate.Alloc, totalsOf(fate))
		row.Count(totalsOf(fate), after)
	}
	for _, id := range now.Counted() {
		if fate := &now.Fates[id]; !paired[id] && !fate.Repeat {
			d.UnpairedNew.Add(fate)
			d.rowOfNew[fate.Alloc].Count(replay.Totals{}, totalsOf(fate))
		}
	}
}

func totalsOf(fate *replay.Fate) (totals replay.Totals) {
	totals.Add(fate)
	return totals
}
