package draw

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Sheet is a drawing that can be asked about its items.
type Sheet struct {
	view.Drawing
	picture *picture
	places  map[string]place
}

// Before shows the selection with no call cloned.
func (s *Selection) Before(wanted View) *Sheet { return s.draw(s.before, wanted) }

// After shows the selection with each call in its copy.
func (s *Selection) After(wanted View) *Sheet { return s.draw(s.after, wanted) }

// Stage shows the selection of a subject with a Pass in one stage of the graph.
func (s *Selection) Stage(g *ccg.Graph, wanted View) *Sheet { return s.draw(s.flowAt(g), wanted) }

func (s *Selection) draw(drawn *flow, wanted View) *Sheet {
	c, matches := s.cut(wanted)
	p := newPicture(drawn, c)
	f := s.figure(p, nodeSet{}.with(matches...))
	if s.subject.Only != nil {
		f.fadeAllBut(p, s.subject.Only)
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
	layout := f.layOut()
	least := layout.size(tightestRowGap)
	sheet.DOT, sheet.Width, sheet.Height = layout.dot(), int(least.width/spread), int(least.height)
	return sheet
}

// Lone draws an allocation of which no caller is known, with a sentence that says why.
func Lone(site Site, hint ccg.Hint, totals replay.Totals, why string) *Sheet {
	const id = "allocation"
	l := siteLook(site, Load{totals.Contexts, totals.ColdContexts, totals.Bytes, totals.ColdBytes})
	if totals.Contexts == 0 {
		l.kind, l.lines[loadLine] = hint.Behaviour(), ""
	}
	l.allocates(hint)
	l.facts = l.summary()
	return &Sheet{
		picture: newPicture(&flow{}, cut{}),
		Drawing: view.Drawing{
			DOT:    dotHeader + l.dotShape(id) + "}\n",
			Items:  []view.Item{{ID: id, Type: view.Box, Kind: l.kind, Name: l.name, Title: l.title()}},
			Hidden: view.Hidden{Total: 1, Text: why},
		},
	}
}

// Blank is a drawing of nothing, with a sentence that says why.
func Blank(why string) *Sheet {
	dot := Captioned((&figure{}).layOut().dot(), []string{why})
	return &Sheet{
		picture: newPicture(&flow{}, cut{}),
		Drawing: view.Drawing{DOT: dot, Items: []view.Item{}, Hidden: view.Hidden{Text: why}},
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

func (s *Selection) items(f *figure, parts map[place]*part) []view.Item {
	items := []view.Item{}
	expand := map[place][]ccg.NodeID{}
	for _, at := range sortedPlaces(f.arrows) {
		expand[at] = s.best(parts[at].hidden)
	}
	add := func(at place, id string, itemType view.ItemType, l *look) *view.Item {
		items = append(items, view.Item{
			ID: id, Type: itemType, Kind: l.kind, Name: l.name, Title: l.title(),
			Folded: len(parts[at].hidden), Expand: expand[at],
		})
		return &items[len(items)-1]
	}
	for _, at := range sortedPlaces(f.shapes) {
		if at.isMore() {
			add(at, at.shapeID(), view.Placeholder, f.shapes[at])
		} else {
			box := add(at, at.shapeID(), view.Box, f.shapes[at])
			box.Node, box.Original = parts[at].front(at), f.family(at.callee)
			if copies := slices.Sorted(maps.Keys(parts[at].copies)); len(copies) > 1 {
				box.Folded, box.Expand = len(copies), copies[len(copies)-1:]
			}
		}
	}
	for _, at := range sortedPlaces(f.arrows) {
		add(at, at.arrowID(), view.Arrow, f.arrows[at])
	}
	return items
}

// hidden counts calls, not their clones, so it is the same before and after.
func (s *Selection) hidden(shown nodeSet) view.Hidden {
	account := view.Hidden{Total: len(s.calls)}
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
		among = append(among, wording.Count(obstacles, "obstacle"))
	}
	if library > 0 {
		among = append(among, wording.Count(library, "library call"))
	}
	account.Text = fmt.Sprintf("%s of %s hidden", wording.Number(account.Nodes), wording.Count(account.Total, "call"))
	if len(among) > 0 {
		account.Text += ", among them " + strings.Join(among, " and ")
	}
	account.Text += "."
	return account
}
