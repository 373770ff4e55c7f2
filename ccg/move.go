package ccg

// Move is one caller's contexts leaving a node for a clone of it.
type Move struct {
	Stage Stage
	// The edge from Caller to From gave IDs to the edge from Caller to To.
	Caller, From, To NodeID
	IDs              IDSet
	// NewClone says that To was made for this move.
	NewClone bool
	// Partial says that other ids stayed on the old edge.
	Partial bool
	// Reused says that Caller already had an edge to To that carried ids.
	Reused bool
	// Callees are the nodes below whose edge from From gave ids to one from
	// To. An edge from From to itself becomes one from To to itself.
	Callees []NodeID
	// newestBefore is the newest edge that was there before the move.
	newestBefore EdgeID
}

// Cause is the move for which a clone of a node was made.
type Cause struct {
	Stage  Stage
	Caller NodeID
	// Count is the number of contexts that moved, and Sample holds the first
	// of them, preferring cold ones, followed by NoContext. If the edge
	// was empty, Sample has the context whose repair left it so.
	Count  int32
	Sample [4]ContextID
}

// newClone makes a clone of an edge's callee for the ids that are about to move. It is the start of LLVM's
// moveEdgeToNewCalleeClone.
func (p *pass) newClone(edge *Edge, moving *batch) NodeID {
	cause := p.causes.at(p.causes.extend())
	*cause = Cause{Stage: p.running, Caller: edge.Caller, Sample: [4]ContextID{NoContext, NoContext, NoContext, NoContext}}
	wanted, sampled, previous := NotCold, 0, NoContext
	if moving.cold > 0 {
		wanted = Cold
	}
	for id := range moving.ids.All() {
		if context := p.Context(id); context != previous {
			previous = context
			cause.Count++
			if sampled < len(cause.Sample) && p.countIn(wordOf(id)).kind() == wanted {
				cause.Sample[sampled] = context
				sampled++
			}
		}
	}
	if cause.Count == 0 {
		cause.Sample[0] = p.Context(p.important.takenFrom[edge])
	}
	return p.addClone(edge.Callee)
}

// moveCaller starts p.move. It takes some of the ids of e and puts them on an edge from the same caller to the
// clone, which it returns. It is the first half of LLVM's moveEdgeToExistingCalleeClone.
func (p *pass) moveCaller(e EdgeID, clone NodeID, moving *batch) EdgeID {
	edge, node, move := p.Edge(e), p.Node(clone), &p.move
	*move = Move{Stage: p.running, Caller: edge.Caller, From: edge.Callee, To: clone, IDs: moving.ids, newestBefore: p.newestEdge()}
	move.NewClone = node.edges[callerSide].length == 0 && int(clone) == p.NodeCount()
	move.Reused = p.observer.Move != nil && p.Edge(p.EdgeBetween(edge.Caller, clone)).Kind() != None
	move.Partial = moving.kindCounts != edge.kindCounts
	if !move.Partial {
		node.Believed |= edge.Believed
		return p.redirectTable(e, clone, moving.version)
	}
	p.takeIDs(edge, moving.ids, &p.taken)
	p.noteErased(edge, moving)
	p.refreshEdge(edge)
	moved := p.connect(move.Caller, clone)
	p.carry(moved, moving, moving.kind())
	p.noteArrival(moved, moving.version, move.newestBefore)
	node.Believed |= moving.kind()
	return moved
}

// moveCallee lets the move's ids leave the clone as they left the old node, through an edge. It returns the
// clone's edge, or 0 if that one had none of the ids. The second half of LLVM's moveEdgeToExistingCalleeClone does
// this for each callee.
func (p *pass) moveCallee(e EdgeID) EdgeID {
	edge := p.Edge(e)
	callee, ok := p.move.counterpart(edge.Callee)
	if !ok {
		return 0
	}
	found := p.takeCommon(e, p.move.IDs, p.moving.table())
	p.refreshEdge(edge)
	if !found {
		return 0
	}
	if p.observer.Move != nil {
		p.move.Callees = append(p.move.Callees, edge.Callee)
	}
	moved := p.connect(p.move.To, callee)
	p.carryTaken(moved, p.move.newestBefore)
	return moved
}

// counterpart is what the clone calls where the old node calls callee. A node
// that calls itself gets a clone that calls itself, unless that very edge is moving.
func (m *Move) counterpart(callee NodeID) (NodeID, bool) {
	if callee == m.From {
		return m.To, m.Caller != m.From
	}
	return callee, true
}

func (p *pass) finishMove() {
	p.refreshNode(p.move.From)
	if p.observer.Move != nil {
		p.observer.Move(p.Graph, p.move)
	}
}

// moveEdge moves all of e to a clone of its callee, and leaves no empty edge. It is LLVM's
// moveEdgeToExistingCalleeClone followed by removeNoneTypeCalleeEdges.
func (p *pass) moveEdge(e EdgeID, clone NodeID) {
	p.moveWholeCaller(e, clone)
	p.moveAllCallees()
}

func (p *pass) moveWholeCaller(e EdgeID, clone NodeID) {
	edge := p.Edge(e)
	p.moving.ids, p.moving.kindCounts = append(p.moving.ids[:0], edge.IDs()...), edge.kindCounts
	p.moving.version = p.Edge(e).table.version
	p.moveCaller(e, clone, &p.moving)
}

// moveAllCallees finishes the move.
func (p *pass) moveAllCallees() {
	for below := range p.Callees(p.move.From) {
		p.moveCallee(below)
		p.sweepEdge(below)
	}
	p.finishMove()
}

// newCloneFor makes a clone that all of e is about to move to.
func (p *pass) newCloneFor(e EdgeID) NodeID {
	edge := p.Edge(e)
	return p.newClone(edge, &batch{ids: edge.IDs(), kindCounts: edge.kindCounts})
}

// redirectTable is [Graph.redirect]. If the ids join another edge, they come in the order of a table.
func (p *pass) redirectTable(e EdgeID, callee NodeID, ids version) EdgeID {
	moved := p.redirect(e, callee)
	if moved != e {
		p.history.change(p.Edge(moved), joined, ids)
	}
	return moved
}

// carryTaken adds p.taken to an edge, which was made for them if it is newer than another.
func (p *pass) carryTaken(e, newestBefore EdgeID) {
	p.carry(e, &p.taken, p.taken.kind())
	p.noteArrival(e, p.taken.version, newestBefore)
}

// hasIDTwice reports whether some id is on several of the edges on one side of n.
func (g *Graph) hasIDTwice(n NodeID, s side) bool {
	total := 0
	for e := range g.incident(n, s) {
		total += g.Edge(e).size()
	}
	return g.union(g.incident(n, s)).Len() < total
}
