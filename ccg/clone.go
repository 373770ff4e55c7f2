package ccg

import (
	"iter"
	"slices"

	"ccgview/ccg/internal/cores"
)

// cloner separates the cold contexts of one allocation after another. It works
// from the callers down to the allocation, and moves only that allocation's ids.
type cloner struct {
	*pass
	turn    *turn
	reach   *reach
	drift   *drift
	below   []calleeKind // what the moving ids are on their way down
	keys    []uint64     // buffer
	scratch IDSet        // holds the ids in hand, for each split that is under way
}

// scope is the ids that may move, and the table that LLVM has them in.
type scope struct {
	ids   IDSet
	table sizedTable
}

// calleeKind is the behaviour that some contexts need on a callee edge, and the one that it has.
type calleeKind struct {
	callee          NodeID
	needed, present Kind
}

func cloneForAllocations(p *pass) {
	p.firstClone = NodeID(p.nodes.length)
	p.owners = newOwners(p.Graph)
	c := &cloner{pass: p, drift: newDrift(p.Graph)}
	cores.Both(func() { c.turn = newTurn(p.Graph, &p.owners) }, func() { c.reach = newReach(p.Graph) })
	for i, allocation := range p.Allocations {
		cores.LetCollect()
		c.turn.begin(i)
		c.reach.begin(c.turn.members)
		c.visit(allocation.Node, scope{p.IDsOf(allocation.First, allocation.End), p.tableAt(allocation.Node)})
	}
}

// sweepEmptyEdges waits until all cloning is done, because an emptied edge
// still counts as a caller in the decisions for later allocations.
func sweepEmptyEdges(p *pass) {
	for e := range p.Edges() {
		p.sweepEdge(e)
	}
}

// visit clones n's callers and then n, for the ids in scope.
func (c *cloner) visit(n NodeID, within scope) {
	c.descend()
	base := c.reach.start(n)
	for n = c.reach.next(base); n != 0; n = c.reach.next(base) {
		// Even a detour sorts the callers, and their order steers later walks.
		if c.Node(n).isWorthSplitting() {
			c.split(n, within)
		}
	}
	c.ascend()
}

func (n *Node) isWorthSplitting() bool { return n.seemsMixed() && n.edges[callerSide].length > 1 }

// split moves callers to clones of n until what is left is of one kind.
func (c *cloner) split(n NodeID, within scope) {
	callers, changed := c.holdColdFirst(n)
	movable := within.ids
	dropsRecurring := c.Options.AllowRecursiveCallsites && !c.Options.AllowRecursiveContexts && c.hasIDTwice(n, callerSide)
	if dropsRecurring {
		movable = c.withoutRecurring(movable, slices.Values(callers))
	}
	node, newest, start := c.Node(n), c.newestEdge(), len(c.scratch)
	for _, e := range callers {
		edge := c.Edge(e)
		if !c.turn.mayHave(edge) {
			continue
		}
		if !node.isWorthSplitting() {
			break
		}
		c.scratch = appendCommon(c.scratch[:start], edge.IDs(), movable)
		ids := c.scratch[start:]
		if len(ids) == 0 || !c.hasCall(edge.Caller) {
			continue
		}
		c.moving.ids, c.moving.census = ids, c.count(ids)
		c.findKindsBelow(n)
		if !edge.Back && c.fitsAsIs(node) {
			continue
		}
		changed = true
		if dropsRecurring {
			all := batch{ids: edge.IDs().Intersect(within.ids)}
			c.history.noteCommon(&all, c.tableOn(e), within.table)
			c.moving.version = c.history.noteWithIDs(picked, all.version, ids)
		} else {
			c.history.noteCommon(&c.moving, c.tableOn(e), within.table)
		}
		if edge.Back && c.reach.awaits(edge.Caller) {
			e = c.cloneAroundCycle(e, newest)
			if len(c.moving.ids) == 0 {
				continue
			}
			c.findKindsBelow(n)
		}
		c.moveToClone(e)
	}
	c.scratch = c.scratch[:start]
	c.release(callers)
	if changed {
		c.reach.update(c.Graph, n)
	}
}

