package engine

import (
	"cmp"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/analysis"
	"ccgview/ccg/diff"
	"ccgview/ccg/view"
)

// Comparison is two studies, paired. It belongs to the new one.
type Comparison struct {
	*diff.Diff
	old, now *Study
	view.Measure
	// whole lacks only its allocations, which are named when they are asked for.
	whole view.Comparison
	// changed are the first of the Rows.
	changed        []*diff.Row
	obstacleChange map[string]view.ObstacleChange
	functionChange map[ccg.FuncID]view.FunctionChange

	allocations recent[[]sided]
	obstacles   recent[[]view.Obstacle]
}

// Compare analyses the loaded files and those of [Engine.LoadOther], and pairs what it finds.
// It returns the overview of the new side, which then answers all other requests.
func (e *Engine) Compare(request view.CompareRequest) (view.Overview, error) {
	if e.source == nil || e.other == nil {
		return view.Overview{}, errNoOtherSide
	}
	old, now := &side{source: e.other}, &side{source: e.source}
	if request.Swapped {
		old, now = now, old
	}
	now.assume = request.Assume
	setter, err := analyseBoth(old, now, request.Options)
	if err != nil {
		return view.Overview{}, err
	}
	e.progress(view.Progress{Step: "Pairing the sides"})
	c := compare(old.result, now.result)
	if setter != nil && (setter.result.Fitted || setter.knowledge == analysis.StatesThresholds) {
		which := "old"
		if setter == now {
			which = "new"
		}
		note := "On both sides cold means " + diff.ColdWords(c.whole.New.Overview) + ", as found from the " + which + " side."
		c.whole.Notes = append(c.whole.Notes, note)
		hasWrongHints := old.result.Totals.WronglyHintedContexts+now.result.Totals.WronglyHintedContexts > 0
		if setter.knowledge == analysis.EstimatesThresholds && hasWrongHints {
			c.whole.Caveats = append(c.whole.Caveats, "The thresholds are only estimated, so a hint that is called wrong may be right. "+
				"Set those that were compiled with, or add the objects of one side.")
		}
	}
	e.current, now.result.compared = now.result, c
	return c.whole.New.Overview, nil
}

// DrawOld is [Study.Draw] for the old side.
func (c *Comparison) DrawOld(request view.DrawRequest) (view.Drawing, error) {
	return c.old.Draw(request)
}

func compare(old, now *Study) *Comparison {
	before, after := old.overview(), now.overview()
	w := view.Comparison{Version: view.Version, Old: diff.SideOf(before, after), New: diff.SideOf(after, before)}
	m := diff.MeasureOf(before, after)
	c := &Comparison{Diff: diff.Compare(old.Findings, now.Findings, m), old: old, now: now, Measure: m}
	w.HasSizes, w.Headline, w.Figures = m.Sized, m.ChangeOfHinted(before.Totals, after.Totals), diff.Figures(before, after, m)
	w.Headline += view.ChangeOfLive(before.Live, after.Live)
	w.Caveats, w.Notes = diff.Caveats(before, after, "the old side", "the new side"), c.Notes(m)
	w.Moved, w.UnpairedOld, w.UnpairedNew = c.Moved, c.UnpairedOld, c.UnpairedNew
	for i, row := range c.Rows {
		w.Gained.Add(row.Gained)
		w.Lost.Add(row.Lost)
		if row.Size(m) > 0 {
			c.changed = c.Rows[:i+1]
		}
	}
	oldObstacles, newObstacles := rowsOf(old.Obstacles, old.obstacleRow), rowsOf(now.Obstacles, now.obstacleRow)
	w.Obstacles, c.obstacleChange = diff.Obstacles(oldObstacles, newObstacles, m)
	c.functionChange = map[ccg.FuncID]view.FunctionChange{}
	w.Functions = rowsOf(diff.Clones(old.Replay, now.Replay), c.functionRow)
	w.AllocationCount, w.ObstacleCount, w.FunctionCount = len(c.changed), len(w.Obstacles), len(w.Functions)
	c.whole = w
	return c
}

func (c *Comparison) functionRow(cloned *diff.Cloned) view.FunctionChange {
	text := view.Measure{}.Difference(tally(cloned.Old, 0), tally(cloned.New, 0))
	row := view.FunctionChange{Old: cloned.Old, New: cloned.New, Text: text}
	if cloned.NewFunc == ccg.NoFunc {
		row.Site = c.old.names.site(c.old.functionLocation(cloned.OldFunc))
		return row
	}
	row.Site = c.now.names.site(c.now.functionLocation(cloned.NewFunc))
	row.Key = c.now.Keys().Function(cloned.NewFunc).String()
	c.functionChange[cloned.NewFunc] = row
	return row
}

func (c *Comparison) allocationRow(row *diff.Row) view.AllocationChange {
	side := func(s *Study, part diff.Part) *view.Allocation {
		if part.Call == ccg.NoCall {
			return nil
		}
		allocation := s.allocationRow(s.AllocationAt(part.Call))
		part.Totals.FunctionClones = allocation.Totals.FunctionClones
		allocation.Totals = part.Totals
		return &allocation
	}
	return view.AllocationChange{
		Old: side(c.old, row.Old), New: side(c.now, row.New), Gained: row.Gained, Lost: row.Lost,
		Text: row.Words(c.Measure), Worse: row.IsWorse(c.Measure),
	}
}

// Compared returns the result of [Engine.Compare], unless another analysis has followed it.
func (e *Engine) Compared() (*Comparison, error) {
	if e.current == nil || e.current.compared == nil {
		return nil, badRequest("nothing is compared yet")
	}
	return e.current.compared, nil
}

// Changes returns what has changed, with the first rows of each list; 0 means all.
func (c *Comparison) Changes(top int) view.Comparison {
	whole := c.whole
	whole.Allocations = rowsOf(view.FirstRows(c.changed, top), c.allocationRow)
	whole.Obstacles, whole.Functions = view.FirstRows(whole.Obstacles, top), view.FirstRows(whole.Functions, top)
	return whole
}

// Pair returns an allocation as both sides have it, given its key in the list.
func (c *Comparison) Pair(key string) (pair view.AllocationPair, err error) {
	now := c.now.allocationWithKey(key)
	row := c.RowOfNew[now]
	if oldKey, isOld := strings.CutPrefix(key, view.OldPrefix); isOld {
		row = c.RowOfOld[c.old.allocationWithKey(oldKey)]
	}
	if row == nil {
		return pair, badRequest("neither side has contexts at this allocation")
	}
	split := func(side *Study, call ccg.CallID) *view.Split {
		if call == ccg.NoCall {
			return nil
		}
		found, failure := side.Split(call)
		err = cmp.Or(err, failure)
		return &found
	}
	if now == ccg.NoCall {
		now = row.New.Call
	}
	pair = view.AllocationPair{Change: c.allocationRow(row), Old: split(c.old, row.Old.Call), New: split(c.now, now)}
	return pair, err
}
