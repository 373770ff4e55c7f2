package tune

import (
	"cmp"
	"slices"

	"ccgview/ccg/backend"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
)

// Tuner finds the remedies that a build gains from. It remembers what it has tried.
type Tuner struct {
	*Build
	// now is what the build has without any new remedy.
	now    replay.Totals
	runner Runner
	trials map[Set]*trial
	// recent are the latest runs, the newest last.
	recent []*run
	// err is the first failure of a run, after which all trials are empty.
	err error
}

// trial is what came of a set of remedies.
type trial struct {
	// worst differs from totals only for an estimate, and then has the most wrong hints that were found for it.
	totals, worst replay.Totals
	// effective are the remedies that changed something, and idle those of them that change no call.
	effective, idle Set
	withheld        map[int]bool
	// isUnsure says that there may be wrong hints which the totals do not show.
	isUnsure, isEstimate bool
}

// NewTuner takes the totals of the build as it is.
func NewTuner(b *Build, now replay.Totals, runner Runner) *Tuner {
	if b.uninlined == nil {
		b.uninlined = map[Set]*profile.Matched{}
	}
	return &Tuner{Build: b, now: now, runner: runner, trials: map[Set]*trial{}}
}

// takesShortcuts lets the search assume that withholding never wins hints. It can, by luck, where it changes which clones
// LLVM folds. Among few contexts such luck weighs much, and a trial costs little.
func (t *Tuner) takesShortcuts() bool {
	const few = 500
	return t.Measured.Model.Len() > few
}

// Draft applies some remedies.
func (t *Tuner) Draft(set Set) (*Draft, error) {
	var withheld map[int]bool
	if set&Named(withholdID) != 0 {
		withheld = t.try(set).withheld
	}
	d := t.draft(set, withheld)
	d.guesses = d.guessCallees()
	return d, t.err
}

// harm is the bytes that get a wrong hint, or may.
func harm(t replay.Totals) int64 { return int64(t.WronglyHintedBytes + t.MaybeWronglyHintedBytes) }

// worth takes a wrong hint to cost as much as a right one gains.
func worth(t replay.Totals) int64 { return int64(t.HintedColdBytes) - harm(t) }

// addedHarm is by how many bytes one build may have more wrong hints than another.
func addedHarm(before, after replay.Totals) int64 {
	// A hint that may be wrong is no excuse for one that is sure to be.
	allowed := before.WronglyHintedBytes + min(before.MaybeWronglyHintedBytes, after.MaybeWronglyHintedBytes)
	return max(0, harm(after)-int64(allowed))
}

// AddsWrongHints reports whether the change from one build to another needs permission.
func AddsWrongHints(before, after replay.Totals) bool { return addedHarm(before, after) > 0 }

// excess is what must go before a trial is safe. An estimate leaves a quarter as room for its error.
func (t *Tuner) excess(tried *trial) int64 {
	limit := t.now
	if tried.isEstimate {
		limit.WronglyHintedBytes -= limit.WronglyHintedBytes / 4
	}
	return addedHarm(limit, tried.worst)
}

func (t *Tuner) try(set Set) *trial {
	set &^= t.InUse
	if t.trials[set] == nil {
		t.trials[set] = t.tryAnew(set)
	}
	return t.trials[set]
}

// TotalsWith is what the build gets with some remedies.
func (t *Tuner) TotalsWith(set Set) (replay.Totals, error) {
	tried := t.predict(set)
	return tried.totals, t.err
}

// predict is try without the worst case, which takes runs of its own. Only withholding depends on that.
func (t *Tuner) predict(set Set) *trial {
	if set&Named(withholdID) == 0 {
		set |= Named(wrongHintsID)
	}
	return t.try(set)
}

// tryAnew withholds in two steps: what pays, and then what must go unless more wrong hints are allowed.
func (t *Tuner) tryAnew(set Set) *trial {
	withholds, trades := Named(withholdID), Named(wrongHintsID)
	switch set & (withholds | trades) {
	case trades:
		// The remedies that change nothing need no run of their own.
		effective := t.draft(set, nil).Effective&^t.InUse | trades
		if t.trials[effective] == nil {
			t.trials[effective] = t.outcomeOf(set, nil, anyHarm).trial
		}
		return t.trials[effective]
	case withholds | trades:
		plain := t.try(set &^ withholds)
		if harm(plain.totals) == 0 {
			return plain
		}
		return t.startWithholding(set, nil).whileItPays()
	}
	traded := t.try(set | trades)
	// The best plan does not depend on ties, so an estimate has no alternatives under it.
	hasAlternatives := traded.isEstimate && !t.Replanned
	if !hasAlternatives && (set&withholds == 0 || t.excess(traded) == 0) {
		return traded
	}
	if set&withholds == 0 {
		return t.outcomeOf(set, nil, anyHarm).trial
	}
	return t.startWithholding(set, traded.withheld).untilHarmless()
}

