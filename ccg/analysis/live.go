package analysis

import (
	"ccgview/ccg/view"
)

// Live is what the hints are worth, or nil without a profile.
func (a *Analysis) Live() *view.Live {
	if !a.Evidence.HasProfile {
		return nil
	}
	model := a.Measured.Model
	live, runs := view.LiveOf(a.Totals), model.Runs()
	live.RunSeconds, live.TooShort = runs.Seconds(), runs.AreTooShort()
	live.Headline = live.Gain(a.hintsMove())
	if !live.TooShort && 3*model.DoubtfulAccesses(runs) > a.Totals.Usage.Heap().Accesses {
		live.Caveat = "This profile does not count accesses, so they are estimated, and here their share can be several times too low. " +
			"The raw profile has the counts, and llvm-profdata merge keeps them with --memprof-full-schema."
	}
	return &live
}

// hintsMove starts the headline as strongly as the evidence allows.
func (a *Analysis) hintsMove() string {
	switch {
	case a.Evidence.claim.Evidence == view.Forecast:
		return "At best, hints move"
	case a.Options.BestPlan:
		return "The best plan's hints would move"
	case a.Evidence.IsPrediction || len(a.resolved) > 0 || a.Fixes != 0:
		return "Hints would move"
	}
	return "Hints move"
}
