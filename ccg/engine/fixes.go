package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ccgview/ccg/analysis"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// tuning is for the options of the analysis, whatever that assumes.
func (a *Study) tuning() (*analysis.Tuning, error) {
	if a.unfixed == nil {
		// The question is what another build would do, so a finished one does not matter.
		predicted, err := a.source.Predict(a.Asked)
		if err != nil {
			return nil, err
		}
		a.unfixed = predicted
	}
	return a.unfixed.TuningToBuild()
}

// splitRemedies returns the remedies that some ids name, and the ids that name none.
func splitRemedies(ids []string) (set tune.Set, others []string) {
	for _, id := range ids {
		set |= tune.Named(id)
		if tune.Named(id) == 0 {
			others = append(others, id)
		}
	}
	return set, others
}

func remediesNamed(ids []string) (tune.Set, error) {
	set, unknown := splitRemedies(ids)
	if len(unknown) > 0 {
		return 0, badRequest("there is no remedy %q; they are %s", unknown[0], strings.Join(RemedyIDs(), ", "))
	}
	return set, nil
}

// CheckRemedies refuses ids that name none.
func CheckRemedies(ids []string) error {
	_, err := remediesNamed(ids)
	return err
}

// RemedyIDs lists them all.
func RemedyIDs() []string { return rowsOf(tune.Automatic, func(r *tune.Remedy) string { return r.ID }) }

// ChooseFixes chooses the remedies that the build gains from. The current analysis stays.
func (a *Study) ChooseFixes(request view.FixesRequest) (view.Fixes, error) {
	allowed, badAllowed := remediesNamed(request.Allow)
	skipped, badSkipped := remediesNamed(request.Skip)
	t, err := a.tuning()
	if err = cmp.Or(badAllowed, badSkipped, err); err != nil {
		return view.Fixes{}, err
	}
	for r := range (skipped & tune.Required()).Remedies() {
		return view.Fixes{}, badRequest("the remedy %s cannot be skipped, as it %s", r.ID, r.Precaution())
	}
	a.source.progress(view.Progress{Step: "Trying the remedies"})
	chosen, verdicts, err := t.Choose(allowed, skipped)
	if err != nil {
		return view.Fixes{}, err
	}
	before, errBefore := a.source.withRemedies(t, 0)
	after, errAfter := a.source.withRemedies(t, chosen&^t.InUse)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return view.Fixes{}, err
	}
	listed := after.weighed()
	fixes := view.Fixes{
		Claim: before.Claim(), Promise: after.Claim(), HasSizes: before.HasSizes(), Before: before.Totals, After: after.Totals,
		LiveBefore: before.Live(), LiveAfter: after.Live(),
		Remedies:     remedyRows(t, verdicts),
		CompileFlags: t.Compiler.Flags(chosen), LinkFlags: chosen.LinkFlags(),
		Blocked:      pageOf(listed.Obstacles, view.Window{Limit: request.Top}, listed.obstacleRow).Rows,
		BlockedCount: len(after.Obstacles),
	}
	// What is left is what the search could do nothing about.
	tried := tune.All.Where(func(r *tune.Remedy) bool {
		return !slices.ContainsFunc(verdicts, func(v tune.Verdict) bool {
			return v.Remedy == r && v.Status >= tune.NotAllowed && v.Status != tune.NoGain
		})
	})
	for i := range fixes.Blocked {
		o := &listed.Obstacles[i]
		fixes.Blocked[i].Advice, fixes.Blocked[i].Resolvable = tune.AdviceAt(after.Findings, o, tried, after.libraryCode(o)), false
	}
	fixes.Caveat, fixes.Trade = after.source.filesCaveat(t), after.AddedWrongHints()
	fixes.BestPlan = t.Base.Options.BestPlan
	fixes.Conclude(t.IsForecast())
	return fixes, nil
}

