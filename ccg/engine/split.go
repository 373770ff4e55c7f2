package engine

import (
	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Split says what became of one allocation, with the first of the clones on its way.
func (a *Study) Split(call ccg.CallID) (view.Split, error) {
	return a.split(call, maxCloneRows)
}

func (a *Study) split(call ccg.CallID, mostClones int) (view.Split, error) {
	allocation, err := a.allocation(call)
	if err != nil {
		return view.Split{}, err
	}
	clones := a.ClonesOnTheWay(allocation)
	return view.Split{
		Allocation:  a.allocationRow(allocation),
		Frames:      rowsOf(a.locations(call), a.names.site),
		Copies:      rowsOf(a.Findings.Split(call), func(c replay.Copy) view.Copy { return a.copyRow(allocation, c) }),
		Obstacles:   rowsOf(a.ObstaclesOf(call), a.shareRow),
		ContextRows: len(a.FatesOf(call)),
		Clones:      a.cloneRows(view.FirstRows(clones, mostClones), maxCloneRows),
		CloneCount:  len(clones),
	}, nil
}

// Explain returns an allocation's split with the fate of each of its contexts.
func (a *Study) Explain(call ccg.CallID) (view.Explanation, error) {
	split, err := a.split(call, 0)
	if err != nil {
		return view.Explanation{}, err
	}
	a.addServices(split.Clones, maxCloneRows)
	contexts, err := a.ContextPage(view.ContextQuery{Allocation: call})
	return view.Explanation{
		Version: view.Version, Prediction: a.Evidence.IsPrediction, Claim: a.Claim(), HasSizes: a.HasSizes(),
		Split: split, Contexts: contexts.Rows,
	}, err
}

func (a *Study) copyRow(allocation *explain.Allocation, c replay.Copy) view.Copy {
	row := view.Copy{Number: c.Number, Hint: view.Hint(c.Hint.String()), Cold: c.Cold, NotCold: c.NotCold, Repeats: c.Repeats}
	row.Nodes = a.Pass.NodesOfCopy(allocation, c.Number)
	row.Name, row.Symbol = a.copyNames(a.Program.Calls[allocation.Call].Func, max(0, c.Number))
	return row
}

// shareRow is an obstacle with only one allocation's contexts.
func (a *Study) shareRow(share explain.Obstacle) view.Obstacle {
	row := a.obstacleRow(share)
	if share.Allocations > 1 {
		row.Whole = new(a.Obstacles[a.ObstacleOf(share.Example)].Cost())
	}
	return row
}
