package engine

import "ccgview/ccg/view"

// Ladder is the way to more hints under the options of the latest analysis, whatever that assumes. It is nil if nothing is cold.
func (e *Engine) Ladder(request view.LadderRequest) (*view.Ladder, error) {
	a, err := e.analysed()
	if err != nil {
		return nil, err
	}
	built := a.allocated.Analysis
	switch {
	case a.unfixed != nil && a.source.Build == nil && a.source.Plan == nil:
		built = a.unfixed
	case a.Options.BestPlan || a.Fixes != 0 || len(a.assumed) > 0:
		if built, err = a.source.Analyse(a.Asked); err != nil {
			return nil, err
		}
	}
	return built.Ladder(request.EvenIfSlow)
}

// FullSummary is [Engine.Summary] with as much of the [Engine.Ladder] as is quick.
func (e *Engine) FullSummary(top int) (summary view.FullSummary, err error) {
	summary.Summary, err = e.Summary(top)
	if err == nil {
		summary.Ladder, err = e.Ladder(view.LadderRequest{})
	}
	return summary, err
}
