package engine

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// ownedShown is how many allocations the row of an owner lists.
const ownedShown = 5

// owner is a function with the cold contexts that its calls decide.
type owner struct {
	key    string
	fates  []replay.FateID
	totals replay.Totals
	// at is the call that decides the largest of them.
	at      ccg.Location
	largest replay.Tally
}

// stacked is a context with all its frames, those of the allocation first.
type stacked struct {
	id     replay.FateID
	frames []ccg.Frame
	// shared is the most frames that it has in common with a context that is not cold.
	shared int
}

// Owners lists the callers in the user's code that decide whether memory is cold, by default those with the most first.
func (e *Engine) Owners(q view.ListQuery) (view.Page[view.Owner], error) {
	a, err := e.analysed()
	if err != nil {
		return view.Page[view.Owner]{}, err
	}
	matches := a.source.names.matcher(q.Search)
	list := slices.DeleteFunc(slices.Clone(a.rankedOwners()), func(o *owner) bool {
		return q.Filter == "missed" && o.totals.MissedColdContexts == 0 || q.Search != "" && !matches(o.at)
	})
	missed := func(o *owner) replay.Tally { return view.OutcomesOf(o.totals).Missed }
	switch q.Sort {
	case "name":
		sortByName(list, func(o *owner) string { return a.source.names.shortName(o.at.Function) })
	case "missed":
		slices.SortStableFunc(list, func(x, y *owner) int { return missed(y).Compare(missed(x)) })
	}
	return pageOf(list, q.Window, a.rows.ownerRow), nil
}

func (a *study) rankedOwners() []*owner {
	if a.owners == nil {
		a.owners = a.findOwners()
		cold := func(o *owner) replay.Tally { return view.OutcomesOf(o.totals).Cold }
		slices.SortFunc(a.owners, func(x, y *owner) int { return cmp.Or(cold(y).Compare(cold(x)), cmp.Compare(x.key, y.key)) })
		if a.knowsLive() {
			slices.SortStableFunc(a.owners, func(x, y *owner) int { return cmp.Compare(cold(y).Live, cold(x).Live) })
		}
	}
	return a.owners
}

func (a *study) knowsLive() bool {
	return a.Evidence.HasProfile && !a.Measured.Model.Runs().AreTooShort()
}

func (a *study) findOwners() []*owner {
	owners, byFunction := []*owner{}, map[string]*owner{}
	add := func(id replay.FateID, at ccg.Location) {
		fate := &a.Fates[id]
		o := remember(byFunction, at.Function, func(symbol string) *owner {
			owners = append(owners, &owner{key: ccg.Key(profile.GUID(symbol)).String(), at: at})
			return owners[len(owners)-1]
		})
		o.fates = append(o.fates, id)
		o.totals.Add(fate)
		if fate.Tally.Compare(o.largest) > 0 {
			o.at, o.largest = at, fate.Tally
		}
	}
	var stacks []stacked
	var frames []ccg.Frame
	for _, calls := range a.allocationsInSource() {
		stacks, frames = stacks[:0], frames[:0]
		for _, call := range calls {
			for _, id := range a.FatesOf(call) {
				start := len(frames)
				frames = a.frames.appendStack(frames, id)
				stacks = append(stacks, stacked{id: id, frames: frames[start:]})
			}
		}
		a.compareWithNotCold(stacks)
		for _, s := range stacks {
			if a.Fates[s.id].Kind == ccg.Cold {
				add(s.id, a.decidingCall(s))
			}
		}
	}
	return owners
}

// allocationsInSource groups the calls that are inlined copies of one in the source, if any of them has cold memory.
// A copy may be all cold only because of the caller that it was inlined in.
func (a *study) allocationsInSource() (groups [][]ccg.CallID) {
	groupAt := map[ccg.Frame]int{}
	for i := range a.Allocations {
		call, group := a.Allocations[i].Call, len(groups)
		if frames := a.Program.Calls[call].Frames(); len(frames) > 0 {
			group = remember(groupAt, frames[0], func(ccg.Frame) int { return len(groups) })
		}
		if group == len(groups) {
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], call)
	}
	hasCold := func(call ccg.CallID) bool { return a.AllocationAt(call).Totals.ColdContexts > 0 }
	return slices.DeleteFunc(groups, func(calls []ccg.CallID) bool { return !slices.ContainsFunc(calls, hasCold) })
}

