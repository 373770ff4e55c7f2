package ccg

import (
	"math"
	"slices"
)

// callerSearch is the depth-first search from an allocation through its callers, which is the recursion of LLVM's
// identifyClones. It stops at nodes that are blocked or of one kind, but follows every edge, also those of other
// allocations. By such a detour it can arrive above a node that stopped it, and clone there. Detours cover far
// more of the graph than an allocation's own edges, so all that they touch is in these compact tables.
// They take about a tenth off a run on a large module.
//
// In each epoch of the [subgraph] a node is entered at most once, and is handed out only after its callers. The
// tables follow the graph as long as update, forget and unsort hear of each change to an original's callers.
type callerSearch struct {
	// callers are the originals that call each original by an edge that is no
	// back edge, in the order of the edges, with 0 for those that have gone.
	callers []NodeID
	nodes   []searchNode
	// entered has the last epoch in which the search entered each original, or closed.
	entered []int32
	epoch   int32
	// path is the nodes that the search has entered and not left.
	path []pathEntry
}

// closed says that the search stops at a node, now and in all later epochs.
const closed = math.MaxInt32

type searchNode struct {
	first, end int32 // in callers
	// wanted is the last epoch that had some of its ids.
	wanted int32
	// sorted says that no caller edge has changed since they were sorted.
	sorted bool
	// closedIn is the epoch in which the node was entered and then closed.
	closedIn int32
}

// pathEntry is a node with the callers that the search has yet to try.
type pathEntry struct {
	node      NodeID
	next, end int32
}

func newCallerSearch(g *Graph) *callerSearch {
	s := &callerSearch{nodes: make([]searchNode, g.nodes.length), entered: make([]int32, g.nodes.length)}
	edges := int32(0)
	for n := range NodeID(g.nodes.length) {
		s.nodes[n].first = edges
		edges += g.degree(n, callerSide)
		s.closeIfDone(g, n)
	}
	s.callers = make([]NodeID, edges)
	for n := range NodeID(g.nodes.length) {
		s.update(g, n)
	}
	return s
}

func (s *callerSearch) closeIfDone(g *Graph, n NodeID) {
	if s.entered[n] != closed && (n == 0 || !g.hasCall(n) || !g.Node(n).seemsMixed()) {
		s.entered[n], s.nodes[n].closedIn = closed, s.epoch
	}
}

// update takes over the callers and the kind that n has now.
func (s *callerSearch) update(g *Graph, n NodeID) {
	node := &s.nodes[n]
	node.end = node.first
	s.closeIfDone(g, n)
	if s.entered[n] == closed {
		return
	}
	for e := range g.Callers(n) {
		if edge := g.Edge(e); !edge.Back && s.isOriginal(edge.Caller) && s.entered[edge.Caller] != closed {
			s.callers[node.end] = edge.Caller
			node.end++
		}
	}
}

// forget takes out one edge, and leaves the others in place for a search that is among them.
func (s *callerSearch) forget(edge *Edge) {
	if s.isOriginal(edge.Callee) {
		callers := s.callers[s.nodes[edge.Callee].first:s.nodes[edge.Callee].end]
		if at := slices.Index(callers, edge.Caller); at >= 0 {
			callers[at] = 0
		}
	}
}

// unsort notes that an edge into n has changed.
func (s *callerSearch) unsort(n NodeID) {
	if s.isOriginal(n) {
		s.nodes[n].sorted = false
	}
}

func (s *callerSearch) isOriginal(n NodeID) bool { return int(n) < len(s.nodes) }

// begin starts an epoch, whose ids are on the given nodes.
func (s *callerSearch) begin(members []NodeID) {
	s.epoch++
	for _, n := range members {
		s.nodes[n].wanted = s.epoch
	}
}

// awaits reports whether n is an original that the search has not entered in this epoch.
func (s *callerSearch) awaits(n NodeID) bool {
	return s.isOriginal(n) && s.entered[n] != s.epoch && s.nodes[n].closedIn != s.epoch
}

// start begins a search at n, perhaps in the middle of another. It returns the argument for next.
func (s *callerSearch) start(n NodeID) (base int) {
	base = len(s.path)
	if s.entered[n] < s.epoch {
		s.path = append(s.path, s.enter(n))
	}
	return base
}

// next goes on, and returns a node whose callers are done, or 0 at the end.
// It passes over those that have no id of the epoch, and whose callers are sorted.
func (s *callerSearch) next(base int) NodeID {
	path, callers, entered, epoch := s.path, s.callers, s.entered, s.epoch
	for len(path) > base {
		top := path[len(path)-1]
		path = path[:len(path)-1]
		for top.next < top.end {
			caller := callers[top.next]
			top.next++
			if entered[caller] < epoch {
				path = append(path, top)
				top = s.enter(caller)
			}
		}
		if node := &s.nodes[top.node]; node.wanted == epoch || !node.sorted {
			node.sorted, s.path = true, path
			return top.node
		}
	}
	s.path = path
	return 0
}

func (s *callerSearch) enter(n NodeID) pathEntry {
	s.entered[n] = s.epoch
	return pathEntry{n, s.nodes[n].first, s.nodes[n].end}
}
