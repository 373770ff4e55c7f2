package analysis

import (
	"iter"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/explain"
	"ccgview/ccg/load"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/replay"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// Tuning is the search for remedies under one set of options.
type Tuning struct {
	*tune.Tuner
	// Base is the prediction without any, under LLVM's plan.
	Base *Analysis
}

// Tuning starts from a result of [Source.Predict]. It goes on with the latest search if that had the same options.
func (a *Analysis) Tuning() (*Tuning, error) {
	if !a.Evidence.HasProfile {
		return nil, &fault.Error{
			Problem: "remedies need the profile, and there is only code to go by",
			Next:    "Add the profile that it was compiled with, and leave prefer-code off.",
		}
	}
	t := a.source.tunings[a.Options.BestPlan]
	if t == nil || t.Base.Options != a.Options || t.Base.Evidence.IsPrediction != a.Evidence.IsPrediction {
		t = &Tuning{Tuner: tune.NewTuner(a.asBuild(), a.Totals, draftRunner{a}), Base: a}
		a.source.tunings[a.Options.BestPlan] = t
	}
	return t, nil
}

// With is the analysis with some remedies, under LLVM's plan.
func (t *Tuning) With(set tune.Set) (*Analysis, error) {
	if set == 0 {
		return t.Base, nil
	}
	d, err := t.Draft(set)
	if err != nil {
		return nil, err
	}
	return t.Base.drafted(d).run(d.Program, d.Matched)
}

func (a *Analysis) drafted(d *tune.Draft) Premises {
	p := a.Premises
	p.Fixes, p.beforeFixes = d.Set, a.Totals
	p.Options.InlineAtLink = p.Options.InlineAtLink || d.InlinesAtLink && !a.source.inlinesAtLink()
	return p
}

// draftRunner analyses the trials of a search under the options of a prediction.
type draftRunner struct{ base *Analysis }

func (r draftRunner) Run(d *tune.Draft) (*replay.Replay, func() *explain.Findings, error) {
	p := r.base.drafted(d)
	p.quiet = true
	plans, explainLLVM := r.base.plans(), func() *explain.Findings { return r.base.Findings }
	if d.Effective != 0 || p.Options != r.base.Options {
		pass, llvm, err := p.runUnexplained(d.Program, d.Matched)
		if err != nil {
			return nil, nil, err
		}
		plans = &planning{llvm: llvm, recorded: backend.RecordedBy(pass.Result)}
		explainLLVM = func() *explain.Findings { return explain.Explain(llvm, pass.Result) }
	}
	if !p.Options.BestPlan {
		return plans.llvm, explainLLVM, nil
	}
	err := p.findBest(plans)
	return plans.best, func() *explain.Findings { return plans.explainBest(explainLLVM()) }, err
}

func (r draftRunner) Alternatives(predicted *replay.Replay) iter.Seq[*replay.Replay] {
	// The search has many trials, so each gets a part of the orders that a headline would.
	const trialsForAllOrders = 4
	return func(yield func(*replay.Replay) bool) {
		if r.base.Options.BestPlan {
			return
		}
		options := predicted.Options
		options.AnyInlining = true
		first := replay.Run(predicted.Program, predicted.Plan, predicted.Measured, options)
		if yield(first) {
			replaysWithOtherTies(first, r.base.Options.Options, affordableOrders(first)/trialsForAllOrders)(yield)
		}
	}
}

func (s *Source) compiler() tune.Compiler {
	if s.Program == nil {
		return 0
	}
	return tune.Compiler(s.Program.OldestLLVM)
}

func (a *Analysis) asBuild() *tune.Build {
	s := a.source
	replanned := a.Options.BestPlan && s.compiler().CanReplan()
	// The searches under both plans share their drafts.
	if other := s.tunings[!a.Options.BestPlan]; other != nil && other.Base.Replay == a.Replay {
		b := *other.Build
		b.Replanned = replanned
		return &b
	}
	b := &tune.Build{Measured: a.Measured, Compiler: s.compiler(), Replanned: replanned}
	if a.Evidence.hasCode || s.Program == nil {
		b.Outlook = s.Outlook()
	}
	if a.Evidence.hasCode {
		b.InlinesAtLink = s.inlinesAtLink()
		b.FullLTO = slices.ContainsFunc(s.Program.Calls, func(call ccg.Call) bool { return call.Flags&ccg.RewrittenEarly != 0 })
	}
	s.addEdits(b)
	flags := slices.DeleteFunc(slices.Clone(s.Flags), func(flag string) bool { return strings.HasPrefix(flag, "-optimize-") })
	for name, value := range a.Options.Values() {
		if value == true {
			flags = append(flags, "-"+name, "-memprof-"+name)
		}
	}
	b.FindInUse(flags)
	return b
}

// FixesOf names the remedies of a set.
func FixesOf(set tune.Set) (fixes []view.Fix) {
	for r := range set.Remedies() {
		fixes = append(fixes, view.Fix{ID: r.ID, Title: r.Title})
	}
	return fixes
}

// ClangFlags are those of the options, and of the fixes.
func (a *Analysis) ClangFlags() view.ClangFlags {
	if a.Fixes == 0 {
		return a.Options.clangFlags("app.memprofdata")
	}
	add := func(line string, more []string) string {
		for _, flag := range more {
			if !strings.Contains(line, flag) {
				line += " " + flag
			}
		}
		return line
	}
	flags := a.Options.clangFlags(load.TunedProfile)
	return view.ClangFlags{Compile: add(flags.Compile, a.source.compiler().Flags(a.Fixes)), Link: add(flags.Link, a.Fixes.LinkFlags())}
}
