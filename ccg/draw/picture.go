package draw

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/lookup"
)

// cut says which nodes have a box. The zero value gives each its own.
type cut struct {
	// shown holds original nodes; their clones are shown with them.
	shown  nodeSet
	stacks *stacks
}

// picture is a flow as it looks when only some nodes have a box. Each context
// is followed through the hidden nodes, so an arrow is always a way that some
// context really takes, and the figures on boxes are complete.
type picture struct {
	flow *flow
	cut
	parts map[place]*part
	// numbers finds the same parts in byNumber, at every step of every route. That saves 6% of drawing cppcheck.
	numbers  lookup.Table
	byNumber []*part
	visits   int
}

func newPicture(f *flow, c cut) *picture {
	p := &picture{flow: f, cut: c, parts: map[place]*part{}, numbers: lookup.New(0)}
	for i := range f.routes {
		p.count(&f.routes[i], 1)
	}
	return p
}

func (p *picture) visible(node ccg.NodeID) bool {
	return node > 0 && (p.shown == nil || p.shown.has(p.original(node)))
}

// visitor takes a place and the nodes in it: the one in a box, or those hidden on an arrow.
type visitor func(at place, nodes []ccg.NodeID)

// trace visits the places on a route.
func (p *picture) trace(r *route, visit visitor) {
	if !slices.Contains(r.nodes, jump) {
		p.traceTrails(r, false, visit)
		return
	}
	// A trail that starts or ends among hidden nodes is mostly a loop on an
	// arrow of another trail. It gets a placeholder only where there is no such arrow.
	type looseEnd struct {
		at     place
		hidden []ccg.NodeID
	}
	loose, arrows := make([]looseEnd, 0, 16), make([]place, 0, 16)
	p.traceTrails(r, true, func(at place, nodes []ccg.NodeID) {
		if at.isMore() {
			loose = append(loose, looseEnd{at, nodes})
			return
		}
		if !at.isBox() && at.callee != at.caller {
			arrows = append(arrows, at)
		}
		visit(at, nodes)
	})
	var lost []looseEnd
	var last place
	if len(arrows) > 0 {
		last = arrows[len(arrows)-1]
	}
	for _, end := range loose {
		if end.at == (place{elsewhere, elsewhere}) {
			lost = append(lost, end)
			continue
		}
		if i := slices.IndexFunc(arrows, func(at place) bool { return at.callee == end.at.callee || at.caller == end.at.caller }); i >= 0 {
			end.at = arrows[i]
		}
		visit(end.at, end.hidden)
		if end.at.caller == elsewhere {
			last = end.at
		}
	}
	// Cloning a cycle can cut a trail off from every box. It still counts, at the route's far end.
	for _, end := range lost {
		if last != (place{}) {
			visit(last, end.hidden)
		}
	}
}

// traceTrails continues a trail that branches off at a hidden node from the box below that node.
func (p *picture) traceTrails(r *route, branches bool, visit visitor) {
	boxBelow := map[ccg.NodeID]ccg.NodeID{}
	below, start := elsewhere, 0
	endTrail := func(end int) {
		if (below != elsewhere || branches) && end > start {
			visit(place{below, elsewhere}, r.nodes[start:end])
		}
	}
	for i, node := range r.nodes {
		switch {
		case node == jump:
			endTrail(i)
			below, start = cmp.Or(boxBelow[r.nodes[i+1]], elsewhere), i+1
		case p.visible(node):
			box := p.stacks.boxOf(node, r.load.Kind())
			if below != elsewhere || i > start {
				visit(place{below, box}, r.nodes[start:i])
			}
			visit(place{callee: box}, r.nodes[i:i+1])
			below, start = box, i+1
		case branches:
			boxBelow[node] = below
		}
	}
	endTrail(len(r.nodes))
}

// count adds a route to the picture, or with a sign of -1 takes it out.
// The routes of one context must be counted one after another.
func (p *picture) count(r *route, sign int) {
	if !r.duplicate {
		p.visits++
	}
	isObstacle := func(node ccg.NodeID) bool { return p.original(node) == r.blocker }
	p.trace(r, func(at place, nodes []ccg.NodeID) {
		here := p.partAt(at)
		if here.visit != p.visits {
			here.visit, here.load = p.visits, here.load.plus(r.load, sign)
		}
		if r.blocker != 0 && here.blockedVisit != p.visits && slices.ContainsFunc(nodes, isObstacle) {
			here.blockedVisit = p.visits
			here.block(r, sign)
		}
		switch {
		case at.isBox() && p.stacks != nil:
			here.stack(nodes[0], sign)
		case at.isBox():
		case len(nodes) == 0:
			here.direct += sign
		default:
			for _, node := range nodes {
				here.hide(p.original(node), r.load, sign)
			}
		}
	})
}

// partAt adds the part if the place has none.
func (p *picture) partAt(at place) *part {
	key := lookup.Pair(uint32(at.callee), uint32(at.caller))
	if number := p.numbers.Get(key); number != lookup.Absent {
		return p.byNumber[number]
	}
	p.parts[at] = &part{}
	p.numbers.Put(key, int32(len(p.byNumber)))
	p.byNumber = append(p.byNumber, p.parts[at])
	return p.parts[at]
}

func (p *picture) original(node ccg.NodeID) ccg.NodeID { return p.flow.nodes.original(node) }

// originals is the place that this one is a copy of.
func (p *picture) originals(at place) place {
	return place{p.original(at.callee), p.original(at.caller)}
}
