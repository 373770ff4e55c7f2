package draw

import (
	"maps"
	"slices"

	"ccgview/ccg"
)

// figure is a picture with its looks, ready to be laid out.
type figure struct {
	// graph knows the original of every node in the figure.
	graph *ccg.Graph
	room  size
	// shapes are the boxes and placeholders.
	shapes, arrows map[place]*look
}

func (s *Selection) figure(p *picture, matches nodeSet) *figure {
	g := p.flow.graph
	f := &figure{graph: p.flow.last, room: s.room, shapes: map[place]*look{}, arrows: map[place]*look{}}
	calling := map[ccg.NodeID]bool{}
	for at, here := range p.parts {
		calling[at.caller] = calling[at.caller] || here.load.Contexts > 0 && !at.isMore() && at.callee != at.caller
	}
	for at, here := range p.parts {
		// Cloning a cycle leaves ids on edges that lead to no allocation. A box
		// needs their placeholder only if it would otherwise call nothing.
		if here.load.Contexts == 0 || at.callee == elsewhere && calling[at.caller] && !here.hidesAllocation(g) {
			continue
		}
		if at.isBox() {
			f.shapes[at] = s.boxLook(g, here.front(at), here)
			f.shapes[at].addIf(matches.has(p.original(at.callee)), "match")
			continue
		}
		f.arrows[at] = s.arrowLook(g, at, here)
		if at.isMore() {
			f.shapes[at] = moreLook(g, at, here)
		}
	}
	return f
}

func (here *part) hidesAllocation(g *ccg.Graph) bool {
	for node := range here.hidden {
		if node > 0 && g.Node(node).Role == ccg.AllocationRole {
			return true
		}
	}
	return false
}

func sortedPlaces[V any](m map[place]V) []place {
	return slices.SortedFunc(maps.Keys(m), comparePlaces)
}
