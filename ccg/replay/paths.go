package replay

import (
	"iter"
	"math"
	"slices"

	"ccgview/ccg"
)

// Path is the start of a route, as far as the callers matter, with the neighbouring contexts that share it.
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
		depths := c.depths(ids)
		for from, to := 0, 0; from < len(ids); from = to {
			id, decided := ids[from], depths[from]
			var hops []Hop
			if q.Keep == nil || q.Keep(c.firstCallers(id, depths[from])) {
				hops, decided = c.routeStart(id, depths[from])
			}
			path := Path{Tally: c.Fates[id].Tally, Hops: hops}
			for to++; to < len(ids) && depths[to] == depths[from] && c.continues(ids[to], decided) && (q.Alike == nil || q.Alike(id, ids[to])); to++ {
				path.Tally.Add(c.Fates[ids[to]].Tally)
			}
			if path.Fates = ids[from:to]; hops != nil && !yield(path) {
				return
			}
		}
	}
}

// continues reports whether a context has the kind, the end and so many callers of the one before.
func (r *Replay) continues(id FateID, callers int) bool {
	before, fate := &r.Fates[id-1], &r.Fates[id]
	return r.Measured != nil && !fate.Repeat && before.Kind == fate.Kind && before.End == fate.End && r.Measured.Model.Shared(int(id)) >= callers
}

// depths is how many callers matter for each context of one allocation.
func (r *Replay) depths(ids []FateID) []int {
	if r.Measured == nil {
		return slices.Repeat([]int{math.MaxInt}, len(ids))
	}
	depths, measured := make([]int, len(ids)), ids
	for len(measured) > 0 && r.Fates[measured[len(measured)-1]].Repeat {
		measured = measured[:len(measured)-1]
	}
	// The stacks are sorted, so the nearest one of the other kind, on either side, shares the most.
	sweep := func(first, step int) {
		shared := 0
		for i := first; i >= 0 && i < len(measured); i += step {
			if i != first {
				id, neighbour := ids[i], ids[i-step]
				if r.Fates[id].Kind != r.Fates[neighbour].Kind {
					shared = math.MaxInt
				}
				shared = min(shared, r.Measured.Model.Shared(int(max(id, neighbour))))
			}
			depths[i] = max(depths[i], shared+1)
		}
	}
	sweep(0, 1)
	sweep(len(measured)-1, -1)
	for i, id := range ids {
		if fate := &r.Fates[id]; fate.Repeat {
			depths[i] = depths[r.ContextOf(id)-int(ids[0])]
		} else if fate.Trimmed != ccg.NoContext {
			depths[i] = max(depths[i], len(r.Program.Contexts[fate.Trimmed].Callers))
		}
	}
	return depths
}

func (r *Replay) firstCallers(id FateID, count int) []ccg.Frame {
	s := r.stack(id)
	s.Has(count - 1)
	return s.Frames[:min(count, len(s.Frames))]
}

// routeStart is the hops that cover so many callers, and the number of callers that decide their copies.
func (c *Climber) routeStart(id FateID, callers int) (route []Hop, decided int) {
	defer func() { route[0].Copy = c.Fates[id].Copy }()
	if c.Measured == nil {
		return c.Route(id), callers
	}
	const usuallyEnough = 2
	for wanted := callers + usuallyEnough; ; wanted *= 2 {
		route = c.hops(id, wanted)
		last := len(route) - 1
		for route[last].First >= callers {
			last--
		}
		for top := last; top < len(route); top++ {
			if c.settles(route[top], top > last) {
				c.descend(route[:top+1], 0)
				return route[:last+1], max(callers, route[top].End)
			}
		}
		if route[len(route)-1].End < wanted {
			c.descend(route, 0)
			return route[:last+1], math.MaxInt
		}
	}
}

// settles reports whether no caller can change the copy of a hop or, if that is enough, the copy that it calls.
func (c *Climber) settles(hop Hop, calleeIsEnough bool) bool {
	if hop.Call == ccg.NoCall || hop.First == hop.End {
		return hop.Call == ccg.NoCall
	}
	targets := c.Plan.Targets(hop.Call)
	return len(targets) == 1 || calleeIsEnough && (!hop.Enters || slices.Min(targets) == slices.Max(targets))
}
