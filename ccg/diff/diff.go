// Package diff pairs what two analyses have found, and says what changed.
//
// Frames are paired first: by stack id, or by their order in a function whose
// lines moved. Contexts and allocations are then paired by their frames.
package diff

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Diff is how the allocations fare on the new side against the old.
type Diff struct {
	// Rows hold every context of either side once, the largest change first.
	Rows []*Row
	// ByContext says that both sides have full stacks, and that those were paired.
	ByContext bool
	// Moved is what on the old side found its partner at other lines.
	Moved replay.Tally
	// UnpairedOld and UnpairedNew found none.
	UnpairedOld, UnpairedNew replay.Totals
	// RowOfOld and RowOfNew have the row of each allocation.
	RowOfOld, RowOfNew map[ccg.CallID]*Row
}

// Row is an allocation, with what stands for it on the other side.
type Row struct {
	Old, New Part
	// Gained and Lost are hinted cold memory. The difference of the two is that of the totals.
	Gained, Lost replay.Tally
}

// Part is one side of a Row.
type Part struct {
	// Call is the allocation, the heaviest if there are several, or NoCall.
	Call   ccg.CallID
	Totals replay.Totals

	mostCold, most replay.Tally
}

// Compare pairs two analyses.
func Compare(old, now *explain.Findings, m view.Measure) *Diff {
	d := &Diff{ByContext: old.Measured != nil && now.Measured != nil, RowOfOld: map[ccg.CallID]*Row{}, RowOfNew: map[ccg.CallID]*Row{}}
	oldSide, newSide := newSide(old, d.ByContext), newSide(now, d.ByContext)
	followMoves(oldSide, newSide, d.ByContext)
	if d.ByContext {
		d.pairContexts(oldSide, newSide)
	} else {
		d.pairAllocations(oldSide, newSide)
	}
	slices.SortStableFunc(d.Rows, func(a, b *Row) int { return cmp.Compare(b.Size(m), a.Size(m)) })
	return d
}

// rowIn gives an allocation a row of its own, unless it has one.
func (d *Diff) rowIn(rows map[ccg.CallID]*Row, call ccg.CallID) *Row {
	if rows[call] == nil {
		rows[call] = &Row{Old: Part{Call: ccg.NoCall}, New: Part{Call: ccg.NoCall}}
		d.Rows = append(d.Rows, rows[call])
	}
	return rows[call]
}

func (p *Part) add(call ccg.CallID, t replay.Totals) {
	p.Totals.AddAll(t)
	p.weigh(call, replay.Tally{Contexts: t.ColdContexts, Bytes: t.ColdBytes}, replay.Tally{Contexts: t.Contexts, Bytes: t.Bytes})
}

func (p *Part) addFate(fate *replay.Fate) {
	p.Totals.Add(fate)
	var cold, all replay.Tally
	if fate.Kind == ccg.Cold {
		cold = fate.Tally
	}
	if !fate.Repeat {
		all = fate.Tally
	}
	p.weigh(fate.Alloc, cold, all)
}

// weigh names the part after a call, if that has brought it the most memory so far.
func (p *Part) weigh(call ccg.CallID, cold, all replay.Tally) {
	if p.Call == ccg.NoCall || cmp.Or(cold.Compare(p.mostCold), all.Compare(p.most)) > 0 {
		p.Call, p.mostCold, p.most = call, cold, all
	}
}

// count adds the difference between the hinted memory of both sides.
func (r *Row) count(old, now replay.Tally) {
	r.Gained.Add(excess(now, old))
	r.Lost.Add(excess(old, now))
}

// Size is how much has changed, for better or worse.
func (r *Row) Size(m view.Measure) uint64 {
	return m.Weight(r.Gained) + m.Weight(r.Lost) + m.Weight(distance(wrong(r.Old.Totals), wrong(r.New.Totals)))
}

func hinted(t replay.Totals) replay.Tally {
	return replay.Tally{Contexts: t.HintedColdContexts, Bytes: t.HintedColdBytes}
}

func wrong(t replay.Totals) replay.Tally {
	return replay.Tally{Contexts: t.WronglyHintedContexts, Bytes: t.WronglyHintedBytes}
}

func excess(a, b replay.Tally) replay.Tally {
	return replay.Tally{Contexts: max(0, a.Contexts-b.Contexts), Bytes: a.Bytes - min(a.Bytes, b.Bytes)}
}

func distance(a, b replay.Tally) replay.Tally {
	both := excess(a, b)
	both.Add(excess(b, a))
	return both
}
