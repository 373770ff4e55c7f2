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
	// fewHidden says that an arrow stops listing the nodes that it hides once it has two.
	fewHidden bool
}

// picture is a flow as it looks when only some nodes have a box. Each context
// is followed through the hidden nodes, so an arrow is always a way that some
// context really takes, and the figures on boxes are complete.
type picture struct {
	flow *flow
	cut
	parts map[place]*part
	// numbers finds the same parts in byNumber. That is done for every step of every route.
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
	remembered := func(node ccg.NodeID) *ccg.NodeID {
		index := max(0, int(node)) // All gaps share one entry.
		if index >= len(p.flow.boxBelow) {
			p.flow.boxBelow = append(p.flow.boxBelow, make([]ccg.NodeID, index+1-len(p.flow.boxBelow))...)
		}
		return &p.flow.boxBelow[index]
	}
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
			below, start = cmp.Or(*remembered(r.nodes[i+1]), elsewhere), i+1
		case p.visible(node):
			box := p.stacks.boxOf(node, r.load.Kind())
			if below != elsewhere || i > start {
				visit(place{below, box}, r.nodes[start:i])
			}
			visit(place{callee: box}, r.nodes[i:i+1])
			below, start = box, i+1
		case branches:
			*remembered(node) = below
		}
	}
	endTrail(len(r.nodes))
	if branches {
		for _, node := range r.nodes {
			*remembered(node) = 0
		}
	}
}

// count adds a route to the picture, or with a sign of -1 takes it out.
// The routes of one context must be counted one after another.
func (p *picture) count(r *route, sign int) {
	if !r.duplicate {
		p.visits++
	}
	isObstacle := func(node ccg.NodeID) bool { return p.original(node) == r.blocker }
	p.trace(r, func(at place, nodes []ccg.NodeID) {
		number := p.numbers.Get(at.key())
		if number == lookup.Absent {
			number = p.addPart(at)
		}
		here := p.byNumber[number]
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
		case !p.fewHidden || len(here.hidden) < 2:
			for _, node := range nodes {
				here.hide(p.original(node), r.load, sign)
			}
		}
	})
}

func (p *picture) addPart(at place) (number int32) {
	number, p.parts[at] = int32(len(p.byNumber)), &part{}
	p.byNumber = append(p.byNumber, p.parts[at])
	p.numbers.Put(at.key(), number)
	return number
}

func (p *picture) original(node ccg.NodeID) ccg.NodeID { return p.flow.nodes.original(node) }

// originals is the place that this one is a copy of.
func (p *picture) originals(at place) place {
	return place{p.original(at.callee), p.original(at.caller)}
}
