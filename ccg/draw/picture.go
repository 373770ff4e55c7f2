package draw

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"ccgview/ccg"
)

// place is a box, which has only a callee, or the arrow between two boxes. An
// arrow with one end elsewhere also stands for the placeholder at that end.
type place struct{ callee, caller ccg.NodeID }

func (p place) isBox() bool  { return p.caller == 0 }
func (p place) isMore() bool { return p.caller == elsewhere || p.callee == elsewhere }

// ends are the ids of the shapes at an arrow's two ends.
func (p place) ends() (caller, callee string) {
	caller, callee = fmt.Sprint("n", p.caller), fmt.Sprint("n", p.callee)
	if p.caller == elsewhere {
		caller = fmt.Sprint("above", p.callee)
	} else if p.callee == elsewhere {
		callee = fmt.Sprint("below", p.caller)
	}
	return caller, callee
}

// shapeID is the id of a box or placeholder.
func (p place) shapeID() string {
	caller, callee := p.ends()
	if p.caller == elsewhere {
		return caller
	}
	return callee
}

func (p place) arrowID() string {
	caller, callee := p.ends()
	return caller + "-" + callee
}

// ids are those of the one or two items at the place.
func (p place) ids() []string {
	switch {
	case p.isBox():
		return []string{p.shapeID()}
	case p.isMore():
		return []string{p.shapeID(), p.arrowID()}
	}
	return []string{p.arrowID()}
}

func comparePlaces(a, b place) int {
	return cmp.Or(cmp.Compare(a.callee, b.callee), cmp.Compare(a.caller, b.caller))
}

// part is what passes through a place.
type part struct {
	load Load
	// blocked are the cold contexts whose obstacle is here, and worst is the heaviest of them.
	blocked Load
	// risked are those of them that lose the hint only from some callers.
	risked Load
	worst  *route
	// direct counts the times that a route takes an arrow with nothing hidden on it.
	direct int
	// hidden is the load of each original node that is folded into an arrow.
	hidden map[ccg.NodeID]Load
	// copies counts the routes through each node in a box.
	copies map[ccg.NodeID]int
	// visit and blockedVisit keep a recursive or duplicated context from being counted twice.
	visit, blockedVisit int
}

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
	parts  map[place]*part
	visits int
	// boxBelow is, by hidden node, the box that the route in hand passed before it.
	boxBelow []ccg.NodeID
}

func newPicture(f *flow, c cut) *picture {
	p := &picture{flow: f, cut: c, parts: map[place]*part{}}
	for i := range f.routes {
		p.count(&f.routes[i], 1)
	}
	return p
}

func (p *picture) visible(node ccg.NodeID) bool {
	return node > 0 && (p.shown == nil || p.shown.has(p.flow.last.Node(node).Original))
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
		if visit(end.at, end.hidden); end.at.caller == elsewhere {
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
		if index >= len(p.boxBelow) {
			p.boxBelow = append(p.boxBelow, make([]ccg.NodeID, index+1-len(p.boxBelow))...)
		}
		return &p.boxBelow[index]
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
		here := p.parts[at]
		if here == nil {
			here = &part{}
			p.parts[at] = here
		}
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

// front is the node that a box shows. The one that it is named after may come only at a later stage.
func (here *part) front(at place) ccg.NodeID {
	if len(here.copies) == 0 {
		return at.callee
	}
	return slices.Min(slices.Collect(maps.Keys(here.copies)))
}

func (here *part) stack(node ccg.NodeID, sign int) {
	if here.copies == nil {
		here.copies = map[ccg.NodeID]int{}
	}
	if here.copies[node] += sign; here.copies[node] == 0 {
		delete(here.copies, node)
	}
}

func (here *part) block(r *route, sign int) {
	here.blocked = here.blocked.plus(r.load, sign)
	if r.AtRisk {
		here.risked = here.risked.plus(r.load, sign)
	}
	if here.worst == nil || r.load.weight() > here.worst.load.weight() {
		here.worst = r
	}
}

func (here *part) hide(original ccg.NodeID, load Load, sign int) {
	if here.hidden == nil {
		here.hidden = map[ccg.NodeID]Load{}
	}
	if load = here.hidden[original].plus(load, sign); load.Contexts > 0 {
		here.hidden[original] = load
	} else {
		delete(here.hidden, original)
	}
}

// original is the node that this one is a clone of. Markers stand for themselves.
func (p *picture) original(node ccg.NodeID) ccg.NodeID {
	if node <= 0 {
		return node
	}
	return p.flow.last.Node(node).Original
}

// originals is the place that this one is a copy of.
func (p *picture) originals(at place) place {
	return place{p.original(at.callee), p.original(at.caller)}
}

// nodeSet is a set of nodes, indexed by their ids.
type nodeSet []bool

func (s nodeSet) has(node ccg.NodeID) bool { return node > 0 && int(node) < len(s) && s[node] }

func (s nodeSet) count() int {
	n := 0
	for _, has := range s {
		if has {
			n++
		}
	}
	return n
}

// with returns a copy that also has these nodes.
func (s nodeSet) with(nodes ...ccg.NodeID) nodeSet {
	result := append(nodeSet{}, s...)
	for _, node := range nodes {
		if missing := int(node) + 1 - len(result); missing > 0 {
			result = append(result, make(nodeSet, missing)...)
		}
		result[node] = true
	}
	return result
}
