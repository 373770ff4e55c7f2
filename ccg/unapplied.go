package ccg

// A thin link decides a restored tail call on a record of its own. The backend
// applies that only to instructions without stack ids: one that has some keeps
// to its own record. That is the slip of [DoubledTailCall] in a link.

// FramedTailCalls gives, for each tail call of a thin link that stands for an instruction
// with stack ids, the call that is that instruction. It goes wherever that one goes.
func (p *Program) FramedTailCalls() map[CallID]CallID {
	if p.Origin != FromSummaries {
		return nil
	}
	type edge struct {
		from, to FuncID
		alias    uint16
	}
	// Where the function's body is known, a tail call that is an instruction itself has a Source.
	tails, framed := map[edge]CallID{}, map[CallID]CallID{}
	for id := range CallID(len(p.Calls)) {
		if call := &p.Calls[id]; call.Flags&Tail != 0 && len(call.Source) == 0 {
			tails[edge{call.Func, call.Callee, call.Alias}] = id
		}
	}
	for id := CallID(len(p.Calls)) - 1; id >= 0 && len(tails) > 0; id-- {
		call := &p.Calls[id]
		if tail, found := tails[edge{call.Func, call.Callee, call.Alias}]; found && len(call.Source) > 0 {
			framed[tail] = id
		}
	}
	return framed
}

// dropUnappliedTails makes each such tail call go where its instruction goes.
func dropUnappliedTails(p *pass) {
	for _, n := range p.sites {
		if instruction := p.instructionWithFrames(n); instruction != NoCall {
			p.plan.follow(p.Calls(n)[0], instruction)
		}
	}
}

func (b PlanBuilder) follow(tail, instruction CallID) {
	for copyNumber, target := range b.Targets(instruction) {
		b.Decide(Decision{Call: tail, Copy: int32(copyNumber), Target: target})
	}
}

// instructionWithFrames finds the call that a restored tail call stands for, if it has stack ids.
func (p *pass) instructionWithFrames(n NodeID) CallID {
	if p.Node(n).Role != TailCallRole {
		return NoCall
	}
	if p.framedTails == nil {
		p.framedTails = p.Program.FramedTailCalls()
	}
	if instruction, found := p.framedTails[p.Calls(n)[0]]; found {
		return instruction
	}
	return NoCall
}
