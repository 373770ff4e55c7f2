package draw

import "ccgview/ccg"

// figure is a picture with its looks, ready to be laid out.
type figure struct {
	nodes *Nodes
	room  size
	// shapes are the boxes and placeholders.
	shapes, arrows map[place]*look
}

func (s *Selection) figure(p *picture, matches nodeSet) *figure {
	g := p.flow
	f := &figure{nodes: g.nodes, room: s.room, shapes: map[place]*look{}, arrows: map[place]*look{}}
	if g.stage <= ccg.Resolved && s.isSideBySide() {
		f.room.width *= beforeShare
	}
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

func (f *figure) family(node ccg.NodeID) ccg.NodeID { return f.nodes.original(node) }

// fadeAllBut sets one context off from the others that share its calls.
func (f *figure) fadeAllBut(p *picture, contexts *Contexts) {
	passed := p.passedBy(contexts)
	for _, looks := range []map[place]*look{f.shapes, f.arrows} {
		for at, l := range looks {
			l.addIf(!passed[at], "faint")
		}
	}
}
