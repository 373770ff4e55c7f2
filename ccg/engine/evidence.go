package engine

import (
	"ccgview/ccg"
	"ccgview/ccg/profile"
	"ccgview/ccg/view"
)

// gather starts an analysis with the best evidence that the inputs have. Given
// says which options the user has set; the code can supply thresholds that are not.
func (e *Engine) gather(options options, given view.Options) *analysis {
	s := e.source
	a := &analysis{source: s, options: options}
	switch {
	case s.Spliced == nil || (s.Program != nil && options.PreferCode):
		a.evidence, a.program = view.CodeAlone, s.tracedCode()
		return a
	case !s.Joinable():
		e.progress(view.Progress{Step: "Matching the profile"})
		a.evidence, a.measured = view.Forecast, s.forecast().Match(options.Thresholds, false)
	default:
		e.progress(view.Progress{Step: "Joining the profile with the code"})
		a.join(profile.Free{Lifetime: given[view.LifetimeOption] == nil, Density: given[view.DensityOption] == nil})
	}
	a.program = a.measured.Program
	return a
}

func (a *analysis) join(free profile.Free) {
	model := a.source.bound()
	thresholds, fits := model.Fit(a.options.Thresholds, free)
	if fits {
		a.fitted, a.options.Thresholds = thresholds != a.options.Thresholds, thresholds
		a.evidence, a.measured = view.Joined, model.Recorded(thresholds)
		return
	}
	// A threshold that is left free stays as the code had it.
	own, _ := model.Fit(profile.DefaultThresholds(), profile.Free{Lifetime: true, Density: true})
	if free.Lifetime {
		thresholds.AveLifetimeColdThreshold = own.AveLifetimeColdThreshold
	}
	if free.Density {
		thresholds.LifetimeAccessDensityColdThreshold = own.LifetimeAccessDensityColdThreshold
	}
	if a.options.AsCompiled {
		a.fitted, a.options.Thresholds = thresholds != a.options.Thresholds, thresholds
		a.evidence, a.measured = view.Joined, model.Reclassified(thresholds)
		return
	}
	a.evidence, a.options.Thresholds, a.measured = view.Rematched, thresholds, model.Match(thresholds, false)
}

// derived is what a source's inputs are turned into only once, and only if it is needed.
type derived struct {
	model, boundModel *profile.Model
	traced            *ccg.Program
	lateInlining      *bool
	// tuning is the latest search for remedies.
	tuning *tuning
	audited
}

func (s *source) forecast() *profile.Model {
	if s.model == nil {
		s.model = s.Spliced.Model(s.Symbols)
	}
	return s.model
}

func (s *source) bound() *profile.Model {
	if s.boundModel == nil {
		s.boundModel = s.forecast().Bind(s.Program)
	}
	return s.boundModel
}

func (s *source) tracedCode() *ccg.Program {
	if s.traced == nil {
		s.traced = profile.Traced(s.Program)
	}
	return s.traced
}
