package ccg

import (
	"slices"

	"ccgview/ccg/internal/group"
)

// reach steers the walk up from an allocation. As in LLVM, the walk stops at
// nodes that are blocked or of one kind, but climbs every edge, also those of
// other allocations. By such a detour it can arrive above a node that stopped
// it, and clone there. Detours cover far more of the graph than an allocation's
// own edges, so all that they touch is in these compact tables.
type reach struct {
	// callers are the originals that call each original by an edge that is no
	// back edge, in the order of the edges, with 0 for those that have gone.
	callers group.Table[NodeID]
	nodes   []reachNode
	turn    int32
	// pending counts the nodes of this turn that the walk may yet get to.
	pending int
}

type reachNode struct {
	entered, wanted int32 // the last such turns
	// closed says that the walk stops here, now and in all later turns.
	closed bool
	// sorted says that no caller edge has changed since they were sorted.
	sorted bool
}

func newReach(g *Graph) *reach {
	r := &reach{nodes: make([]reachNode, g.nodes.length)}
	r.callers = group.By(g.nodes.length, func(yield func(int, NodeID) bool) {
		for e := range g.Edges() {
			if !yield(int(g.Edge(e).Callee), 0) {
				return
			}
		}
	})
	for n := range NodeID(g.nodes.length) {
		r.update(g, n)
	}
	return r
}

// update takes over the callers and the kind that n has now.
func (r *reach) update(g *Graph, n NodeID) {
	r.nodes[n].closed = n == 0 || !g.hasCall(n) || !g.seemsMixed(n)
	callers := r.callers.Of(int(n))
	clear(callers)
	for e := range g.Callers(n) {
		if edge := g.Edge(e); !edge.Back && r.isOriginal(edge.Caller) {
			callers[0], callers = edge.Caller, callers[1:]
		}
	}
}

// forget takes out one edge, and leaves the others in place for a walk that is among them.
func (r *reach) forget(edge *Edge) {
	if r.isOriginal(edge.Callee) {
		callers := r.callers.Of(int(edge.Callee))
		if at := slices.Index(callers, edge.Caller); at >= 0 {
			callers[at] = 0
		}
	}
}

// unsort notes that an edge into n has changed.
func (r *reach) unsort(n NodeID) {
	if r.isOriginal(n) {
		r.nodes[n].sorted = false
	}
}

func (r *reach) isOriginal(n NodeID) bool { return int(n) < len(r.nodes) }

// begin starts a turn, whose ids are on the given nodes.
func (r *reach) begin(members []NodeID) {
	r.turn, r.pending = r.turn+1, 0
	for _, n := range members {
		if node := &r.nodes[n]; !node.closed {
			node.wanted = r.turn
			r.pending++
		}
	}
}

// awaits reports whether n is an original that the walk has not entered in this turn.
func (r *reach) awaits(n NodeID) bool { return r.isOriginal(n) && r.nodes[n].entered != r.turn }

// enter reports whether the walk goes to n, and whether n has ids of the turn.
// A detour is pointless once every node that has them was entered.
func (r *reach) enter(n NodeID) (entered, wanted bool) {
	node := &r.nodes[n]
	if node.closed || node.entered == r.turn || r.pending == 0 {
		return false, false
	}
	if node.entered = r.turn; node.wanted == r.turn {
		r.pending--
	}
	return true, node.wanted == r.turn
}
