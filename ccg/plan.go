package ccg

// Plan is what the compiler does to the code.
type Plan struct {
	// Clones are in the order of their creation.
	Clones []FunctionClone
	// Decisions are in the order of LLVM's remarks. Several nodes can decide
	// one copy of a call; [Plan.Decision] says what comes of that.
	Decisions []Decision

	copies    []int32 // by FuncID
	firstSlot []int32 // by CallID; a call has a slot for each copy of its function
	targets   []int32 // by slot
	hints     []Kind  // by slot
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
	slot := p.firstSlot[call] + copyNumber
	return Decision{Call: call, Copy: copyNumber, Hint: p.hints[slot], Target: p.targets[slot]}
}

// Targets returns the Target of each copy of a call.
func (p *Plan) Targets(call CallID) []int32 { return p.targets[p.firstSlot[call]:p.firstSlot[call+1]] }

// decide records a decision. Where two nodes stand for one copy of a call, the
// later one wins, but naming the original callee undoes nothing.
func (p *Plan) decide(d Decision) {
	p.Decisions = append(p.Decisions, d)
	if d.Hint != None || d.Target != 0 {
		slot := p.firstSlot[d.Call] + d.Copy
		p.targets[slot], p.hints[slot] = d.Target, d.Hint
	}
}

// writePlan turns the placed nodes into decisions, clones and callers first.
func writePlan(p *pass) {
	plan := p.plan
	plan.firstSlot = make([]int32, len(p.Program.Calls)+1)
	for i := range p.Program.Calls {
		plan.firstSlot[i+1] = plan.firstSlot[i] + plan.copies[p.Program.Calls[i].Func]
	}
	slots := plan.firstSlot[len(p.Program.Calls)]
	plan.targets, plan.hints = make([]int32, slots), make([]Kind, slots)
	plan.Decisions = make([]Decision, 0, min(int(slots), 2*p.nodes.length))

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
		if p.Program.Origin == FromSummaries && plan.Decision(allocation.Call, 0).Hint == None {
			// A thin link gives the original a hint from the start.
			kind := p.KindOf(p.IDsOf(allocation.First, allocation.End))
			plan.decide(Decision{Call: allocation.Call, Hint: kind.behaviour()})
		}
	}
}

func (p *pass) decideFor(n NodeID) {
	node := p.Node(n)
	if node.Role == AllocationRole {
		p.plan.decide(Decision{Call: p.Calls(n)[0], Copy: node.Copy, Hint: p.hintFor(n)})
		return
	}
	if p.calleeCopy[n] == unassigned {
		return
	}
	decide := func(copyNumber int32) {
		for _, call := range p.Calls(n) {
			p.plan.decide(Decision{Call: call, Copy: copyNumber, Target: p.calleeCopy[n]})
		}
	}
	decide(node.Copy)
	// An original also serves the function clones that hold no clone of it:
	// its callers were trimmed away, and may reach any of them.
	if copies := p.plan.copies[node.Func]; copies > 1 && !p.isClone(n) && p.callNode[p.Calls(n)[0]] == n {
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
