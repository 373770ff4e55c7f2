package view

import "ccgview/ccg/replay"

// The counts are those of package replay.
type (
	// Tally counts contexts and their bytes.
	Tally = replay.Tally
	// Usage is live bytes and accesses.
	Usage = replay.Usage
	// Totals is what became of a set of contexts.
	Totals = replay.Totals
)

// Outcomes are Totals as tallies.
type Outcomes struct {
	Cold, Hinted, Dependent, Missed Tally
	NotCold, Wrong, MaybeWrong      Tally
	// Unknown is a part of Cold, and UnknownNotCold of NotCold.
	Unknown, UnknownNotCold Tally
}

// OutcomesOf sorts totals by outcome.
func OutcomesOf(t Totals) Outcomes {
	tally := func(contexts int, bytes uint64, usage Usage) Tally {
		return Tally{Contexts: contexts, Bytes: bytes, Usage: usage}
	}
	u := t.Usage
	o := Outcomes{
		Cold:       tally(t.ColdContexts, t.ColdBytes, u.Cold),
		Hinted:     tally(t.HintedColdContexts, t.HintedColdBytes, u.Hinted),
		Dependent:  tally(t.CallerDependentColdContexts, t.CallerDependentColdBytes, u.Dependent),
		Missed:     tally(t.MissedColdContexts, t.MissedColdBytes, u.Missed),
		Unknown:    tally(t.UnknownColdContexts, t.UnknownColdBytes, u.UnknownCold),
		Wrong:      tally(t.WronglyHintedContexts, t.WronglyHintedBytes, u.Wrong),
		MaybeWrong: tally(t.MaybeWronglyHintedContexts, t.MaybeWronglyHintedBytes, u.MaybeWrong),
	}
	o.NotCold = Without(tally(t.Contexts+t.RepeatContexts, t.Bytes+t.RepeatBytes, u.Heap()), o.Cold)
	o.UnknownNotCold = Without(tally(t.UnknownContexts, t.UnknownBytes, u.Unknown), o.Unknown)
	return o
}
