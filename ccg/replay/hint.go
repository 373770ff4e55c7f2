package replay

import "ccgview/ccg"

// Hint is [ccg.Hint].
type Hint = ccg.Hint

// The values of [ccg.Hint].
const (
	nowhere        Hint = 0
	NoHint              = ccg.NoHint
	NotColdHint         = ccg.NotColdHint
	ColdHint            = ccg.ColdHint
	AmbiguousHint       = ccg.AmbiguousHint
	Varies              = ccg.Varies
	HotHint             = ccg.HotHint
	UnknownHint         = ccg.UnknownHint
	NeverRewritten      = ccg.NeverRewritten
)

// HintAt is the hint that a copy of an allocation call passes.
func (r *Replay) HintAt(allocation ccg.CallID, copyNumber int32) Hint {
	if hint, seen := r.observed[allocationCopy{allocation, copyNumber}]; seen {
		return hint
	}
	if copyNumber == SeveralCopies {
		return Varies
	}
	call := &r.Program.Calls[allocation]
	decided := r.Plan.Decision(allocation, copyNumber).Hint
	// A ThinLTO backend leaves a function without clones alone, unless it is to be cold.
	if r.Program.Origin == ccg.FromSummaries && decided == ccg.NotCold && r.Plan.Copies(call.Func) == 1 && call.Flags&ccg.Ambiguous != 0 {
		decided = ccg.None
	}
	return passedHint(call, decided)
}

func passedHint(call *ccg.Call, decided ccg.Kind) Hint { return call.PassedHint(decided) }
