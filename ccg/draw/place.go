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

func sortedPlaces[V any](m map[place]V) []place {
	return slices.SortedFunc(maps.Keys(m), func(a, b place) int {
		return cmp.Or(cmp.Compare(a.callee, b.callee), cmp.Compare(a.caller, b.caller))
	})
}
