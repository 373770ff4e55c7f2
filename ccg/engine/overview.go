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

func (r *rowMaker) overview() view.Overview {
	if r.allocated != r.study {
		overview := r.allocated.rows.overview()
		overview.LiveTotals = &r.Totals
		return overview
	}
	overview := view.Overview{
		Version: view.Version, Inputs: inputRows(r.source.Files), Origin: originNames[r.Program.Origin],
		Prediction: r.Evidence.IsPrediction, Claim: r.Claim(), Live: r.Live(),
		HasBoth: r.source.Spliced != nil && r.source.Program != nil, HasSizes: r.HasSizes(),
		Options: r.Options.Values(), ClangFlags: r.ClangFlags(),
		Totals: r.Totals, Losses: r.losses(), AllocationCount: len(r.Allocations), ObstacleCount: len(r.Obstacles),
		Notes: append([]string{}, r.source.Notes...), QuietNotes: append([]string{}, r.source.QuietNotes...),
		Assumed: r.assumed, Fixed: analysis.FixesOf(r.Fixes), Change: r.change,
	}
	overview.InputNames = view.ShortNames(overview.Inputs)
	overview.Predicted, overview.Ties = r.comparison(), r.TieRange()
	if !r.Evidence.HasProfile && r.Options.Thresholds != profile.DefaultThresholds() {
		overview.Notes = append(overview.Notes,
			"The thresholds for matching change nothing here: the compiler has applied its own already.")
	}
	if !r.Evidence.HasProfile {
		overview.LostMetadata = r.LostMetadata()
	} else {
		r.noteLeftOut(&overview)
	}
	if r.Totals.ColdContexts == 0 {
		overview.NothingCold = r.nothingCold()
	}
	return overview
}

// noteLeftOut is quiet about less than a hundredth of the cold bytes.
func (r *rowMaker) noteLeftOut(overview *view.Overview) {
	bytes := r.Measured.ColdLeftOut()
	note := fmt.Sprintf("Left out %s of cold memory, allocated by stacks that have the same frames as a larger one. "+
		"They add up if they are from one run, which only the raw profile shows. "+
		"Give that, with its binary, to count them.", wording.Bytes(bytes))
	if bytes > r.Totals.ColdBytes/100 {
		overview.Notes = append(overview.Notes, note)
	} else if bytes > 0 {
		overview.QuietNotes = append(overview.QuietNotes, note)
	}
}

// Summary returns the overview with the first of the ranked allocations and obstacles; 0 means all.
func (e *Engine) Summary(top int) (view.Summary, error) {
	a, err := e.analysed()
	if err != nil {
		return view.Summary{}, err
	}
	plans, err := e.Plans()
	window := view.Window{Limit: top}
	return view.Summary{
		Overview:      a.rows.overview(),
		Plans:         plans,
		Owners:        pageOf(a.rankedOwners(), window, a.rows.ownerRow).Rows,
		OwnerCount:    len(a.rankedOwners()),
		Allocations:   pageOf(a.lists.rankedAllocations(), window, a.rows.allocationRow).Rows,
		Obstacles:     pageOf(a.Obstacles, window, a.rows.obstacleRow).Rows,
		Disagreements: a.rows.disagreements(window).Rows,
	}, err
}

func (r *rowMaker) nothingCold() *view.NothingCold {
	if !r.Evidence.HasProfile {
		return &view.NothingCold{Why: "The code lists no cold context. " +
			"Open the profile that it was compiled with to find thresholds that suit it."}
	}
	model, thresholds := r.Measured.Model, r.Options.Thresholds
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
	if wrong := r.Totals.WronglyHintedBytes; wrong > 0 {
		why += fmt.Sprintf(" Yet %s gets the cold hint, wrongly.", wording.Bytes(wrong))
	}
	if r.Asked.HasBudget {
		why = fmt.Sprintf("No thresholds make any memory cold within %v%% of the accesses. Try a larger budget.", r.Options.AccessBudget)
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
