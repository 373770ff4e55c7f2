package engine

import (
	"fmt"

	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Grounds says whether the latest analysis is fit for a gate to pass on.
func (e *Engine) Grounds() (view.Grounds, error) {
	a, err := e.analysed()
	if err != nil {
		return view.Grounds{}, err
	}
	var grounds view.Grounds
	if a.evidence == view.Forecast && a.source.IdleBuild != "" {
		grounds.IgnoredBuild = fmt.Sprintf("nothing that MemProf could clone was found in %s, and a forecast does not say what that build gets. "+
			"Compile with -flto=thin -gmlt -fdebug-info-for-profiling -fmemory-profile-use=PROFILE, or give the linked program with --built",
			a.source.IdleBuild)
	}
	if a.fitted && !a.provesThresholds() {
		grounds.GuessedThresholds = fmt.Sprintf("the build does not show that it was compiled with this profile at the thresholds that were found, "+
			"which may count busy memory as cold. Set --%s and --%s", view.LifetimeOption, view.DensityOption)
	}
	return grounds, nil
}

// provesThresholds reports whether the code proves all to be cold that counts as rightly hinted.
func (a *analysis) provesThresholds() bool {
	if !a.source.Joinable() {
		return false
	}
	var hinted []int
	for id := range replay.FateID(len(a.Fates)) {
		if a.Fates[id].Outcome() == replay.Hinted {
			hinted = append(hinted, a.ContextOf(id))
		}
	}
	return a.measured.Model.ProvenCold(hinted, a.askedThresholds(), a.options.Thresholds)
}

// askedThresholds are those before any was fitted.
func (a *analysis) askedThresholds() profile.Thresholds {
	options, _ := parseOptions(a.given) // They have passed before.
	return a.source.withImplied(options, a.given).Thresholds
}
