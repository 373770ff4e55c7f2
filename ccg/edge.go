package ccg

import (
	"math/bits"
	"unsafe"
)

// Edge is a call from one node into the function of another, with the contexts
// that take it. It fills one cache line, which for most edges has the ids too.
type Edge struct {
	Caller, Callee NodeID
	// Back marks the edge that closes a cycle.
	Back bool
	// Believed is the kind by which LLVM decides. It can lag behind [Edge.Kind].
	Believed Kind

	// The ids are in small if they fit, and else at large. Then small holds their
	// first word, and their length and capacity: a slice would not fit in the
	// line, and a pointer to one would cost another cache miss.
	smallLength uint8
	small       [2]word
	// turn is the last that had ids on the edge.
	turn   int32
	large  *word
	census census
	links  [2]struct{ previous, next EdgeID }
}

// IDs are the edge's contexts. There may be none until the sweep.
func (e *Edge) IDs() IDSet {
	if e.large != nil {
		// In WebAssembly unsafe.Slice is a call.
		return (*[1 << 32 / wordSize]word)(unsafe.Pointer(e.large))[:e.small[1].index:e.small[1].bits]
	}
	return e.small[:e.smallLength]
}

// lowest is the first id, or 0 if there is none.
func (e *Edge) lowest() ID {
	if e.size() == 0 {
		return 0
	}
	return ID(e.small[0].index*wordSize) + ID(bits.TrailingZeros32(e.small[0].bits))
}

// Kind is the union of the kinds of the edge's contexts.
func (e *Edge) Kind() Kind { return e.census.kind() }

func (e *Edge) size() int     { return int(e.census.cold + e.census.notCold) }
func (e *Edge) removed() bool { return e.Caller == 0 }

// store keeps a set that was made by changing the edge's own, or one that is small.
func (e *Edge) store(ids IDSet) {
	if len(ids) > len(e.small) {
		e.large, e.small = &ids[0], [2]word{ids[0], {uint32(len(ids)), uint32(cap(ids))}}
		return
	}
	for i, w := range ids { //nolint:staticcheck // In WebAssembly copy is a call.
		e.small[i] = w
	}
	e.large, e.smallLength = nil, uint8(len(ids))
}

// batch is ids on their way from one edge to another.
type batch struct {
	ids IDSet
	census
	// version is the table that LLVM has them in.
	version version
}

func (n *numbering) batchOf(ids IDSet) *batch { return &batch{ids: ids, census: n.count(ids)} }

func (g *Graph) addIDs(edge *Edge, b *batch) {
	own := edge.IDs()
	switch {
	case len(own) == 0 && len(b.ids) <= len(edge.small):
		own = b.ids
	case len(own) == 0 || len(b.ids) == 0 || own[len(own)-1].index < b.ids[0].index:
		own = append(own, b.ids...)
	default:
		edge.census = edge.census.minus(g.countCommon(b.ids, own))
		own = own.add(b.ids)
	}
	edge.census = edge.census.plus(b.census)
	edge.store(own)
}

// takeIDs moves those of the ids that an edge has into a batch, in place of what that had.
func (g *Graph) takeIDs(edge *Edge, ids IDSet, taken *batch) {
	own := edge.IDs()
	taken.ids, taken.census = taken.ids[:0], census{}
	for i, j := 0, 0; i < len(own) && j < len(ids); {
		switch mine, theirs := own[i], ids[j]; {
		case mine.index < theirs.index:
			i = own.seek(i+1, theirs.index)
		case mine.index > theirs.index:
			j = ids.seek(j+1, mine.index)
		default:
			if both := (word{mine.index, mine.bits & theirs.bits}); both.bits != 0 {
				own[i].bits ^= both.bits
				taken.ids, taken.census = append(taken.ids, both), taken.plus(g.countIn(both))
			}
			i, j = i+1, j+1
		}
	}
	if len(taken.ids) == 0 {
		return
	}
	edge.census = edge.census.minus(taken.census)
	// Waiting until half the words must be zero keeps removal amortized constant.
	if own = own.trimmed(); len(own) > 2*edge.size() {
		own = own.compact()
	}
	edge.store(own)
}

// push adds an id of a kind. The edge has no higher one.
func (e *Edge) push(id ID, kind Kind) {
	ids, w := e.IDs(), wordOf(id)
	last := len(ids) - 1
	switch {
	case last < 0 || ids[last].index != w.index:
		e.store(append(ids, w))
	case ids[last].bits&w.bits != 0:
		return
	default:
		ids[last].bits |= w.bits
	}
	e.census = e.census.plus(kind.census())
}

func (g *Graph) setIDs(edge *Edge, ids IDSet) {
	edge.census = g.count(ids)
	if len(ids) > len(edge.small) {
		ids = append(edge.IDs()[:0], ids...)
	}
	edge.store(ids)
}
