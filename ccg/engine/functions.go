package engine

import (
	"cmp"
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/view"
)

// Functions lists the functions that are cloned or on which a hint depends, by default those with the most clones first.
func (e *Engine) Functions(q view.ListQuery) (view.Page[view.FunctionRow], error) {
	a, err := e.analysed()
	if err != nil {
		return view.Page[view.FunctionRow]{}, err
	}
	list := a.lists.functions.get(whole(q), func() []ccg.FuncID {
		matches := a.source.names.matcher(q.Search)
		list := slices.DeleteFunc(a.listedFunctions(), func(f ccg.FuncID) bool {
			return (q.Filter == "cloned" && a.Plan.Copies(f) == 1) || (q.Search != "" && !matches(a.places.functionName(f)))
		})
		if q.Sort == "name" {
			sortByName(list, func(f ccg.FuncID) string { return a.rows.functionRow(f).Name })
		} else {
			slices.SortStableFunc(list, func(f, g ccg.FuncID) int { return cmp.Compare(a.Plan.Copies(g), a.Plan.Copies(f)) })
		}
		return list
	})
	page := pageOf(list, q.Window, a.rows.functionRow)
	if a.compared != nil {
		page = a.compared.functionPage(list, q)
	}
	for i := range page.Rows {
		page.Rows[i].Distinction = a.alike.ofFunction(page.Rows[i].Func)
	}
	return page, nil
}

func (a *study) listedFunctions() []ccg.FuncID {
	if a.onPaths == nil {
		a.onPaths = a.FunctionsOnPaths()
	}
	list := slices.Clone(a.onPaths)
	for _, clone := range a.Plan.Clones {
		list = append(list, clone.Func)
	}
	if a.compared != nil {
		list = slices.AppendSeq(list, maps.Keys(a.compared.functionChange))
	}
	slices.Sort(list)
	return slices.Compact(list)
}

func (r *rowMaker) functionRow(f ccg.FuncID) view.FunctionRow {
	return view.FunctionRow{
		Func: f, Key: r.Keys().Function(f).String(),
		Site: r.source.names.site(r.places.functionLocation(f)), Clones: int(r.Plan.Copies(f)) - 1,
	}
}

// Function returns each copy of a function, with who calls it and what it serves.
func (e *Engine) Function(f ccg.FuncID) (view.FunctionDetail, error) {
	a, err := e.analysed()
	if err != nil {
		return view.FunctionDetail{}, err
	}
	if f < 0 || int(f) >= len(a.Program.Functions) {
		return view.FunctionDetail{}, badRequest("there is no function %d", f)
	}
	var places []ccg.FunctionCopy
	for copyNumber := range a.Plan.Copies(f) {
		places = append(places, ccg.FunctionCopy{Func: f, Copy: copyNumber})
	}
	copies := a.rows.cloneRows(places, maxCloneRows)
	a.rows.addServices(copies, maxCloneRows)
	return view.FunctionDetail{FunctionRow: a.rows.functionRow(f), Copies: copies}, nil
}

// functionName is a function's place without its line, since a line in a search is that of some call.
func (p *namer) functionName(f ccg.FuncID) ccg.Location {
	at := p.functionLocation(f)
	at.Line = 0
	return at
}

// Clone returns one copy of a function, with more of its callers and of what it serves.
func (e *Engine) Clone(q view.CloneQuery) (view.Clone, error) {
	a, err := e.analysed()
	if err != nil {
		return view.Clone{}, err
	}
	if q.Func < 0 || int(q.Func) >= len(a.Program.Functions) || q.Number < 0 || q.Number >= a.Plan.Copies(q.Func) {
		return view.Clone{}, badRequest("there is no copy %d of function %d", q.Number, q.Func)
	}
	rows := a.rows.cloneRows([]ccg.FunctionCopy{{Func: q.Func, Copy: q.Number}}, q.Limit)
	a.rows.addServices(rows, q.Limit)
	return rows[0], nil
}
