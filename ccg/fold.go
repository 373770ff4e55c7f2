package ccg

import "encoding/binary"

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
	first := make(map[fingerprint]int32)
	for _, clone := range p.plan.Clones {
		if clone.Copy == 1 {
			first[fingerprintOf(FunctionCopy{clone.Func, 0})] = 0
		}
		key := fingerprintOf(clone)
		if body, seen := first[key]; seen {
			p.plan.Fold(clone, body)
		} else {
			first[key] = clone.Copy
		}
	}
}
