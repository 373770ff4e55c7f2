package analysis

import (
	"fmt"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/fit"
	"ccgview/ccg/view"
)

// AddNotes says what the figures of an overview leave out.
func (a *Analysis) AddNotes(overview *view.Overview) {
	if a.Evidence.HasProfile {
		a.noteLeftOut(overview)
		return
	}
	overview.LostMetadata = a.LostMetadata()
	if a.Options.Thresholds != profile.DefaultThresholds() {
		overview.Notes = append(overview.Notes,
			"The thresholds for matching change nothing here: the compiler has applied its own already.")
	}
}

// noteLeftOut is quiet about less than a hundredth of the cold bytes.
func (a *Analysis) noteLeftOut(overview *view.Overview) {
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

// WhyNothingIsCold is for an analysis without cold contexts.
func (a *Analysis) WhyNothingIsCold() *view.NothingCold {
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
