package tune

import (
	"cmp"
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
)

// withholding is the search for the cold contexts to give up, under one set of remedies.
type withholding struct {
	*Tuner
	set Set
	outcome
	// missed counts what was withheld while it had no hint. That is not free: a better plan would hint it.
	missed int64
}

func (t *Tuner) startWithholding(set Set, withheld map[int]bool) *withholding {
	return &withholding{Tuner: t, set: set, outcome: t.outcomeOf(set, withheld, anyHarm)}
}

func (w *withholding) worth() int64 { return worth(w.totals) - w.missed }

// missedAmong sums the bytes of those that have no hint, and are not withheld yet.
func (w *withholding) missedAmong(culprits []replay.FateID) (bytes int64) {
	for _, id := range culprits {
		if fate := &w.replay.Fates[id]; fate.Outcome() != replay.Hinted && !w.replay.Measured.Model.IsWithheld(int(id)) {
			bytes += int64(fate.Tally.Bytes)
		}
	}
	return bytes
}

// without gives up more contexts. It returns nil if none of them is new. The limit is that of [Tuner.outcomeOf].
func (w *withholding) without(culprits []replay.FateID, limit int64) *withholding {
	next, withheld := *w, map[int]bool{}
	maps.Copy(withheld, w.withheld)
	for _, id := range culprits {
		if !w.replay.Measured.Model.IsWithheld(int(id)) {
			withheld[int(id)] = true
		}
	}
	next.missed += w.missedAmong(culprits)
	if len(withheld) == len(w.withheld) {
		return nil
	}
	next.outcome = w.outcomeOf(w.set, withheld, limit)
	if next.replay == nil {
		return nil
	}
	return &next
}

// bestStep tries some lists of culprits. Of those that save wrong hints, it returns the one that
// ranks highest, or nil.
func (w *withholding) bestStep(rank func(next *withholding) float64, choices ...[]replay.FateID) (best *withholding) {
	for _, culprits := range choices {
		next := w.without(culprits, harm(w.worst))
		if next != nil && harm(next.worst) < harm(w.worst) && (best == nil || rank(next) > rank(best)) {
			best = next
		}
	}
	return best
}

// whileItPays gives up cold contexts as long as that saves more wrong hints than it costs.
func (w *withholding) whileItPays() *trial {
	const rounds = 3
	byWorth := func(next *withholding) float64 { return float64(next.worth()) }
	for round := 0; round < rounds && harm(w.totals) > 0; round++ {
		missed := missedBesideWrong(w.findings())
		if w.takesShortcuts() && w.missedAmong(missed) >= harm(w.totals) {
			missed = nil // They cost more than all the wrong hints that they could save.
		}
		next := w.bestStep(byWorth, missed, outweighedByWrong(w.worstReplay))
		if next == nil || next.worth() <= w.worth() {
			break
		}
		w = next
	}
	return w.trial
}

