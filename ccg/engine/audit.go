package engine

import (
	"fmt"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/audit"
	"ccgview/ccg/explain"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// audited is what is derived from a build only once. None of it depends on the options.
type audited struct {
	trace *audit.Trace
	// read is in terms of the code if there is any, and else of the build alone.
	read *audit.Audit
}

func (s *source) audit() (_ *audit.Audit, err error) {
	if s.read == nil {
		s.trace = audit.Follow(s.Build, s.forecast(), s.Symbols)
		if s.Program == nil {
			s.read, err = s.trace.Alone()
		} else {
			s.read, err = s.trace.Onto(s.bound())
		}
	}
	return s.read, err
}

// isAudit reports whether the inputs show what a link has really done, and the options ask for that.
func (s *source) isAudit(options options) bool {
	return s.Plan != nil || (s.Build != nil && (!options.PreferCode || s.Program == nil))
}

// audit analyses a finished build, or the plan of a link. The thresholds only say which contexts count as cold.
func (e *Engine) audit(options options, given view.Options) (_ *study, err error) {
	s := e.source
	a := &analysis{source: s, options: options, evidence: view.Audited}
	free := profile.Free{Lifetime: given[view.LifetimeOption] == nil, Density: given[view.DensityOption] == nil}
	var read *audit.Audit
	if s.Build != nil {
		e.progress(view.Progress{Step: "Following the stacks through the build"})
		if read, err = s.audit(); err != nil {
			return nil, err
		}
	}
	if s.Program == nil {
		a.options.Thresholds = s.trace.Thresholds(options.Thresholds, free)
		a.measured, a.fitted = read.Match(a.options.Thresholds), a.options.Thresholds != options.Thresholds
		a.program, a.Findings = a.measured.Program, explain.AsBuilt(read.Replay(a.measured), read.Doubts, nil)
		return newStudy(a), nil
	}
	prediction, err := e.asCompiled(options, free)
	if err != nil {
		return nil, err
	}
	a.prediction = prediction
	a.classifyLike(prediction.analysis, free)
	if read != nil {
		a.Findings = explain.AsBuilt(read.Replay(a.measured), read.Doubts, prediction.Findings)
		return newStudy(a), nil
	}
	plan, err := s.Plan.Plan(a.program)
	if err != nil {
		return nil, err
	}
	a.evidence = prediction.evidence
	a.Findings = explain.AsBuilt(replay.Run(a.program, plan, a.measured, prediction.Options), nil, prediction.Findings)
	return newStudy(a), nil
}

// classifyLike takes the program of a prediction, and those of its thresholds that the user has left free.
func (a *analysis) classifyLike(prediction *analysis, free profile.Free) {
	a.program = prediction.program
	if prediction.measured == nil {
		return
	}
	given := a.options.Thresholds
	if free.Lifetime {
		a.options.AveLifetimeColdThreshold = prediction.options.AveLifetimeColdThreshold
	}
	if free.Density {
		a.options.LifetimeAccessDensityColdThreshold = prediction.options.LifetimeAccessDensityColdThreshold
	}
	a.measured, a.fitted = prediction.measured.Model.Recorded(a.options.Thresholds).Onto(a.program, nil), a.options.Thresholds != given
}

// asCompiled analyses the code as it was compiled, whatever thresholds the user has set.
func (e *Engine) asCompiled(options options, free profile.Free) (*study, error) {
	if e.source.Spliced == nil || options.PreferCode {
		return e.predict(options, nil)
	}
	model := e.source.bound()
	thresholds, fits := model.Fit(options.Thresholds, free)
	if !fits {
		thresholds, _ = model.Fit(profile.DefaultThresholds(), profile.Free{Lifetime: true, Density: true})
	}
	a := &analysis{source: e.source, options: options, evidence: view.Joined, measured: model.Recorded(thresholds)}
	a.program, a.options.Thresholds = a.measured.Program, thresholds
	a.applyLinkOptions()
	return e.run(a)
}

func (a *analysis) auditCaveat() string {
	var sentences []string
	if build := a.source.Build; build != nil && build.HasTCMalloc && build.ColdValue > 0 {
		sentences = append(sentences, fmt.Sprintf("These hints gain nothing: the program passes %d for cold, and its allocator, "+
			"Google's TCMalloc, by default takes only 0 for that. Link with -Wl,-mllvm,-cold-new-hint-value=0.", build.ColdValue))
	}
	if a.seemsUncloned() {
		sentences = append(sentences, "The program has no clone at all. "+
			"Check that it was linked with -Wl,-mllvm,-enable-memprof-context-disambiguation.")
	}
	measure := view.Measure{Sized: a.hasSizes()}
	if t := &a.Totals; t.UnknownContexts > 0 {
		sentences = append(sentences, fmt.Sprintf("The hint of %s is unknown, and %s of that is cold.",
			measure.FullAmount(tally(t.UnknownContexts, t.UnknownBytes)), measure.Amount(tally(t.UnknownColdContexts, t.UnknownColdBytes))))
	}
	if t := a.options.Thresholds; a.fitted && a.Predicted() != nil {
		sentences = append(sentences, fittedFromCode(t))
	} else if a.fitted {
		sentences = append(sentences, fmt.Sprintf("The thresholds were estimated from the hints: a lifetime of at least %d s, and a density under %v. "+
			"If it was compiled with others, set those.", t.AveLifetimeColdThreshold, t.LifetimeAccessDensityColdThreshold))
	}
	return strings.Join(sentences, " ")
}

// seemsUncloned reports whether a build with hints lacks all clones, and nothing else explains why it misses some.
func (a *analysis) seemsUncloned() bool {
	if build := a.source.Build; build == nil || !build.HasHints || len(build.Clones) > 0 {
		return false
	}
	if predicted := a.Predicted(); predicted != nil {
		return predicted.Totals.FunctionClones > 0 && len(a.Disagreements()) > 0
	}
	return slices.ContainsFunc(a.Obstacles, func(o explain.Obstacle) bool { return o.Reason == explain.NotSetApart })
}

// adviceAt offers no remedy that the evidence cannot tell from a useless one.
func (a *analysis) adviceAt(o *explain.Obstacle) string {
	if o.Reason == explain.InvokeOfNew && a.program.Origin == ccg.FromBinary {
		return "The remedy depends on whether this is a new-expression or a direct call of the operator, " +
			"which look alike in machine code. " + tune.Advice(explain.PlainNew, 0)
	}
	return tune.AdviceAt(a.Findings, o, 0)
}

// hasWhatIf reports whether an obstacle can be taken away. That of a build can only be tried in its prediction.
func (a *analysis) hasWhatIf(o *explain.Obstacle) bool {
	if a.prediction == nil {
		return tune.Resolvable(a.Findings, o)
	}
	_, err := a.prediction.resolvable(a.ID(o.Place))
	return err == nil
}
