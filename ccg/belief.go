package ccg

// LLVM stores a kind on every node and edge, and decides by that and not by the
// ids. Matching takes ids off an edge without updating its kind, so an edge
// left with cold ids alone can still count as mixed, until a move happens to
// pass it. That costs real programs hints, so we keep the same beliefs, apart
// from the true kinds, and update them where LLVM does.

// believe sets what an edge counts as, and keeps the counts of both its lists in step.
func (g *Graph) believe(edge *Edge, kind Kind) {
	if edge.Believed == kind {
		return
	}
	change := kind.asCounts().minus(edge.Believed.asCounts())
	above, below := &g.Node(edge.Caller).edges[calleeSide], &g.Node(edge.Callee).edges[callerSide]
	above.believed = above.believed.plus(change)
	below.believed = below.believed.plus(change)
	edge.Believed = kind
}

// carry adds ids to an edge, and the kind that they count as.
func (g *Graph) carry(e EdgeID, b *batch, kind Kind) {
	edge := g.Edge(e)
	g.addIDs(edge, b)
	g.believe(edge, edge.Believed|kind)
}

// refreshEdge makes an edge count as what it is.
func (g *Graph) refreshEdge(edge *Edge) { g.believe(edge, edge.Kind()) }

// refreshNode makes a node count as what its edges count as. LLVM asks ContextNode::computeAllocType.
func (g *Graph) refreshNode(n NodeID) {
	node := g.Node(n)
	node.Believed = node.edges[calleeSide].believed.kind()
	if g.countsCallers(node) {
		node.Believed |= node.edges[callerSide].believed.kind()
	}
}

// seemsMixed reports whether the node counts as anything but purely cold or purely not cold.
func (n *Node) seemsMixed() bool { return n.Believed != Cold && n.Believed != NotCold }

// behaviour is the hint that contexts of this kind end with: a mix gets the default. LLVM's name is
// allocTypeToUse.
func (k Kind) behaviour() Kind {
	if k == Mixed {
		return NotCold
	}
	return k
}
