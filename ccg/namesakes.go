package ccg

// The static functions of two source files with one name have the same GUID. A thin
// link knows a callee only by that, and takes the first function that has it for them all.

// firstNamesake is f itself, unless a thin link mistakes it for an earlier function.
func (p *Program) firstNamesake(f FuncID) FuncID {
	for p.Origin == FromSummaries && f > 0 && p.Functions[f].GUID != 0 && p.Functions[f-1].GUID == p.Functions[f].GUID {
		f--
	}
	return f
}

// hasNamesake reports whether a thin link can mix f up with another function.
func (p *Program) hasNamesake(f FuncID) bool {
	next := f + 1
	return p.firstNamesake(f) != f || int(next) < len(p.Functions) && p.firstNamesake(next) != next
}

// MixedUp finds a function whose calls have the frames of a namesake's, so that the contexts of each reach both. It may be NoFunc.
func (p *Program) MixedUp() FuncID {
	type place struct {
		first FuncID
		frame Frame
	}
	holders := map[place]FuncID{}
	for i := range p.Calls {
		if call := &p.Calls[i]; len(call.Frames()) > 0 && p.hasNamesake(call.Func) {
			at := place{p.firstNamesake(call.Func), call.Frames()[0]}
			if holder, taken := holders[at]; taken && holder != call.Func {
				return call.Func
			}
			holders[at] = call.Func
		}
	}
	return NoFunc
}

// calleeByGUID is the function that the pass takes a call to name.
func (p *Program) calleeByGUID(call CallID) FuncID { return p.firstNamesake(p.Calls[call].Callee) }

func cutDanglingCalls(p *pass) { p.plan.cutDangling() }

// cutDangling moves the calls of clones that only a namesake has to [Plan.Dangling].
func (b PlanBuilder) cutDangling() {
	for id := range CallID(len(b.program.Calls)) {
		call := &b.program.Calls[id]
		if b.rows[id].first == 0 || call.Callee == NoFunc || !b.program.hasNamesake(call.Callee) {
			continue
		}
		targets := b.Targets(id)
		for number, target := range targets {
			if target < b.copies[call.Callee] {
				continue
			}
			targets[number] = 0
			if !b.program.Functions[call.Func].Dead {
				b.Dangling = append(b.Dangling, Decision{Call: id, Copy: int32(number), Target: target})
			}
		}
	}
}
