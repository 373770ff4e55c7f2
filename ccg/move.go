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
	// bare says that To had no callee before the move.
	bare bool
}

// Cause is the move for which a clone of a node was made.
type Cause struct {
	Stage  Stage
	Caller NodeID
	// Count is the number of contexts that moved, and Sample holds the first
	// of them, preferring cold ones, followed by NoContext.
	Count  int32
	Sample [4]ContextID
}

// newClone makes a clone of e's callee for the ids that are about to move.
func (p *pass) newClone(e EdgeID, ids IDSet) NodeID {
	cause := Cause{Stage: p.running, Caller: p.Edge(e).Caller, Sample: [4]ContextID{NoContext, NoContext, NoContext, NoContext}}
	wanted, sampled, previous := NotCold, 0, NoContext
	if p.KindOf(ids)&Cold != 0 {
		wanted = Cold
	}
	for id := range ids.All() {
		if context := p.Context(id); context != previous {
			previous = context
			cause.Count++
			if sampled < len(cause.Sample) && p.kindIn(wordOf(id)) == wanted {
				cause.Sample[sampled] = context
				sampled++
			}
		}
	}
	p.causes.add(cause)
	return p.addClone(p.Edge(e).Callee)
}

// moveCaller takes ids off e and puts them on an edge from the same caller to
// the clone. It returns that edge, and the move for finishMove.
func (p *pass) moveCaller(e EdgeID, clone NodeID, ids IDSet) (EdgeID, Move) {
	edge := p.Edge(e)
	move := Move{
		Stage: p.running, Caller: edge.Caller, From: edge.Callee, To: clone, IDs: ids,
		NewClone: p.degree(clone, callerSide) == 0 && int(clone) == p.NodeCount(),
		bare:     p.degree(clone, calleeSide) == 0 && edge.Caller != clone,
		Partial:  ids.Len() < edge.size(),
		Reused:   p.observer.Move != nil && p.Edge(p.EdgeBetween(edge.Caller, clone)).Kind() != None,
	}
	if !move.Partial {
		p.Node(clone).Believed |= edge.Believed
		return p.redirect(e, clone), move
	}
	p.removeIDs(e, ids)
	p.refreshEdge(e)
	moved, kind := p.connect(move.Caller, clone), p.KindOf(ids)
	p.carry(moved, ids, kind)
	p.Node(clone).Believed |= kind
	return moved, move
}

// moveCallee lets the move's ids leave the clone as they left the old node,
// through e. It returns the clone's edge, or 0 if e had none of the ids.
func (p *pass) moveCallee(move *Move, e EdgeID) EdgeID {
	callee, ok := move.counterpart(p.Edge(e).Callee)
	if !ok {
		return 0
	}
	p.shared = appendCommon(p.shared[:0], p.Edge(e).IDs(), move.IDs)
	p.removeIDs(e, p.shared)
	if p.refreshEdge(e); len(p.shared) == 0 {
		return 0
	}
	if p.observer.Move != nil {
		move.Callees = append(move.Callees, p.Edge(e).Callee)
	}
	moved := p.connectClone(move, callee)
	p.carry(moved, p.shared, p.KindOf(p.shared))
	return moved
}

// connectClone spares the search for an edge where there can be none.
func (p *pass) connectClone(move *Move, callee NodeID) EdgeID {
	if move.bare && callee != move.To {
		return p.addEdge(move.To, callee)
	}
	return p.connect(move.To, callee)
}

// counterpart is what the clone calls where the old node calls callee. A node
// that calls itself gets a clone that calls itself, unless that very edge is moving.
func (m *Move) counterpart(callee NodeID) (NodeID, bool) {
	if callee == m.From {
		return m.To, m.Caller != m.From
	}
	return callee, true
}

func (p *pass) finishMove(move Move) {
	p.refreshNode(move.From)
	if p.observer.Move != nil {
		p.observer.Move(p.Graph, move)
	}
}

// moveEdge moves all of e to a clone of its callee, and leaves no empty edge.
func (p *pass) moveEdge(e EdgeID, clone NodeID) {
	p.moving = append(p.moving[:0], p.Edge(e).IDs()...)
	_, move := p.moveCaller(e, clone, p.moving)
	for below := range p.Callees(move.From) {
		if p.moveCallee(&move, below) != 0 {
			p.removeIfEmpty(below)
		}
	}
	p.finishMove(move)
}

// moveEdgeToNewClone moves all of e to a clone that is made for it.
func (p *pass) moveEdgeToNewClone(e EdgeID) NodeID {
	clone := p.newClone(e, p.Edge(e).IDs())
	p.moveEdge(e, clone)
	return clone
}

// takeOver moves those of the ids that are on e to a like edge, which is on the given side of another node.
func (p *pass) takeOver(to NodeID, e EdgeID, s side, ids IDSet) {
	edge := p.Edge(e)
	if p.shared = appendCommon(p.shared[:0], edge.IDs(), ids); len(p.shared) == 0 {
		return
	}
	caller, callee := to, edge.Callee
	if s == callerSide {
		caller, callee = edge.Caller, to
	}
	p.carry(p.connect(caller, callee), p.shared, p.KindOf(p.shared))
	p.removeIDs(e, p.shared)
	p.removeIfEmpty(e)
}
