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
	key    ccg.Key
	fates  []replay.FateID
	totals replay.Totals
	cold   replay.Tally
	// at is the call that decides the largest of them.
	at      ccg.Location
	largest replay.Tally
}

// OwnerPage lists the callers in the user's code that decide whether memory is cold, by default those with the most first.
func (a *Study) OwnerPage(q view.ListQuery) view.Page[view.Owner] {
	matches := a.names.matcher(q.Search)
	list := slices.DeleteFunc(slices.Clone(a.rankedOwners()), func(o *owner) bool {
		return q.Filter == "missed" && o.totals.MissedColdContexts == 0 || q.Search != "" && !matches(o.at)
	})
	missed := func(o *owner) replay.Tally { return view.OutcomesOf(o.totals).Missed }
	switch q.Sort {
	case "name":
		sortByName(list, func(o *owner) string { return a.names.shortName(o.at.Function) })
	case "missed":
		slices.SortStableFunc(list, func(x, y *owner) int { return missed(y).Compare(missed(x)) })
	}
	return pageOf(list, q.Window, a.ownerRow)
}

func (a *Study) rankedOwners() []*owner {
	if a.owners == nil {
		a.owners = a.findOwners()
		slices.SortFunc(a.owners, func(x, y *owner) int { return cmp.Or(y.cold.Compare(x.cold), cmp.Compare(x.key, y.key)) })
		if a.Contexts.TellsLiveBytes() {
			slices.SortStableFunc(a.owners, func(x, y *owner) int { return cmp.Compare(y.cold.Live, x.cold.Live) })
		}
	}
	return a.owners
}

func (a *Study) findOwners() []*owner {
	owners, byFunction := []*owner{}, map[string]*owner{}
	for _, ofAllocation := range a.decidingCalls() {
		for _, d := range ofAllocation {
			remember(byFunction, d.at.Function, func(symbol string) *owner {
				owners = append(owners, &owner{key: ccg.Key(profile.GUID(symbol)), at: d.at})
				return owners[len(owners)-1]
			}).add(d, a.Fates)
		}
	}
	return owners
}

func (o *owner) add(d decided, fates []replay.Fate) {
	o.fates = append(o.fates, d.fates...)
	for _, id := range d.fates {
		fate := &fates[id]
		o.totals.Add(fate)
		o.cold.Add(fate.Tally)
		if fate.Tally.Compare(o.largest) > 0 {
			o.at, o.largest = d.at, fate.Tally
		}
	}
}

// ownedTallies is empty for a key that no owner has.
func (a *Study) ownedTallies(key string) map[ccg.CallID]replay.Tally {
	for _, o := range a.rankedOwners() {
		if o.key.String() == key {
			return a.byAllocation(o)
		}
	}
	return nil
}

// byAllocation divides an owner's cold memory.
func (a *Study) byAllocation(o *owner) map[ccg.CallID]replay.Tally {
	tallies := map[ccg.CallID]replay.Tally{}
	for _, id := range o.fates {
		fate := &a.Fates[id]
		tallies[fate.Alloc] = sum(tallies[fate.Alloc], fate.Tally)
	}
	return tallies
}

func (a *Study) ownerRow(o *owner) view.Owner {
	row := view.Owner{Key: o.key.String(), Site: a.names.site(o.at), Distinction: a.alike.ofOwner(o), Totals: o.totals}
	if a.Contexts.TellsLiveBytes() {
		row.LiveBytes = new(o.cold.Live)
	}
	if obstacles := a.ObstaclesAmong(o.fates); len(obstacles) > 0 {
		row.Obstacle = new(a.obstacleRow(obstacles[0]))
	}
	tallies := a.byAllocation(o)
	row.Allocations, row.AllocationCount = a.largestOwned(tallies), len(tallies)
	return row
}

// largestOwned has the rows of the few allocations that an owner shows.
// Keeping only those saves 9% of a summary in which one function owns 50,000.
func (a *Study) largestOwned(tallies map[ccg.CallID]replay.Tally) (rows []view.Owned) {
	for call, tally := range tallies {
		if len(rows) == ownedShown && tally.Compare(rows[ownedShown-1].Tally) < 0 {
			continue
		}
		rows = append(rows, view.Owned{ID: a.allocationID(a.AllocationAt(call)), Key: a.Keys().Call(call).String(), Tally: tally})
		slices.SortFunc(rows, func(x, y view.Owned) int { return cmp.Or(y.Compare(x.Tally), cmp.Compare(x.ID, y.ID)) })
		rows = view.FirstRows(rows, ownedShown)
	}
	return rows
}
