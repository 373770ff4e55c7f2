package ccg

// LLVM stores a kind on every node and edge, and decides by that and not by the
// ids. Matching takes ids off an edge without updating its kind, so an edge
// left with cold ids alone can still count as mixed, until a move happens to
// pass it. That costs real programs hints, so we keep the same beliefs, apart
// from the true kinds, and update them where LLVM does.

// believe sets what an edge counts as.
func (g *Graph) believe(e EdgeID, kind Kind) {
	edge := g.Edge(e)
	if edge.Believed == kind {
		return
	}
	change := kind.census().minus(edge.Believed.census())
	for s := callerSide; s <= calleeSide; s++ {
		list := &g.Node(edge.owner(s)).edges[s]
		list.believed = list.believed.plus(change)
	}
	edge.Believed = kind
}

// carry adds ids to an edge, and the kind that they count as.
func (g *Graph) carry(e EdgeID, ids IDSet, kind Kind) {
	g.addIDs(e, ids)
	g.believe(e, g.Edge(e).Believed|kind)
}

// refreshEdge makes an edge count as what it is.
func (g *Graph) refreshEdge(e EdgeID) { g.believe(e, g.Edge(e).Kind()) }

// refreshNode makes a node count as what its edges count as.
func (g *Graph) refreshNode(n NodeID) {
	node := g.Node(n)
	node.Believed = node.edges[calleeSide].believed.kind()
	if g.countsCallers(node) {
		node.Believed |= node.edges[callerSide].believed.kind()
	}
}

// seemsMixed reports whether a node counts as anything but purely cold or purely not cold.
func (g *Graph) seemsMixed(n NodeID) bool {
	return g.Node(n).Believed != Cold && g.Node(n).Believed != NotCold
}

// behaviour is the hint that contexts of this kind end with: a mix gets the default.
func (k Kind) behaviour() Kind {
	if k == Mixed {
		return NotCold
	}
	return k
}
