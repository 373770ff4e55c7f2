package analysis

import (
	"cmp"
	"maps"
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/audit"
	"ccgview/ccg/edits"
	"ccgview/ccg/load"
	"ccgview/ccg/load/flags"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/fit"
	"ccgview/ccg/view"
)

// Source is a complete set of inputs. What does not depend on the options is derived from them once, at its first use.
type Source struct {
	*load.Inputs
	progress func(view.Progress)

	// asProfiled is the profile alone, and edits are those that the source has had since.
	asProfiled func() *profile.Model
	edits      func() edits.Edits
	// model has the lines that the code was compiled with, and bound is that model bound to the code.
	model, bound func() *profile.Model
	traced       func() *ccg.Program
	// inlinesAtLink reports whether the compiler has left inlining to the link.
	inlinesAtLink func() bool
	trace         func() *audit.Trace
	// audit is in terms of the code if there is any, and else of the build alone.
	audit func() (*audit.Audit, error)
	// tunings has the latest search for remedies under each plan, by whether that is the best one.
	tunings map[bool]*Tuning
}

// NewSource takes a function that is told of each step of an analysis.
func NewSource(inputs *load.Inputs, progress func(view.Progress)) *Source {
	s := &Source{Inputs: inputs, progress: progress, tunings: map[bool]*Tuning{}}
	s.asProfiled = sync.OnceValue(func() *profile.Model { return s.Spliced.Model(s.Symbols) })
	s.edits = sync.OnceValue(s.findEdits)
	s.model = sync.OnceValue(func() *profile.Model { return s.modelWith(s.compiledMoves()) })
	s.bound = sync.OnceValue(func() *profile.Model { return s.model().Bind(s.Program) })
	s.traced = sync.OnceValue(func() *ccg.Program { return profile.Traced(s.Program) })
	s.inlinesAtLink = sync.OnceValue(func() bool {
		return s.Spliced != nil && s.Joinable() && s.bound().Frames().LeavesInliningToTheLink()
	})
	s.trace = sync.OnceValue(s.followBuild)
	s.audit = sync.OnceValues(func() (*audit.Audit, error) {
		if s.Program == nil {
			return s.trace().Alone()
		}
		return s.trace().Onto(s.bound())
	})
	return s
}

// Request is the options for an analysis.
type Request struct {
	Options
	// Free are the thresholds that nobody has set, so that the inputs may supply them.
	Free fit.Free
	// HasBudget says that the access budget has chosen them.
	HasBudget bool
	// hasChosenPlan says that the user has set best-plan, either way.
	hasChosenPlan bool
}

// Request adds to the user's options those that the files of flags set, and those that the code shows.
func (s *Source) Request(given view.Options) (Request, error) {
	all := view.Options{}
	for _, setting := range Settings() {
		if value := cmp.Or(flags.Value(s.Flags, setting.Name), flags.Value(s.Flags, "memprof-"+setting.Name)); value != nil {
			all[setting.Name] = value
		}
	}
	if s.raisesInlineThreshold() {
		all["inline-at-link"] = true
	}
	// A finished link shows its own plan.
	if s.Build != nil || s.Plan != nil {
		delete(all, bestPlanOption)
	}
	maps.Copy(all, given)
	options, err := ParseOptions(all)
	if err != nil {
		return Request{}, err
	}
	if all["inline-at-link"] == nil {
		options.InlineAtLink = s.inlinesAtLink()
	}
	free := fit.Free{Lifetime: all[view.LifetimeOption] == nil, Density: all[view.DensityOption] == nil}
	return s.withinBudget(Request{Options: options, Free: free, hasChosenPlan: given[bestPlanOption] != nil}, given)
}

// Analyse goes by the strongest evidence that the inputs have.
func (s *Source) Analyse(r Request) (*Analysis, error) {
	switch {
	case s.Build != nil && s.Program == nil:
		return s.auditedAlone(r)
	case s.Build != nil && (!r.PreferCode || s.Plan != nil):
		return s.audited(r)
	case s.Plan != nil:
		return s.linkPlan(r)
	}
	return s.Predict(r)
}

// Predict runs LLVM's pass, whatever the inputs show of a finished link.
func (s *Source) Predict(r Request) (*Analysis, error) {
	switch {
	case s.hasCodeAlone(r.Options):
		return s.codeAlone(r)
	case !s.Joinable():
		return s.forecast(r)
	}
	s.progress(view.Progress{Step: "Joining the profile with the code"})
	compiled, fits := s.compiledThresholds(r)
	switch {
	case fits:
		return s.joined(r, compiled, s.bound().Recorded)
	case r.AsCompiled:
		return s.joined(r, r.filledFrom(compiled), s.bound().Reclassified)
	}
	return s.rematched(r, r.filledFrom(compiled))
}

func (s *Source) hasCodeAlone(o Options) bool {
	return s.Spliced == nil || s.Program != nil && o.PreferCode
}

// compiledThresholds are those that the code was compiled with. They fit if they agree with those that the request sets.
func (s *Source) compiledThresholds(r Request) (compiled profile.Thresholds, fits bool) {
	compiled, fits = fit.ToCode(s.bound(), r.Thresholds, r.Free)
	if !fits {
		compiled, _ = fit.ToCode(s.bound(), profile.DefaultThresholds(), fit.Free{Lifetime: true, Density: true})
	}
	return compiled, fits
}

// filledFrom is the request's thresholds, with the free ones taken from others.
func (r Request) filledFrom(others profile.Thresholds) profile.Thresholds {
	if r.Free.Lifetime {
		r.AveLifetimeColdThreshold = others.AveLifetimeColdThreshold
	}
	if r.Free.Density {
		r.LifetimeAccessDensityColdThreshold = others.LifetimeAccessDensityColdThreshold
	}
	return r.Thresholds
}

// premises are for an analysis at some thresholds.
func (s *Source) premises(r Request, thresholds profile.Thresholds, evidence Evidence) Premises {
	p := Premises{Evidence: evidence, Asked: r, Options: r.Options, Fitted: thresholds != r.Thresholds, source: s}
	p.Options.Thresholds = thresholds
	return p
}

// Knowledge is how much some inputs tell of the thresholds that they were built with.
type Knowledge int

// From the least to the most.
const (
	UsesNoThresholds Knowledge = iota
	KnowsNoThresholds
	EstimatesThresholds
	// StatesThresholds is for a program that has them among its flags.
	StatesThresholds
	RecordsThresholds
)

// Knowledge depends on the options, which may set the profile aside.
func (s *Source) Knowledge(o Options) Knowledge {
	switch {
	case s.hasCodeAlone(o):
		return UsesNoThresholds
	case s.Joinable():
		return RecordsThresholds
	case s.Build != nil && flags.Value(s.Flags, "memprof-"+view.DensityOption) != nil:
		return StatesThresholds
	case s.Build != nil:
		return EstimatesThresholds
	}
	return KnowsNoThresholds
}

// Fits reports whether the code may have been compiled with some thresholds.
func (s *Source) Fits(t profile.Thresholds) bool {
	_, fits := fit.ToCode(s.bound(), t, fit.Free{})
	return fits
}
