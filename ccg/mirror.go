package ccg

import "slices"

// At every move, LLVM gives the clone an edge, if only an empty one, for each that its original
// has. That sets the order of the edges, and so of all later decisions. To compare the two lists
// would be quadratic for a call with many callees, so the changes between moves are noted.

// drift is what may have come to differ between the callees of originals and those of their clones.
type drift struct {
	// nodes has each one's latest change, and for a clone the last change that it has caught up with.
	nodes   table[struct{ latest, seen int32 }]
	changes []change
	edges   []EdgeID // buffer
}

// change is a callee that an original has gained, or that a clone has lost.
type change struct {
	callee   NodeID
	previous int32
}

func newDrift(g *Graph) *drift {
	d := &drift{changes: make([]change, 1, g.edges.length)}
	for range g.nodes.length {
		d.nodes.extend()
	}
	return d
}

func (d *drift) note(n, callee NodeID) {
	node := d.nodes.at(int32(n))
	d.changes = append(d.changes, change{callee, node.latest})
	node.latest = int32(len(d.changes) - 1)
}

// mirrorCallees gives the clone of the move under way the edges that it lacks, in its original's order.
func (c *cloner) mirrorCallees() {
	move, d := &c.move, c.drift
	seen := d.nodes.at(int32(move.To)).seen
	d.nodes.at(int32(move.To)).seen = int32(len(d.changes) - 1)
	if move.NewClone {
		for e := range c.Callees(move.From) {
			c.mirror(c.Edge(e))
		}
		move.bare = false
		return
	}
	move.bare, d.edges = false, d.edges[:0]
	for _, n := range [...]NodeID{move.From, move.To} {
		for at := d.nodes.at(int32(n)).latest; at > seen; at = d.changes[at].previous {
			if e := c.EdgeBetween(move.From, d.changes[at].callee); e != 0 {
				d.edges = append(d.edges, e)
			}
		}
	}
	// A node's callee edges are in the order of their ids.
	slices.Sort(d.edges)
	for _, e := range d.edges {
		c.mirror(c.Edge(e))
	}
}

func (c *cloner) mirror(edge *Edge) {
	if callee, ok := c.move.counterpart(edge.Callee); ok {
		c.connectClone(callee)
		// An empty edge comes last, and so leaves the callee's callers sorted.
		if edge.Believed != edge.Kind() {
			c.refreshEdge(edge)
			c.reach.unsort(edge.Callee)
		}
	}
}
