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
	subgraph  *subgraph
	search    *callerSearch
	calleeLog *calleeLog
	below     []calleeKind // what the moving ids are on their way down
	scratch   IDSet        // holds the ids in hand, for each split that is under way
	// These are buffers for sorting.
	ranks    []uint64
	unsorted []EdgeID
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

// cloneForAllocations is LLVM's identifyClones, the one without arguments. A move changes which nodes a context
// passes, but only for clones of the same originals, and leaves the ids of all other allocations where they are.
func cloneForAllocations(p *pass) {
	p.firstClone = NodeID(p.nodes.length)
	p.allocationOf = make([]int32, p.IDCount())
	for i, allocation := range p.Allocations {
		for id := p.firstID[allocation.First]; id < p.firstID[allocation.End]; id++ {
			p.allocationOf[id] = int32(i)
		}
	}
	c := &cloner{pass: p, calleeLog: newCalleeLog(p.Graph), subgraph: newSubgraph(p), search: newCallerSearch(p.Graph)}
	for i, allocation := range p.Allocations {
		cores.LetCollect()
		c.subgraph.begin(i)
		c.search.begin(c.subgraph.members)
		c.visit(allocation.Node, scope{p.IDsOf(allocation.First, allocation.End), p.tableAt(allocation.Node)})
	}
}

// allocationsAmong yields, in order, the allocations that have some of the ids.
func (p *pass) allocationsAmong(ids IDSet) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		previous := int32(-1)
		for id := range ids.All() {
			if p.allocationOf[id] != previous && !yield(p.allocationOf[id]) {
				return
			}
			previous = p.allocationOf[id]
		}
	}
}

// sweepEmptyEdges waits until all cloning is done, because an emptied edge still counts as a caller in the
// decisions for later allocations. LLVM's name is recursivelyRemoveNoneTypeCalleeEdges.
func sweepEmptyEdges(p *pass) {
	for e := range p.Edges() {
		p.sweepEdge(e)
	}
}

// visit clones n's callers and then n, for the ids in scope. It is LLVM's recursive identifyClones.
func (c *cloner) visit(n NodeID, within scope) {
	c.descend()
	base := c.search.start(n)
	for n = c.search.next(base); n != 0; n = c.search.next(base) {
		// Even a detour sorts the callers, and their order steers later walks.
		if c.Node(n).isWorthSplitting() {
			c.split(n, within)
		}
	}
	c.ascend()
}

func (n *Node) isWorthSplitting() bool { return n.seemsMixed() && n.edges[callerSide].length > 1 }

// split moves callers to clones of n until what is left is of one kind. It is the part of LLVM's identifyClones
// that follows the recursion.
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
		if !c.subgraph.mayHave(edge) {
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
		c.moving.ids, c.moving.kindCounts = ids, c.count(ids)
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
		if edge.Back && c.search.awaits(edge.Caller) {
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
		c.search.update(c.Graph, n)
	}
}

// holdColdFirst sorts n's callers so that the not-cold ones stay on the original, which is what
// every caller that the profile doesn't know will reach. It holds them, and says if any has moved.
func (c *cloner) holdColdFirst(n NodeID) (callers []EdgeID, reordered bool) {
	callers = c.hold(n, callerSide)
	ranks := c.rank(callers)
	if slices.IsSorted(ranks) {
		return callers, false
	}
	slices.Sort(ranks)
	c.unsorted = append(c.unsorted[:0], callers...)
	for i, rank := range ranks {
		callers[i] = c.unsorted[rank&(1<<positionBits-1)]
	}
	c.reorderCallers(n, callers)
	return callers, true
}

// A rank has an edge's priority, its first key and its position, from the highest bits down.
const priorities, keyBits, positionBits = 4, 32, 30

