package ccg

import "encoding/binary"

// Body is the copy whose code runs when a copy of f is called. That is the
// copy itself, unless a ThinLTO backend makes it an alias of an earlier one.
func (p *Plan) Body(f FuncID, copyNumber int32) int32 {
	if body, folded := p.bodies[FunctionCopy{f, copyNumber}]; folded {
		return body
	}
	return copyNumber
}

// foldLikeCopies finds the clones that a ThinLTO backend takes for duplicates.
// It compares their hints and redirected calls in order, but not which calls
// those are, so it also folds some copies that differ.
func foldLikeCopies(p *pass) {
	if p.Program.Origin != FromSummaries {
		return
	}
	type fingerprint struct {
		function  FuncID
		decisions string
	}
	fingerprintOf := func(of FunctionCopy) fingerprint {
		var decisions []byte
		for _, call := range p.callsOf.Of(int(of.Func)) {
			if d := p.plan.Decision(call, of.Copy); d.Hint != None || d.Target != 0 {
				decisions = binary.AppendVarint(append(decisions, byte(d.Hint)), int64(d.Target))
			}
		}
		return fingerprint{of.Func, string(decisions)}
	}
	p.plan.bodies = make(map[FunctionCopy]int32)
	first := make(map[fingerprint]int32)
	for _, clone := range p.plan.Clones {
		if clone.Copy == 1 {
			first[fingerprintOf(FunctionCopy{clone.Func, 0})] = 0
		}
		key := fingerprintOf(clone.FunctionCopy)
		if body, seen := first[key]; seen {
			p.plan.bodies[clone.FunctionCopy] = body
		} else {
			first[key] = clone.Copy
		}
	}
}
