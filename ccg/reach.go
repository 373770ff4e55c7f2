package ccg

import (
	"math"
	"slices"
)

// reach is the walk up from an allocation. As in LLVM, the walk stops at
// nodes that are blocked or of one kind, but climbs every edge, also those of
// other allocations. By such a detour it can arrive above a node that stopped
// it, and clone there. Detours cover far more of the graph than an allocation's
// own edges, so all that they touch is in these compact tables.
type reach struct {
	// callers are the originals that call each original by an edge that is no
	// back edge, in the order of the edges, with 0 for those that have gone.
	callers []NodeID
	nodes   []reachNode
	// entered has the last turn in which the walk entered each original, or closed.
	entered []int32
	turn    int32
	// path is the nodes that the walk has entered and not left.
	path []climb
}

// closed says that the walk stops at a node, now and in all later turns.
const closed = math.MaxInt32

type reachNode struct {
	first, end int32 // in callers
	// wanted is the last turn that had some of its ids.
	wanted int32
	// sorted says that no caller edge has changed since they were sorted.
	sorted bool
	// closedIn is the turn in which the node was entered and then closed.
	closedIn int32
}

// climb is a node with the callers that the walk has yet to try.
type climb struct {
	node      NodeID
	next, end int32
}

func newReach(g *Graph) *reach {
	r := &reach{nodes: make([]reachNode, g.nodes.length), entered: make([]int32, g.nodes.length)}
	edges := int32(0)
	for n := range NodeID(g.nodes.length) {
		r.nodes[n].first, edges = edges, edges+g.degree(n, callerSide)
		r.closeIfDone(g, n)
	}
	r.callers = make([]NodeID, edges)
	for n := range NodeID(g.nodes.length) {
		r.update(g, n)
	}
	return r
}

func (r *reach) closeIfDone(g *Graph, n NodeID) {
	if r.entered[n] != closed && (n == 0 || !g.hasCall(n) || !g.Node(n).seemsMixed()) {
		r.entered[n], r.nodes[n].closedIn = closed, r.turn
	}
}

// update takes over the callers and the kind that n has now.
func (r *reach) update(g *Graph, n NodeID) {
	node := &r.nodes[n]
	node.end = node.first
	r.closeIfDone(g, n)
	if r.entered[n] == closed {
		return
	}
	for e := range g.Callers(n) {
		if edge := g.Edge(e); !edge.Back && r.isOriginal(edge.Caller) && r.entered[edge.Caller] != closed {
			r.callers[node.end] = edge.Caller
			node.end++
		}
	}
}

// forget takes out one edge, and leaves the others in place for a walk that is among them.
func (r *reach) forget(edge *Edge) {
	if r.isOriginal(edge.Callee) {
		callers := r.callers[r.nodes[edge.Callee].first:r.nodes[edge.Callee].end]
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
	r.turn++
	for _, n := range members {
		r.nodes[n].wanted = r.turn
	}
}

// awaits reports whether n is an original that the walk has not entered in this turn.
func (r *reach) awaits(n NodeID) bool {
	return r.isOriginal(n) && r.entered[n] != r.turn && r.nodes[n].closedIn != r.turn
}

// start begins a walk at n, perhaps in the middle of another. It returns the argument for next.
func (r *reach) start(n NodeID) (base int) {
	// The walk sets out from a node of its own, whose one caller is n.
	r.callers = append(r.callers, n)
	r.path = append(r.path, climb{0, int32(len(r.callers) - 1), int32(len(r.callers))})
	return len(r.path) - 1
}

// next climbs on, and returns a node whose callers are done, or 0 at the end.
// It passes over those that have no id of the turn, and whose callers are sorted.
func (r *reach) next(base int) NodeID {
	callers, entered, turn := r.callers, r.entered, r.turn
	path, at := r.path[:len(r.path)-1], r.path[len(r.path)-1]
	for {
		for at.next < at.end {
			caller := callers[at.next]
			at.next++
			if entered[caller] < turn {
				node := &r.nodes[caller]
				entered[caller] = turn
				path, at = append(path, at), climb{caller, node.first, node.end}
			}
		}
		r.path = path
		if len(path) == base {
			r.callers = callers[:len(callers)-1]
			return 0
		}
		if node := &r.nodes[at.node]; node.wanted == turn || !node.sorted {
			node.sorted = true
			return at.node
		}
		path, at = path[:len(path)-1], path[len(path)-1]
	}
}