// rank gives each edge a number that sorts as LLVM's stable sort does. The result is good until the next call.
// An edge that is alone with its priority ties with none, and so needs no key.
func (c *cloner) rank(edges []EdgeID) []uint64 {
	var withPriority [priorities]int
	for _, e := range edges {
		withPriority[c.Edge(e).cloningPriority()]++
	}
	c.ranks = c.ranks[:0]
	for position, e := range edges {
		priority := c.Edge(e).cloningPriority()
		rank := uint64(priority) << keyBits
		if withPriority[priority] > 1 {
			rank |= uint64(c.ties.firstKey(e))
		}
		c.ranks = append(c.ranks, rank<<positionBits|uint64(position))
	}
	return c.ranks
}

// cloningPriority is LLVM's AllocTypeCloningPriority. The lowest moves first.
func (e *Edge) cloningPriority() int {
	switch {
	case e.size() == 0:
		return 3
	case e.Believed == NotCold:
		return 2
	case e.Believed == Mixed:
		return 1
	}
	return 0
}

// withoutRecurring drops the ids that are on more than one of the edges. LLVM calls those RecursiveContextIds.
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
// let the cycle be split too. It returns the edge that then has the moving ids, and keeps only those in c.moving.
func (c *cloner) cloneAroundCycle(back, newest EdgeID) EdgeID {
	ids, table, holder := c.moving.ids, c.moving.table(), back
	caller, n, size := c.Edge(back).Caller, c.Edge(back).Callee, c.Edge(back).size()
	c.visit(caller, scope{ids, table})
	for e := range c.Callees(caller) {
		if edge := c.Edge(e); edge.Believed == None {
			c.search.forget(edge)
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

// findKindsBelow says what the moving ids are on each of n's callee edges that has any. LLVM keeps that in
// CalleeEdgeAllocTypesForCallerEdge.
func (c *cloner) findKindsBelow(n NodeID) {
	c.below = c.below[:0]
	for e := range c.subgraph.callees(n) {
		edge := c.Edge(e)
		if kind := c.countCommon(edge.IDs(), c.moving.ids).kind(); kind != None {
			c.below = append(c.below, calleeKind{edge.Callee, kind.behaviour(), edge.Believed.behaviour()})
		}
	}
}

// fitsAsIs reports whether a clone for the moving ids would behave just as the node does. LLVM asks
// allocTypesMatch.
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
		if clone == n || node.Believed.behaviour() != kind.behaviour() {
			continue
		}
		if (kind != Mixed && !node.seemsMixed()) || !c.clashesBelow(clone) {
			return clone
		}
	}
	return 0
}

// clashesBelow is the opposite of LLVM's allocTypesMatchClone.
func (c *cloner) clashesBelow(clone NodeID) bool {
	for _, below := range c.below {
		if present := c.Edge(c.EdgeBetween(clone, below.callee)).Believed; present != None && present.behaviour() != below.needed {
			return true
		}
	}
	return false
}

// moveToClone takes the moving ids on e to a clone of its callee. It is LLVM's moveEdgeToExistingCalleeClone, or
// moveEdgeToNewCalleeClone if no clone fits. Unlike [pass.moveEdge], it keeps the edges that it empties.
func (c *cloner) moveToClone(e EdgeID) {
	n := c.Edge(e).Callee
	clone := c.fittingClone(n)
	if clone == 0 {
		clone = c.newClone(c.Edge(e), &c.moving)
		c.calleeLog.nodes.extend()
	}
	moved := c.moveCaller(e, clone, &c.moving)
	c.subgraph.include(moved)
	c.search.unsort(n)
	switch caller := c.move.Caller; {
	case caller < c.firstClone && (moved == e || moved > c.move.newestBefore):
		c.calleeLog.note(caller, clone)
	case caller >= c.firstClone && !c.move.Partial:
		c.calleeLog.note(caller, n)
	}
	c.mirrorCallees()
	for below := range c.subgraph.callees(n) {
		if moved := c.moveCallee(below); moved != 0 {
			c.subgraph.include(moved)
			c.search.unsort(c.Edge(moved).Callee)
		}
	}
	c.finishMove()
}
