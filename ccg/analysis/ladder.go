package analysis

import (
	"cmp"
	"slices"

	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// Within these limits, the two searches of a ladder take less than a second.
const quickContexts, quickCalls = 2_000, 50_000

// Ladder starts from a result of [Source.Analyse]. It is nil if nothing is cold.
func (a *Analysis) Ladder(evenIfSlow bool) (*view.Ladder, error) {
	if a.Totals.ColdContexts == 0 {
		return nil, nil
	}
	ladder := &view.Ladder{Rungs: []view.Rung{view.FirstRung(a.Totals, a.Evidence.IsPrediction)}}
	if !evenIfSlow && a.isSlowToPlan() {
		ladder.Note = "The fixes and the best plan were not worked out, as that takes a while for a program of this size."
		ladder.Unsearched = true
		return ladder, nil
	}
	plans, err := a.Plans()
	if err != nil {
		return nil, err
	}
	if plans != nil && plans.Best != nil && a.Pass != nil && a.source.isReplanned() {
		ladder.Rungs[0].BestPlan, ladder.Rungs[0].Totals = true, *plans.Best
	}
	switch {
	case plans == nil:
		ladder.Note = "A built program does not show what fixes or the best plan would gain. Add the objects that it was linked from."
		return ladder, nil
	case !a.Evidence.HasProfile:
		ladder.Note = "Fixes need the profile. Add the one that this code was compiled with."
	case !evenIfSlow && (len(a.Fates) > quickContexts || len(a.Program.Calls) > quickCalls):
		ladder.Note = "The fixes were not tried, as that takes a while for a program of this size."
		ladder.Unsearched = true
	default:
		// Nobody has asked for the remedies, so their failure must not take the result with it.
		if err := a.addFixedRungs(ladder); err != nil {
			ladder.Note = "The fixes could not be tried: " + err.Error()
		}
	}
	switch top := &ladder.Rungs[len(ladder.Rungs)-1]; {
	case plans.Best == nil && !top.BestPlan:
		ladder.Note = sentences(ladder.Note, plans.Verdict)
	case !top.BestPlan:
		ladder.Rungs = append(ladder.Rungs, view.BestPlanRung(plans))
	case plans.Best != nil && len(top.Remedies) > 0 && a.Evidence.hasCode:
		top.What = sentences(top.What, a.Measure().BesideFixes(*plans.Best))
	}
	return ladder, nil
}

// addFixedRungs adds what ccgview tune would write for each plan, unless that changes no hint.
func (a *Analysis) addFixedRungs(ladder *view.Ladder) (err error) {
	predicted := a
	if a.Pass == nil {
		if predicted, err = a.source.Predict(a.Asked); err != nil {
			return err
		}
	}
	a.step("Trying the remedies")
	var held []tune.Verdict
	for _, bestPlan := range []bool{false, true} {
		if ladder.Rungs[0].BestPlan && !bestPlan {
			continue
		}
		t, err := predicted.choosing(bestPlan).Tuning()
		if err != nil {
			return err
		}
		var chosen tune.Set
		if bestPlan {
			chosen, held, err = t.Choose(0, 0)
		} else {
			chosen, err = t.Recommended()
		}
		if err != nil {
			return err
		}
		rung, err := t.rung(chosen &^ t.InUse)
		if err != nil {
			return err
		}
		if rung != nil {
			ladder.Rungs = append(ladder.Rungs, *rung)
		}
	}
	ladder.Note = beyondTheLadder(held)
	return nil
}

// choosing is the same analysis with another choice of plan, which [Analysis.UnderChosenPlan] has yet to apply.
func (a *Analysis) choosing(bestPlan bool) *Analysis {
	a.plans() // Both then share the best plan.
	chosen := *a
	chosen.Options.BestPlan = bestPlan
	return &chosen
}

// rung is nil unless some remedies that the search has chosen are worth a build.
func (t *Tuning) rung(set tune.Set) (*view.Rung, error) {
	with, errWith := t.TotalsWith(set)
	without, errWithout := t.TotalsWith(0)
	if err := cmp.Or(errWith, errWithout); err != nil {
		return nil, err
	}
	// The search chooses a repair of the profile even if it gains nothing.
	areIdleRepairs := set.Where((*tune.Remedy).IsRepair)&^tune.Required() == set &&
		with.HintedColdBytes == without.HintedColdBytes && with.WronglyHintedBytes == without.WronglyHintedBytes
	if areIdleRepairs {
		return nil, nil
	}
	var prices []string
	for r := range set.Remedies() {
		if r.Price != "" {
			prices = append(prices, r.Price)
		}
	}
	var planFlag string
	if t.Base.Options.BestPlan {
		planFlag = "--" + bestPlanOption
	} else if t.Base.isBestBuiltByDefault() {
		planFlag = "--" + bestPlanOption + "=false"
	}
	return new(view.FixedRung(FixesOf(set), prices, with, t.Base.Options.BestPlan, planFlag)), nil
}

// beyondTheLadder says what the remedies that were not chosen may still gain.
func beyondTheLadder(verdicts []tune.Verdict) (note string) {
	var notAllowed tune.Set
	for _, v := range verdicts {
		if v.Status == tune.NotAllowed {
			notAllowed |= v.Set()
		}
	}
	if notAllowed != 0 {
		note = "These fixes would gain more, but need your permission: " + view.TitlesOf(FixesOf(notAllowed)) + "."
	}
	if slices.ContainsFunc(verdicts, func(v tune.Verdict) bool { return v.Status == tune.Unseen }) {
		note = sentences(note, "Only the objects can show what other fixes would gain.")
	}
	return note
}
