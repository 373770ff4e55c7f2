package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/load"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/replay"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// tuning is the search for remedies under one set of options.
type tuning struct {
	*tune.Tuner
	// base is the prediction without any, under LLVM's plan.
	base *study
	// files are the latest that were asked for, and filesOf their remedies.
	files   *tune.Files
	filesOf tune.Set
}

func (e *Engine) tuningOf(base *study) (*tuning, error) {
	s := base.source
	if base.measured == nil {
		return nil, &fault.Error{Problem: "remedies need the profile, and there is only code to go by", Next: "Add the profile that it was compiled with, and leave prefer-code off."}
	}
	if s.tuning != nil && s.tuning.base.options == base.options && s.tuning.base.evidence == base.evidence {
		return s.tuning, nil
	}
	t := &tuning{base: base}
	t.Tuner = tune.NewTuner(base.asBuild(), base.Totals, draftRunner{base})
	s.tuning = t
	return t, nil
}

// draftRunner analyses drafts under the options of a prediction.
type draftRunner struct{ base *study }

func (r draftRunner) Run(d *tune.Draft) (*explain.Findings, error) {
	// A trial is never drawn, and its steps are of no interest.
	a, err := New(nil).drafted(r.base, d)
	if err == nil && r.base.options.BestPlan {
		a, err = New(nil).underBestPlan(a)
	}
	if err != nil {
		return nil, err
	}
	return a.Findings, nil
}

func (r draftRunner) WithOtherTies(f *explain.Findings) []*replay.Replay {
	if r.base.options.BestPlan {
		return nil
	}
	// The search has many trials, so each gets a part of the orders that a headline would.
	const trialsForAllOrders = 4
	return slices.Collect(replaysWithOtherTies(f.Replay, r.base.options.Options, affordableOrders(f.Replay)/trialsForAllOrders))
}

func (a *analysis) compiler() tune.Compiler {
	if a.source.Program == nil {
		return 0
	}
	return tune.Compiler(a.source.Program.OldestLLVM)
}

func (a *analysis) asBuild() *tune.Build {
	b := &tune.Build{Measured: a.measured, Compiler: a.compiler()}
	if a.evidence != view.Forecast {
		b.Outlook, b.InlinesAtLink = a.source.Outlook(), a.source.inlinesAtLink()
		b.FullLTO = slices.ContainsFunc(a.source.Program.Calls, func(call ccg.Call) bool { return call.Flags&ccg.RewrittenEarly != 0 })
	}
	flags := slices.DeleteFunc(slices.Clone(a.source.Flags), func(flag string) bool { return strings.HasPrefix(flag, "-optimize-") })
	for name, value := range a.options.values() {
		if value == true {
			flags = append(flags, "-"+name, "-memprof-"+name)
		}
	}
	b.FindInUse(flags)
	return b
}

func (e *Engine) drafted(base *study, d *tune.Draft) (*study, error) {
	a := &analysis{source: base.source, options: base.options, evidence: base.evidence, fitted: base.fitted, program: d.Program, measured: d.Matched, fixes: d.Set}
	a.beforeFixes = base.Totals
	a.options.InlineAtLink = a.options.InlineAtLink || d.InlinesAtLink && !base.source.inlinesAtLink()
	return e.run(a)
}

// withFixes analyses again with those of the ids that name remedies, and returns the others.
func (e *Engine) withFixes(base *study, ids []string) (_ *study, others []string, err error) {
	var set tune.Set
	for _, id := range ids {
		set |= tune.Named(id)
		if tune.Named(id) == 0 {
			others = append(others, id)
		}
	}
	a, err := e.withRemedies(base, set)
	return a, others, err
}

func (e *Engine) withRemedies(base *study, set tune.Set) (*study, error) {
	if set == 0 {
		return base, nil
	}
	t, err := e.tuningOf(base)
	if err != nil {
		return nil, err
	}
	d, err := t.Draft(set)
	if err != nil {
		return nil, err
	}
	return e.drafted(t.base, d)
}

// currentTuning is for the options of the latest analysis, whatever that assumes.
func (e *Engine) currentTuning() (*tuning, error) {
	a, err := e.analysed()
	if err != nil {
		return nil, err
	}
	if a.unfixed == nil {
		// The question is what another build would do, so a finished one does not matter.
		on := e.on(a.source, nil)
		options, _ := parseOptions(a.given) // They have passed before.
		if a.unfixed, err = on.predict(on.source.withImplied(options, a.given), a.given); err != nil {
			return nil, err
		}
	}
	return e.tuningOf(a.unfixed)
}

