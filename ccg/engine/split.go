package engine

import (
	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Split says what became of one allocation, with the first of the clones on its way.
func (e *Engine) Split(call ccg.CallID) (view.Split, error) {
	a, err := e.analysed()
	if err != nil {
		return view.Split{}, err
	}
	return a.split(call, firstClones)
}

var firstClones = view.Window{Limit: maxCloneRows}

func (a *study) split(call ccg.CallID, shown view.Window) (view.Split, error) {
	allocation, err := a.allocation(call)
	if err != nil {
		return view.Split{}, err
	}
	clones := pageOf(a.ClonesOnTheWay(allocation), shown, func(c ccg.FunctionCopy) ccg.FunctionCopy { return c })
	return view.Split{
		Allocation:  a.rows.allocationRow(allocation),
		Frames:      rowsOf(a.places.locations(call), a.source.names.site),
		Copies:      rowsOf(a.Split(call), func(c replay.Copy) view.Copy { return a.rows.copyRow(allocation, c) }),
		Obstacles:   rowsOf(a.ObstaclesOf(call), a.rows.shareRow),
		ContextRows: len(a.FatesOf(call)),
		Clones:      a.rows.cloneRows(clones.Rows, maxCloneRows),
		CloneCount:  clones.Total,
	}, nil
}

// Explain returns an allocation's split with the fate of each of its contexts.
func (e *Engine) Explain(call ccg.CallID) (view.Explanation, error) {
	a, err := e.analysed()
	if err != nil {
		return view.Explanation{}, err
	}
	split, err := a.split(call, view.Window{})
	if err != nil {
		return view.Explanation{}, err
	}
	a.rows.addServices(split.Clones, maxCloneRows)
	contexts, err := e.Contexts(view.ContextQuery{Allocation: call})
	return view.Explanation{
		Version: view.Version, Prediction: a.Evidence.IsPrediction, Claim: a.Claim(), HasSizes: a.HasSizes(),
		Split: split, Contexts: contexts.Rows,
	}, err
}

func (r *rowMaker) copyRow(allocation *explain.Allocation, c replay.Copy) view.Copy {
	row := view.Copy{Number: c.Number, Hint: view.Hint(c.Hint.String()), Cold: c.Cold, NotCold: c.NotCold, Repeats: c.Repeats}
	row.Nodes = r.Pass.NodesOfCopy(allocation, c.Number)
	row.Name, row.Symbol = r.places.copyNames(r.Program.Calls[allocation.Call].Func, max(0, c.Number))
	return row
}

// shareRow is an obstacle with only one allocation's contexts.
func (r *rowMaker) shareRow(share explain.Obstacle) view.Obstacle {
	row := r.obstacleRow(share)
	if share.Allocations > 1 {
		row.Whole = new(r.Obstacles[r.ObstacleOf(share.Example)].Cost())
	}
	return row
}
