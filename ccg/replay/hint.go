package replay

import (
	"ccgview/ccg"
	"ccgview/ccg/backend"
)

// nowhere is the hint of an end that no caller has led to yet.
const nowhere ccg.Hint = 0

// HintAt is the hint that a copy of an allocation call passes.
func (r *Replay) HintAt(allocation ccg.CallID, copyNumber int32) ccg.Hint {
	if hint, seen := r.observed[allocationCopy{allocation, copyNumber}]; seen {
		return hint
	}
	if copyNumber == SeveralCopies {
		return ccg.Varies
	}
	return backend.HintAt(r.Program, r.Plan, allocation, copyNumber)
}
