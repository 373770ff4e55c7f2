package explain

import (
	"fmt"
	"slices"

	"ccgview/ccg"
)

// Resolve returns a program in which a resolvable obstacle is gone. It only
// adds calls and functions, so every id keeps its meaning.
//
// An indirect call is promoted to each target that its contexts show. A frame
// without a call gets a stand-in function, which the calls above it then reach.
func (f *Findings) Resolve(obstacle *Obstacle) *ccg.Program {
	g := f.Graph
	program := *g.Program
	program.Calls, program.Functions = slices.Clip(program.Calls), slices.Clip(program.Functions)
	promote := func(call ccg.Call, target ccg.FuncID) {
		call.Callee, call.Alias, call.Flags = target, 0, call.Flags&^ccg.Tail|ccg.Promoted
		program.Calls = append(program.Calls, call)
	}

	var call ccg.Call
	if obstacle.Reason == IndirectCall {
		call = program.Calls[obstacle.Call]
	} else {
		call = ccg.Call{Func: ccg.FuncID(len(program.Functions)), Stack: []ccg.Frame{obstacle.Frame}}
		program.Functions = append(program.Functions, ccg.Function{Name: fmt.Sprintf("frame %d", program.StackIDs[obstacle.Frame])})
		for _, above := range f.callsAbove(obstacle.Node) {
			if program.Calls[above].Callee != ccg.NoFunc {
				promote(program.Calls[above], call.Func)
			}
		}
	}
	for _, target := range f.FunctionsBelow(obstacle.Node) {
		promote(call, target)
	}
	return &program
}

// callsAbove returns a call of each node that calls n.
func (f *Findings) callsAbove(n ccg.NodeID) (calls []ccg.CallID) {
	for e := range f.Graph.Callers(n) {
		if above := f.Graph.Calls(f.Graph.Edge(e).Caller); len(above) > 0 {
			calls = append(calls, above[0])
		}
	}
	slices.Sort(calls)
	return slices.Compact(calls)
}

// FunctionsBelow returns the functions that the contexts through n enter.
func (f *Findings) FunctionsBelow(n ccg.NodeID) (functions []ccg.FuncID) {
	for e := range f.Graph.Callees(n) {
		if below := f.Graph.Node(f.Graph.Edge(e).Callee).Func; below != ccg.NoFunc {
			functions = append(functions, below)
		}
	}
	slices.Sort(functions)
	return slices.Compact(functions)
}

// Compare returns the cold contexts that have won and lost a sure hint since
// an earlier analysis of the same inputs.
func (f *Findings) Compare(earlier *Findings) (gained, lost Tally) {
	for i := range f.Fates {
		now, before := &f.Fates[i], &earlier.Fates[i]
		switch {
		case now.Outcome() == Hinted && before.Outcome() != Hinted:
			gained.Add(now.Tally)
		case now.Outcome() != Hinted && before.Outcome() == Hinted:
			lost.Add(before.Tally)
		}
	}
	return gained, lost
}
