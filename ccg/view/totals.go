package view

import "ccgview/ccg/replay"

// The counts are those of package replay.
type (
	// Tally counts contexts and their bytes.
	Tally = replay.Tally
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
	return Outcomes{
		Cold:           Tally{Contexts: t.ColdContexts, Bytes: t.ColdBytes},
		Hinted:         Tally{Contexts: t.HintedColdContexts, Bytes: t.HintedColdBytes},
		Dependent:      Tally{Contexts: t.CallerDependentColdContexts, Bytes: t.CallerDependentColdBytes},
		Missed:         Tally{Contexts: t.MissedColdContexts, Bytes: t.MissedColdBytes},
		Unknown:        Tally{Contexts: t.UnknownColdContexts, Bytes: t.UnknownColdBytes},
		UnknownNotCold: Tally{Contexts: t.UnknownContexts - t.UnknownColdContexts, Bytes: t.UnknownBytes - t.UnknownColdBytes},
		NotCold:        Tally{Contexts: t.Contexts + t.RepeatContexts - t.ColdContexts, Bytes: t.Bytes + t.RepeatBytes - t.ColdBytes},
		Wrong:          Tally{Contexts: t.WronglyHintedContexts, Bytes: t.WronglyHintedBytes},
		MaybeWrong:     Tally{Contexts: t.MaybeWronglyHintedContexts, Bytes: t.MaybeWronglyHintedBytes},
	}
}
