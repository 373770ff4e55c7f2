package replay

import "ccgview/ccg"

// Hint is what the running program tells its allocator.
type Hint uint8

const (
	nowhere Hint = iota
	// NoHint is the plain operator new, or any other allocator.
	NoHint
	// NotColdHint is the value 128, unless the link chooses another.
	NotColdHint
	// ColdHint is the value 1, or any other under 128.
	ColdHint
	// AmbiguousHint is the value 222, which an allocation of both kinds keeps if nothing is decided for it.
	AmbiguousHint
	// Varies is cold from some unknown callers, and something else from others.
	Varies
	// HotHint is the value 254.
	HotHint
	// UnknownHint is one that a build does not show.
	UnknownHint
)

// HintOfValue reads the argument of a hinted operator new. It is a scale from 0 for the
// coldest to 255 for the hottest, on which a link may choose other values than LLVM's own.
func HintOfValue(value uint8) Hint {
	const notCold, ambiguous = 128, 222
	switch {
	case value < notCold:
		return ColdHint
	case value < ambiguous:
		return NotColdHint
	case value == ambiguous:
		return AmbiguousHint
	}
	return HotHint
}

var hintNames = [...]string{
	NoHint: "none", NotColdHint: "notcold", ColdHint: "cold", AmbiguousHint: "ambiguous", Varies: "mixed", HotHint: "hot", UnknownHint: "unknown",
}

func (h Hint) String() string { return hintNames[h] }

var behaviours = [...]ccg.Kind{
	NoHint: ccg.NotCold, NotColdHint: ccg.NotCold, ColdHint: ccg.Cold, AmbiguousHint: ccg.NotCold, Varies: ccg.Mixed, HotHint: ccg.NotCold, UnknownHint: ccg.Mixed,
}

// Behaviour is Cold or NotCold, or Mixed if the hint varies or is unknown.
func (h Hint) Behaviour() ccg.Kind { return behaviours[h] }

// AsFlags marks a call that passes the hint whatever the plan says.
func (h Hint) AsFlags() ccg.CallFlags {
	return [...]ccg.CallFlags{ccg.NotCold: ccg.PassesNotCold, ccg.Cold: ccg.PassesCold, ccg.Mixed: ccg.PassesHint}[h.Behaviour()]
}

// IsPassed reports whether one call can have the hint.
func (h Hint) IsPassed() bool { return h > nowhere && h <= UnknownHint && h != Varies }

// NeverRewritten are the flags of an allocation whose hint stays an attribute, and never reaches the allocator.
const NeverRewritten = ccg.Invoke | ccg.NoBuiltin | ccg.Unoptimized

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

func passedHint(call *ccg.Call, decided ccg.Kind) Hint {
	if call.Hint != ccg.None { // every copy inherits an early hint
		decided = call.Hint
	}
	switch {
	case call.Flags&ccg.PassesHint == ccg.PassesHint:
		return Varies
	case call.Flags&ccg.PassesCold != 0:
		return ColdHint
	case call.Flags&ccg.PassesNotCold != 0:
		return NotColdHint
	case call.Flags&NeverRewritten != 0:
		return NoHint
	case call.Flags&ccg.RewrittenEarly != 0 && call.Hint == ccg.None:
		return AmbiguousHint
	case decided == ccg.Cold:
		return ColdHint
	case decided == ccg.NotCold:
		return NotColdHint
	case call.Flags&ccg.Ambiguous != 0:
		return AmbiguousHint
	}
	return NoHint
}
