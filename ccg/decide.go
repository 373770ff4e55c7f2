package ccg

import "slices"

// decide records a decision. Of several for one copy of a call the last wins,
// except that in a module naming the original callee undoes nothing.
func (p *pass) decide(d Decision) {
	p.plan.Decisions = append(p.plan.Decisions, d)
	if d.Hint != None || d.Target != 0 || p.isThinLink() {
		p.plan.Decide(d)
	}
}

// writePlan turns the placed nodes into decisions, clones and callers first. It is UpdateCalls, at the end of
// LLVM's assignFunctions.
func writePlan(p *pass) {
	p.plan.Decisions = make([]Decision, 0, p.nodes.length+len(p.plan.Clones))
	visited := make(marks, p.nodes.length)
	for _, allocation := range p.Allocations {
		p.decideInPostorder(allocation.Node, visited)
		if p.isThinLink() && p.plan.Decision(allocation.Call, 0).Hint == None {
			// A thin link gives the original a hint from the start.
			kind := p.KindOf(p.IDsOf(allocation.First, allocation.End))
			p.decide(Decision{Call: allocation.Call, Hint: kind.behaviour()})
		}
	}
}

// decideInPostorder decides for n's clones, then for its callers, and then for n.
func (p *pass) decideInPostorder(n NodeID, visited marks) {
	if !visited.mark(n) {
		return
	}
	p.descend()
	if !p.isClone(n) {
		for member := range p.Family(n) {
			p.decideInPostorder(member, visited)
		}
	}
	for e := range p.Callers(n) {
		p.decideInPostorder(p.Edge(e).Caller, visited)
	}
	p.ascend()
	if p.carriesIDs(n) && p.isAssignable(n) {
		p.decideFor(n)
	}
}

// decideFor is LLVM's updateAllocationCall for an allocation, and its updateCall for any other node.
func (p *pass) decideFor(n NodeID) {
	node := p.Node(n)
	if node.Role == AllocationRole {
		p.decide(Decision{Call: p.Calls(n)[0], Copy: node.Copy, Hint: p.hintFor(n)})
		return
	}
	calls, target := p.Calls(n), p.calleeCopy[n]
	if target == unassigned {
		return
	}
	p.decide(Decision{Call: calls[0], Copy: node.Copy, Target: target})
	for _, twin := range calls[1:] {
		p.decide(Decision{Call: twin, Copy: p.twinCopy[n], Target: target})
	}
	if len(calls) > 1 && p.twinCopy[n] != 0 {
		calls = calls[:1] // twins that have moved are not found again
	}
	if !p.isThinLink() && p.isDoubled(n) {
		calls = []CallID{calls[0], calls[0]} // opt lists it twice
	}
	for _, copyNumber := range p.copiesToFill(n) {
		for _, call := range calls {
			p.decide(Decision{Call: call, Copy: copyNumber, Target: target})
		}
	}
}

// isDoubled reports whether n is a restored tail call that has stack ids too.
func (p *pass) isDoubled(n NodeID) bool {
	if p.isThinLink() {
		return p.instructionWithFrames(n) != NoCall
	}
	return p.Node(n).Role == TailCallRole && len(p.Program.Calls[p.Calls(n)[0]].Stack) > 0
}

// isListed reports whether n is an original that LLVM finds among the calls of its function.
func (p *pass) isListed(n NodeID) bool {
	return !p.isClone(n) && (p.Node(n).Role == TailCallRole || p.callNode[p.Calls(n)[0]] == n)
}

// copiesToFill returns the function clones to which an original hands on its
// target. Those should be the ones that hold no clone of it, since contexts
// that were trimmed at it may run in any. LLVM asks instead whether the next
// copy holds one, which leads to the slips of [OverwrittenCall] and [SkippedCall].
func (p *pass) copiesToFill(n NodeID) (list []int32) {
	copies := p.plan.Copies(p.Node(n).Func)
	if copies == 1 || !p.isListed(n) {
		return nil
	}
	skipped := p.skipped[n]
	members := skipped.members
	for range p.Family(n) {
		members++
	}
	if members >= copies {
		return nil
	}
	// Below skipped.below every copy holds a clone, but for the one that holds n.
	if own := p.Node(n).Copy; own > 1 && own < skipped.below && !p.holdsClone(n, own) {
		list = append(list, own-1)
	}
	start, lowest := len(list), max(1, skipped.below-1)
	for copyNumber := lowest; copyNumber < copies; copyNumber++ {
		list = append(list, copyNumber)
	}
	for member := range p.Family(n) {
		if held := p.Node(member).Copy; member != n && held > lowest && !p.lost.has(member) {
			list[start+int(held-1-lowest)] = 0
		}
	}
	return slices.DeleteFunc(list, func(copyNumber int32) bool { return copyNumber == 0 })
}

func (p *pass) holdsClone(original NodeID, copyNumber int32) bool {
	for member := range p.Family(original) {
		if member != original && p.Node(member).Copy == copyNumber && !p.lost.has(member) {
			return true
		}
	}
	return false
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
	// Without sizes of its own, a copy passes as long as any context has some.
	if p.hasSizes && cold*100 >= total*threshold {
		return Cold
	}
	return NotCold
}
