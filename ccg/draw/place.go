package draw

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/lookup"
)

// place is a box, which has only a callee, or the arrow between two boxes. An
// arrow with one end elsewhere also stands for the placeholder at that end.
type place struct{ callee, caller ccg.NodeID }

func (p place) key() uint64  { return lookup.Pair(uint32(p.callee), uint32(p.caller)) }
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
	if a.callee != b.callee {
		return cmp.Compare(a.callee, b.callee)
	}
	return cmp.Compare(a.caller, b.caller)
}

func sortedPlaces[V any](m map[place]V) []place {
	return slices.SortedFunc(maps.Keys(m), comparePlaces)
}
