package tune

import (
	"cmp"
	"slices"

	"ccgview/ccg/backend"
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
	effective     Set
	withheld      map[int]bool
	// isUnsure says that there may be wrong hints which the totals do not show.
	isUnsure, isEstimate bool
}

// NewTuner takes the totals of the build as it is.
func NewTuner(b *Build, now replay.Totals, runner Runner) *Tuner {
	return &Tuner{Build: b, now: now, runner: runner, trials: map[Set]*trial{}}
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
	tried := t.try(set)
	return tried.totals, t.err
}

// tryAnew withholds in two steps: what pays, and then what must go unless more wrong hints are allowed.
func (t *Tuner) tryAnew(set Set) *trial {
	withholds, trades := Named(withholdID), Named(wrongHintsID)
	switch set & (withholds | trades) {
	case trades:
		tried := t.outcomeOf(set, nil).trial
		// The remedies that changed nothing need no run of their own.
		t.trials[tried.effective&^t.InUse|trades] = tried
		return tried
	case withholds | trades:
		plain := t.try(set &^ withholds)
		if harm(plain.totals) == 0 {
			return plain
		}
		return t.startWithholding(set, nil).whileItPays()
	}
	traded := t.try(set | trades)
	if !traded.isEstimate && (set&withholds == 0 || t.excess(traded) == 0) {
		return traded
	}
	if set&withholds == 0 {
		return t.outcomeOf(set, nil).trial
	}
	return t.startWithholding(set, traded.withheld).untilHarmless()
}

// effective are the remedies of a set that change something. The permission for wrong hints is judged apart.
func (t *Tuner) effective(set Set) Set { return t.try(set).effective | set&Named(wrongHintsID) }

// compare ranks two sets: first by the wrong hints that they may add without permission, and then by their worth.
// Open has the remedies that the search may use. Its first step tries sets with the permission even if that is not among them.
func (t *Tuner) compare(a, b, open Set) int {
	trades := Named(wrongHintsID)
	forbidden := func(set Set) (bytes int64) {
		tried := t.try(set)
		if tried.isUnsure && set&open&trades == 0 {
			bytes++
		}
		if set&trades == 0 {
			bytes += t.excess(tried)
		}
		return bytes
	}
	return cmp.Or(cmp.Compare(forbidden(b), forbidden(a)), cmp.Compare(worth(t.try(a).totals), worth(t.try(b).totals)))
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

// Choose returns the remedies to write, and a verdict on each that bears on the build.
// Allowed are those that have permission.
func (t *Tuner) Choose(allowed, skipped Set) (Set, []Verdict, error) {
	defer t.forgetRuns()
	barred := (All.Where(t.needsPermission)&^allowed | skipped) &^ t.InUse
	chosen := t.search(All &^ barred)
	// Much more code is no price for a few bytes.
	if late := Named(lateInliningID) &^ allowed &^ t.precautions(); chosen&late != 0 {
		with, fewer := t.try(chosen).totals, t.search(All&^barred&^late)
		if 100*(worth(with)-worth(t.try(fewer).totals)) < int64(with.ColdBytes) {
			chosen, barred = fewer, barred|late
		}
	}
	chosen |= t.effective(chosen) & Required()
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
		if bears && !unsafe.Has(r) {
			v.With, v.Without = t.try(with).totals, t.try(without).totals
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
	case r.ID == keepNotColdID && harm(t.try(chosen).totals) == 0:
		return false // A remedy against wrong hints has nothing to show without any.
	}
	return !t.cannotJudge(r) && t.draft(chosen|r.Set(), nil).Effective.Has(r)
}

// search returns the best that it finds among some remedies.
func (t *Tuner) search(open Set) Set {
	precautions := t.precautionsAmong(open)
	open &^= t.Compiler.Lacks() | All.Where(t.cannotJudge) | t.Unsafe()
	withholds, trades := Named(withholdID), Named(wrongHintsID)
	// Withholding takes several runs, so it joins only when the rest is settled. It may then stand in for a flag.
	settled := t.prune(open&^withholds|trades, open) &^ trades
	if plain := t.try(settled | trades); harm(plain.totals) > 0 || plain.isEstimate {
		settled |= open & Named(keepNotColdID) // Withholding may need it.
	}
	chosen := t.prune(settled|open&(withholds|trades), open)
	if strict := chosen&^trades | open&withholds; t.compare(strict, chosen, open) >= 0 {
		chosen = strict
	}
	kept := open & t.neverDropped()
	// Remedies that do harm only together cannot be dropped one by one.
	for _, least := range []Set{kept | open&withholds, kept} {
		if t.compare(least, chosen, open) > 0 {
			chosen = least
		}
	}
	return chosen&t.effective(chosen) | precautions
}

// prune starts from many remedies, since some gain only together, and drops the flags that
// gain nothing. A repair costs little, so it only must not lose.
func (t *Tuner) prune(set, open Set) Set {
	costliestFirst := slices.Collect((set &^ t.InUse &^ t.precautions() &^ t.neverDropped() &^ Named(wrongHintsID)).Remedies())
	slices.SortStableFunc(costliestFirst, func(a, b *Remedy) int { return cmp.Compare(b.cost, a.cost) })
	for _, r := range costliestFirst {
		if !t.effective(set).Has(r) {
			continue
		}
		if gain := t.compare(set, set&^r.Set(), open); gain < 0 || gain == 0 && !r.IsRepair() {
			set &^= r.Set()
		}
	}
	return set & t.effective(set)
}
