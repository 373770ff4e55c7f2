package planner

import (
	"ccgview/ccg"
	"ccgview/ccg/internal/group"
)

// callersFirst finds the strongly connected components by two searches, as Kosaraju does.
func (p *problem) callersFirst() (groups [][]ccg.FuncID) {
	functions, calls := len(p.program.Functions), p.program.Calls
	type visit struct {
		function ccg.FuncID
		calls    []ccg.CallID
	}
	seen := make([]bool, functions)
	var finished []ccg.FuncID
	for root := range ccg.FuncID(functions) {
		if seen[root] || len(p.callsOf.Of(int(root))) == 0 {
			continue
		}
		seen[root] = true
		for open := []visit{{root, p.callsOf.Of(int(root))}}; len(open) > 0; {
			top := &open[len(open)-1]
			if len(top.calls) == 0 {
				finished, open = append(finished, top.function), open[:len(open)-1]
				continue
			}
			callee := calls[top.calls[0]].Callee
			top.calls = top.calls[1:]
			if !seen[callee] {
				seen[callee], open = true, append(open, visit{callee, p.callsOf.Of(int(callee))})
			}
		}
	}

	callsInto := group.Indexes(functions, len(p.callsOf.Values), func(i int32) int { return int(calls[p.callsOf.Values[i]].Callee) })
	groupOf := make([]int, functions)
	for i := len(finished) - 1; i >= 0; i-- {
		f := finished[i]
		if groupOf[f] == 0 {
			groups = append(groups, nil)
			groupOf[f] = len(groups)
			for todo := []ccg.FuncID{f}; len(todo) > 0; todo = todo[1:] {
				for _, into := range callsInto.Of(int(todo[0])) {
					if caller := calls[p.callsOf.Values[into]].Func; groupOf[caller] == 0 {
						groupOf[caller], todo = len(groups), append(todo, caller)
					}
				}
			}
		}
		groups[groupOf[f]-1] = append(groups[groupOf[f]-1], f)
	}
	return groups
}
