package engine

import (
	"cmp"
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/view"
)

// FunctionPage lists the functions that are cloned or on which a hint depends, by default those with the most clones first.
func (a *Study) FunctionPage(q view.ListQuery) view.Page[view.FunctionRow] {
	list := a.lists.functions.get(whole(q), func() []ccg.FuncID {
		matches := a.names.matcher(q.Search)
		list := slices.DeleteFunc(a.listedFunctions(), func(f ccg.FuncID) bool {
			return (q.Filter == "cloned" && a.Plan.Copies(f) == 1) || (q.Search != "" && !matches(a.functionName(f)))
		})
		if q.Sort == "name" {
			sortByName(list, func(f ccg.FuncID) string { return a.functionRow(f).Name })
		} else {
			slices.SortStableFunc(list, func(f, g ccg.FuncID) int { return cmp.Compare(a.Plan.Copies(g), a.Plan.Copies(f)) })
		}
		return list
	})
	row := func(f ccg.FuncID) view.FunctionRow {
		row := a.functionRow(f)
		row.Distinction = a.alike.ofFunction(f)
		return row
	}
	if a.compared != nil {
		return a.compared.functionPage(list, q, row)
	}
	return pageOf(list, q.Window, row)
}

func (a *Study) listedFunctions() []ccg.FuncID {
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

func (a *Study) functionRow(f ccg.FuncID) view.FunctionRow {
	return view.FunctionRow{
		Func: f, Key: a.Keys().Function(f).String(),
		Site: a.names.site(a.functionLocation(f)), Clones: int(a.Plan.Copies(f)) - 1,
	}
}

// Function returns each copy of a function, with who calls it and what it serves.
func (a *Study) Function(f ccg.FuncID) (view.FunctionDetail, error) {
	if f < 0 || int(f) >= len(a.Program.Functions) {
		return view.FunctionDetail{}, badRequest("there is no function %d", f)
	}
	var places []ccg.FunctionCopy
	for copyNumber := range a.Plan.Copies(f) {
		places = append(places, ccg.FunctionCopy{Func: f, Copy: copyNumber})
	}
	copies := a.cloneRows(places, maxCloneRows)
	a.addServices(copies, maxCloneRows)
	return view.FunctionDetail{FunctionRow: a.functionRow(f), Copies: copies}, nil
}

// functionName is a function's place without its line, since a line in a search is that of some call.
func (a *Study) functionName(f ccg.FuncID) ccg.Location {
	at := a.functionLocation(f)
	at.Line = 0
	return at
}

// Clone returns one copy of a function, with more of its callers and of what it serves.
func (a *Study) Clone(q view.CloneQuery) (view.Clone, error) {
	if q.Func < 0 || int(q.Func) >= len(a.Program.Functions) || q.Number < 0 || q.Number >= a.Plan.Copies(q.Func) {
		return view.Clone{}, badRequest("there is no copy %d of function %d", q.Number, q.Func)
	}
	rows := a.cloneRows([]ccg.FunctionCopy{{Func: q.Func, Copy: q.Number}}, q.Limit)
	a.addServices(rows, q.Limit)
	return rows[0], nil
}
