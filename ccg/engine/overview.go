package engine

import (
	"fmt"

	"ccgview/ccg"
	"ccgview/ccg/analysis"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/fit"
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
	if !a.Evidence.HasProfile && a.Options.Thresholds != profile.DefaultThresholds() {
		overview.Notes = append(overview.Notes,
			"The thresholds for matching change nothing here: the compiler has applied its own already.")
	}
	if !a.Evidence.HasProfile {
		overview.LostMetadata = a.LostMetadata()
	} else {
		a.noteLeftOut(&overview)
	}
	if a.Totals.ColdContexts == 0 {
		overview.NothingCold = a.whyNothingIsCold()
	}
	return overview
}

// noteLeftOut is quiet about less than a hundredth of the cold bytes.
func (a *Study) noteLeftOut(overview *view.Overview) {
	bytes := a.Measured.ColdLeftOut()
	note := fmt.Sprintf("Left out %s of cold memory, allocated by stacks that have the same frames as a larger one. Only the "+
		"raw profile shows whether they are from the same run, and so should be added up. "+
		"Give the raw profile with its binary to count them.", wording.Bytes(bytes))
	if bytes > a.Totals.ColdBytes/100 {
		overview.Notes = append(overview.Notes, note)
	} else if bytes > 0 {
		overview.QuietNotes = append(overview.QuietNotes, note)
	}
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

func (a *Study) nothingCold() *view.NothingCold {
	if !a.Evidence.HasProfile {
		return &view.NothingCold{Why: "The code lists no cold context. " +
			"Open the profile that it was compiled with to find thresholds that suit it."}
	}
	model, thresholds := a.Measured.Model, a.Options.Thresholds
	if model.Len() == 0 {
		return &view.NothingCold{Why: "The profile has no contexts."}
	}
	longest := fit.LongestLife(model) / 1000
	why := fmt.Sprintf("Cold memory must live for at least %d s on average, and the longest-lived context here reaches %.3g s.",
		thresholds.AveLifetimeColdThreshold, longest)
	if longest >= float32(thresholds.AveLifetimeColdThreshold) {
		why = fmt.Sprintf("Every context that lives for at least %d s has %v or more accesses per byte and second.",
			thresholds.AveLifetimeColdThreshold, thresholds.LifetimeAccessDensityColdThreshold)
	}
	if wrong := a.Totals.WronglyHintedBytes; wrong > 0 {
		why += fmt.Sprintf(" Yet %s gets the cold hint, wrongly.", wording.Bytes(wrong))
	}
	if a.Asked.HasBudget {
		why = fmt.Sprintf("No thresholds make any memory cold within %v%% of the accesses. Try a larger budget.", a.Options.AccessBudget)
		return &view.NothingCold{Why: why}
	}
	suggested := fit.Suggest(model)
	if suggested.LifetimeAccessDensityColdThreshold == 0 {
		why += fmt.Sprintf(" No thresholds make any memory cold within %v%% of the accesses, so try a larger access-budget.",
			fit.UsualBudget)
		return &view.NothingCold{Why: why}
	}
	why += fmt.Sprintf(" The suggested thresholds make the most live memory cold within %v%% of the accesses.", fit.UsualBudget)
	return &view.NothingCold{Why: why, Suggested: map[string]any{
		view.LifetimeOption: float64(suggested.AveLifetimeColdThreshold),
		view.DensityOption:  suggested.LifetimeAccessDensityColdThreshold,
	}}
}
