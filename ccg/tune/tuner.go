package tune

import (
	"cmp"
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
)

// Tuner finds the remedies that a build gains from. It remembers what it has tried.
type Tuner struct {
	*Build
	run    func(*Draft) (*explain.Findings, error)
	trials map[Set]*trial
	// err is the first failure of run, after which all trials are empty.
	err error
}

// trial is what came of a set of remedies.
type trial struct {
	totals    replay.Totals
	effective Set
	withheld  map[int]bool
}

// NewTuner takes the function that plans for a draft, and replays it.
func NewTuner(b *Build, run func(*Draft) (*explain.Findings, error)) *Tuner {
	return &Tuner{Build: b, run: run, trials: map[Set]*trial{}}
}

// Draft applies some remedies.
func (t *Tuner) Draft(set Set) (*Draft, error) {
	var withheld map[int]bool
	if set&Named(withholdID) != 0 {
		withheld = t.try(set).withheld
	}
	return t.draft(set, withheld), t.err
}

// worth takes a wrong hint to cost as much as a right one gains.
func worth(t replay.Totals) int64 { return int64(t.HintedColdBytes) - int64(t.WronglyHintedBytes) }

func (t *Tuner) explain(set Set, withheld map[int]bool) (f *explain.Findings, effective Set) {
	if t.err != nil {
		return nil, 0
	}
	d := t.draft(set, withheld)
	if f, t.err = t.run(d); t.err != nil {
		return nil, 0
	}
	return f, d.Effective
}

func (t *Tuner) try(set Set) *trial {
	set &^= t.InUse
	if known := t.trials[set]; known != nil {
		return known
	}
	tried, withholding := &trial{}, set&Named(withholdID)
	if plain := t.trials[set&^withholding]; plain != nil && plain.totals.WronglyHintedBytes == 0 {
		return plain
	}
	if f, effective := t.explain(set, nil); f != nil {
		tried = &trial{totals: f.Totals, effective: effective}
		// The remedies that changed nothing need no run of their own.
		t.trials[set&^withholding], t.trials[effective&^t.InUse] = tried, tried
		if withholding != 0 {
			tried = t.withholdFrom(f, set, tried)
		}
	}
	t.trials[set] = tried
	return tried
}

// withholdFrom gives up cold contexts as long as that saves more wrong hints than it costs.
func (t *Tuner) withholdFrom(f *explain.Findings, set Set, best *trial) *trial {
	const rounds = 3
	for range rounds {
		from, before := f, best
		var mostSaved int64
		for _, culprits := range [][]replay.FateID{missedBesideWrong(from), outweighedByWrong(from)} {
			if len(culprits) == 0 {
				continue
			}
			withheld := map[int]bool{}
			maps.Copy(withheld, before.withheld)
			// A context that is missed now is not free to give up: a better plan would hint it.
			var missed int64
			for _, id := range culprits {
				if withheld[int(id)] = true; from.Fates[id].Outcome() != replay.Hinted {
					missed += int64(from.Fates[id].Tally.Bytes)
				}
			}
			next, effective := t.explain(set, withheld)
			if next == nil || next.Totals.WronglyHintedBytes >= before.totals.WronglyHintedBytes {
				continue
			}
			if saved := worth(next.Totals) - worth(before.totals) - missed; saved > mostSaved {
				f, mostSaved, best = next, saved, &trial{next.Totals, effective, withheld}
			}
		}
		if best == before {
			break
		}
	}
	return best
}

// missedBesideWrong are the cold contexts that get clones, and still no hint, in a function that gives wrong ones.
func missedBesideWrong(f *explain.Findings) (culprits []replay.FateID) {
	harmful := map[ccg.FuncID]bool{}
	for _, o := range f.Obstacles {
		if o.Wrong.Bytes > 0 && o.Call != ccg.NoCall {
			harmful[f.Program.Calls[o.Call].Func] = true
		}
	}
	for _, id := range f.Counted() {
		if fate := &f.Fates[id]; fate.Outcome() == replay.Missed && fate.Trimmed != ccg.NoContext {
			if call := f.Obstacles[f.ObstacleOf(id)].Call; call != ccg.NoCall && harmful[f.Program.Calls[call].Func] {
				culprits = append(culprits, id)
			}
		}
	}
	return culprits
}

