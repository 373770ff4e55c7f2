package ccg

// decide records a decision. Where two nodes stand for one copy of a call, the
// later one wins, but naming the original callee undoes nothing.
func (p *pass) decide(d Decision) {
	p.plan.Decisions = append(p.plan.Decisions, d)
	if d.Hint != None || d.Target != 0 {
		p.plan.Decide(d)
	}
}

// writePlan turns the placed nodes into decisions, clones and callers first.
func writePlan(p *pass) {
	p.plan.Decisions = make([]Decision, 0, min(2*len(p.Program.Calls), 2*p.nodes.length))

	var visited marks
	var visit func(NodeID)
	visit = func(n NodeID) {
		if !visited.mark(n) {
			return
		}
		p.descend()
		if !p.isClone(n) {
			for clone := range p.Family(n) {
				visit(clone)
			}
		}
		for e := range p.Callers(n) {
			visit(p.Edge(e).Caller)
		}
		p.ascend()
		if p.hasCall(n) && p.carriesIDs(n) {
			p.decideFor(n)
		}
	}
	for _, allocation := range p.Allocations {
		visit(allocation.Node)
		if p.Program.Origin == FromSummaries && p.plan.Decision(allocation.Call, 0).Hint == None {
			// A thin link gives the original a hint from the start.
			kind := p.KindOf(p.IDsOf(allocation.First, allocation.End))
			p.decide(Decision{Call: allocation.Call, Hint: kind.behaviour()})
		}
	}
}

func (p *pass) decideFor(n NodeID) {
	node := p.Node(n)
	if node.Role == AllocationRole {
		p.decide(Decision{Call: p.Calls(n)[0], Copy: node.Copy, Hint: p.hintFor(n)})
		return
	}
	if p.calleeCopy[n] == unassigned {
		return
	}
	decide := func(copyNumber int32) {
		for _, call := range p.Calls(n) {
			p.decide(Decision{Call: call, Copy: copyNumber, Target: p.calleeCopy[n]})
		}
	}
	decide(node.Copy)
	// An original also serves the function clones that hold no clone of it:
	// its callers were trimmed away, and may reach any of them.
	if copies := p.plan.Copies(node.Func); copies > 1 && !p.isClone(n) && p.callNode[p.Calls(n)[0]] == n {
		held := make([]bool, copies)
		for member := range p.Family(n) {
			held[p.Node(member).Copy] = true
		}
		for copyNumber := int32(1); copyNumber < copies; copyNumber++ {
			if !held[copyNumber] {
				decide(copyNumber)
			}
		}
	}
}

// hintFor is the hint of a copy of an allocation. One that stays mixed is not
// cold, unless enough of its bytes are.
func (p *pass) hintFor(n NodeID) Kind {
	kind, threshold := p.Node(n).Believed, uint64(p.Options.CloningColdThreshold)
	if kind != Mixed || threshold >= 100 {
		return kind.behaviour()
	}
	var cold, total uint64
	for id := range p.IDs(n).All() {
		context := &p.Program.Contexts[p.Context(id)]
		total += context.Bytes()
		if context.Kind == Cold {
			cold += context.Bytes()
		}
	}
	if total > 0 && cold*100 >= total*threshold {
		return Cold
	}
	return NotCold
}
