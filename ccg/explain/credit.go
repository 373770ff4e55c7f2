package explain

import (
	"ccgview/ccg"
	"ccgview/ccg/internal/group"
)

// clonesLeadingTo credits each clone of a plan that names no causes to the nearest allocation that it treats unlike the original.
func (f *Findings) clonesLeadingTo() map[ccg.CallID]int {
	calls, plan := f.Program.Calls, f.Plan
	credited, counts := map[ccg.FunctionCopy]ccg.CallID{}, map[ccg.CallID]int{}
	var todo []ccg.FunctionCopy
	credit := func(clone ccg.FunctionCopy, allocation ccg.CallID) {
		if _, taken := credited[clone]; !taken {
			credited[clone], todo = allocation, append(todo, clone)
			counts[allocation]++
		}
	}
	for _, differs := range []bool{true, false} {
		for _, id := range f.Counted() {
			if fate := &f.Fates[id]; fate.Copy > 0 && (!differs || fate.Kind == ccg.Cold && fate.Hint != f.HintAt(fate.Alloc, 0)) {
				credit(ccg.FunctionCopy{Func: calls[fate.Alloc].Func, Copy: fate.Copy}, fate.Alloc)
			}
		}
	}
	callers := group.Indexes(len(f.Program.Functions), len(calls), func(id ccg.CallID) int { return int(calls[id].Callee) })
	for ; len(todo) > 0; todo = todo[1:] {
		for _, id := range callers.Of(int(todo[0].Func)) {
			for number, target := range plan.Targets(id) {
				if target == todo[0].Copy && number > 0 {
					credit(ccg.FunctionCopy{Func: calls[id].Func, Copy: int32(number)}, credited[todo[0]])
				}
			}
		}
	}
	return counts
}
