package ccg

// A thin link decides a restored tail call on a record of its own. The backend
// applies that only to instructions without stack ids: one that has some keeps
// to its own record. That is the slip of [DoubledTailCall] in a link.

// dropUnappliedTails makes each such tail call go where its instruction goes.
func dropUnappliedTails(p *pass) {
	if !p.isThinLink() {
		return
	}
	for _, n := range p.sites {
		if instruction := p.instructionWithFrames(n); instruction != NoCall {
			for copyNumber, target := range p.plan.Targets(instruction) {
				p.plan.Decide(Decision{Call: p.Calls(n)[0], Copy: int32(copyNumber), Target: target})
			}
		}
	}
}

// instructionWithFrames finds the call that a restored tail call stands for, if it has stack ids.
// Where the function's body is known, a tail call that is an instruction itself has a Source.
func (p *pass) instructionWithFrames(n NodeID) CallID {
	if p.Node(n).Role != TailCallRole {
		return NoCall
	}
	tail := &p.Program.Calls[p.Calls(n)[0]]
	for _, id := range p.callsOf.Of(int(tail.Func)) {
		if call := &p.Program.Calls[id]; call.Callee == tail.Callee && call.Alias == tail.Alias && len(call.Source) > 0 && len(tail.Source) == 0 {
			return id
		}
	}
	return NoCall
}
