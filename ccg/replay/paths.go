package replay

import (
	"iter"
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

// PathQuery chooses among the paths of an allocation. Its fields may be nil.
type PathQuery struct {
	// Alike says whether two contexts may share a path.
	Alike func(a, b FateID) bool
	// Keep sees the frames that matter. It spares cutting those into calls that are not wanted.
	Keep func(frames []ccg.Frame) bool
}

// Paths yields each context of an allocation once. A trimmed stack is followed to its end. A full one is
// followed to the first caller that sets it apart from the other kind, or as far as the program lists it.
func (c *Climber) Paths(allocation ccg.CallID, q PathQuery) iter.Seq[Path] {
	return func(yield func(Path) bool) {
		ids := c.FatesOf(allocation)
		depths, t := c.depths(ids), &Tracker{Climber: c}
		// Neighbours that pass the same calls may alternate in their copies and ends.
		var open []Path
		flush := func() bool {
			defer func() { open = open[:0] }()
			return !slices.ContainsFunc(open, func(path Path) bool { return !yield(path) })
		}
		for from, to := 0, 0; from < len(ids); from = to {
			id, decided := ids[from], depths[from]
			var hops []Hop
			t.MoveTo(id)
			if q.Keep == nil || q.Keep(t.Frames(decided)) {
				hops, decided = t.Start(decided)
			}
			tally := c.Fates[id].Tally
			for to++; to < len(ids) && depths[to] == depths[from] && c.continues(ids[to], decided) && q.alike(id, ids[to]); to++ {
				tally.Add(c.Fates[ids[to]].Tally)
			}
			if hops == nil {
				continue
			}
			if len(open) > 0 && !passSameCalls(open[0].Hops, hops) && !flush() {
				return
			}
			like := slices.IndexFunc(open, func(path Path) bool {
				return c.endAlike(path.Fates[0], id) && q.alike(path.Fates[0], id) && slices.Equal(path.Hops, hops)
			})
			if like >= 0 {
				open[like].Fates = append(open[like].Fates, ids[from:to]...)
				open[like].Tally.Add(tally)
			} else {
				open = append(open, Path{slices.Clip(ids[from:to]), tally, slices.Clone(hops)})
			}
		}
		flush()
	}
}

func passSameCalls(a, b []Hop) bool {
	return slices.EqualFunc(a, b, func(x, y Hop) bool { return x.Step == y.Step && x.Frame == y.Frame })
}

func (q PathQuery) alike(a, b FateID) bool { return q.Alike == nil || q.Alike(a, b) }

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
