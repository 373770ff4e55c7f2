package thinindex

import (
	"fmt"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/group"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/summary"
)

// finder finds the call that each record is about. A backend goes by their order alone.
type finder struct {
	program     *ccg.Program
	callsOf     group.Table[ccg.CallID]
	hasContexts []bool
	// framed has the tail calls whose records a backend does not apply.
	framed map[ccg.CallID]ccg.CallID
}

func (x *Indexes) findCalls(objects []summary.Object) error {
	program := x.program
	f := finder{
		program: program, framed: program.FramedTailCalls(), hasContexts: make([]bool, len(program.Calls)),
		callsOf: group.Indexes(len(program.Functions), len(program.Calls), func(id ccg.CallID) int { return int(program.Calls[id].Func) }),
	}
	for i := range program.Contexts {
		f.hasContexts[program.Contexts[i].Alloc] = true
	}
	byGUID := map[uint64][]ccg.FuncID{}
	for id := range ccg.FuncID(len(program.Functions)) {
		if function := &program.Functions[id]; !function.External {
			byGUID[function.GUID] = append(byGUID[function.GUID], id)
		}
	}
	homes := map[ccg.FuncID]summary.Hash{}
	for _, object := range objects {
		for _, function := range object.Locals {
			homes[function] = object.Hash
		}
	}
	// A function is listed by its own backend, and by each that imports it.
	holders, finders := make([]int, len(program.Functions)), make([]int, len(program.Calls))
	for i := range x.files {
		file := &x.files[i]
		for _, d := range file.Definitions {
			if !d.HasMemProf() {
				continue
			}
			guid := file.Symbols[d.Symbol].GUID
			records, found := f.recordsAmong(file.definedBy(d.Owner, byGUID[guid], homes), file.Module, &d)
			if !found {
				problem := fmt.Sprintf("the function with the GUID %d has other calls here than in the objects", guid)
				return &fault.Error{File: file.Name, Problem: problem, Next: linkAgain}
			}
			file.records = append(file.records, records...)
			if function := records[0].function; function != ccg.NoFunc {
				holders[function]++
			}
			for _, r := range records {
				if r.call != ccg.NoCall {
					finders[r.call]++
				}
			}
		}
	}
	x.recorded = make([]bool, len(program.Calls))
	for id, count := range finders {
		x.recorded[id] = count > 0 && count >= holders[program.Calls[id].Func]
	}
	return nil
}

// definedBy chooses between the static functions of source files with one name, which share a GUID.
func (x *index) definedBy(owner string, functions []ccg.FuncID, homes map[ccg.FuncID]summary.Hash) []ccg.FuncID {
	at := slices.IndexFunc(x.Objects, func(object summary.Object) bool { return object.Path == owner })
	return slices.DeleteFunc(slices.Clone(functions), func(function ccg.FuncID) bool {
		home, isLocal := homes[function]
		return isLocal && at >= 0 && home != x.Objects[at].Hash
	})
}

// recordsAmong goes by the calls where objects have no hashes to tell them apart.
func (f *finder) recordsAmong(candidates []ccg.FuncID, m *summary.Module, d *summary.Definition) (records []record, found bool) {
	fitting := 0
	for _, function := range candidates {
		if own, fits := f.records(function, m, d); fits {
			records, fitting = own, fitting+1
		}
	}
	if fitting == 1 {
		return records, true
	}
	records = nil
	for _, site := range slices.Concat(d.Allocations, d.Callsites) {
		records = append(records, record{site, ccg.NoFunc, ccg.NoCall})
	}
	return records, fitting > 1 || !slices.ContainsFunc(records, func(r record) bool { return len(r.Stack)+len(r.Contexts) > 0 })
}

func (f *finder) records(function ccg.FuncID, m *summary.Module, d *summary.Definition) (records []record, fits bool) {
	var allocations, callsites, tails []ccg.CallID
	for _, id := range f.callsOf.Of(int(function)) {
		switch call := &f.program.Calls[id]; {
		case f.hasContexts[id]:
			allocations = append(allocations, id)
		case call.Callee == ccg.NoFunc, call.Hint != ccg.None:
		case len(call.Stack) > 0:
			callsites = append(callsites, id)
		case call.Flags&ccg.Tail != 0:
			tails = append(tails, id)
		}
	}
	if len(allocations) != len(d.Allocations) {
		return nil, false
	}
	for i, site := range d.Allocations {
		records = append(records, record{site, function, allocations[i]})
	}
	sameFrame := func(listed, own ccg.Frame) bool { return m.StackIDs[listed] == f.program.StackIDs[own] }
	for _, site := range d.Callsites {
		r := record{site, function, ccg.NoCall}
		switch {
		case len(site.Stack) == 0:
			r.call = f.tailCallTo(tails, m.Symbols[site.Callee].GUID)
		case len(callsites) > 0 && slices.EqualFunc(site.Stack, f.program.Calls[callsites[0]].Stack, sameFrame):
			r.call, callsites = callsites[0], callsites[1:]
		default:
			return nil, false
		}
		records = append(records, r)
	}
	return records, len(callsites) == 0
}

// tailCallTo finds a tail call that the link has restored. That goes by its
// callee, which an index does not name unless the backend has its code.
func (f *finder) tailCallTo(tails []ccg.CallID, guid uint64) ccg.CallID {
	for _, id := range tails {
		call := &f.program.Calls[id]
		_, isFramed := f.framed[id]
		if !isFramed && call.Alias == 0 && guid != summary.UnknownGUID && f.program.Functions[call.Callee].GUID == guid {
			return id
		}
	}
	return ccg.NoCall
}
