package engine

import (
	"fmt"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// maxCloneRows cuts lists of clones, and those of the callers and allocations of one.
const maxCloneRows = 20

// cloneRows describes function copies, with at most so many callers each, and without what they serve.
func (a *Study) cloneRows(places []ccg.FunctionCopy, limit int) []view.Clone {
	rows := make([]view.Clone, len(places))
	rowOf := make(map[ccg.FunctionCopy]*view.Clone, len(places))
	wanted := make([]bool, len(a.Program.Functions)) // spares most lookups in rowOf
	for i, place := range places {
		rows[i] = view.Clone{
			Func: place.Func, FuncKey: a.Keys().Function(place.Func).String(), Number: place.Copy,
			Callers: []view.Caller{}, Serves: []view.Served{},
		}
		rows[i].Name, rows[i].Symbol = a.copyNames(place.Func, place.Copy)
		rowOf[place], wanted[place.Func] = &rows[i], true
	}
	if len(places) == 0 {
		return rows
	}
	nameOf := a.allocationNamer()
	for i, cause := range a.Pass.CloneCauses() {
		clone := a.Plan.Clones[i]
		if !wanted[clone.Func] {
			continue
		}
		if row := rowOf[clone]; row != nil {
			row.Cause = a.causeRow(cause, nameOf)
			row.Why = whyCloned(row.Cause, cause.Stage, a.Program.Contexts[cause.Sample[0]].Kind)
		}
	}
	a.addCallers(rowOf, wanted, limit)
	for i := range rows {
		if row := &rows[i]; row.Why == "" && row.Number > 0 {
			row.Why = whyPlanned(row)
		}
	}
	return rows
}

// allocationNamer looks each name up once.
func (a *Study) allocationNamer() func(ccg.CallID) string {
	names := make(map[ccg.CallID]string)
	return func(call ccg.CallID) string {
		return remember(names, call, func(call ccg.CallID) string {
			site, _ := a.allocationSite(call)
			return site.Name
		})
	}
}

// addServices says what the copies serve, which takes a look at every context.
func (a *Study) addServices(rows []view.Clone, limit int) {
	copies := rowsOf(rows, func(row view.Clone) ccg.FunctionCopy { return ccg.FunctionCopy{Func: row.Func, Copy: row.Number} })
	services := a.Services(copies)
	nameOf := a.allocationNamer()
	for i := range rows {
		page := pageOf(services[i], view.Window{Limit: limit}, func(s explain.Service) view.Served {
			return view.Served{
				Allocation: s.Alloc, AllocationKey: a.Keys().Call(s.Alloc).String(),
				Name: nameOf(s.Alloc), Cold: s.Cold, NotCold: s.NotCold,
			}
		})
		rows[i].Serves, rows[i].ServesCount = page.Rows, page.Total
	}
}

// whyPlanned is for a plan that keeps no record of its reasons.
func whyPlanned(row *view.Clone) string {
	switch row.CallerCount {
	case 0:
		return "No known call goes to this copy."
	case 1:
		return "The call in " + row.Callers[0].Name + " goes to this copy, and not to the original."
	}
	return fmt.Sprintf("%s go to this copy and not to the original, among them that in %s.",
		wording.Count(row.CallerCount, "call"), row.Callers[0].Name)
}

// addCallers lists the calls that reach each of the function copies.
func (a *Study) addCallers(rowOf map[ccg.FunctionCopy]*view.Clone, wanted []bool, limit int) {
	for id := range ccg.CallID(len(a.Program.Calls)) {
		call := &a.Program.Calls[id]
		if call.Callee == ccg.NoFunc || !wanted[call.Callee] {
			continue
		}
		for copyNumber := range a.Plan.Copies(call.Func) {
			d := a.Plan.Decision(id, copyNumber)
			if row := rowOf[ccg.FunctionCopy{Func: call.Callee, Copy: d.Target}]; row != nil {
				row.CallerCount++
				if limit <= 0 || len(row.Callers) < limit {
					row.Callers = append(row.Callers, a.callerRow(d))
				}
			}
		}
	}
}

func (a *Study) callerRow(d ccg.Decision) view.Caller {
	row := view.Caller{Site: a.callerSite(d)}
	if locations := a.locations(d.Call); len(locations) > 1 {
		row.Inlined = new(a.names.site(locations[0]))
	}
	return row
}

func (a *Study) causeRow(cause ccg.Cause, nameOf func(ccg.CallID) string) *view.Cause {
	allocation := a.Program.Contexts[cause.Sample[0]].Alloc
	row := &view.Cause{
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

func whyCloned(cause *view.Cause, stage ccg.Stage, kind ccg.Kind) string {
	caller := cause.Caller.Name + wording.LineSuffix(cause.Caller.Line, cause.Caller.RelativeLine)
	moved := fmt.Sprintf("The call in %s was sent to this clone with %s", caller, wording.Count(cause.ContextCount, "context"))
	switch {
	case cause.ContextCount == 0:
		return fmt.Sprintf("%s: LLVM keeps an edge that it emptied when it repaired a context of the allocation in %s.", moved, cause.Name)
	case stage == ccg.Merged:
		return fmt.Sprintf("%s, because it needed one copy for several allocations, among them that in %s.", moved, cause.Name)
	case stage == ccg.Assigned:
		return fmt.Sprintf("%s of the allocation in %s, because no earlier copy had the mix of calls that it needs.", moved, cause.Name)
	case kind == ccg.Cold:
		return fmt.Sprintf("%s, so that the cold memory of the allocation in %s can get its own hint.", moved, cause.Name)
	}
	return fmt.Sprintf("%s, to keep not-cold memory of the allocation in %s away from a cold hint.", moved, cause.Name)
}
