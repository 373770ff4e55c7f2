package analysis

import (
	"fmt"

	"ccgview/ccg/profile/fit"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Grounds says whether the analysis is fit for a gate to pass on.
func (a *Analysis) Grounds() (grounds view.Grounds) {
	if !a.Evidence.hasCode && a.source.IdleBuild != "" {
		grounds.IgnoredBuild = fmt.Sprintf("nothing that MemProf could clone was found in %s, "+
			"and a forecast does not say what that build gets. "+
			"Compile with -flto=thin -gmlt -fdebug-info-for-profiling -fmemory-profile-use=PROFILE, "+
			"or give the linked program with --built", a.source.IdleBuild)
	}
	if a.Fitted && !a.provesThresholds() {
		grounds.GuessedThresholds = fmt.Sprintf("the build does not show that it was compiled with this profile "+
			"at the thresholds that were found, which may count busy memory as cold. Set --%s and --%s",
			view.LifetimeOption, view.DensityOption)
	}
	return grounds
}

// provesThresholds reports whether the code proves all to be cold that counts as rightly hinted.
func (a *Analysis) provesThresholds() bool {
	if !a.source.Joinable() {
		return false
	}
	var hinted []int
	for id := range replay.FateID(len(a.Fates)) {
		if a.Fates[id].Outcome() == replay.Hinted {
			hinted = append(hinted, a.ContextOf(id))
		}
	}
	return fit.ProvenCold(a.Measured.Model, hinted, a.Asked.Thresholds, a.Options.Thresholds)
}
