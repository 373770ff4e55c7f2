package ccg

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// foldLikeCopies is the part of LLVM's applyImport that makes aliases of duplicate clones.
func foldLikeCopies(p *pass) { p.plan.foldAsBackend() }

// FinishAsBackend is [PlanBuilder.Finish] after folding the clones that a ThinLTO
// backend would, and sending the [Program.FramedTailCalls] where it does.
func (b PlanBuilder) FinishAsBackend() (*Plan, error) {
	b.foldAsBackend()
	for tail, instruction := range b.program.FramedTailCalls() {
		b.follow(tail, instruction)
	}
	return b.Finish()
}

// foldAsBackend finds the clones that a ThinLTO backend takes for duplicates.
// It compares their redirected calls and their hints in order, but not which
// calls those are, so it also folds some copies that differ.
func (b PlanBuilder) foldAsBackend() {
	if b.program.Origin != FromSummaries {
		return
	}
	type fingerprint struct {
		function FuncID
		lists    string
	}
	prints, first := b.fingerprints(), make(map[fingerprint]int32, len(b.Clones))
	for _, clone := range b.Clones {
		if clone.Copy == 1 {
			first[fingerprint{clone.Func, string(prints[FunctionCopy{clone.Func, 0}])}] = 0
		}
		own := fingerprint{clone.Func, string(prints[clone])}
		if body, seen := first[own]; seen {
			b.Fold(clone, body)
		} else {
			first[own] = clone.Copy
		}
	}
}

// fingerprints lists what was decided in each copy of the functions that have clones.
func (b PlanBuilder) fingerprints() map[FunctionCopy][]byte {
	var decided []Decision
	for call := range CallID(len(b.program.Calls)) {
		copies := int32(len(b.Targets(call)))
		for number := int32(0); copies > 1 && number < copies; number++ {
			if d := b.Decision(call, number); d.Hint != None || d.Target != 0 {
				decided = append(decided, d)
			}
		}
	}
	slices.SortStableFunc(decided, func(x, y Decision) int { return cmp.Compare(b.summaryRank(x), b.summaryRank(y)) })
	prints := make(map[FunctionCopy][]byte, len(b.Clones))
	for _, d := range decided {
		holder := FunctionCopy{b.program.Calls[d.Call].Func, d.Copy}
		prints[holder] = binary.AppendVarint(append(prints[holder], byte(d.Hint)), int64(d.Target))
	}
	return prints
}

// summaryRank orders a function's records: its calls, its restored tail calls by callee, and its allocations.
func (b PlanBuilder) summaryRank(d Decision) int {
	switch call := &b.program.Calls[d.Call]; {
	case d.Hint != None:
		return len(b.program.Functions)
	case len(call.Stack) == 0:
		return int(call.Callee)
	}
	return -1
}
