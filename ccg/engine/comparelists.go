package engine

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/diff"
	"ccgview/ccg/explain"
	"ccgview/ccg/view"
)

// The lists of a comparison are those of its new side, with a change beside each row that has one.
// By change they start with those rows, and take in what only the old side has.

// sided is an allocation of one of the sides.
type sided struct {
	*explain.Allocation
	row *diff.Row
}

func (c *Comparison) allocationPage(own []*explain.Allocation, q view.ListQuery) view.Page[view.Allocation] {
	list := c.allocations.get(whole(q), func() []sided {
		list := rowsOf(own, func(a *explain.Allocation) sided { return sided{a, c.RowOfNew[a.Call]} })
		if q.Sort != view.ByChange {
			return list
		}
		keep := allocationFilter(q.Filter)
		for _, a := range c.old.searchAllocations(q.Search) {
			if row := c.RowOfOld[a.Call]; row != nil && row.New.Call == ccg.NoCall && keep(a) {
				list = append(list, sided{a, row})
			}
		}
		slices.SortStableFunc(list, func(x, y sided) int { return cmp.Compare(c.sizeOf(y.row), c.sizeOf(x.row)) })
		return list
	})
	return pageOf(list, q.Window, func(l sided) (row view.Allocation) {
		if l.row != nil && l.row.New.Call == ccg.NoCall {
			row = c.old.allocationRow(l.Allocation)
			row.Key = view.OldPrefix + row.Key
		} else {
			row = c.now.allocationRow(l.Allocation)
		}
		if l.row != nil {
			row.Change = &view.RowChange{Status: l.row.Status(), Text: l.row.Words(c.Measure), Worse: l.row.IsWorse(c.Measure)}
		}
		return row
	})
}

func (c *Comparison) sizeOf(row *diff.Row) uint64 {
	if row == nil {
		return 0
	}
	return row.Size(c.Measure)
}

func (c *Comparison) obstaclePage(own []explain.Obstacle, q view.ListQuery) view.Page[view.Obstacle] {
	list := c.obstacles.get(whole(q), func() []view.Obstacle {
		changes := c.obstacleChange
		rows := rowsOf(own, c.now.obstacleRow)
		if q.Sort == view.ByChange {
			for _, o := range c.old.matchingObstacles(q) {
				if row := c.old.obstacleRow(o); changes[view.OldPrefix+row.ID].Status == view.Went {
					row.ID, row.AllocationKey = view.OldPrefix+row.ID, c.keyOfOld(row.Allocation)
					rows = append(rows, row)
				}
			}
			slices.SortStableFunc(rows, func(x, y view.Obstacle) int {
				return cmp.Compare(diff.ObstacleSize(changes[y.ID], c.Measure), diff.ObstacleSize(changes[x.ID], c.Measure))
			})
		}
		for i := range rows {
			if change, found := changes[rows[i].ID]; found {
				rows[i].Change = &view.RowChange{Status: change.Status, Text: change.Text, Worse: change.Worse}
			}
		}
		return rows
	})
	return pageOf(list, q.Window, func(row view.Obstacle) view.Obstacle { return row })
}

// keyOfOld is the key by which the lists know an allocation of the old side.
func (c *Comparison) keyOfOld(call ccg.CallID) string {
	if row := c.RowOfOld[call]; row != nil && row.New.Call != ccg.NoCall {
		return c.now.Keys().Call(row.New.Call).String()
	}
	return view.OldPrefix + c.old.Keys().Call(call).String()
}

func (c *Comparison) functionPage(
	own []ccg.FuncID, q view.ListQuery, rowOf func(ccg.FuncID) view.FunctionRow,
) view.Page[view.FunctionRow] {
	size := func(f ccg.FuncID) int {
		change := c.functionChange[f]
		return max(change.New-change.Old, change.Old-change.New)
	}
	if q.Sort == view.ByChange {
		own = slices.SortedStableFunc(slices.Values(own), func(f, g ccg.FuncID) int { return cmp.Compare(size(g), size(f)) })
	}
	return pageOf(own, q.Window, func(f ccg.FuncID) view.FunctionRow {
		row := rowOf(f)
		if change, found := c.functionChange[f]; found {
			row.Change = &view.RowChange{Status: view.Stayed, Text: change.Text}
		}
		return row
	})
}
