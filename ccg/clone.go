package ccg

import (
	"cmp"
	"slices"
	"sync"
)

// cloner separates the cold contexts of one allocation after another. It works
// from the callers down to the allocation, and moves only that allocation's ids.
type cloner struct {
	*pass
	turn  *turn
	reach *reach
	// dropped are the callees to which a clone's edge was moved away whole, by clone from firstClone on.
	dropped [][]NodeID
	below   []calleeKind // buffer
	scratch IDSet        // holds the sets that one turn works with
}

// calleeKind is the kind of some contexts on one callee edge.
type calleeKind struct {
	edge EdgeID
	kind Kind
}

func cloneForAllocations(p *pass) {
	p.firstClone = NodeID(p.nodes.length)
	p.owners = newOwners(p.Graph)
	c := &cloner{pass: p}
	var beside sync.WaitGroup
	beside.Go(func() { c.reach = newReach(p.Graph) })
	c.turn = newTurn(p.Graph, &p.owners)
	beside.Wait()
	for i, allocation := range p.Allocations {
		c.scratch = c.scratch[:0]
		c.turn.begin(i)
		c.reach.begin(c.turn.members)
		c.visit(allocation.Node, p.IDsOf(allocation.First, allocation.End))
	}
}

// sweepEmptyEdges waits until all cloning is done, because an emptied edge
// still counts as a caller in the decisions for later allocations.
func sweepEmptyEdges(p *pass) {
	for e := range p.Edges() {
		p.removeIfEmpty(e)
	}
}

// visit clones n's callers and then n, for the ids in scope.
func (c *cloner) visit(n NodeID, scope IDSet) {
	if !c.reach.leadsOn(n) {
		return
	}
	c.reach.enter(n)
	c.descend()
	for _, caller := range c.reach.callers.Of(int(n)) {
		if c.reach.leadsOn(caller) { // spares most of the calls
			c.visit(caller, scope)
		}
	}
	// Even a detour sorts the callers, and their order steers later walks.
	if c.reach.sort(n) && c.worthSplitting(n) {
		c.split(n, scope)
		c.reach.update(c.Graph, n)
	}
	c.ascend()
}

func (c *cloner) worthSplitting(n NodeID) bool {
	return c.seemsMixed(n) && c.degree(n, callerSide) > 1
}

// split moves callers to clones of n until what is left is of one kind.
func (c *cloner) split(n NodeID, scope IDSet) {
	callers := c.hold(c.Callers(n))
	defer c.release(callers)
	slices.SortStableFunc(callers, c.coldFirst)
	c.reorderCallers(n, callers)
	if c.Options.AllowRecursiveCallsites && !c.Options.AllowRecursiveContexts {
		scope = c.withoutRecurring(scope, callers)
	}

	newest := EdgeID(c.edges.length - 1)
	for _, e := range callers {
		if !c.turn.mayHave(e) {
			continue
		}
		if !c.worthSplitting(n) {
			return
		}
		start := len(c.scratch)
		c.scratch = appendCommon(c.scratch, c.Edge(e).IDs(), scope)
		ids := c.scratch[start:]
		if len(ids) == 0 || !c.hasCall(c.Edge(e).Caller) {
			continue
		}
		if !c.Edge(e).Back {
			if c.fitsAsIs(n, ids) {
				continue
			}
		} else if c.reach.awaits(c.Edge(e).Caller) {
			if e, ids = c.cloneAroundCycle(e, ids, newest); len(ids) == 0 {
				continue
			}
		}
		c.move(e, ids)
	}
}

// coldFirst orders callers so that the not-cold ones stay on the original,
// which is what every caller that the profile doesn't know will reach.
func (c *cloner) coldFirst(a, b EdgeID) int {
	x, y := c.Edge(a), c.Edge(b)
	if order := rank(x) - rank(y); order != 0 {
		return order
	}
	return cmp.Compare(x.lowest(), y.lowest())
}

func rank(e *Edge) int {
	if e.Kind() == None {
		return 3
	}
	return [...]int{Cold: 0, Mixed: 1, NotCold: 2}[e.Believed]
}

// withoutRecurring drops the ids that enter the node by more than one edge.
func (c *cloner) withoutRecurring(scope IDSet, callers []EdgeID) IDSet {
	var seen IDSet
	once := slices.Clone(scope)
	for _, e := range callers {
		ids := c.Edge(e).IDs().Intersect(scope)
		once = once.remove(ids.Intersect(seen))
		seen = seen.add(ids)
	}
	return once
}

