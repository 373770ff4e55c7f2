package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

func (f *Findings) hintedThroughUnwound() (sum replay.Tally) {
	isUnwound := func(call ccg.CallID) bool { return f.Program.Calls[call].Flags&ccg.Unwound != 0 }
	if f.Graph == nil || !slices.ContainsFunc(f.Program.Calls, func(call ccg.Call) bool { return call.Flags&ccg.Unwound != 0 }) {
		return sum
	}
	g, doubtful := f.Graph, make([]bool, len(f.Program.Contexts))
	for n := ccg.NodeID(g.NodeCount()); n > 0; n-- {
		if g.Node(n).Original == n && slices.ContainsFunc(g.Calls(n), isUnwound) {
			for member := range g.Family(n) {
				markContexts(g, member, doubtful)
			}
		}
	}
	for i := range f.Fates {
		if fate := &f.Fates[i]; fate.Trimmed != ccg.NoContext && doubtful[fate.Trimmed] && fate.Outcome() == replay.Hinted {
			sum.Add(fate.Tally)
		}
	}
	return sum
}

// markContexts marks those that run through a call's node.
func markContexts(g *ccg.Graph, n ccg.NodeID, marks []bool) {
	for e := range g.Callees(n) {
		for id := range g.Edge(e).IDs().All() {
			marks[g.Context(id)] = true
		}
	}
}
