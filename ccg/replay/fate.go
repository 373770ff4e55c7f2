package replay

import "ccgview/ccg"

// Outcome is whether a context got the hint that it should.
type Outcome uint8

// The outcomes, the worst first.
const (
	WronglyHinted      Outcome = iota // not cold, and sure to reach a cold hint
	Missed                            // cold, and sure not to
	MaybeWronglyHinted                // not cold, and may reach one
	CallerDependent                   // cold, and reaches one only from some unknown callers
	Unknown                           // of either kind, and the build does not show its hint
	Hinted                            // cold, and sure to reach one
	Unhinted                          // not cold, and sure not to
)

var outcomeNames = [...]string{"wrongly-hinted", "missed", "maybe-wrongly-hinted", "caller-dependent", "unknown", "hinted", "unhinted"}

func (o Outcome) String() string { return outcomeNames[o] }

// IsAmiss reports whether the outcome needs a reason.
func (o Outcome) IsAmiss() bool { return o < Hinted }

// FateID indexes Replay.Fates.
type FateID int32

// Fate is where one context ends.
type Fate struct {
	// Tally is the full contexts that it stands for, less any that are counted
	// under another copy of the same inlined allocation.
	Tally Tally
	Alloc ccg.CallID
	// Trimmed stands for it among the program's contexts, or is NoContext.
	Trimmed ccg.ContextID
	Kind    ccg.Kind
	// Repeat marks a not-cold context with the stack of a larger one that is hinted. LLVM's
	// totals leave it out, and it may be from another run, so it counts only as maybe wrong.
	Repeat bool
	End
}

// These are by the behaviour of the hint.
var (
	coldOutcomes    = [...]Outcome{ccg.NotCold: Missed, ccg.Cold: Hinted, ccg.Mixed: CallerDependent}
	notColdOutcomes = [...]Outcome{ccg.NotCold: Unhinted, ccg.Cold: WronglyHinted, ccg.Mixed: MaybeWronglyHinted}
)

// Outcome compares the context's kind with the hint that it reaches.
func (f *Fate) Outcome() Outcome {
	switch {
	case f.Repeat:
		return MaybeWronglyHinted
	case f.Hint == ccg.UnknownHint:
		return Unknown
	case f.Kind == ccg.Cold:
		return coldOutcomes[f.Hint.Behaviour()]
	}
	return notColdOutcomes[f.Hint.Behaviour()]
}

// End is where a context arrives.
type End struct {
	Hint ccg.Hint
	// Copy is the copy of the allocation's function, or SeveralCopies.
	Copy int32
}

// SeveralCopies is the Copy of an End whose hint varies or is unknown.
const SeveralCopies = -1

// or joins two ways of running a context. Of copies that behave alike, the first stands for all.
func (e End) or(other End) End {
	switch {
	case e.Hint == nowhere:
		return other
	case other.Hint != nowhere && other.Hint.Behaviour() != e.Hint.Behaviour():
		return End{ccg.Varies, SeveralCopies}
	}
	return e
}