// effective are the remedies of a set that change something. The permission for wrong hints is judged apart.
func (t *Tuner) effective(set Set) Set { return t.predict(set).effective | set&Named(wrongHintsID) }

// forbidden is the wrong hints that a set may add without permission.
// Open has the remedies that the search may use. Its first step tries sets with the permission even if that is not among them.
func (t *Tuner) forbidden(set, open Set) (bytes int64) {
	tried, trades := t.try(set), Named(wrongHintsID)
	if tried.isUnsure && set&open&trades == 0 {
		bytes++
	}
	if set&trades == 0 {
		bytes += t.excess(tried)
	}
	return bytes
}

// compare ranks two sets: first by the wrong hints that they may add without permission, and then by their worth.
func (t *Tuner) compare(a, b, open Set) int {
	trades := Named(wrongHintsID)
	worthOf := func(set Set) int64 { return worth(t.predict(set).totals) }
	// Making a set harmless takes many runs and gives hints up, so it is not done for one that has lost already.
	outdoes := func(winner, loser Set) bool {
		atBest := worthOf(loser | trades)
		return worthOf(winner|trades) > atBest && t.forbidden(winner, open) == 0 && worthOf(winner) > atBest
	}
	switch {
	case t.takesShortcuts() && outdoes(a, b):
		return 1
	case t.takesShortcuts() && outdoes(b, a):
		return -1
	}
	return cmp.Or(cmp.Compare(t.forbidden(b, open), t.forbidden(a, open)), cmp.Compare(worthOf(a), worthOf(b)))
}

// Status says what has become of a remedy.
type Status uint8

// The statuses.
const (
	// Chosen remedies are written, and so are those InUse.
	Chosen Status = iota
	InUse
	// NotAllowed would gain, but needs permission.
	NotAllowed
	// Skipped was not wanted.
	Skipped
	// Unseen may gain, and only the code would show it.
	Unseen
	NoGain
)

// Verdict is what one remedy does beside the others that are chosen.
type Verdict struct {
	*Remedy
	Status        Status
	With, Without replay.Totals
	// Brings are the remedies that would be chosen only with it, and count in its figures.
	Brings Set
}

// Recommended are the remedies to write if none has permission. It spares the trials that only verdicts need.
func (t *Tuner) Recommended() (Set, error) {
	defer t.forgetRuns()
	chosen, _ := t.choose(0, 0)
	return chosen | t.InUse, t.err
}

// choose also returns the remedies that it was not to choose.
func (t *Tuner) choose(allowed, skipped Set) (chosen, barred Set) {
	barred = (All.Where(t.needsPermission)&^allowed | skipped) &^ t.InUse
	chosen = t.search(All &^ barred)
	// Much more code is no price for a few bytes.
	if late := Named(lateInliningID) &^ allowed &^ t.precautions(); chosen&late != 0 {
		with, fewer := t.predict(chosen).totals, t.search(All&^barred&^late)
		if 100*(worth(with)-worth(t.predict(fewer).totals)) < int64(with.ColdBytes) {
			chosen, barred = fewer, barred|late
		}
	}
	return chosen | t.effective(chosen)&Required(), barred
}

