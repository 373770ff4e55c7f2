package ccg

import (
	"fmt"
	"slices"
)

// Verify checks what must hold at the graph's stage, and returns the first fault. It covers what LLVM's checkNode
// and checkEdge do.
func (g *Graph) Verify() error {
	for n := NodeID(1); int(n) < g.nodes.length; n++ {
		if err := g.verifyNode(n); err != nil {
			return fmt.Errorf("node %d: %w", n, err)
		}
	}
	for e := range g.Edges() {
		if err := g.verifyEdge(g.Edge(e)); err != nil {
			return fmt.Errorf("edge from node %d to node %d: %w", g.Edge(e).Caller, g.Edge(e).Callee, err)
		}
	}
	for _, allocation := range g.Allocations {
		if err := g.verifyArrivals(allocation); err != nil {
			return fmt.Errorf("allocation %d: %w", allocation.First, err)
		}
	}
	return nil
}

func (g *Graph) verifyNode(n NodeID) error {
	for s := callerSide; s <= calleeSide; s++ {
		var found edgeList
		neighbours := make(map[NodeID]bool)
		for e := range g.incident(n, s) {
			edge := g.Edge(e)
			neighbour := edge.owner(1 - s)
			switch {
			case edge.owner(s) != n:
				return fmt.Errorf("it lists the edge from node %d to node %d", edge.Caller, edge.Callee)
			case neighbours[neighbour]:
				return fmt.Errorf("two edges join it to node %d", neighbour)
			}
			neighbours[neighbour] = true
			found.length++
			found.believed = found.believed.plus(edge.Believed.asCounts())
		}
		if list := g.Node(n).edges[s]; list.length != found.length || list.believed != found.believed {
			return fmt.Errorf("its kind or degree disagrees with its edges")
		}
	}
	if g.isClone(n) && (!g.hasCall(n) || g.isClone(g.Node(n).Original)) {
		return fmt.Errorf("it is a clone of a blocked node or of another clone")
	}
	return g.verifyFlow(n)
}

// verifyFlow checks that the contexts which enter a call also leave it. A
// recursive context is exempt: its edges don't say which round they belong to.
func (g *Graph) verifyFlow(n NodeID) error {
	if g.Node(n).Role == AllocationRole {
		return nil
	}
	for id := range g.union(g.Callers(n)).remove(g.union(g.Callees(n))).All() {
		callers := g.Program.Contexts[g.Context(id)].Callers
		if len(slices.Compact(slices.Sorted(slices.Values(callers)))) == len(callers) {
			return fmt.Errorf("context %d enters it and is lost", g.Label(id))
		}
	}
	return nil
}

func (g *Graph) verifyEdge(edge *Edge) error {
	for i := 1; i < len(edge.IDs()); i++ {
		if edge.IDs()[i-1].index >= edge.IDs()[i].index {
			return fmt.Errorf("its ids are out of order")
		}
	}
	caller, callee := g.Node(edge.Caller), g.Node(edge.Callee)
	switch {
	case edge.kindCounts != g.count(edge.IDs()):
		return fmt.Errorf("it is %s, but its ids are %s", edge.Kind(), g.KindOf(edge.IDs()))
	case edge.Believed == None && g.Stage >= Cloned:
		return fmt.Errorf("it is empty after the sweep")
	case caller.Role == AllocationRole:
		return fmt.Errorf("it leaves an allocation")
	case g.Stage >= Resolved && caller.Block == Unblocked && callee.Block == Unblocked &&
		g.Program.calleeByGUID(g.Calls(edge.Caller)[0]) != g.Program.firstNamesake(callee.Func):
		return fmt.Errorf("it leads into a function that the call does not name")
	}
	return nil
}

// verifyArrivals checks that each context with a caller reaches exactly one copy of its allocation.
func (g *Graph) verifyArrivals(allocation Allocation) error {
	first, end := g.firstID[allocation.First], g.firstID[allocation.End]
	arrivals := make([]int, end-first)
	for n := range g.Family(allocation.Node) {
		for e := range g.Callers(n) {
			for id := range g.Edge(e).IDs().All() {
				if id < first || id >= end {
					return fmt.Errorf("context %d of another allocation reaches it", g.Label(id))
				}
				arrivals[id-first]++
			}
		}
	}
	for id := first; id < end; id++ {
		if want := min(1, len(g.Program.Contexts[g.Context(id)].Callers)); arrivals[id-first] != want {
			return fmt.Errorf("context %d reaches it %d times", g.Label(id), arrivals[id-first])
		}
	}
	return nil
}
