package draw

import (
	"slices"

	"ccgview/ccg"
)

// Markers that stand where a node would.
const (
	// jump separates two trails of a route.
	jump ccg.NodeID = -1 - iota
	// gap is any run of hidden nodes, in a sketch.
	gap
	// elsewhere is the far end of an arrow that leads only to hidden nodes.
	elsewhere
)

// flow is a subject's contexts as they run through the graph at one stage.
type flow struct {
	// last is the subject's last graph, which has every node of the earlier ones.
	graph, last *ccg.Graph
	// routes are in the order of their ids.
	routes []route
}

// route is the way of one context id, from its allocation outward.
type route struct {
	id      ccg.ID
	context ccg.ContextID
	// duplicate says that the route before it belongs to the same context.
	duplicate bool
	load      Load
	Fate
	// blocker is the original node on the route at which its obstacle is drawn, or 0.
	blocker ccg.NodeID
	// nodes are one trail along the id's edges. Recursion can make the edges
	// branch, and then further trails follow, each after a jump.
	nodes []ccg.NodeID
}

// hop is an edge, in the direction of a route.
type hop struct{ callee, caller ccg.NodeID }

// hops lists the edges that the route takes.
func (r *route) hops() []hop {
	var hops []hop
	for i := 1; i < len(r.nodes); i++ {
		if r.nodes[i-1] != jump && r.nodes[i] != jump {
			hops = append(hops, hop{r.nodes[i-1], r.nodes[i]})
		}
	}
	return hops
}

// findBlocker places the obstacle. Recursion and trimming can keep a context
// from the node of a call that it passes. Then the node of one of that call's
// frames stands in, or else one without a call, or else the allocation.
func (r *route) findBlocker(g *ccg.Graph) {
	if r.Reason == "" {
		return
	}
	best := 0
	for _, id := range r.nodes {
		if id == jump {
			continue
		}
		node, nearness := g.Node(id), 1
		switch {
		case node.Original == r.Obstacle:
			nearness = 4
		case r.duplicate:
			continue
		case node.Role != ccg.AllocationRole && node.Role != ccg.TailCallRole && slices.Contains(r.Frames, node.Frame):
			nearness = 3
		case node.Block != ccg.Unblocked:
			nearness = 2
		}
		if nearness > best {
			best, r.blocker = nearness, node.Original
		}
	}
}

func (s *Subject) flow(g *ccg.Graph) *flow {
	ids := g.IDsOf(s.First, s.End)
	hopsOf := hopsByID(g, ids)
	passes := s.passing()
	f := &flow{graph: g, last: s.After}
	var w walker
	var nodes []ccg.NodeID
	for id := range ids.All() {
		context := g.Context(id)
		if passes != nil && !passes[context] {
			continue
		}
		start := len(nodes)
		if nodes = w.appendTrails(nodes, g, hopsOf(id)); len(nodes) == start {
			nodes = append(nodes, g.AllocationOf(context).Node)
		}
		r := route{
			id: id, context: context, load: loadOf(&g.Program.Contexts[context]), Fate: s.Facts.Fate(context),
			duplicate: len(f.routes) > 0 && f.routes[len(f.routes)-1].context == context,
			nodes:     slices.Clip(nodes[start:]),
		}
		r.findBlocker(g)
		f.routes = append(f.routes, r)
	}
	return f
}

// passing says, by context, which ones pass through the subject's nodes. It is nil if all count.
func (s *Subject) passing() []bool {
	if len(s.Through) == 0 {
		return nil
	}
	passes := make([]bool, s.End)
	for _, node := range s.Through {
		for id := range s.Before.IDs(node).All() {
			passes[s.Before.Context(id)] = true
		}
	}
	return passes
}

func loadOf(context *ccg.Context) Load {
	load := Load{Contexts: max(1, len(context.Sizes)), Bytes: context.Bytes()}
	if context.Kind == ccg.Cold {
		load.ColdContexts, load.ColdBytes = load.Contexts, load.Bytes
	}
	return load
}

// hopsByID turns the edges' sets inside out, for a range of consecutive ids.
func hopsByID(g *ccg.Graph, ids ccg.IDSet) func(ccg.ID) []hop {
	var first ccg.ID
	for first = range ids.All() {
		break
	}
	type share struct {
		hop
		ids ccg.IDSet
	}
	var shares []share
	bounds := make([]int, ids.Len()+1)
	for e := range g.Edges() {
		if edge := g.Edge(e); edge.IDs().Intersects(ids) {
			common := edge.IDs().Intersect(ids)
			shares = append(shares, share{hop{edge.Callee, edge.Caller}, common})
			for id := range common.All() {
				bounds[id-first]++
			}
		}
	}
	// Each bound starts as its id's end, and moves to its start as the hops are filled in.
	for i := 1; i < len(bounds); i++ {
		bounds[i] += bounds[i-1]
	}
	hops := make([]hop, bounds[len(bounds)-1])
	for _, share := range shares {
		for id := range share.ids.All() {
			bounds[id-first]--
			hops[bounds[id-first]] = share.hop
		}
	}
	return func(id ccg.ID) []hop { return hops[bounds[id-first]:bounds[id-first+1]] }
}

// walker orders hops into trails. It keeps its tables from one route to the next.
type walker struct {
	// unused is, by node, one more than the index of a hop not yet taken from
	// it, and next links that hop to another.
	unused, next []int
}

// appendTrails takes each hop once. Trails start at the allocation, or else at
// a node of an earlier trail, wherever that is possible.
func (w *walker) appendTrails(nodes []ccg.NodeID, g *ccg.Graph, hops []hop) []ccg.NodeID {
	if missing := g.NodeCount() + 1 - len(w.unused); missing > 0 {
		w.unused = append(w.unused, make([]int, missing)...)
	}
	w.next = w.next[:0]
	for i, h := range hops {
		w.next = append(w.next, w.unused[h.callee])
		w.unused[h.callee] = i + 1
	}
	start := len(nodes)
	follow := func(from ccg.NodeID) {
		for from != jump && w.unused[from] != 0 {
			if len(nodes) > start {
				nodes = append(nodes, jump)
			}
			nodes = append(nodes, from)
			for node := from; w.unused[node] != 0; nodes = append(nodes, node) {
				taken := w.unused[node] - 1
				w.unused[node], node = w.next[taken], hops[taken].caller
			}
		}
	}
	for _, h := range hops {
		if g.Node(h.callee).Role == ccg.AllocationRole {
			follow(h.callee)
		}
	}
	seen := start
	for _, h := range hops {
		for ; seen < len(nodes); seen++ {
			follow(nodes[seen])
		}
		follow(h.callee)
	}
	return nodes
}
