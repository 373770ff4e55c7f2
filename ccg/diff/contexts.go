package diff

import (
	"ccgview/ccg/replay"
)

const noFate replay.FateID = -1

// pairContexts gives each new allocation a row. An old context counts in the row of
// its partner, so it does not matter where either side has inlined the allocation.
func (d *Diff) pairContexts(old, now *side) {
	oldStacks, newStacks := old.Measured.Model.Stacks().Fold(old.with), now.Measured.Model.Stacks().Fold(now.with)
	hasMoved := old.passingMoved()
	byStack := make(map[signature]replay.FateID, len(now.Fates))
	for _, id := range now.Counted() {
		fate := &now.Fates[id]
		d.rowIn(d.RowOfNew, fate.Alloc).New.addFate(fate)
		if !fate.Repeat {
			byStack[newStacks[id]] = id
		}
	}
	partners, paired := make([]replay.FateID, len(old.Fates)), make([]bool, len(now.Fates))
	largest := make([]replay.Tally, len(old.Program.Calls))
	for _, id := range old.Counted() {
		fate := &old.Fates[id]
		partners[id] = noFate
		if fate.Repeat {
			continue
		}
		partner, found := byStack[oldStacks[id]]
		if !found || paired[partner] {
			continue
		}
		partners[id], paired[partner] = partner, true
		if hasMoved(int(id)) {
			d.Moved.Add(fate.Tally)
		}
		if fate.Tally.Compare(largest[fate.Alloc]) > 0 {
			largest[fate.Alloc], d.RowOfOld[fate.Alloc] = fate.Tally, d.RowOfNew[now.Fates[partner].Alloc]
		}
	}

	calls := now.callsByChain()
	for i := range old.Allocations {
		if call := old.Allocations[i].Call; d.RowOfOld[call] == nil {
			d.RowOfOld[call] = d.RowOfNew[calls.longestStart(old.chain(call))]
		}
	}
	for _, id := range old.Counted() {
		fate, row := &old.Fates[id], d.rowIn(d.RowOfOld, old.Fates[id].Alloc)
		var after replay.Tally
		// A repeat goes with the context whose stack it has.
		if partner := partners[old.ContextOf(id)]; partner != noFate {
			row = d.RowOfNew[now.Fates[partner].Alloc]
			if !fate.Repeat {
				after = hintedOf(&now.Fates[partner])
			}
		} else if !fate.Repeat {
			d.UnpairedOld.Add(fate)
		}
		row.Old.addFate(fate)
		row.count(hintedOf(fate), after)
	}
	for _, id := range now.Counted() {
		if fate := &now.Fates[id]; !paired[id] && !fate.Repeat {
			d.UnpairedNew.Add(fate)
			d.RowOfNew[fate.Alloc].count(replay.Tally{}, hintedOf(fate))
		}
	}
}

// hintedOf is empty unless a context is rightly hinted.
func hintedOf(fate *replay.Fate) replay.Tally {
	if fate.Outcome() != replay.Hinted {
		return replay.Tally{}
	}
	return fate.Tally
}