// CheckRemedies refuses ids that name none.
func CheckRemedies(ids []string) error {
	_, err := remediesNamed(ids)
	return err
}

// RemedyIDs lists them all.
func RemedyIDs() []string { return rowsOf(tune.Automatic, func(r *tune.Remedy) string { return r.ID }) }

func remediesNamed(ids []string) (set tune.Set, err error) {
	for _, id := range ids {
		set |= tune.Named(id)
		if tune.Named(id) == 0 {
			return 0, badRequest("there is no remedy %q; they are %s", id, strings.Join(RemedyIDs(), ", "))
		}
	}
	return set, nil
}

// Fixes chooses the remedies that the build gains from. The current analysis stays.
func (e *Engine) Fixes(request view.FixesRequest) (view.Fixes, error) {
	allowed, badAllowed := remediesNamed(request.Allow)
	skipped, badSkipped := remediesNamed(request.Skip)
	t, err := e.currentTuning()
	if err = cmp.Or(badAllowed, badSkipped, err); err != nil {
		return view.Fixes{}, err
	}
	if skipped&tune.Required() != 0 {
		return view.Fixes{}, badRequest("the remedy uncopyable cannot be skipped, as the program would break without it")
	}
	e.progress(view.Progress{Step: "Trying the remedies"})
	chosen, verdicts, err := t.Choose(allowed, skipped)
	if err != nil {
		return view.Fixes{}, err
	}
	before, errBefore := e.asShown(t, 0)
	after, errAfter := e.asShown(t, chosen&^t.InUse)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return view.Fixes{}, err
	}
	fixes := view.Fixes{
		Claim: before.claim(), Promise: after.claim(), HasSizes: before.hasSizes(), Before: before.Totals, After: after.Totals,
		Remedies: rowsOf(verdicts, t.remedyRow), CompileFlags: t.Compiler.Flags(chosen), LinkFlags: chosen.LinkFlags(),
		Blocked: pageOf(after.Obstacles, view.Window{Limit: request.Top}, after.rows.obstacleRow).Rows, BlockedCount: len(after.Obstacles),
	}
	// What is left is what the search could do nothing about.
	tried := tune.All.Where(func(r *tune.Remedy) bool {
		return !slices.ContainsFunc(verdicts, func(v tune.Verdict) bool {
			return v.Remedy == r && v.Status >= tune.NotAllowed && v.Status != tune.NoGain
		})
	})
	for i := range fixes.Blocked {
		fixes.Blocked[i].Advice, fixes.Blocked[i].Resolvable = tune.Advice(after.Obstacles[i].Reason, tried), false
	}
	fixes.Caveat, fixes.Trade = t.caveat(), after.trade()
	return fixes, nil
}

// caveat says what the files lack.
func (t *tuning) caveat() string {
	var sentences []string
	if lacking := t.Compiler.Lacks(); lacking != 0 {
		ids := rowsOf(fixRows(lacking), func(fix view.Fix) string { return fix.ID })
		sentences = append(sentences, fmt.Sprintf("The files are for clang %d, which made the objects. These remedies need a newer one: %s.",
			t.Compiler, strings.Join(ids, ", ")))
	}
	if !t.base.source.HasWholeProfile() {
		sentences = append(sentences, "Only the contexts of the profile are here, so the tuned one would lack any PGO counters. "+
			"For those, run ccgview tune on the original.")
	}
	return strings.Join(sentences, " ")
}

// trade words the wrong hints that the assumed remedies add, for the end of a headline.
func (a *analysis) trade() string {
	before, after := a.beforeFixes, a.Totals
	if a.fixes == 0 || !tune.AddsWrongHints(before, after) {
		return ""
	}
	amount := func(t view.Totals) string { return wording.Bytes(t.WronglyHintedBytes + t.MaybeWronglyHintedBytes) }
	if after.MaybeWronglyHintedBytes > 0 {
		return fmt.Sprintf(", and wrong hints may grow from %s to %s", wording.Bytes(before.WronglyHintedBytes), amount(after))
	}
	return fmt.Sprintf(", and wrong hints grow from %s to %s", wording.Bytes(before.WronglyHintedBytes), amount(after))
}

// asShown is the analysis with some remedies, under the plan that the options ask for.
func (e *Engine) asShown(t *tuning, set tune.Set) (a *study, err error) {
	if a, err = e.withRemedies(t.base, set); err != nil || !a.options.BestPlan {
		return a, err
	}
	return e.underBestPlan(a)
}

