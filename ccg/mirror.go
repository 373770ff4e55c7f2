package ccg

import "slices"

// At every move, LLVM gives the clone an edge, if only an empty one, for each that its original
// has. That sets the order of the edges, and so of all later decisions. To compare the two lists
// would be quadratic for a call with many callees, so the changes between moves are noted.
// With 5,000 callees, that saves three fifths of a summary.

// calleeLog records what may have come to differ between the callees of originals and those of their clones.
type calleeLog struct {
	// nodes has each one's latest change, and for a clone the last change that it has caught up with.
	nodes   table[struct{ latest, seen int32 }]
	changes []change
}

// change is a callee that an original has gained, or that a clone has lost.
type change struct {
	callee   NodeID
	previous int32
}

func newCalleeLog(g *Graph) *calleeLog {
	l := &calleeLog{changes: make([]change, 1)}
	for range g.nodes.length {
		l.nodes.extend()
	}
	return l
}

func (l *calleeLog) note(n, callee NodeID) {
	node := l.nodes.at(int32(n))
	l.changes = append(l.changes, change{callee, node.latest})
	node.latest = int32(len(l.changes) - 1)
}

// mirrorCallees gives the clone of the move under way the edges that it lacks, in its original's order. Afterwards
// it has an edge to each of the original's callees, as after the loop over those in LLVM's
// moveEdgeToExistingCalleeClone.
func (c *cloner) mirrorCallees() {
	move, l := &c.move, c.calleeLog
	seen := l.nodes.at(int32(move.To)).seen
	l.nodes.at(int32(move.To)).seen = int32(len(l.changes) - 1)
	if move.NewClone && c.degree(move.To, calleeSide) == 0 {
		for e := range c.Callees(move.From) {
			c.mirror(c.Edge(e))
		}
		return
	}
	var edges []EdgeID
	for _, n := range [...]NodeID{move.From, move.To} {
		for at := l.nodes.at(int32(n)).latest; at > seen; at = l.changes[at].previous {
			if e := c.EdgeBetween(move.From, l.changes[at].callee); e != 0 {
				edges = append(edges, e)
			}
		}
	}
	// A node's callee edges are in the order of their ids.
	slices.Sort(edges)
	for _, e := range edges {
		c.mirror(c.Edge(e))
	}
}

// mirror gives the clone its counterpart of one of the original's callee edges.
func (c *cloner) mirror(edge *Edge) {
	if callee, ok := c.move.counterpart(edge.Callee); ok {
		c.connect(c.move.To, callee)
		// An empty edge comes last, and so leaves the callee's callers sorted.
		if edge.Believed != edge.Kind() {
			c.refreshEdge(edge)
			c.search.unsort(edge.Callee)
		}
	}
}
