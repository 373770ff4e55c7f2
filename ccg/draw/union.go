package draw

import (
	"reflect"
	"slices"

	"ccgview/ccg/view"
)

// unionOf has every item of the figures, with room for the longest text that it ever shows.
func unionOf(nodes *Nodes, room size, figures []*figure) *figure {
	union := &figure{nodes: nodes, room: room, shapes: map[place]*look{}, arrows: map[place]*look{}}
	for _, f := range figures {
		widen(union.shapes, f.shapes)
		widen(union.arrows, f.arrows)
	}
	return union
}

func widen(union, looks map[place]*look) {
	for at, l := range looks {
		widest := union[at]
		if widest == nil {
			widest = &look{}
			union[at] = widest
		}
		// The union has no kind and no hint: each step brings its own.
		widest.traits = slices.DeleteFunc(slices.Clone(l.traits), func(trait string) bool { return trait == "hinted" })
		widest.name, widest.width = l.name, max(widest.width, l.width)
		for slot, line := range l.lines {
			if textWidth(line) > textWidth(widest.lines[slot]) {
				widest.lines[slot] = line
			}
		}
	}
}

// changes lists the items of the union that differ between two of its figures, or all.
func (f *figure) changes(from, to *figure, all bool) []view.ItemChange {
	changes := []view.ItemChange{}
	add := func(id, base string, slots, before, after *look) {
		if change := slots.changeTo(id, base, after); all || !reflect.DeepEqual(change, slots.changeTo(id, base, before)) {
			changes = append(changes, change)
		}
	}
	for _, at := range sortedPlaces(f.shapes) {
		add(at.shapeID(), "node", f.shapes[at], from.shapes[at], to.shapes[at])
	}
	for _, at := range sortedPlaces(f.arrows) {
		slots := f.arrows[at]
		if !f.isLabelled(at) {
			slots = &look{}
		}
		add(at.arrowID(), "edge", slots, from.arrows[at], to.arrows[at])
	}
	return changes
}

// changeTo gives an item that was laid out with this look another one, or with nil hides it.
func (l *look) changeTo(id, base string, other *look) view.ItemChange {
	if other == nil {
		return view.ItemChange{ID: id, Class: base + " absent"}
	}
	change := view.ItemChange{ID: id, Class: base + " " + other.class(), Width: other.width}
	for slot, line := range l.lines {
		if line != "" {
			change.Lines = append(change.Lines, other.lines[slot])
		}
	}
	return change
}
