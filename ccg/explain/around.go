package explain

import (
	"slices"

	"ccgview/ccg"
)

// This file has what a what-if needs to know of an obstacle's surroundings.

// HasLostContexts reports whether an obstacle is an allocation that has lost its metadata.
func (f *Findings) HasLostContexts(o *Obstacle) bool {
	return (o.Reason == LostInInlining || o.Reason == InlinedEarly || o.Reason == NoMetadata) && f.Program.Calls[o.Call].Flags&ccg.New != 0
}

// CallsAbove returns a call of each node that calls n.
func (f *Findings) CallsAbove(n ccg.NodeID) (calls []ccg.CallID) {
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
	if n == 0 {
		return nil
	}
	for e := range f.Graph.Callees(n) {
		if below := f.Graph.Node(f.Graph.Edge(e).Callee).Func; below != ccg.NoFunc {
			functions = append(functions, below)
		}
	}
	slices.Sort(functions)
	return slices.Compact(functions)
}
