package analysis

import (
	"fmt"

	"ccgview/ccg/view"
)

// Live is what the hints are worth, or nil without a profile.
func (a *Analysis) Live() *view.Live {
	if !a.Evidence.HasProfile {
		return nil
	}
	runs := a.Measured.Model.Runs()
	return &view.Live{LiveFigures: view.LiveOf(a.Totals), RunSeconds: runs.Seconds(), TooShort: runs.AreTooShort()}
}

// worth words the gain and its price, and what a reader needs beside them.
func (a *Analysis) worth() (text, note string) {
	live := a.Live()
	if a.Asked.HasBudget {
		note = fmt.Sprintf("For a budget of %v%% of the accesses, cold means a lifetime of at least %d s and a density under %v.",
			a.Options.AccessBudget, a.Options.AveLifetimeColdThreshold, a.Options.LifetimeAccessDensityColdThreshold)
	}
	switch {
	case a.ShowsLiveBytes():
		note = sentences("The lists and drawings show live bytes.", note)
	case a.Options.LiveBytes:
		note = sentences("The lists and drawings show allocated bytes, since live bytes need the profile of a longer run.", note)
	}
	if live == nil {
		return "", note
	}
	if !live.TooShort {
		note = sentences(note, view.ColdText(live.ColdBytes, live.HeapBytes, live.ColdAccessPercent), a.accessCaveat(live))
	}
	return live.Gain(a.hintsMove()), note
}

// accessCaveat is empty unless over a third of the accesses are doubtful, and the shares are large enough to matter.
func (a *Analysis) accessCaveat(live *view.Live) string {
	const negligiblePercent = 0.01
	if max(live.ColdAccessPercent, live.HintedAccessPercent) < negligiblePercent {
		return ""
	}
	if a.Measured.DoubtfulAccesses() <= a.Totals.Usage.Heap().Accesses/3 {
		return ""
	}
	return "This profile has no access counts, so those shares are estimates, and can be far off. " +
		"The raw profile has the counts, and llvm-profdata merge --memprof-full-schema keeps them."
}

// ShowsLiveBytes reports whether the options ask for live bytes, and the inputs tell them.
func (a *Analysis) ShowsLiveBytes() bool { return a.Options.LiveBytes && a.Contexts.TellsLiveBytes() }

// ByLiveBytes is the same analysis with live bytes in place of allocated ones. It is for showing, and not for planning.
func (a *Analysis) ByLiveBytes() *Analysis {
	live := &Analysis{Premises: a.Premises, Findings: a.Findings.ByLiveBytes(), Pass: a.Pass, planning: a.planning, isLive: true}
	if a.Prediction != nil {
		live.Prediction = a.Prediction.ByLiveBytes()
	}
	return live
}

// hintsMove starts the headline as strongly as the evidence allows.
func (a *Analysis) hintsMove() string {
	switch {
	case a.Evidence.moves != "":
		return a.Evidence.moves
	case a.Options.BestPlan:
		return "The best plan's hints would move"
	case a.Evidence.IsPrediction || len(a.resolved) > 0 || a.Fixes != 0:
		return "Hints would move"
	}
	return "Hints move"
}
