package ccg

import "slices"

// Plan is what the compiler does to the code.
type Plan struct {
	// Clones are in the order of their creation.
	Clones []FunctionClone
	// Decisions are in the order of LLVM's remarks, and at most one for each copy of a call.
	Decisions []Decision

	copies    []int32 // by FuncID
	firstSlot []int32 // by CallID; a call has a slot for each copy of its function
	slots     []int32 // one more than an index into Decisions, or 0
	bodies    map[FunctionCopy]int32
}

// FunctionCopy is the original of a function, or one of its clones. [CopyName] names it.
type FunctionCopy struct {
	Func FuncID
	Copy int32
}

// FunctionClone is a copy that the plan adds.
type FunctionClone struct {
	FunctionCopy
	// Node is the node clone that found no place in the earlier copies, and Cause is why it exists.
	Node  NodeID
	Cause Cause
}

// Decision gives one copy of a call its hint if it allocates, or else its target.
type Decision struct {
	Call CallID
	Copy int32
	// Hint is None unless the call allocates.
	Hint Kind
	// Target is the copy of the callee that is called.
	Target int32
}

// Copies is the number of copies of f, the original included.
func (p *Plan) Copies(f FuncID) int32 { return p.copies[f] }

// Decision returns what was decided for a copy of a call. Without a decision
// the call goes to the original callee, and an allocation has no hint.
func (p *Plan) Decision(call CallID, copyNumber int32) Decision {
	if slot := p.slots[p.firstSlot[call]+copyNumber]; slot != 0 {
		return p.Decisions[slot-1]
	}
	return Decision{Call: call, Copy: copyNumber}
}

// decide records a decision. Where two nodes stand for one copy of a call, the
// later one wins, but naming the original callee undoes nothing.
func (p *Plan) decide(d Decision) {
	switch slot := &p.slots[p.firstSlot[d.Call]+d.Copy]; {
	case *slot == 0:
		p.Decisions = append(p.Decisions, d)
		*slot = int32(len(p.Decisions))
	case d.Hint != None || d.Target != 0:
		p.Decisions[*slot-1] = d
	}
}

// writePlan turns the placed nodes into decisions, clones and callers first.
func writePlan(p *pass) {
	plan := p.plan
	plan.firstSlot = make([]int32, len(p.Program.Calls)+1)
	for i := range p.Program.Calls {
		plan.firstSlot[i+1] = plan.firstSlot[i] + plan.copies[p.Program.Calls[i].Func]
	}
	plan.slots = make([]int32, plan.firstSlot[len(p.Program.Calls)])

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
			visit(p.edges[e].Caller)
		}
		p.ascend()
		if p.hasCall(n) && p.carriesIDs(n) {
			p.decideFor(n)
		}
	}
	for _, allocation := range p.Allocations {
		visit(allocation.Node)
		if p.Program.Origin == FromSummaries && plan.Decision(allocation.Call, 0).Hint == None {
			// A thin link gives the original a hint from the start.
			kind := p.KindOf(p.IDsOf(allocation.First, allocation.End))
			plan.decide(Decision{Call: allocation.Call, Hint: kind.behaviour()})
		}
	}
}

func (p *pass) decideFor(n NodeID) {
	node := &p.nodes[n]
	if node.Role == AllocationRole {
		p.plan.decide(Decision{Call: p.Calls(n)[0], Copy: node.Copy, Hint: p.hintFor(n)})
		return
	}
	if p.calleeCopy[n] == unassigned {
		return
	}
	for _, copyNumber := range p.copiesServedBy(n) {
		for _, call := range p.Calls(n) {
			p.plan.decide(Decision{Call: call, Copy: copyNumber, Target: p.calleeCopy[n]})
		}
	}
}

// copiesServedBy returns n's own copy and, for an original, the function
// clones that hold no clone of it: its callers were trimmed away, and may reach any of them.
func (p *pass) copiesServedBy(n NodeID) []int32 {
	node := &p.nodes[n]
	served := []int32{node.Copy}
	if copies := p.plan.copies[node.Func]; copies > 1 && p.callNode[p.Calls(n)[0]] == n {
		held := make([]bool, copies)
		for member := range p.Family(n) {
			held[p.nodes[member].Copy] = true
		}
		for copyNumber := int32(1); copyNumber < copies; copyNumber++ {
			if !held[copyNumber] {
				served = append(served, copyNumber)
			}
		}
	}
	return slices.Clip(served)
}

// hintFor is the hint of a copy of an allocation. One that stays mixed is not
// cold, unless enough of its bytes are.
func (p *pass) hintFor(n NodeID) Kind {
	kind, threshold := p.nodes[n].Believed, uint64(p.Options.CloningColdThreshold)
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
