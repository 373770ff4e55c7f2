package draw

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// Pass is the part of LLVM's graph that is drawn.
type Pass struct {
	// Before and After are the resolved and the last stage or, for an earlier stage, both that stage.
	Before, After *ccg.Graph
	// First and End bound the contexts, as in [ccg.Allocation].
	First, End ccg.ContextID
}

// contexts lists, in order, those that pass any of some nodes of Before, or without nodes all.
func (p *Pass) contexts(through []ccg.NodeID) (contexts []ccg.ContextID) {
	for _, node := range through {
		for id := range p.Before.IDs(node).All() {
			contexts = append(contexts, p.Before.Context(id))
		}
	}
	if len(through) > 0 {
		slices.Sort(contexts)
		return slices.Compact(contexts)
	}
	for context := p.First; context < p.End; context++ {
		contexts = append(contexts, context)
	}
	return contexts
}

// flow has a route for each id, in order.
func (s *Subject) flow(g *ccg.Graph) *flow {
	contexts, hops := s.Pass.contexts(s.Through), hopsByID(g, g.IDsOf(s.Pass.First, s.Pass.End))
	f := &flow{nodes: s.Nodes, graph: g, stage: g.Stage, routes: make([]route, 0, len(contexts))}
	for _, context := range contexts {
		listed := &g.Program.Contexts[context]
		load := loadOf(replay.Tally{Contexts: max(1, len(listed.Sizes)), Bytes: s.Facts.Bytes(context)}, listed.Kind)
		r := route{context: context, load: load, amiss: load, outcome: replay.Unhinted}
		if id, found := s.Facts.Largest(context); found {
			r.meet(s.Nodes, id)
		}
		for r.id = range g.IDsOf(context, context+1).All() {
			if r.nodes = trails(g, hops[r.id]); r.nodes == nil {
				r.nodes = []ccg.NodeID{g.AllocationOf(context).Node}
			}
			r.blocker = r.findBlocker(g)
			f.routes, r.duplicate = append(f.routes, r), true
		}
	}
	return f
}

// hops lists the edges that the route takes, from its end.
func (r *route) hops() []hop {
	var hops []hop
	for i := len(r.nodes) - 1; i > 0; i-- {
		if r.nodes[i-1] != jump && r.nodes[i] != jump {
			hops = append(hops, hop{r.nodes[i-1], r.nodes[i]})
		}
	}
	return hops
}

// findBlocker places the obstacle. Recursion and trimming can keep a context
// from the node of a call that it passes. Then the node of one of that call's
// frames stands in, or else one without a call, or else the allocation.
func (r *route) findBlocker(g *ccg.Graph) (blocker ccg.NodeID) {
	if r.obstacle == nil {
		return 0
	}
	var frames []ccg.Frame
	if r.obstacle.Call != ccg.NoCall {
		frames = g.Program.Calls[r.obstacle.Call].Stack
	}
	best := 0
	for _, id := range r.nodes {
		if id == jump {
			continue
		}
		node, nearness := g.Node(id), 1
		switch {
		case node.Original == r.obstacle.Node:
			nearness = 4
		case r.duplicate:
			continue
		case hasFrame(node) && slices.Contains(frames, node.Frame):
			nearness = 3
		case node.Block != ccg.Unblocked:
			nearness = 2
		}
		if nearness > best {
			best, blocker = nearness, node.Original
		}
	}
	return blocker
}

func hasFrame(node *ccg.Node) bool { return node.Role == ccg.FrameRole || node.Role == ccg.MatchedRole }