// untilHarmless gives up cold contexts, at any price, until there are no more wrong hints than now.
// That always ends well, since an allocation without a cold context gets no cold hint.
func (w *withholding) untilHarmless() *trial {
	// A careful round takes four runs of the pass in place of one, so a program with very many trimmed contexts gets fewer.
	const mostCareful, contextsForOneRound = 8, 64_000
	carefulRounds := min(mostCareful, contextsForOneRound/(len(w.Measured.Program.Contexts)+1))
	for round := 0; w.replay != nil && w.excess(w.trial) > 0; round++ {
		r, excess := w.worstReplay, w.excess(w.trial)
		byPrice := func(next *withholding) float64 {
			return float64(worth(next.totals)-worth(w.totals)) / float64(min(excess, harm(w.worst)-harm(next.worst)))
		}
		var next *withholding
		if round < carefulRounds {
			next = w.bestStep(byPrice, missedBesideWrong(w.findings()), cheapestHarmful(nearestGroups(r), excess),
				cheapestHarmful(harmfulGroups(r, sameCopy), excess), cheapestHarmful(harmfulGroups(r, sameAllocation), excess))
		}
		if next == nil {
			next = w.without(cheapestHarmful(harmfulGroups(r, sameAllocation), harm(w.worst)), anyHarm)
		}
		if next == nil {
			break
		}
		w = next
	}
	return w.trial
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

// end is where some contexts arrive.
type end struct {
	alloc ccg.CallID
	copy  int32
}

func sameCopy(fate *replay.Fate) end       { return end{fate.Alloc, fate.Copy} }
func sameAllocation(fate *replay.Fate) end { return end{alloc: fate.Alloc} }

// group is some contexts, and those of them to give up against its wrong hints.
type group struct {
	totals replay.Totals
	cold   []replay.FateID
}

// harmfulGroups have all contexts of each end that a wrong one arrives at.
func harmfulGroups(r *replay.Replay, endOf func(*replay.Fate) end) (groups []*group) {
	byEnd := map[end]*group{}
	for _, id := range r.Counted() {
		if fate := &r.Fates[id]; fate.Kind != ccg.Cold && fate.Outcome().IsAmiss() && byEnd[endOf(fate)] == nil {
			byEnd[endOf(fate)] = &group{}
			groups = append(groups, byEnd[endOf(fate)])
		}
	}
	for _, id := range r.Counted() {
		fate := &r.Fates[id]
		if g := byEnd[endOf(fate)]; g != nil {
			g.totals.Add(fate)
			if fate.Kind == ccg.Cold && !r.Measured.Model.IsWithheld(int(id)) {
				g.cold = append(g.cold, id)
			}
		}
	}
	return cheapestFirst(groups)
}

// nearestGroups have each wrong context with the hinted ones whose stacks share most with it. Those most likely cause the hint.
func nearestGroups(r *replay.Replay) (groups []*group) {
	model := r.Measured.Model
	isHinted := func(i int) bool { return r.Fates[i].Kind == ccg.Cold && r.Fates[i].Outcome() != replay.Missed }
	// shared is -1 at the ends of an allocation's contexts, which are sorted by their stacks.
	shared := func(i int) int {
		if i == 0 || i == model.Len() || model.Allocation(i) != model.Allocation(i-1) {
			return -1
		}
		return model.Stacks().Shared(i)
	}
	for i := 0; i < model.Len(); i++ {
		if r.Fates[i].Kind == ccg.Cold || !r.Fates[i].Outcome().IsAmiss() {
			continue
		}
		from, to, found := i, i+1, false
		for depth := max(shared(from), shared(to)); !found && depth >= 0; depth = max(shared(from), shared(to)) {
			for ; shared(from) >= depth; from-- {
				found = found || isHinted(from-1)
			}
			for ; shared(to) >= depth; to++ {
				found = found || isHinted(to)
			}
		}
		g := &group{}
		for id := from; id < to; id++ {
			// The wrong ones before i are in a group already.
			if id >= i || isHinted(id) {
				g.totals.Add(&r.Fates[id])
			}
			if isHinted(id) && !model.IsWithheld(id) {
				g.cold = append(g.cold, replay.FateID(id))
			}
		}
		groups, i = append(groups, g), to-1
	}
	return cheapestFirst(groups)
}

// cheapestFirst keeps the groups with a wrong hint and a cold context to give up, the fewest right bytes for a wrong one first.
func cheapestFirst(groups []*group) []*group {
	groups = slices.DeleteFunc(groups, func(g *group) bool { return len(g.cold) == 0 || harm(g.totals) == 0 })
	price := func(g *group) float64 { return float64(g.totals.HintedColdBytes) / float64(harm(g.totals)) }
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(price(a), price(b)) })
	return groups
}

// outweighedByWrong are the cold contexts at the copies of allocations that get more bytes wrong than right.
func outweighedByWrong(r *replay.Replay) (culprits []replay.FateID) {
	for _, g := range harmfulGroups(r, sameCopy) {
		if worth(g.totals) < 0 {
			culprits = append(culprits, g.cold...)
		}
	}
	return culprits
}

// cheapestHarmful are the cold contexts of as many harmful groups as have so many wrong bytes.
func cheapestHarmful(groups []*group, bytes int64) (culprits []replay.FateID) {
	for _, g := range groups {
		if bytes > 0 {
			culprits, bytes = append(culprits, g.cold...), bytes-harm(g.totals)
		}
	}
	return culprits
}
