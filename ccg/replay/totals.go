package replay

import (
	"cmp"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// Tally counts contexts and their bytes. Bytes is 0 if the input has no sizes.
type Tally struct {
	Contexts int    `json:"contexts"`
	Bytes    uint64 `json:"bytes"`
	// Usage is zero without a profile.
	Usage `json:"-"`
}

// Add counts another tally in.
func (t *Tally) Add(other Tally) {
	t.Contexts += other.Contexts
	t.Bytes += other.Bytes
	t.Usage = t.Plus(other.Usage)
}

// Compare orders tallies by bytes, and then by contexts.
func (t Tally) Compare(other Tally) int {
	return cmp.Or(cmp.Compare(t.Bytes, other.Bytes), cmp.Compare(t.Contexts, other.Contexts))
}

// Totals is what became of a set of contexts, by their replay. Cold ones are
// hinted, caller-dependent, missed or unknown, and those four add up exactly.
type Totals struct {
	Contexts                    int    `json:"contexts"`
	Bytes                       uint64 `json:"bytes"`
	ColdContexts                int    `json:"coldContexts"`
	ColdBytes                   uint64 `json:"coldBytes"`
	HintedColdContexts          int    `json:"hintedColdContexts"`
	HintedColdBytes             uint64 `json:"hintedColdBytes"`
	CallerDependentColdContexts int    `json:"callerDependentColdContexts"`
	CallerDependentColdBytes    uint64 `json:"callerDependentColdBytes"`
	MissedColdContexts          int    `json:"missedColdContexts"`
	MissedColdBytes             uint64 `json:"missedColdBytes"`
	// Wrongly hinted contexts are not cold and are sure to end at a cold hint.
	WronglyHintedContexts int    `json:"wronglyHintedContexts"`
	WronglyHintedBytes    uint64 `json:"wronglyHintedBytes"`
	// These are not cold, and end at a cold hint from some of their unknown
	// callers, or have the stack of a larger context that does.
	MaybeWronglyHintedContexts int    `json:"maybeWronglyHintedContexts"`
	MaybeWronglyHintedBytes    uint64 `json:"maybeWronglyHintedBytes"`
	// Repeats are those of them that have such a stack. They are not in Contexts and Bytes.
	RepeatContexts int    `json:"repeatContexts,omitempty"`
	RepeatBytes    uint64 `json:"repeatBytes,omitempty"`
	// These end at the ambiguous hint, whatever their kind.
	AmbiguousContexts int    `json:"ambiguousContexts"`
	AmbiguousBytes    uint64 `json:"ambiguousBytes"`
	// These cannot be followed through a build. The first two count both kinds.
	UnknownContexts     int    `json:"unknownContexts"`
	UnknownBytes        uint64 `json:"unknownBytes"`
	UnknownColdContexts int    `json:"unknownColdContexts"`
	UnknownColdBytes    uint64 `json:"unknownColdBytes"`
	// FunctionClones counts, for one allocation, the clones that it caused.
	FunctionClones int `json:"functionClones"`
	// Usage is zero without a profile.
	Usage Usages `json:"-"`
}

// Usage is live bytes and accesses.
type Usage = contexts.Usage

// Usages has one for each pair of counts in [Totals].
type Usages struct {
	All, Cold, Hinted, Dependent, Missed, Wrong, MaybeWrong, Repeats, Ambiguous, Unknown, UnknownCold Usage
}

// Heap is the whole that shares are of.
func (u Usages) Heap() Usage { return u.All.Plus(u.Repeats) }

// Add counts a context in.
func (t *Totals) Add(fate *Fate) {
	count := func(contexts *int, bytes *uint64, usage *Usage) {
		*contexts += fate.Tally.Contexts
		*bytes += fate.Tally.Bytes
		*usage = usage.Plus(fate.Tally.Usage)
	}
	if fate.Repeat {
		count(&t.RepeatContexts, &t.RepeatBytes, &t.Usage.Repeats)
	} else {
		count(&t.Contexts, &t.Bytes, &t.Usage.All)
	}
	if fate.Hint == ccg.AmbiguousHint {
		count(&t.AmbiguousContexts, &t.AmbiguousBytes, &t.Usage.Ambiguous)
	}
	if fate.Kind == ccg.Cold {
		count(&t.ColdContexts, &t.ColdBytes, &t.Usage.Cold)
	}
	switch fate.Outcome() {
	case Hinted:
		count(&t.HintedColdContexts, &t.HintedColdBytes, &t.Usage.Hinted)
	case CallerDependent:
		count(&t.CallerDependentColdContexts, &t.CallerDependentColdBytes, &t.Usage.Dependent)
	case Missed:
		count(&t.MissedColdContexts, &t.MissedColdBytes, &t.Usage.Missed)
	case WronglyHinted:
		count(&t.WronglyHintedContexts, &t.WronglyHintedBytes, &t.Usage.Wrong)
	case MaybeWronglyHinted:
		count(&t.MaybeWronglyHintedContexts, &t.MaybeWronglyHintedBytes, &t.Usage.MaybeWrong)
	case Unknown:
		count(&t.UnknownContexts, &t.UnknownBytes, &t.Usage.Unknown)
		if fate.Kind == ccg.Cold {
			count(&t.UnknownColdContexts, &t.UnknownColdBytes, &t.Usage.UnknownCold)
		}
	case Unhinted:
	}
}

// AddAll counts the contexts of other totals in.
func (t *Totals) AddAll(other Totals) { *t = t.Replacing(Totals{}, other) }