// withoutRecurring drops the ids that are on more than one of the edges.
func (g *Graph) withoutRecurring(all IDSet, edges iter.Seq[EdgeID]) IDSet {
	var seen IDSet
	once := slices.Clone(all)
	for e := range edges {
		ids := g.Edge(e).IDs().Intersect(all)
		once = once.remove(ids.Intersect(seen))
		seen = seen.add(ids)
	}
	return once
}

// cloneAroundCycle visits the caller of a back edge. That waits until now
// because the cold callers outside the cycle have just moved off, which may
// let the cycle be split too. It returns the edge that then has the moving ids, which it narrows to those.
func (c *cloner) cloneAroundCycle(back, newest EdgeID) EdgeID {
	ids, table, holder := c.moving.ids, c.moving.table(), back
	caller, n, size := c.Edge(back).Caller, c.Edge(back).Callee, c.Edge(back).size()
	c.visit(caller, scope{ids, table})
	for e := range c.Callees(caller) {
		if edge := c.Edge(e); edge.Believed == None {
			c.reach.forget(edge)
			c.removeEdge(e)
		}
	}
	// LLVM looks for the clones of the edge's caller, and an edge that is gone has none.
	if !c.Edge(back).removed() && c.Edge(back).size() < size {
		for e := range c.Callers(n) {
			edge := c.Edge(e)
			if e > newest && edge.Caller != caller && c.Node(edge.Caller).Original == caller && edge.IDs().Intersects(ids) {
				holder = e
				break
			}
		}
	}
	c.moving = *c.batchOf(c.Edge(holder).IDs().Intersect(ids))
	c.history.noteCommon(&c.moving, table, c.tableOn(holder))
	return holder
}

// findKindsBelow says what the moving ids are on each of n's callee edges that has any.
func (c *cloner) findKindsBelow(n NodeID) {
	c.below = c.below[:0]
	for e := range c.turn.callees(n) {
		edge := c.Edge(e)
		if kind := c.commonKind(edge.IDs(), c.moving.ids); kind != None {
			c.below = append(c.below, calleeKind{edge.Callee, kind.behaviour(), edge.Believed.behaviour()})
		}
	}
}

// fitsAsIs reports whether a clone for the moving ids would behave just as the node does.
func (c *cloner) fitsAsIs(node *Node) bool {
	for _, below := range c.below {
		if below.needed != below.present {
			return false
		}
	}
	return c.moving.kind().behaviour() == node.Believed.behaviour()
}

// fittingClone returns the first clone of n that behaves as the moving ids need, or 0.
func (c *cloner) fittingClone(n NodeID) NodeID {
	kind := c.moving.kind()
	for clone := range c.Family(n) {
		node := c.Node(clone)
		if clone != n && node.Believed.behaviour() == kind.behaviour() && (kind != Mixed && !node.seemsMixed() || !c.clashesBelow(clone)) {
			return clone
		}
	}
	return 0
}

func (c *cloner) clashesBelow(clone NodeID) bool {
	for _, below := range c.below {
		if present := c.Edge(c.EdgeBetween(clone, below.callee)).Believed; present != None && present.behaviour() != below.needed {
			return true
		}
	}
	return false
}

// moveToClone takes the moving ids on e to a clone of its callee.
func (c *cloner) moveToClone(e EdgeID) {
	n := c.Edge(e).Callee
	clone := c.fittingClone(n)
	if clone == 0 {
		clone = c.newClone(c.Edge(e), &c.moving)
		c.drift.nodes.extend()
	}
	moved := c.moveCaller(e, clone, &c.moving)
	c.turn.include(moved)
	c.reach.unsort(n)
	switch caller := c.move.Caller; {
	case caller < c.firstClone && (moved == e || moved > c.move.newestBefore):
		c.drift.note(caller, clone)
	case caller >= c.firstClone && !c.move.Partial:
		c.drift.note(caller, n)
	}
	c.mirrorCallees()
	for below := range c.turn.callees(n) {
		if moved := c.moveCallee(below); moved != 0 {
			c.turn.include(moved)
			c.reach.unsort(c.Edge(moved).Callee)
		}
	}
	c.finishMove()
}
