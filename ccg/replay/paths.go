package replay

import (
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// Path is the start of a route, as far as the callers matter, with some contexts that share it.
type Path struct {
	// Fates have the same kind and end.
	Fates []FateID
	Tally Tally
	// Hops start at the allocation, in the copy that the fates name.
	Hops []Hop
}

// Paths has each context of an allocation once, and only those that are alike together. A trimmed stack is followed to its
// end. A full one is followed to the first caller that sets it apart from the other kind, or as far as the program lists it.
func (c *Climber) Paths(allocation ccg.CallID, alike func(a, b FateID) bool) (paths []Path) {
	ids := c.FatesOf(allocation)
	depths, t := c.depths(ids), &Tracker{Climber: c}
	// The paths from open on pass the same calls. Neighbours that do so may alternate in their copies and ends.
	open := 0
	for from, to := 0, 0; from < len(ids); from = to {
		id := ids[from]
		t.MoveTo(id)
		hops, decided := t.Start(depths[from])
		tally := c.Fates[id].Tally
		for to++; to < len(ids) && depths[to] == depths[from] && c.continues(ids[to], decided) && alike(id, ids[to]); to++ {
			tally.Add(c.Fates[ids[to]].Tally)
		}
		if open < len(paths) && !passSameCalls(paths[open].Hops, hops) {
			open = len(paths)
		}
		like := slices.IndexFunc(paths[open:], func(path Path) bool {
			return c.endAlike(path.Fates[0], id) && alike(path.Fates[0], id) && slices.Equal(path.Hops, hops)
		})
		if like < 0 {
			paths = append(paths, Path{slices.Clip(ids[from:to]), tally, slices.Clone(hops)})
			continue
		}
		path := &paths[open+like]
		path.Fates = append(path.Fates, ids[from:to]...)
		path.Tally.Add(tally)
	}
	return paths
}

func passSameCalls(a, b []Hop) bool {
	return slices.EqualFunc(a, b, func(x, y Hop) bool { return x.Step == y.Step && x.Frame == y.Frame })
}

func (r *Replay) endAlike(a, b FateID) bool {
	x, y := &r.Fates[a], &r.Fates[b]
	return x.Kind == y.Kind && x.End == y.End && x.Repeat == y.Repeat
}

// continues reports whether a context has the kind, the end and so many callers of the one before.
func (r *Replay) continues(id FateID, callers int) bool {
	return !r.Fates[id].Repeat && r.endAlike(id-1, id) && r.Contexts.Shared(int(id-1), int(id)) >= callers
}

// Depth is how many callers of a context its path covers, if it has that many.
func (c *Climber) Depth(id FateID) int {
	if c.Contexts.IsTrimmed() {
		return math.MaxInt
	}
	ids := c.FatesOf(c.Fates[id].Alloc)
	if c.latestDepths == nil || c.depthsOf != c.Fates[id].Alloc {
		c.latestDepths, c.depthsOf = c.depths(ids), c.Fates[id].Alloc
	}
	return c.latestDepths[c.ContextOf(id)-int(ids[0])]
}

// depths is how many callers matter for each context of one allocation.
func (r *Replay) depths(ids []FateID) []int {
	if r.Contexts.IsTrimmed() {
		return slices.Repeat([]int{math.MaxInt}, len(ids))
	}
	// Repeats stand last, and are not among the sorted stacks.
	count, _ := slices.BinarySearch(ids, FateID(r.Contexts.Len()))
	depths := contexts.Telling(count,
		func(i int) ccg.Kind { return r.Fates[ids[i]].Kind },
		func(i int) int { return r.Contexts.Shared(int(ids[i-1]), int(ids[i])) })
	for i, id := range ids[:count] {
		depths[i] = max(depths[i], 1)
		if trimmed := r.Fates[id].Trimmed; trimmed != ccg.NoContext {
			depths[i] = max(depths[i], len(r.Program.Contexts[trimmed].Callers))
		}
	}
	for _, repeat := range ids[count:] {
		depths = append(depths, depths[r.ContextOf(repeat)-int(ids[0])])
	}
	return depths
}
