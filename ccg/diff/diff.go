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

	rowOfOld, rowOfNew map[ccg.CallID]*Row
}

// Row is an allocation, with what stands for it on the other side.
type Row struct {
	Old, New Part
	Shift
}

// Part is one side of a Row.
type Part struct {
	// Call is the allocation, the heaviest if there are several, or NoCall.
	Call   ccg.CallID
	Totals replay.Totals

	heaviest [2]replay.Tally
}

// Compare pairs two analyses. Sized ranks by bytes, and not by contexts.
func Compare(old, now *explain.Findings, sized bool) *Diff {
	d := &Diff{ByContext: old.Measured != nil && now.Measured != nil, rowOfOld: map[ccg.CallID]*Row{}, rowOfNew: map[ccg.CallID]*Row{}}
	oldSide, newSide := newSide(old, d.ByContext), newSide(now, d.ByContext)
	followMoves(oldSide, newSide, d.ByContext)
	if d.ByContext {
		d.pairContexts(oldSide, newSide)
	} else {
		d.pairAllocations(oldSide, newSide)
	}
	slices.SortStableFunc(d.Rows, func(a, b *Row) int { return cmp.Compare(b.Size(sized), a.Size(sized)) })
	return d
}

// RowOfOld and RowOfNew find an allocation's row.
func (d *Diff) RowOfOld(call ccg.CallID) *Row { return d.rowOfOld[call] }

// RowOfNew is RowOfOld for the new side.
func (d *Diff) RowOfNew(call ccg.CallID) *Row { return d.rowOfNew[call] }

func (d *Diff) newRow() *Row {
	row := &Row{Old: Part{Call: ccg.NoCall}, New: Part{Call: ccg.NoCall}}
	d.Rows = append(d.Rows, row)
	return row
}

// rowIn gives an allocation a row of its own, unless it has one.
func (d *Diff) rowIn(rows map[ccg.CallID]*Row, call ccg.CallID) *Row {
	if rows[call] == nil {
		rows[call] = d.newRow()
	}
	return rows[call]
}

func (p *Part) add(call ccg.CallID, totals replay.Totals) {
	p.Totals.AddAll(totals)
	weight := [2]replay.Tally{{Contexts: totals.ColdContexts, Bytes: totals.ColdBytes}, {Contexts: totals.Contexts, Bytes: totals.Bytes}}
	if p.Call == ccg.NoCall || slices.CompareFunc(weight[:], p.heaviest[:], replay.Tally.Compare) > 0 {
		p.Call, p.heaviest = call, weight
	}
}

// Size is how much has changed, for better or worse.
func (r *Row) Size(sized bool) uint64 { return r.size(r.Old.Totals, r.New.Totals, sized) }

// Shift is the hinted cold memory that was won and lost. The difference of the two is that of the totals.
type Shift struct{ Gained, Lost replay.Tally }

// Count adds the difference between two totals.
func (s *Shift) Count(old, now replay.Totals) {
	s.Gained.Add(excess(hinted(now), hinted(old)))
	s.Lost.Add(excess(hinted(old), hinted(now)))
}

func (s *Shift) size(old, now replay.Totals, sized bool) uint64 {
	all := distance(wrong(old), wrong(now))
	all.Add(s.Gained)
	all.Add(s.Lost)
	if sized {
		return all.Bytes
	}
	return uint64(all.Contexts)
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
