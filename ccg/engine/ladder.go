package engine

import "ccgview/ccg/view"

// Ladder is the way to more hints under the options of the latest analysis, whatever that assumes. It is nil if nothing is cold.
func (a *Study) Ladder(request view.LadderRequest) (*view.Ladder, error) {
	built := a.allocated.Analysis
	switch {
	case a.unfixed != nil && a.source.Build == nil && a.source.Plan == nil:
		built = a.unfixed
	case a.Options.BestPlan || a.Fixes != 0 || len(a.assumed) > 0:
		plain, err := a.source.Analyse(a.Asked)
		if err != nil {
			return nil, err
		}
		built = plain
	}
	return built.Ladder(request.EvenIfSlow)
}

// FullSummary is [Study.Summary] with as much of the [Study.Ladder] as is quick.
func (a *Study) FullSummary(top int) (summary view.FullSummary, err error) {
	summary.Summary, err = a.Summary(top)
	if err == nil {
		summary.Ladder, err = a.Ladder(view.LadderRequest{})
	}
	return summary, err
}
