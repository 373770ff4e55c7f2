package ccg

import "iter"

// side picks one of a node's two edge lists.
type side int

const (
	callerSide side = iota // the edges from the node's callers
	calleeSide             // the edges to its callees
)

// edgeList is linked through the edges, since LLVM's results depend on the
// order of edges and removal from a list of 100,000 must be cheap.
type edgeList struct {
	first, last EdgeID
	length      int32
	believed    kindCounts
}

// owner is the node that has the edge on the given side.
func (e *Edge) owner(s side) NodeID {
	if s == callerSide {
		return e.Callee
	}
	return e.Caller
}

func (g *Graph) degree(n NodeID, s side) int32 { return g.Node(n).edges[s].length }

// incident yields the edges on one side of n. The edge just yielded may be removed.
func (g *Graph) incident(n NodeID, s side) iter.Seq[EdgeID] {
	return func(yield func(EdgeID) bool) {
		for e := g.Node(n).edges[s].first; e != 0; {
			next := g.Edge(e).links[s].next
			if !yield(e) {
				return
			}
			e = next
		}
	}
}

func (g *Graph) addNode(node Node) NodeID {
	node.Original = NodeID(g.nodes.length)
	g.families = append(g.families, family{lastClone: node.Original})
	return NodeID(g.nodes.add(node))
}

// addClone adds a node like n, without edges.
func (g *Graph) addClone(n NodeID) NodeID {
	clone := NodeID(g.nodes.extend())
	node, like := g.Node(clone), g.Node(n)
	*node = Node{Original: like.Original, Func: like.Func, Copy: like.Copy, Frame: like.Frame, Role: like.Role, Block: like.Block}

	family := &g.families[node.Original]
	g.Node(family.lastClone).nextClone, family.lastClone = clone, clone
	return clone
}

// setCalls gives n its calls, which are all in one function.
func (g *Graph) setCalls(n NodeID, calls ...CallID) {
	node, family := g.Node(n), &g.families[n]
	family.firstCall, family.callCount = int32(len(g.calls)), int32(len(calls))
	node.Func, node.Block = g.Program.Calls[calls[0]].Func, Unblocked
	g.calls = append(g.calls, calls...)
}

// connect returns the edge from caller to callee, adding an empty one if there is none.
func (g *Graph) connect(caller, callee NodeID) EdgeID {
	if e := g.EdgeBetween(caller, callee); e != 0 {
		return e
	}
	return g.addEdge(caller, callee)
}

func (g *Graph) newestEdge() EdgeID { return EdgeID(g.edges.length - 1) }

func (g *Graph) addEdge(caller, callee NodeID) EdgeID {
	e := EdgeID(g.edges.extend())
	edge := g.Edge(e)
	edge.Caller, edge.Callee = caller, callee
	g.link(e, edge, callerSide)
	g.link(e, edge, calleeSide)
	return e
}

// removeEdge is LLVM's removeEdgeFromGraph.
func (g *Graph) removeEdge(e EdgeID) {
	edge := g.Edge(e)
	g.unlink(edge, callerSide)
	g.unlink(edge, calleeSide)
	*edge = Edge{}
}

// sweep removes the edges on one side of n that count as empty. LLVM has removeNoneTypeCallerEdges and
// removeNoneTypeCalleeEdges.
func (g *Graph) sweep(n NodeID, s side) {
	for e := range g.incident(n, s) {
		g.sweepEdge(e)
	}
}

// sweepEdge goes by what an edge counts as, and so keeps one that a repair has emptied.
func (g *Graph) sweepEdge(e EdgeID) {
	if g.Edge(e).Believed == None {
		g.removeEdge(e)
	}
}

func (g *Graph) removeIfEmpty(e EdgeID) {
	if g.Edge(e).size() == 0 {
		g.removeEdge(e)
	}
}

// redirect sends all of e to another callee, and returns the edge that now
// carries its ids: e itself, unless the two nodes were already connected.
func (g *Graph) redirect(e EdgeID, callee NodeID) EdgeID {
	edge := g.Edge(e)
	if existing := g.EdgeBetween(edge.Caller, callee); existing != 0 {
		g.carry(existing, &batch{ids: edge.IDs(), kindCounts: edge.kindCounts}, edge.Believed)
		g.removeEdge(e)
		return existing
	}
	g.unlink(edge, callerSide)
	edge.Callee = callee
	g.link(e, edge, callerSide)
	return e
}

// handOver gives e to a caller that has no edge to its callee yet. It keeps its place among the callee's callers.
func (g *Graph) handOver(e EdgeID, caller NodeID) {
	edge := g.Edge(e)
	g.unlink(edge, calleeSide)
	edge.Caller = caller
	g.link(e, edge, calleeSide)
}

// link appends e to one of its two lists.
func (g *Graph) link(e EdgeID, edge *Edge, s side) {
	list := &g.Node(edge.owner(s)).edges[s]
	edge.links[s].previous, edge.links[s].next = list.last, 0
	if list.last == 0 {
		list.first = e
	} else {
		g.Edge(list.last).links[s].next = e
	}
	list.last = e
	list.length++
	list.believed = list.believed.plus(edge.Believed.asCounts())
}

func (g *Graph) unlink(edge *Edge, s side) {
	list, at := &g.Node(edge.owner(s)).edges[s], edge.links[s]
	if at.previous == 0 {
		list.first = at.next
	} else {
		g.Edge(at.previous).links[s].next = at.next
	}
	if at.next == 0 {
		list.last = at.previous
	} else {
		g.Edge(at.next).links[s].previous = at.previous
	}
	list.length--
	list.believed = list.believed.minus(edge.Believed.asCounts())
}

// reorderCallers puts n's caller edges, all of which are given, in that order.
func (g *Graph) reorderCallers(n NodeID, edges []EdgeID) {
	list := &g.Node(n).edges[callerSide]
	previous, next := EdgeID(0), &list.first
	for _, e := range edges {
		links := &g.Edge(e).links[callerSide]
		*next, links.previous = e, previous
		previous, next = e, &links.next
	}
	*next, list.last = 0, previous
}
