package replay

import (
	"ccgview/ccg"
	"ccgview/ccg/backend"
)

// Hint is [ccg.Hint].
type Hint = ccg.Hint

// The values of [ccg.Hint].
const (
	nowhere       Hint = 0
	NoHint             = ccg.NoHint
	NotColdHint        = ccg.NotColdHint
	ColdHint           = ccg.ColdHint
	AmbiguousHint      = ccg.AmbiguousHint
	Varies             = ccg.Varies
	HotHint            = ccg.HotHint
	UnknownHint        = ccg.UnknownHint
)

// HintAt is the hint that a copy of an allocation call passes.
func (r *Replay) HintAt(allocation ccg.CallID, copyNumber int32) Hint {
	if hint, seen := r.observed[allocationCopy{allocation, copyNumber}]; seen {
		return hint
	}
	if copyNumber == SeveralCopies {
		return Varies
	}
	return backend.HintAt(r.Program, r.Plan, allocation, copyNumber)
}