// compareWithNotCold sorts the stacks, so that the most similar one that is not cold is the nearest on either side.
func (a *study) compareWithNotCold(stacks []stacked) {
	slices.SortFunc(stacks, func(x, y stacked) int { return cmp.Or(slices.Compare(x.frames, y.frames), cmp.Compare(x.id, y.id)) })
	var nearest []ccg.Frame
	visit := func(s *stacked) {
		if a.Fates[s.id].Kind != ccg.Cold {
			nearest = s.frames
			return
		}
		shared := 0
		for shared < min(len(nearest), len(s.frames)) && nearest[shared] == s.frames[shared] {
			shared++
		}
		s.shared = max(s.shared, shared)
	}
	for i := range stacks {
		visit(&stacks[i])
	}
	nearest = nil
	for i := range slices.Backward(stacks) {
		visit(&stacks[i])
	}
}

// decidingCall is the first of the user's, from the frame on at which a cold stack parts from all that are not.
// If none follows, it is the last of the user's before that frame, or else that frame.
func (a *study) decidingCall(s stacked) ccg.Location {
	allocation := a.Fates[s.id].Alloc
	if s.shared == len(s.frames) { // No caller sets it apart.
		s.shared = 0
	}
	if at := a.places.callLocation(allocation); len(a.Program.Calls[allocation].Frames()) == 0 && a.source.names.isOwn(at) {
		return at
	}
	if own := slices.IndexFunc(s.frames[s.shared:], a.frames.isOwn); own >= 0 {
		return a.frames.location(s.frames[s.shared+own])
	}
	for _, frame := range slices.Backward(s.frames[:s.shared]) {
		if a.frames.isOwn(frame) {
			return a.frames.location(frame)
		}
	}
	if s.shared < len(s.frames) && a.frames.location(s.frames[s.shared]).Function != "" {
		return a.frames.location(s.frames[s.shared])
	}
	return a.places.callLocation(allocation)
}

// ownedTallies has an owner's cold memory by allocation. It is empty for a key that no owner has.
func (a *study) ownedTallies(key string) map[ccg.CallID]replay.Tally {
	tallies := map[ccg.CallID]replay.Tally{}
	if at := slices.IndexFunc(a.rankedOwners(), func(o *owner) bool { return o.key == key }); at >= 0 {
		for _, id := range a.owners[at].fates {
			fate := &a.Fates[id]
			tallies[fate.Alloc] = sum(tallies[fate.Alloc], fate.Tally)
		}
	}
	return tallies
}

func (r *rowMaker) ownerRow(o *owner) view.Owner {
	row := view.Owner{Key: o.key, Site: r.source.names.site(o.at), Distinction: r.alike.ofOwner(o), Totals: o.totals}
	if r.knowsLive() {
		row.LiveBytes = new(o.totals.Usage.Cold.Live)
	}
	if obstacles := r.ObstaclesAmong(o.fates); len(obstacles) > 0 {
		row.Obstacle = new(r.obstacleRow(obstacles[0]))
	}
	var owned []view.Owned
	for call, tally := range r.ownedTallies(o.key) {
		owned = append(owned, view.Owned{ID: r.allocationID(r.AllocationAt(call)), Key: r.Keys().Call(call).String(), Tally: tally})
	}
	slices.SortFunc(owned, func(x, y view.Owned) int { return cmp.Or(y.Compare(x.Tally), cmp.Compare(x.ID, y.ID)) })
	row.Allocations, row.AllocationCount = view.FirstRows(owned, ownedShown), len(owned)
	return row
}
