package ccg

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// foldLikeCopies finds the clones that a ThinLTO backend takes for duplicates.
// It compares their redirected calls and their hints in order, but not which
// calls those are, so it also folds some copies that differ.
func foldLikeCopies(p *pass) {
	if !p.isThinLink() {
		return
	}
	prints := p.fingerprints()
	first := make(map[string]int32)
	for _, clone := range p.plan.Clones {
		if clone.Copy == 1 {
			first = map[string]int32{string(prints[FunctionCopy{clone.Func, 0}]): 0}
		}
		if body, seen := first[string(prints[clone])]; seen {
			p.plan.Fold(clone, body)
		} else {
			first[string(prints[clone])] = clone.Copy
		}
	}
}

// fingerprints lists what was decided in each copy of the functions that have clones.
func (p *pass) fingerprints() map[FunctionCopy][]byte {
	var decided []Decision
	for _, d := range p.plan.Decisions {
		if (d.Hint != None || d.Target != 0) && p.plan.Copies(p.funcOf(d.Call)) > 1 && d == p.plan.Decision(d.Call, d.Copy) {
			decided = append(decided, d)
		}
	}
	slices.SortFunc(decided, func(a, b Decision) int {
		return cmp.Or(cmp.Compare(p.summaryRank(a), p.summaryRank(b)), cmp.Compare(a.Call, b.Call), cmp.Compare(a.Copy, b.Copy))
	})
	prints := make(map[FunctionCopy][]byte)
	for _, d := range slices.Compact(decided) {
		holder := FunctionCopy{p.funcOf(d.Call), d.Copy}
		prints[holder] = binary.AppendVarint(append(prints[holder], byte(d.Hint)), int64(d.Target))
	}
	return prints
}

// summaryRank orders a function's records: its calls, its restored tail calls by callee, and its allocations.
func (p *pass) summaryRank(d Decision) int {
	switch call := &p.Program.Calls[d.Call]; {
	case d.Hint != None:
		return len(p.Program.Functions)
	case len(call.Stack) == 0:
		return int(call.Callee)
	}
	return -1
}