var remedyStatuses = [...]view.RemedyStatus{
	tune.Chosen: view.Chosen, tune.InUse: view.InUse, tune.NotAllowed: view.NotAllowed, tune.Skipped: view.Skipped, tune.Unseen: view.Unseen, tune.NoGain: view.NoGain,
}

func (t *tuning) remedyRow(v tune.Verdict) view.Remedy {
	row := view.Remedy{
		Fix: view.Fix{ID: v.ID, Title: v.Title}, Status: remedyStatuses[v.Status], Price: cmp.Or(v.Price, "None."),
		Gain:         int64(v.With.HintedColdBytes - v.Without.HintedColdBytes),
		WrongAvoided: int64(v.Without.WronglyHintedBytes - v.With.WronglyHintedBytes),
		ClonesAdded:  v.With.FunctionClones - v.Without.FunctionClones,
		CompileFlags: t.Compiler.Flags(v.Set()), LinkFlags: v.Set().LinkFlags(),
	}
	switch isIdle := row.Gain == 0 && row.WrongAvoided == 0; {
	case v.Status == tune.InUse:
		row.Effect = "The build has it already."
	case tune.Required().Has(v.Remedy):
		row.Effect = "It keeps the link from breaking the program."
	case t.Unsafe().Has(v.Remedy):
		row.Effect = "It leads to more clones, and only the objects show whether those would break the program. Add the objects."
	case isIdle && t.IsForecast():
		row.Effect = "Only the objects can show what it gains."
	case isIdle && v.Status == tune.Chosen && !t.base.options.BestPlan:
		row.Effect = "It gains nothing under LLVM's plan, but may under the best one."
	default:
		row.Effect = "It " + row.Figures() + "."
		if brought := fixRows(v.Brings); len(brought) > 0 {
			row.Effect += " That also takes: " + view.TitlesOf(brought) + "."
		}
	}
	return row
}

// TunedFileNames are those of the files of a tuned build.
var TunedFileNames = []string{load.TunedProfile, load.CompileFlags, load.LinkFlags}

// TunedFile returns one of them, for some remedies and those in use.
func (e *Engine) TunedFile(request view.TunedFileRequest) ([]byte, error) {
	set, unknown := remediesNamed(request.Remedies)
	t, err := e.currentTuning()
	if err = cmp.Or(unknown, err); err != nil {
		return nil, err
	}
	at := slices.Index(TunedFileNames, request.Name)
	if at < 0 {
		return nil, badRequest("there is no file %q; they are %s", request.Name, strings.Join(TunedFileNames, ", "))
	}
	if t.files == nil || t.filesOf != set {
		e.progress(view.Progress{Step: "Writing the profile"})
		t.filesOf = set
		if t.files, err = t.filesFor(set); err != nil {
			return nil, err
		}
	}
	return [][]byte{t.files.Profile, t.files.Compile, t.files.Link}[at], nil
}

func (t *tuning) filesFor(set tune.Set) (*tune.Files, error) {
	if unsafe := set & t.Unsafe(); unsafe != 0 {
		return nil, badRequest("add the objects, which show whether the clones would work, to %s", view.TitlesOf(fixRows(unsafe)))
	}
	d, err := t.Draft(set)
	if err != nil {
		return nil, err
	}
	whole, err := t.base.source.WholeProfile()
	if err != nil {
		return nil, err
	}
	d.Repair(whole)
	return tune.NewFiles(whole.Encode(int(t.Compiler)), t.Compiler.Flags(d.Set), d.Set), nil
}

func fixRows(set tune.Set) (rows []view.Fix) {
	for r := range set.Remedies() {
		rows = append(rows, view.Fix{ID: r.ID, Title: r.Title})
	}
	return rows
}

// clangFlags are those of the analysis's options, and of the remedies that it assumes.
func (a *analysis) clangFlags() view.ClangFlags {
	if a.fixes == 0 {
		return a.options.clangFlags("app.memprofdata")
	}
	flags := a.options.clangFlags(load.TunedProfile)
	add := func(line *string, more []string) {
		for _, flag := range more {
			if !strings.Contains(*line, flag) {
				*line += " " + flag
			}
		}
	}
	add(&flags.Compile, a.compiler().Flags(a.fixes))
	add(&flags.Link, a.fixes.LinkFlags())
	return flags
}
