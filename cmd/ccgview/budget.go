package main

import (
	"fmt"
	"maps"

	"ccgview/ccg/engine"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/fit"
	"ccgview/ccg/view"
)

// budgetIfNothingCold analyses again at the usual access budget, if nobody has chosen thresholds and LLVM's make nothing cold.
// Few runs last as long as LLVM's lifetime.
func (a *analysis) budgetIfNothingCold() error {
	given, nothing, usual := chosenSettings(a.cmd), a.overview.NothingCold, profile.DefaultThresholds()
	isChosen := given[view.LifetimeOption] != nil || given[view.DensityOption] != nil || given[view.AccessBudgetOption] != nil ||
		a.overview.Options[view.LifetimeOption] != float64(usual.AveLifetimeColdThreshold) ||
		a.overview.Options[view.DensityOption] != usual.LifetimeAccessDensityColdThreshold
	// A density of 0 says that not even the idlest memory fits the budget.
	if isChosen || nothing == nil || nothing.Suggested == nil || nothing.Suggested[view.DensityOption] == 0.0 {
		return nil
	}
	maps.Copy(given, nothing.Suggested)
	overview, err := a.engine.Analyse(engine.AnalyseRequest{Options: given})
	if err != nil {
		return err
	}
	const note = "Nothing is cold at LLVM's thresholds, so an access budget of %v%% has chosen these: " +
		"a lifetime of at least %v s, and a density under %v."
	overview.Notes = append(overview.Notes, fmt.Sprintf(note, fit.UsualBudget, given[view.LifetimeOption], given[view.DensityOption]))
	a.overview = overview
	a.Study, err = a.engine.Latest()
	return err
}
