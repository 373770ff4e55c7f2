package draw

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ccgview/ccg"
)

// Sheet is a drawing that can be asked about its items.
type Sheet struct {
	Drawing
	picture *picture
	places  map[string]place
}

// Draw shows the selection in one stage of the graph.
func (s *Selection) Draw(g *ccg.Graph, view View) *Sheet {
	c, matches := s.cut(view)
	p := newPicture(s.flowAt(g), c)
	f := s.figure(p, nodeSet{}.with(matches...))
	if s.subject.Context != ccg.NoContext {
		f.fadeAllBut(p, s.subject.Context)
	}
	sheet := &Sheet{picture: p, places: map[string]place{}}
	maps.DeleteFunc(p.parts, func(at place, _ *part) bool { return f.shapes[at] == nil && f.arrows[at] == nil })
	for at := range p.parts {
		for _, id := range at.ids() {
			sheet.places[id] = at
		}
	}
	sheet.Hidden, sheet.Matches = s.hidden(c.shown), len(matches)
	sheet.Items = s.items(f, p.parts)
	caption := ""
	if s.forFile {
		caption = sheet.Hidden.Text
	}
	sheet.DOT = f.dot(caption)
	return sheet
}

// Lone draws an allocation that has no node, since it was hinted when the profile was matched.
func Lone(site Site, hint ccg.Kind, load Load) *Sheet {
	const id = "allocation"
	l := siteLook(site, load)
	if load.Contexts == 0 {
		l.lines[loadLine] = ""
	}
	l.kind = hint
	l.allocates(hint)
	l.facts = l.summary()
	return &Sheet{
		picture: newPicture(&flow{}, cut{}),
		Drawing: Drawing{
			DOT:    dotHeader + l.dotShape(id) + "}\n",
			Items:  []Item{{ID: id, Type: "node", Kind: hint, Name: l.name, Title: l.title()}},
			Hidden: Hidden{Total: 1, Text: "This allocation got its hint when the profile was matched, so its callers are not in the graph."},
		},
	}
}

func (s *Selection) flowAt(g *ccg.Graph) *flow {
	switch g {
	case s.before.graph:
		return s.before
	case s.after.graph:
		return s.after
	}
	return s.subject.flow(g)
}

// fadeAllBut sets one context off from the others that share its calls.
func (f *figure) fadeAllBut(p *picture, context ccg.ContextID) {
	passed := p.passedBy(func(c ccg.ContextID) bool { return c == context })
	for _, looks := range []map[place]*look{f.shapes, f.arrows} {
		for at, l := range looks {
			l.addIf(!passed[at], "faint")
		}
	}
}

func (s *Selection) items(f *figure, parts map[place]*part) []Item {
	items := []Item{}
	expand := map[place][]ccg.NodeID{}
	for _, at := range sortedPlaces(f.arrows) {
		expand[at] = s.best(parts[at].hidden)
	}
	add := func(at place, id, itemType string, l *look) *Item {
		items = append(items, Item{ID: id, Type: itemType, Kind: l.kind, Name: l.name, Title: l.title(), Folded: len(parts[at].hidden), Expand: expand[at]})
		return &items[len(items)-1]
	}
	for _, at := range sortedPlaces(f.shapes) {
		if at.isMore() {
			add(at, at.shapeID(), "more", f.shapes[at])
		} else {
			box := add(at, at.shapeID(), "node", f.shapes[at])
			box.Node, box.Original = parts[at].front(at), f.family(at.callee)
			if copies := slices.Sorted(maps.Keys(parts[at].copies)); len(copies) > 1 {
				box.Folded, box.Expand = len(copies), copies[len(copies)-1:]
			}
		}
	}
	for _, at := range sortedPlaces(f.arrows) {
		add(at, at.arrowID(), "edge", f.arrows[at])
	}
	return items
}

// hidden counts calls, not their clones, so it is the same before and after.
func (s *Selection) hidden(shown nodeSet) Hidden {
	account := Hidden{Total: len(s.calls)}
	if shown == nil {
		return account
	}
	var library, obstacles int
	for _, c := range s.calls {
		if shown.has(c.node) {
			continue
		}
		account.Nodes++
		if c.library {
			library++
		}
		if c.blocked.Contexts > 0 {
			obstacles++
		}
		if len(account.Expand) < boxesPerClick {
			account.Expand = append(account.Expand, c.node)
		}
	}
	if account.Nodes == 0 {
		return account
	}
	var among []string
	if obstacles > 0 {
		among = append(among, Count(obstacles, "obstacle"))
	}
	if library > 0 {
		among = append(among, Count(library, "library call"))
	}
	account.Text = fmt.Sprintf("%s of %s hidden", Number(account.Nodes), Count(account.Total, "call"))
	if len(among) > 0 {
		account.Text += ", among them " + strings.Join(among, " and ")
	}
	account.Text += "."
	return account
}

