package engine

import (
	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/report"
)

// Split says what became of one allocation, with the first of the clones on its way.
func (e *Engine) Split(call ccg.CallID) (report.Split, error) {
	return e.split(call, Window{Limit: maxCloneRows})
}

func (e *Engine) split(call ccg.CallID, shown Window) (report.Split, error) {
	a, err := e.analysed()
	if err != nil {
		return report.Split{}, err
	}
	allocation, err := a.allocation(call)
	if err != nil {
		return report.Split{}, err
	}
	clones := pageOf(a.ClonesOnTheWay(allocation), shown, func(c ccg.FunctionCopy) ccg.FunctionCopy { return c })
	return report.Split{
		Allocation: a.allocationRow(allocation),
		Frames:     rowsOf(a.locations(call), a.source.names.site),
		Copies:     rowsOf(a.Split(call), func(c explain.Copy) report.Copy { return a.copyRow(allocation, c) }),
		Obstacles:  rowsOf(a.ObstaclesOf(call), a.obstacleRow),
		Clones:     a.cloneRows(clones.Rows),
		CloneCount: clones.Total,
	}, nil
}

// Explain returns an allocation's split with the fate of each of its contexts.
func (e *Engine) Explain(call ccg.CallID) (report.Explanation, error) {
	split, err := e.split(call, Window{})
	if err != nil {
		return report.Explanation{}, err
	}
	contexts, err := e.Contexts(ContextQuery{Allocation: call})
	return report.Explanation{
		Version: report.Version, Prediction: e.current.measured != nil, HasSizes: e.current.hasSizes(),
		Split: split, Contexts: contexts.Rows,
	}, err
}

func (a *analysis) copyRow(allocation *explain.Allocation, c explain.Copy) report.Copy {
	row := report.Copy{Number: c.Number, Hint: c.Hint, Cold: c.Cold, NotCold: c.NotCold, Nodes: []ccg.NodeID{}}
	row.Name, row.Symbol = a.copyNames(a.program.Calls[allocation.Call].Func, max(0, c.Number))
	if allocation.Graph != nil {
		for n := range a.Graph.Family(allocation.Graph.Node) {
			if a.Graph.Node(n).Copy == c.Number && a.Graph.Kind(n) != ccg.None {
				row.Nodes = append(row.Nodes, n)
			}
		}
	}
	return row
}

func (a *analysis) copyNames(f ccg.FuncID, copyNumber int32) (short, symbol string) {
	symbol = a.program.Functions[f].Symbol()
	return ccg.CopyName(a.source.names.shortName(symbol), copyNumber), ccg.CopyName(symbol, copyNumber)
}