// Choose returns the remedies to write, and a verdict on each that bears on the build.
// Allowed are those that have permission.
func (t *Tuner) Choose(allowed, skipped Set) (Set, []Verdict, error) {
	defer t.forgetRuns()
	chosen, barred := t.choose(allowed, skipped)
	unsafe := t.Unsafe()
	var verdicts []Verdict
	for r := range (All &^ t.Compiler.Lacks()).Remedies() {
		v, with := Verdict{Remedy: r, Status: NoGain}, chosen|r.Set()
		bears, without := t.bearsOnBuild(r, chosen, barred), chosen&^r.Set()
		if r.ID == wrongHintsID && chosen.Has(r) {
			without = t.search(All &^ barred &^ r.Set())
		}
		if bears && barred.Has(r) && !unsafe.Has(r) {
			// It may gain only with remedies that gain nothing without it.
			with = t.search(All&^barred|r.Set()) | r.Set()
			v.Brings = with &^ chosen &^ r.Set()
		}
		if chosen.Has(r) && t.predict(chosen).idle.Has(r) {
			without = chosen
		}
		if bears && !unsafe.Has(r) {
			v.With, v.Without = t.predict(with).totals, t.predict(without).totals
		}
		switch {
		case t.InUse.Has(r):
			v.Status = InUse
		case chosen.Has(r):
			v.Status = Chosen
		case skipped.Has(r):
			v.Status = Skipped
		case bears && unsafe.Has(r):
			v.Status = Unseen
		case barred.Has(r) && (worth(v.With) > worth(v.Without) || t.precautions().Has(r)):
			v.Status = NotAllowed
		case t.IsForecast() && r.clears&backend.NeverRewritten != 0 && len(t.Measured.Program.Contexts) > 0:
			v.Status = Unseen
		case !bears:
			continue
		}
		verdicts = append(verdicts, v)
	}
	slices.SortStableFunc(verdicts, func(a, b Verdict) int {
		return cmp.Or(cmp.Compare(a.Status, b.Status), cmp.Compare(worth(b.With)-worth(b.Without), worth(a.With)-worth(a.Without)))
	})
	return chosen | t.InUse, verdicts, t.err
}

// bearsOnBuild reports whether a remedy would change anything beside the chosen ones.
func (t *Tuner) bearsOnBuild(r *Remedy, chosen, barred Set) bool {
	switch {
	case r.ID == wrongHintsID:
		return t.search(All&^barred | r.Set()).Has(r)
	case chosen.Has(r):
		return true
	case r.ID == keepNotColdID && harm(t.predict(chosen).totals) == 0:
		return false // A remedy against wrong hints has nothing to show without any.
	}
	return !t.cannotJudge(r) && t.changesAnything(r, chosen)
}

// search returns the best that it finds among some remedies.
func (t *Tuner) search(open Set) Set {
	precautions := t.precautionsAmong(open)
	open &^= t.Compiler.Lacks() | All.Where(t.cannotJudge) | t.Unsafe()
	if t.Replanned {
		open &^= Named(keepNotColdID) // The best plan goes by the whole stacks.
	}
	withholds, trades := Named(withholdID), Named(wrongHintsID)
	// Withholding takes several runs, so it joins only when the rest is settled. It may then stand in for a flag.
	settled := t.prune(open&^withholds|trades, open) &^ trades
	if plain := t.predict(settled); harm(plain.totals) > 0 || plain.isEstimate {
		settled |= open & Named(keepNotColdID) // Withholding may need it.
	}
	chosen := t.prune(settled|open&(withholds|trades), open)
	if strict := chosen&^trades | open&withholds; t.compare(strict, chosen, open) >= 0 {
		chosen = strict
	}
	kept := open & t.neverDropped()
	// Remedies that do harm only together cannot be dropped one by one.
	for _, least := range []Set{kept | open&withholds | t.predict(chosen).idle&chosen, kept} {
		if t.compare(least, chosen, open) > 0 {
			chosen = least
		}
	}
	return chosen&t.effective(chosen) | precautions
}

// winsHints reports whether a harmless set is worth more than all that is hinted without one of its remedies.
// Withholding gives hints up, so it is not tried in place of such a remedy.
func (t *Tuner) winsHints(r *Remedy, set, open Set) bool {
	without := t.predict(set &^ r.Set() &^ Named(withholdID))
	return worth(t.predict(set).totals) > int64(without.totals.HintedColdBytes) && t.forbidden(set, open) == 0
}

// prune starts from many remedies, since some gain only together, and drops the flags that
// gain nothing. A repair costs little, so it only must not lose.
func (t *Tuner) prune(set, open Set) Set {
	costliestFirst := slices.Collect((set &^ t.InUse &^ t.precautions() &^ t.neverDropped() &^ Named(wrongHintsID)).Remedies())
	slices.SortStableFunc(costliestFirst, func(a, b *Remedy) int { return cmp.Compare(b.cost, a.cost) })
	for _, r := range costliestFirst {
		tried := t.predict(set)
		if !(tried.effective &^ tried.idle).Has(r) || t.takesShortcuts() && t.winsHints(r, set, open) {
			continue
		}
		if gain := t.compare(set, set&^r.Set(), open); gain < 0 || gain == 0 && !r.IsRepair() {
			set &^= r.Set()
		}
	}
	return set & t.effective(set)
}