// Part is what one item of a sheet stands for.
type Part struct {
	// Graph is the stage that was drawn.
	Graph *ccg.Graph
	// Node is that of a box. Caller and Callee are the boxes at the ends of an
	// arrow; a placeholder and its arrow have only one of them.
	Node, Caller, Callee ccg.NodeID
	// Load passes through it. Blocked misses its hint there, and AtRisk does from some callers.
	Load, Blocked, AtRisk Load
	// Worst is the heaviest context that is blocked, if any is.
	Worst ccg.ContextID
	// Hidden are the original nodes that are folded into it, in the order of their ids.
	Hidden []ccg.NodeID
	// Copies are the nodes in a box, which are several for a stack.
	Copies []ccg.NodeID
	// IDs are those of its contexts, ascending.
	IDs []ccg.ID
}

// Part looks up an item.
func (s *Sheet) Part(id string) (Part, bool) {
	at, ok := s.places[id]
	if !ok {
		return Part{}, false
	}
	here := s.picture.parts[at]
	part := Part{Graph: s.picture.flow.graph, Load: here.load, Blocked: here.blocked.plus(here.risked, -1), AtRisk: here.risked, Hidden: slices.Sorted(maps.Keys(here.hidden))}
	if here.worst != nil {
		part.Worst = here.worst.context
	}
	if at.isBox() {
		part.Node, part.Copies = here.front(at), slices.Sorted(maps.Keys(here.copies))
	} else {
		part.Caller, part.Callee = max(0, at.caller), max(0, at.callee)
	}
	for i := range s.picture.flow.routes {
		r, passes := &s.picture.flow.routes[i], false
		s.picture.trace(r, func(visited place, _ []ccg.NodeID) { passes = passes || visited == at })
		if passes {
			part.IDs = append(part.IDs, r.id)
		}
	}
	return part, true
}

// Related lists the items that some of these contexts pass through.
func (s *Sheet) Related(contexts func(ccg.ContextID) bool) []string {
	return idsOf(s.picture.passedBy(contexts))
}

// Allocating lists the boxes of an allocation's node in some copies of its
// function. Before there are copies, that is all of its boxes.
func (s *Sheet) Allocating(original ccg.NodeID, copies []int32) []string {
	g, found := s.picture.flow.graph, map[place]bool{}
	for at, here := range s.picture.parts {
		if !at.isBox() || s.picture.original(at.callee) != original {
			continue
		}
		for _, node := range slices.AppendSeq([]ccg.NodeID{here.front(at)}, maps.Keys(here.copies)) {
			if g.Stage != ccg.Assigned || slices.Contains(copies, g.Node(node).Copy) {
				found[at] = true
			}
		}
	}
	return idsOf(found)
}

// Blocking lists the items at which some of these contexts are blocked.
func (s *Sheet) Blocking(contexts func(ccg.ContextID) bool) []string {
	p := s.picture
	return idsOf(p.placesOf(contexts, func(r *route, nodes []ccg.NodeID) bool {
		return slices.ContainsFunc(nodes, func(node ccg.NodeID) bool { return p.original(node) == r.blocker })
	}))
}

// Counterparts lists the items that are an item of another sheet, or copies of it.
func (s *Sheet) Counterparts(other *Sheet, id string) []string {
	found := map[place]bool{}
	if theirs, ok := other.places[id]; ok {
		for at := range s.picture.parts {
			if s.picture.originals(at) == other.picture.originals(theirs) {
				found[at] = true
			}
		}
	}
	return idsOf(found)
}

func (p *picture) passedBy(contexts func(ccg.ContextID) bool) map[place]bool {
	return p.placesOf(contexts, func(*route, []ccg.NodeID) bool { return true })
}

// placesOf finds the places on some contexts' routes whose nodes pass a test.
func (p *picture) placesOf(contexts func(ccg.ContextID) bool, counts func(*route, []ccg.NodeID) bool) map[place]bool {
	found := map[place]bool{}
	for i := range p.flow.routes {
		if r := &p.flow.routes[i]; contexts(r.context) {
			p.trace(r, func(at place, nodes []ccg.NodeID) {
				if !found[at] && p.parts[at] != nil && counts(r, nodes) {
					found[at] = true
				}
			})
		}
	}
	return found
}

func idsOf(places map[place]bool) []string {
	ids := []string{}
	for _, at := range sortedPlaces(places) {
		ids = append(ids, at.ids()...)
	}
	return ids
}

// Blank is a drawing of nothing, with a sentence that says why.
func Blank(why string) *Sheet {
	return &Sheet{
		picture: newPicture(&flow{}, cut{}),
		Drawing: Drawing{DOT: (&figure{}).dot(why), Items: []Item{}, Hidden: Hidden{Text: why}},
	}
}
