package engine

import (
	"cmp"
	"fmt"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/explain"
	"ccgview/ccg/report"
)

// maxCloneRows cuts lists of clones, and those of the callers and allocations of one.
const maxCloneRows = 20

// Functions lists the functions in the graph, by default those with the most clones first.
func (e *Engine) Functions(q ListQuery) (Page[report.Function], error) {
	a, err := e.analysed()
	if err != nil {
		return Page[report.Function]{}, err
	}
	list := a.lists.functions.get(q.whole(), func() []ccg.FuncID {
		var list []ccg.FuncID
		for n := range a.Graph.Nodes() {
			list = append(list, a.Graph.Node(n).Func)
		}
		slices.Sort(list)
		matches := a.source.names.matcher(q.Search)
		list = slices.DeleteFunc(slices.Compact(list), func(f ccg.FuncID) bool {
			return f == ccg.NoFunc || (q.Filter == "cloned" && a.Plan.Copies(f) == 1) || (q.Search != "" && !matches(a.functionLocation(f)))
		})
		if q.Sort == "name" {
			sortByName(list, func(f ccg.FuncID) string { return a.functionRow(f).Name })
		} else {
			slices.SortStableFunc(list, func(f, g ccg.FuncID) int { return cmp.Compare(a.Plan.Copies(g), a.Plan.Copies(f)) })
		}
		return list
	})
	return pageOf(list, q.Window, a.functionRow), nil
}

func (a *analysis) functionRow(f ccg.FuncID) report.Function {
	return report.Function{Func: f, Site: a.source.names.site(a.functionLocation(f)), Clones: int(a.Plan.Copies(f)) - 1}
}

// Function returns each copy of a function, with who calls it and what it serves.
func (e *Engine) Function(f ccg.FuncID) (report.FunctionDetail, error) {
	a, err := e.analysed()
	if err != nil {
		return report.FunctionDetail{}, err
	}
	if f < 0 || int(f) >= len(a.program.Functions) {
		return report.FunctionDetail{}, badRequest("there is no function %d", f)
	}
	var places []ccg.FunctionCopy
	for copyNumber := range a.Plan.Copies(f) {
		places = append(places, ccg.FunctionCopy{Func: f, Copy: copyNumber})
	}
	return report.FunctionDetail{Function: a.functionRow(f), Copies: a.cloneRows(places)}, nil
}

// cloneRows describes function copies, in one pass over the graph and the plan.
func (a *analysis) cloneRows(places []ccg.FunctionCopy) []report.Clone {
	rows := make([]report.Clone, len(places))
	rowOf := make(map[ccg.FunctionCopy]*report.Clone, len(places))
	wanted := make([]bool, len(a.program.Functions)) // spares most lookups in rowOf
	for i, place := range places {
		rows[i] = report.Clone{Func: place.Func, Number: place.Copy, Callers: []report.Site{}, Serves: []report.Served{}}
		rows[i].Name, rows[i].Symbol = a.copyNames(place.Func, place.Copy)
		rowOf[place], wanted[place.Func] = &rows[i], true
	}
	if len(places) == 0 {
		return rows
	}
	allocationNames := make(map[ccg.CallID]string)
	nameOf := func(call ccg.CallID) string {
		return remember(allocationNames, call, func(call ccg.CallID) string { return a.allocationRow(a.AllocationAt(call)).Name })
	}

	for i, clone := range a.Plan.Clones {
		if !wanted[clone.Func] {
			continue
		}
		if row := rowOf[clone]; row != nil {
			row.Cause = a.causeRow(a.Causes[i], nameOf)
			row.Why = whyCloned(row.Cause, a.Causes[i].Stage, a.program.Contexts[a.Causes[i].Sample[0]].Kind)
		}
	}
	a.addCallers(rowOf, wanted)
	for place, services := range a.Services(func(place ccg.FunctionCopy) bool { return wanted[place.Func] && rowOf[place] != nil }) {
		page := pageOf(services, Window{Limit: maxCloneRows}, func(s explain.Service) report.Served {
			return report.Served{Allocation: s.Alloc, Name: nameOf(s.Alloc), Cold: s.Cold, NotCold: s.NotCold}
		})
		rowOf[place].Serves, rowOf[place].ServesCount = page.Rows, page.Total
	}
	return rows
}

// addCallers lists the calls that reach each of the function copies.
func (a *analysis) addCallers(rowOf map[ccg.FunctionCopy]*report.Clone, wanted []bool) {
	for id := range ccg.CallID(len(a.program.Calls)) {
		call := &a.program.Calls[id]
		if call.Callee == ccg.NoFunc || !wanted[call.Callee] {
			continue
		}
		for copyNumber := range a.Plan.Copies(call.Func) {
			d := a.Plan.Decision(id, copyNumber)
			if row := rowOf[ccg.FunctionCopy{Func: call.Callee, Copy: d.Target}]; row != nil {
				if row.CallerCount++; len(row.Callers) < maxCloneRows {
					row.Callers = append(row.Callers, a.callerSite(d))
				}
			}
		}
	}
}

// callerSite names a call after the function copy that holds it.
func (a *analysis) callerSite(d ccg.Decision) report.Site {
	locations := a.locations(d.Call)
	site := a.source.names.site(locations[len(locations)-1])
	site.Name, site.Symbol = a.copyNames(a.program.Calls[d.Call].Func, d.Copy)
	return site
}

func (a *analysis) causeRow(cause ccg.Cause, nameOf func(ccg.CallID) string) *report.Cause {
	allocation := a.program.Contexts[cause.Sample[0]].Alloc
	row := &report.Cause{
		Stage: cause.Stage.String(), Allocation: allocation, Name: nameOf(allocation),
		ContextCount: int(cause.Count), Caller: a.nodeSite(cause.Caller),
	}
	for _, context := range cause.Sample {
		if context != ccg.NoContext {
			row.Contexts = append(row.Contexts, int(context)+1)
		}
	}
	return row
}

func whyCloned(cause *report.Cause, stage ccg.Stage, kind ccg.Kind) string {
	moved := fmt.Sprintf("The call in %s was moved here with %s", cause.Caller.Name, draw.Count(cause.ContextCount, "context"))
	switch {
	case stage == ccg.Merged:
		return fmt.Sprintf("%s, because it needed one copy for several allocations, among them that in %s.", moved, cause.Name)
	case stage == ccg.Assigned:
		return fmt.Sprintf("%s of the allocation in %s, because no earlier copy had the mix of calls that it needs.", moved, cause.Name)
	case kind == ccg.Cold:
		return fmt.Sprintf("%s, to set cold memory of the allocation in %s apart.", moved, cause.Name)
	}
	return fmt.Sprintf("%s, to keep not-cold memory of the allocation in %s off a cold path.", moved, cause.Name)
}
