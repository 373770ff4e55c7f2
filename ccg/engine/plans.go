package engine

import (
	"fmt"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/planner"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// planOptions choose the plan that is shown.
type planOptions struct {
	BestPlan  bool `json:"best-plan" help:"show ccgview's best plan in place of LLVM's"`
	MaxClones uint `json:"max-clones" help:"most function clones that the best plan may have"`
}

const defaultMaxClones = 1_000_000

// A best plan that cannot be built is worked out unasked only for so many contexts, which takes no noticeable time.
const fewContexts = 20_000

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
func (a *analysis) plans() *planning {
	switch {
	case a.planning != nil:
	case a.pass != nil:
		a.planning = &planning{llvm: a.Replay, recorded: planner.RecordedBy(a.pass.Result)}
	case a.prediction != nil:
		predicted := a.prediction.pass.Result
		a.planning = &planning{llvm: replay.Run(a.program, predicted.Plan, a.measured, a.prediction.Options), recorded: planner.RecordedBy(predicted)}
		if a.evidence == view.Audited {
			a.planning.built = a.Replay
		}
	}
	return a.planning
}

func (e *Engine) findBest(p *planning, maxClones uint) (err error) {
	if p.best != nil {
		return nil
	}
	e.progress(view.Progress{Step: "Looking for the best plan"})
	o := planner.Options{MaxClones: planner.Unlimited, Recorded: p.recorded}
	if p.unlimited, err = planner.Best(p.llvm, o); err != nil || uint(len(p.unlimited.Plan.Clones)) <= maxClones {
		p.best = p.unlimited
		return err
	}
	o.MaxClones = int(maxClones)
	p.best, err = planner.Best(p.llvm, o)
	return err
}

// underBestPlan is an analysis with the best plan in place of LLVM's.
func (e *Engine) underBestPlan(llvm *study) (*study, error) {
	p := llvm.plans()
	if p == nil {
		return nil, badRequest("the best plan needs the code, and a built program does not show what a backend could do. Add the objects")
	}
	if err := e.findBest(p, llvm.options.MaxClones); err != nil {
		return nil, err
	}
	a := *llvm.analysis
	a.pass, a.prediction, a.obstacleNumbers = nil, nil, nil
	if a.evidence == view.Audited {
		a.evidence = view.Joined
	}
	a.Findings = explain.Best(p.best, explain.Planned{Unlimited: p.unlimited, Recorded: p.recorded}, llvm.Findings)
	return newStudy(&a), nil
}

// besideBuild keeps the best plan's figure from being taken for that of the build among the inputs.
func (p *planning) besideBuild() string {
	if p == nil || p.built == nil {
		return ""
	}
	measure, totals := view.Measure{Sized: p.built.Totals.Bytes > 0}, p.built.Totals
	hinted, cold := view.OutcomesOf(totals).Hinted, tally(totals.ColdContexts, totals.ColdBytes)
	return fmt.Sprintf("That is not the built program, which hints %s.", wording.Percent(measure.Weight(hinted), measure.Weight(cold)))
}

// Plans sets LLVM's plan beside the best one. It returns nil if nothing is cold, or there is no code to plan for.
func (e *Engine) Plans() (*view.Plans, error) {
	a, err := e.analysed()
	if err != nil || a.Totals.ColdContexts == 0 {
		return nil, err
	}
	canBeBuilt := a.evidence != view.Forecast && a.evidence != view.CodeAlone
	if !canBeBuilt && !a.options.BestPlan && a.options.MaxClones == defaultMaxClones && len(a.Fates) > fewContexts && a.pass != nil {
		return &view.Plans{LLVM: a.Totals, Verdict: "The best plan was not worked out: that takes a while here, and building it needs both profile and code."}, nil
	}
	p := a.plans()
	if p == nil {
		return nil, nil
	}
	if err := e.findBest(p, a.options.MaxClones); err != nil {
		return nil, err
	}
	plans := p.compare()
	if p.best != p.llvm {
		plans.Verdict += " " + a.worthOfBestPlan()
	}
	return &plans, nil
}

func (p *planning) compare() view.Plans {
	measure := view.Measure{Sized: p.llvm.Totals.Bytes > 0}
	plans := view.Plans{LLVM: p.llvm.Totals, Best: &p.best.Totals, Verdict: measure.Gain(p.llvm.Totals, p.best.Totals)}
	if p.best == p.llvm {
		plans.Verdict = "No better plan than LLVM's was found."
	}
	if len(p.llvm.Plan.Uncopyable(p.llvm.Program)) > 0 {
		plans.Verdict += " Unlike LLVM's, it clones no function that cannot be copied."
	}
	if all := &p.unlimited.Totals; p.best != p.unlimited {
		plans.Unlimited = all
		plans.Verdict += fmt.Sprintf(" Without max-clones, %s would hint %s.", wording.Count(all.FunctionClones, "clone"), measure.Amount(view.OutcomesOf(*all).Hinted))
	}
	return plans
}

// worthOfBestPlan says whether it can be built.
func (a *analysis) worthOfBestPlan() string {
	switch {
	case a.evidence == view.Forecast:
		return "That is a forecast too: building it takes the objects."
	case a.evidence == view.CodeAlone:
		return "That goes by the trimmed contexts alone: building it takes the profile."
	case a.evidence == view.Rematched, len(a.assumed) > 0, a.fixes != 0:
		return "Once the code is compiled that way, ccgview replan can build it."
	case a.program.Origin != ccg.FromSummaries:
		return "To build it with ccgview replan, compile with -flto=thin."
	}
	return "To build it, run ccgview replan."
}
