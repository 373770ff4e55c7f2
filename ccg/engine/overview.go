package engine

import (
	"ccgview/ccg"
	"ccgview/ccg/analysis"
	"ccgview/ccg/view"
)

var originNames = [...]view.Origin{
	ccg.FromModule: view.FromModule, ccg.FromSummaries: view.FromSummaries,
	ccg.FromProfile: view.FromProfile, ccg.FromBinary: view.FromBinary,
}

func (a *Study) overview() view.Overview {
	if a.allocated != a {
		overview := a.allocated.overview()
		overview.LiveTotals = &a.Totals
		return overview
	}
	overview := view.Overview{
		Version: view.Version, Inputs: inputRows(a.source.Files), Origin: originNames[a.Program.Origin],
		Prediction: a.Evidence.IsPrediction, Claim: a.Claim(), Live: a.Live(),
		HasBoth: a.source.Spliced != nil && a.source.Program != nil, HasSizes: a.HasSizes(),
		Options: a.Options.Values(), ClangFlags: a.ClangFlags(),
		Totals: a.Totals, Losses: a.losses(), AllocationCount: len(a.Allocations), ObstacleCount: len(a.Obstacles),
		Notes: append([]string{}, a.source.Notes...), QuietNotes: append([]string{}, a.source.QuietNotes...),
		Assumed: a.assumed, Fixed: analysis.FixesOf(a.Fixes), Change: a.change,
	}
	overview.InputNames = view.ShortNames(overview.Inputs)
	overview.Predicted, overview.Ties = a.prediction(), a.TieRange()
	a.AddNotes(&overview)
	if a.Totals.ColdContexts == 0 {
		overview.NothingCold = a.whyNothingIsCold()
	}
	return overview
}

// Summary returns the overview with the first of the ranked allocations and obstacles; 0 means all.
func (a *Study) Summary(top int) (view.Summary, error) {
	summary := a.SummaryWithoutPlans(top)
	plans, err := a.allocated.Plans()
	summary.Plans = plans
	return summary, err
}

// SummaryWithoutPlans spares the search for the best plan.
func (a *Study) SummaryWithoutPlans(top int) view.Summary {
	return view.Summary{
		Overview:      a.overview(),
		Owners:        rowsOf(view.FirstRows(a.rankedOwners(), top), a.ownerRow),
		OwnerCount:    len(a.rankedOwners()),
		Allocations:   rowsOf(view.FirstRows(a.rankedAllocations(), top), a.allocationRow),
		Obstacles:     rowsOf(view.FirstRows(a.Obstacles, top), a.obstacleRow),
		Disagreements: a.DisagreementPage(view.Window{Limit: top}).Rows,
	}
}