// filesCaveat says what the tuned files lack, and what they need.
func (s *source) filesCaveat(t *analysis.Tuning) string {
	var sentences []string
	if lacking := t.Compiler.Lacks(); lacking != 0 {
		ids := rowsOf(analysis.FixesOf(lacking), func(fix view.Fix) string { return fix.ID })
		sentences = append(sentences, fmt.Sprintf("The files are for clang %d, which made the objects. "+
			"These remedies need a newer one: %s.", t.Compiler, strings.Join(ids, ", ")))
	}
	if t.Replanned {
		sentences = append(sentences, "Each link calls ccgview, which plans and checks its clones.")
	} else if t.Base.Options.BestPlan {
		sentences = append(sentences, "A link of this clang cannot call ccgview, so run ccgview replan by hand for the best plan.")
	}
	if !s.HasWholeProfile() {
		sentences = append(sentences, "These inputs hold only the contexts of the profile, so the tuned profile would lack "+
			"any PGO counters. To keep them, run ccgview tune on the original profile.")
	}
	return strings.Join(sentences, " ")
}

// withRemedies is under the plan that the options ask for.
func (s *source) withRemedies(t *analysis.Tuning, set tune.Set) (*Study, error) {
	a, err := t.With(set)
	if err == nil {
		a, err = a.UnderChosenPlan()
	}
	return s.study(a), err
}

var remedyStatuses = [...]view.RemedyStatus{
	tune.Chosen: view.Chosen, tune.InUse: view.InUse, tune.NotAllowed: view.NotAllowed,
	tune.Skipped: view.Skipped, tune.Unseen: view.Unseen, tune.NoGain: view.NoGain,
}

// remedyRows also lists the remedies that gain only with one that is not allowed, so that allowing it adds no row.
func remedyRows(t *analysis.Tuning, verdicts []tune.Verdict) []view.Remedy {
	var listed, brought tune.Set
	for _, v := range verdicts {
		listed |= v.Set()
		if v.Status == tune.NotAllowed {
			brought |= v.Brings
		}
	}
	for r := range (brought &^ listed).Remedies() {
		verdicts = append(verdicts, tune.Verdict{Remedy: r, Status: tune.NoGain})
	}
	return rowsOf(verdicts, func(v tune.Verdict) view.Remedy {
		var needed tune.Set
		for _, other := range verdicts {
			if other.Status == tune.NotAllowed && other.Brings.Has(v.Remedy) {
				needed |= other.Set()
			}
		}
		return remedyRow(t, v, needed)
	})
}

// remedyRow takes the remedies that are not allowed, and with which this one would gain.
func remedyRow(t *analysis.Tuning, v tune.Verdict, needed tune.Set) view.Remedy {
	row := view.Remedy{
		Fix: view.Fix{ID: v.ID, Title: v.Title}, Status: remedyStatuses[v.Status], Price: cmp.Or(v.Price, "None."),
		Gain:         int64(v.With.HintedColdBytes - v.Without.HintedColdBytes),
		LiveGain:     int64(v.With.Usage.Hinted.Live - v.Without.Usage.Hinted.Live),
		WrongAvoided: int64(v.Without.WronglyHintedBytes - v.With.WronglyHintedBytes),
		ClonesAdded:  v.With.FunctionClones - v.Without.FunctionClones,
		Brings:       analysis.FixesOf(v.Brings),
		CompileFlags: t.Compiler.Flags(v.Set()), LinkFlags: v.Set().LinkFlags(),
	}
	facts := view.RemedyFacts{
		IsUnsafe: t.Unsafe().Has(v.Remedy), IsForecast: t.IsForecast(), BestPlan: t.Base.Options.BestPlan,
		TellsLiveBytes: t.Base.Contexts.TellsLiveBytes(), Needs: analysis.FixesOf(needed),
	}
	if tune.Required().Has(v.Remedy) {
		facts.Precaution = v.Precaution()
	}
	row.Effect = row.EffectGiven(facts) + t.MovesNote(v.Remedy)
	return row
}
