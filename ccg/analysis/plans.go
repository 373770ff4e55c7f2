package analysis

import (
	"fmt"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/explain"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/planner"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// FewContexts is how many can be searched for a better plan or for remedies in no noticeable time.
const FewContexts = 20_000

// quickFrames bounds the frames of the trimmed contexts, which the planner must tell apart.
// It takes 20 ms for the 110,000 of cppcheck, and about a second for programs with 400,000 to 600,000.
const quickFrames = 200_000

// planning is LLVM's plan for an analysis and, once that is asked for, the best one.
type planning struct {
	llvm *replay.Replay
	// recorded gives the calls that a plan has a say in.
	recorded func(ccg.CallID) bool
	// best is unlimited, unless the budget holds it back.
	best, unlimited *replay.Replay
	// built is what the build does, if there is one.
	built *replay.Replay
}

// plans is nil for a build without its code. Beside a build, LLVM's plan is the predicted one, as the build may have another.
func (a *Analysis) plans() *planning {
	switch {
	case a.planning != nil:
	case a.Pass != nil:
		a.planning = &planning{llvm: a.Replay, recorded: backend.RecordedBy(a.Pass.Result)}
	case a.Prediction != nil:
		llvm := replay.Run(a.Program, a.Prediction.Plan, a.Measured, a.Prediction.Replay.Options)
		a.planning = &planning{llvm: llvm, recorded: backend.RecordedBy(a.Prediction.Pass.Result)}
		if a.Evidence.isLinked {
			a.planning.built = a.Replay
		}
	}
	return a.planning
}

func (p Premises) findBest(plans *planning) (err error) {
	if plans.best != nil {
		return nil
	}
	p.step("Looking for the best plan")
	o := planner.Options{MaxClones: planner.Unlimited, Recorded: plans.recorded}
	plans.unlimited, err = planner.Best(plans.llvm, o)
	if err != nil || uint(len(plans.unlimited.Plan.Clones)) <= p.Options.MaxClones {
		plans.best = plans.unlimited
		return err
	}
	o.MaxClones = int(p.Options.MaxClones)
	plans.best, err = planner.Best(plans.llvm, o)
	return err
}

// UnderChosenPlan is the analysis under the best plan if the options ask for that, and else the analysis itself.
func (a *Analysis) UnderChosenPlan() (*Analysis, error) {
	if !a.Options.BestPlan {
		return a, nil
	}
	p := a.plans()
	if p == nil {
		return nil, BadRequest("the best plan needs the code, and a built program does not show what a backend could do. Add the objects")
	}
	if err := a.findBest(p); err != nil {
		return nil, err
	}
	premises := a.Premises
	if a.Prediction != nil {
		premises.Evidence = a.Prediction.Evidence // No link has followed this plan.
	}
	return &Analysis{Premises: premises, Findings: p.explainBest(a.Findings), planning: p}, nil
}

func (p *planning) explainBest(llvm *explain.Findings) *explain.Findings {
	return explain.Best(p.best, explain.Planned{Unlimited: p.unlimited, Recorded: p.recorded}, llvm)
}

// besideBuild keeps the best plan's figure from being taken for that of the build among the inputs.
func (a *Analysis) besideBuild() string {
	if !a.Options.BestPlan || a.planning == nil || a.planning.built == nil {
		return ""
	}
	totals := a.planning.built.Totals
	measure, outcomes := view.Measure{Sized: totals.Bytes > 0}, view.OutcomesOf(totals)
	share := wording.Percent(measure.Weight(outcomes.Hinted), measure.Weight(outcomes.Cold))
	return fmt.Sprintf("That is not the built program, which hints %s.", share)
}

// Plans sets LLVM's plan beside the best one. It returns nil if nothing is cold, or there is no code to plan for.
func (a *Analysis) Plans() (*view.Plans, error) {
	if a.Totals.ColdContexts == 0 {
		return nil, nil
	}
	if !a.canBuildBestPlan() && !a.asksForBestPlan() && len(a.Fates) > FewContexts && a.Pass != nil {
		const verdict = "The best plan was not worked out, because that takes a while for this program, " +
			"and you need both the profile and the code to build it."
		return &view.Plans{LLVM: a.Totals, Verdict: verdict}, nil
	}
	p := a.plans()
	if p == nil {
		return nil, nil
	}
	if err := a.findBest(p); err != nil {
		return nil, err
	}
	plans := p.compare()
	if p.best != p.llvm {
		plans.Verdict += " " + a.howToBuildBestPlan()
	}
	return &plans, nil
}

func (a *Analysis) canBuildBestPlan() bool { return a.Evidence.HasProfile && a.Evidence.hasCode }

func (a *Analysis) asksForBestPlan() bool {
	return a.Options.BestPlan || a.Options.MaxClones != defaultMaxClones
}

// isSlowToPlan reports whether [Analysis.Plans] has a long search ahead, for a plan that is neither asked for nor in use.
func (a *Analysis) isSlowToPlan() bool {
	isFound := a.planning != nil && a.planning.best != nil
	if isFound || !a.canBuildBestPlan() || a.asksForBestPlan() || a.source.isReplanned() {
		return false
	}
	frames := 0
	for i := range a.Program.Contexts {
		frames += len(a.Program.Contexts[i].Callers)
	}
	return frames > quickFrames
}

func (p *planning) compare() view.Plans {
	measure := view.Measure{Sized: p.llvm.Totals.Bytes > 0}
	plans := view.Plans{LLVM: p.llvm.Totals, Best: &p.best.Totals, Verdict: measure.Gain(p.llvm.Totals, p.best.Totals)}
	if p.best == p.llvm {
		plans.Verdict = "No better plan than LLVM's was found."
	}
	if len(backend.BrokenBy(p.llvm.Program, p.llvm.Plan)) > 0 {
		plans.Verdict += " Unlike LLVM's, it clones no function that cannot be copied."
	}
	if p.best != p.unlimited {
		plans.Unlimited = &p.unlimited.Totals
		plans.Verdict += fmt.Sprintf(" Without max-clones, %s would hint %s.",
			wording.Count(plans.Unlimited.FunctionClones, "clone"), measure.Amount(view.OutcomesOf(*plans.Unlimited).Hinted))
	}
	if p.best != p.llvm && p.llvm.Contexts.TellsLiveBytes() {
		plans.AddLive()
	}
	return plans
}

func (a *Analysis) howToBuildBestPlan() string {
	switch {
	case a.Evidence.toBuildBestPlan != "":
		return a.Evidence.toBuildBestPlan
	case len(a.resolved) > 0, a.Fixes != 0:
		return onceCompiled
	case a.Program.Origin != ccg.FromSummaries:
		return "To build it with ccgview replan, compile with -flto=thin."
	}
	return "To build it, run ccgview replan."
}
