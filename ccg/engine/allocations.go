package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

func tally(contexts int, bytes uint64) replay.Tally {
	return replay.Tally{Contexts: contexts, Bytes: bytes}
}

func sum(parts ...replay.Tally) (all replay.Tally) {
	for _, part := range parts {
		all.Add(part)
	}
	return all
}

// atStake is what cloning can win or spoil. A hint given at matching is already won.
func atStake(a *explain.Allocation) replay.Tally {
	o := view.OutcomesOf(a.Totals)
	if a.NeedsClones {
		return sum(o.Cold, o.Wrong, o.MaybeWrong)
	}
	return sum(o.Dependent, o.Missed, o.Unknown, o.Wrong, o.MaybeWrong)
}

// allocationWeight is nil for a name that is no figure.
func allocationWeight(name string) func(*explain.Allocation) replay.Tally {
	switch name {
	case "copies":
		return func(a *explain.Allocation) replay.Tally { return tally(a.Copies, 0) }
	case "unknown": // Of both kinds, so that the list has every allocation that cannot be followed.
		return func(a *explain.Allocation) replay.Tally {
			return tally(a.Totals.UnknownContexts, a.Totals.UnknownBytes)
		}
	}
	for _, part := range append([]view.Part{view.ColdPart}, view.Parts...) {
		if part.Name == name {
			return func(a *explain.Allocation) replay.Tally { return part.Of(a.Totals) }
		}
	}
	return nil
}

// allocationFilter is nil for a name that is no filter.
func allocationFilter(name string) func(*explain.Allocation) bool {
	switch {
	case name == "":
		return func(*explain.Allocation) bool { return true }
	case name == "split":
		return func(a *explain.Allocation) bool { return a.Copies > 1 }
	case name == "no-clone":
		return func(a *explain.Allocation) bool { return !a.NeedsClones && atStake(a).Contexts == 0 }
	case name != "copies" && allocationWeight(name) != nil:
		weight := allocationWeight(name)
		return func(a *explain.Allocation) bool { return weight(a).Contexts > 0 }
	}
	return nil
}

func (a *Study) rankedAllocations() []*explain.Allocation {
	if a.ranked == nil {
		type weighed struct {
			*explain.Allocation
			atStake, cold replay.Tally
		}
		all := make([]weighed, len(a.Allocations))
		for i := range all {
			x := &a.Allocations[i]
			all[i] = weighed{x, atStake(x), tally(x.Totals.ColdContexts, x.Totals.ColdBytes)}
		}
		slices.SortFunc(all, func(x, y weighed) int {
			if order := cmp.Or(y.atStake.Compare(x.atStake), y.cold.Compare(x.cold)); order != 0 {
				return order
			}
			return cmp.Or(cmp.Compare(a.Program.Calls[y.Call].Hint, a.Program.Calls[x.Call].Hint),
				cmp.Compare(y.Totals.Bytes, x.Totals.Bytes), cmp.Compare(x.Call, y.Call))
		})
		a.ranked = rowsOf(all, func(w weighed) *explain.Allocation { return w.Allocation })
	}
	return a.ranked
}

// AllocationPage lists the allocations, by default those with the most at stake first.
func (a *Study) AllocationPage(q view.ListQuery) (view.Page[view.Allocation], error) {
	keep, weight := allocationFilter(q.Filter), allocationWeight(q.Sort)
	if key, byOwner := strings.CutPrefix(q.Filter, view.OwnerFilter); byOwner {
		owned := a.ownedTallies(key)
		keep = func(x *explain.Allocation) bool { return owned[x.Call].Contexts > 0 }
	}
	if keep == nil || (weight == nil && q.Sort != "" && q.Sort != "name" && q.Sort != view.ByChange) {
		return view.Page[view.Allocation]{}, badRequest("allocations cannot be filtered by %q and sorted by %q", q.Filter, q.Sort)
	}
	list := a.lists.allocations.get(whole(q), func() []*explain.Allocation {
		list := slices.DeleteFunc(a.searchAllocations(q.Search), func(x *explain.Allocation) bool { return !keep(x) })
		if weight != nil {
			slices.SortStableFunc(list, func(x, y *explain.Allocation) int { return weight(y).Compare(weight(x)) })
		} else if q.Sort == "name" {
			sortByName(list, func(x *explain.Allocation) string { return a.allocationRow(x).Name })
		}
		return list
	})
	if a.compared != nil {
		return a.compared.allocationPage(list, q), nil
	}
	return pageOf(list, q.Window, a.allocationRow), nil
}

func (a *Study) allocationRow(allocation *explain.Allocation) view.Allocation {
	call := allocation.Call
	row := a.allocationName(call)
	row.ID, row.Key, row.Call = a.allocationID(allocation), a.Keys().Call(call).String(), call
	row.Distinction, row.HintedAtMatching = a.alike.ofAllocation(call), a.Program.Calls[call].Hint
	row.Copies, row.Totals, row.AtStake = allocation.Copies, allocation.Totals, atStake(allocation)
	return row
}

// MostHarmful returns the first of the allocations that are wrongly hinted, so that cutting the ranking need not hide them.
func (a *Study) MostHarmful(top int) []view.Allocation {
	page, _ := a.AllocationPage(view.ListQuery{Window: view.Window{Limit: top}, Filter: "wrong", Sort: "wrong"}) // The query is valid.
	return page.Rows
}

// FindAllocation returns the allocation with a key or an id, or else the highest ranked one with the text in its name.
func (a *Study) FindAllocation(idOrName string) (ccg.CallID, error) {
	if call := a.allocationWithKey(idOrName); call != ccg.NoCall {
		return call, nil
	}
	if id, err := strconv.Atoi(idOrName); err == nil {
		for _, allocation := range a.rankedAllocations() {
			if a.allocationID(allocation) == id {
				return allocation.Call, nil
			}
		}
		return ccg.NoCall, badRequest("no allocation has the id %s; the summary lists them", idOrName)
	}
	if found := a.searchAllocations(idOrName); len(found) > 0 {
		return found[0].Call, nil
	}
	return ccg.NoCall, badRequest("no allocation has %q in its name; the summary lists them", idOrName)
}
