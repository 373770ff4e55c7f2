package draw

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
)

// replayed follows the paths through the original calls, and through the copies that they really run in.
func (s *Subject) replayed() (before, after *flow) {
	n := s.Nodes
	before = &flow{nodes: n, stage: ccg.Resolved, routes: make([]route, len(s.Paths))}
	after = &flow{nodes: n, stage: ccg.Assigned, hints: map[ccg.NodeID]ccg.Hint{}, routes: make([]route, len(s.Paths))}
	for i, path := range s.Paths {
		originals, copies := make([]ccg.NodeID, len(path.Hops)), make([]ccg.NodeID, len(path.Hops))
		for at, hop := range path.Hops {
			originals[at], copies[at] = n.Of(hop, at == 0)
		}
		fate := &n.Fates[path.Fates[0]]
		if earlier, reached := after.hints[copies[0]]; !reached {
			after.hints[copies[0]] = fate.Hint
		} else if earlier.Behaviour() != fate.Hint.Behaviour() { // Inlined copies of one call can differ.
			after.hints[copies[0]] = ccg.Varies
		}
		r := route{fates: path.Fates, nodes: originals, amiss: loadOf(path.Tally, fate.Kind)}
		if !fate.Repeat { // Its stack is counted already.
			r.load = r.amiss
		}
		r.meet(n, path.Fates[0])
		if r.obstacle != nil {
			r.blocker = originals[blockedHop(n.Program, path.Hops, r.obstacle)]
		}
		before.routes[i] = r
		r.nodes = copies
		after.routes[i] = r
	}
	return before, after
}

// blockedHop is the hop at an obstacle. One that lies further out is shown at the last.
func blockedHop(p *ccg.Program, hops []replay.Hop, o *explain.Obstacle) int {
	for i, hop := range hops {
		isItsFrame := hop.Call == ccg.NoCall && o.Call == ccg.NoCall && hop.Frame == o.Frame
		if isItsFrame || hop.Call != ccg.NoCall && IsAt(p, o, hop.Call) {
			return i
		}
	}
	return len(hops) - 1
}

// IsAt reports whether an obstacle is a call, or one of the call's frames.
func IsAt(p *ccg.Program, o *explain.Obstacle, call ccg.CallID) bool {
	return o.Call == call || o.Call == ccg.NoCall && slices.Contains(p.Calls[call].Frames(), o.Frame)
}