// cloneAroundCycle visits the caller of a back edge. That waits until now
// because the cold callers outside the cycle have just moved off, which may
// let the cycle be split too. It returns the edge that then has the ids.
func (c *cloner) cloneAroundCycle(back EdgeID, ids IDSet, newest EdgeID) (EdgeID, IDSet) {
	caller, n, size := c.Edge(back).Caller, c.Edge(back).Callee, c.Edge(back).size()
	c.visit(caller, ids)
	for e := range c.Callees(caller) {
		if edge := c.Edge(e); edge.Kind() == None {
			c.reach.forget(edge)
			c.removeEdge(e)
		}
	}
	if c.Edge(back).size() < size {
		for e := range c.Callers(n) {
			edge := c.Edge(e)
			if e > newest && edge.Caller != caller && c.Node(edge.Caller).Original == caller && edge.IDs().Intersects(ids) {
				return e, edge.IDs().Intersect(ids)
			}
		}
	}
	return back, c.Edge(back).IDs().Intersect(ids)
}

// kindsBelow says what the ids are on each of n's callee edges that has any.
func (c *cloner) kindsBelow(n NodeID, ids IDSet) []calleeKind {
	c.below = c.below[:0]
	for e := range c.turn.callees(n) {
		if kind := c.commonKind(c.Edge(e).IDs(), ids); kind != None {
			c.below = append(c.below, calleeKind{e, kind})
		}
	}
	return c.below
}

// fitsAsIs reports whether a clone for the ids would behave just as n does.
func (c *cloner) fitsAsIs(n NodeID, ids IDSet) bool {
	if c.KindOf(ids).behaviour() != c.Node(n).Believed.behaviour() {
		return false
	}
	for _, below := range c.kindsBelow(n, ids) {
		if below.kind.behaviour() != c.Edge(below.edge).Believed.behaviour() {
			return false
		}
	}
	return true
}

// fittingClone returns the first clone of n that behaves as the ids need, or 0.
func (c *cloner) fittingClone(n NodeID, ids IDSet) NodeID {
	kind, below := c.KindOf(ids), c.kindsBelow(n, ids)
	for clone := range c.Family(n) {
		if clone == n || c.Node(clone).Believed.behaviour() != kind.behaviour() {
			continue
		}
		clashes := func(b calleeKind) bool {
			present := c.Edge(c.EdgeBetween(clone, c.Edge(b.edge).Callee)).Believed
			return present != None && present.behaviour() != b.kind.behaviour()
		}
		if (kind != Mixed && !c.seemsMixed(clone)) || !slices.ContainsFunc(below, clashes) {
			return clone
		}
	}
	return 0
}

// move takes the ids on e to a clone of its callee.
func (c *cloner) move(e EdgeID, ids IDSet) {
	n := c.Edge(e).Callee
	clone := c.fittingClone(n, ids)
	if clone == 0 {
		clone, c.dropped = c.newClone(e, ids), append(c.dropped, nil)
	}
	moved, move := c.moveCaller(e, clone, ids)
	c.turn.include(moved)
	c.reach.unsort(n)
	if !move.Partial && c.isClone(move.Caller) {
		dropped := &c.dropped[move.Caller-c.firstClone]
		*dropped = append(*dropped, n)
	}
	c.mirrorCallees(&move)
	for below := range c.turn.callees(n) {
		if moved := c.moveCallee(&move, below); moved != 0 {
			c.turn.include(moved)
			c.reach.unsort(c.Edge(moved).Callee)
		}
	}
	c.finishMove(move)
}

// mirrorCallees gives the clone an edge, if only an empty one, for each that
// its original has. After the first move only the dropped ones can be lacking.
func (c *cloner) mirrorCallees(move *Move) {
	mirror := func(e EdgeID) {
		if callee, ok := move.counterpart(c.Edge(e).Callee); ok && e != 0 {
			c.connectClone(move, callee)
			c.refreshEdge(e)
			c.reach.unsort(callee)
		}
	}
	if move.NewClone {
		for e := range c.Callees(move.From) {
			mirror(e)
		}
	}
	move.bare = false
	dropped := &c.dropped[move.To-c.firstClone]
	for _, callee := range *dropped {
		mirror(c.EdgeBetween(move.From, callee))
	}
	*dropped = (*dropped)[:0]
}