// outweighedByWrong are the hinted contexts at the copies of allocations that get more bytes wrong than right.
func outweighedByWrong(f *explain.Findings) []replay.FateID {
	type end struct {
		alloc ccg.CallID
		copy  int32
	}
	balance := map[end]replay.Totals{}
	for _, id := range f.Counted() {
		if fate := &f.Fates[id]; fate.Hint == replay.ColdHint {
			totals := balance[end{fate.Alloc, fate.Copy}]
			totals.Add(fate)
			balance[end{fate.Alloc, fate.Copy}] = totals
		}
	}
	return slices.DeleteFunc(slices.Clone(f.Counted()), func(id replay.FateID) bool {
		fate := &f.Fates[id]
		return fate.Outcome() != replay.Hinted || worth(balance[end{fate.Alloc, fate.Copy}]) >= 0
	})
}

// Status says what has become of a remedy.
type Status uint8

// The statuses.
const (
	// Chosen remedies are written, and so are those InUse.
	Chosen Status = iota
	InUse
	// NotAllowed would gain, but needs leave.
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
// Allowed are those that have leave.
func (t *Tuner) Choose(allowed, skipped Set) (Set, []Verdict, error) {
	withholding := Named(withholdID)
	barred := (All.Where(t.needsLeave)&^allowed | skipped) &^ t.InUse
	choose := func(open Set) Set {
		open &^= All.Where(t.cannotJudge)
		// Withholding takes several runs, so it joins only when the rest is settled. It may then stand in for a flag.
		return t.prune(t.prune(open&^withholding) | open&withholding)
	}
	chosen := choose(All &^ barred)
	// Much more code is no price for a few bytes.
	if late := Named(lateInliningID) &^ allowed; chosen&late != 0 {
		with, fewer := t.try(chosen).totals, choose(All&^barred&^late)
		if 100*(worth(with)-worth(t.try(fewer).totals)) < int64(with.ColdBytes) {
			chosen, barred = fewer, barred|late
		}
	}
	var verdicts []Verdict
	for r := range All.Remedies() {
		v, with := Verdict{Remedy: r, Status: NoGain}, chosen|r.Set()
		// A remedy against wrong hints has nothing to show without any.
		bears := chosen.Has(r) || !t.cannotJudge(r) && t.draft(with, nil).Effective.Has(r) && (r.ID != keepNotColdID || t.try(chosen).totals.WronglyHintedBytes > 0)
		if bears && barred.Has(r) {
			// It may gain only with remedies that gain nothing without it.
			with = choose(All&^barred|r.Set()) | r.Set()
			v.Brings = with &^ chosen &^ r.Set()
		}
		if bears {
			v.With, v.Without = t.try(with).totals, t.try(chosen&^r.Set()).totals
		}
		switch {
		case t.InUse.Has(r):
			v.Status = InUse
		case chosen.Has(r):
			v.Status = Chosen
		case skipped.Has(r):
			v.Status = Skipped
		case barred.Has(r) && worth(v.With) > worth(v.Without):
			v.Status = NotAllowed
		case t.IsForecast() && r.clears&replay.NeverRewritten != 0 && len(t.Measured.Program.Contexts) > 0:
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

// prune starts from many remedies, since some gain only together, and drops
// the flags that gain nothing. A repair costs little, so it only must not lose.
func (t *Tuner) prune(set Set) Set {
	dearestFirst := slices.Collect((set &^ t.InUse).Remedies())
	slices.SortStableFunc(dearestFirst, func(a, b *Remedy) int { return cmp.Compare(b.dearness, a.dearness) })
	for _, r := range dearestFirst {
		if !t.try(set).effective.Has(r) {
			continue
		}
		if with, without := worth(t.try(set).totals), worth(t.try(set&^r.Set()).totals); without > with && !t.hidesIndirectCalls() || without == with && !r.IsRepair() {
			set &^= r.Set()
		}
	}
	return set & t.try(set).effective
}
