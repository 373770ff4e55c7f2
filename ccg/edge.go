package ccg

// Edge is a call from one node into the function of another, with the contexts
// that take it. It fills one cache line, which for most edges has the ids too.
type Edge struct {
	Caller, Callee NodeID
	// Back marks the edge that closes a cycle.
	Back bool
	// Believed is the kind by which LLVM decides. It can lag behind [Edge.Kind].
	Believed Kind

	smallLength uint8
	small       [2]word
	large       *IDSet // holds the ids instead, once they have outgrown small
	census      census
	links       [2]struct{ previous, next EdgeID }
}

// IDs are the edge's contexts. There may be none until the sweep.
func (e *Edge) IDs() IDSet {
	if e.large != nil {
		return *e.large
	}
	return e.small[:e.smallLength]
}

// Kind is the union of the kinds of the edge's contexts.
func (e *Edge) Kind() Kind { return e.census.kind() }

func (e *Edge) size() int     { return int(e.census.cold + e.census.notCold) }
func (e *Edge) removed() bool { return e.Caller == 0 }

// store keeps a set that was made by changing the edge's own.
func (e *Edge) store(ids IDSet) {
	switch {
	case e.large != nil:
		*e.large = ids
	case len(ids) <= len(e.small):
		e.smallLength = uint8(copy(e.small[:], ids))
	default:
		e.large = new(ids)
	}
}

func (g *Graph) addIDs(e EdgeID, ids IDSet) {
	edge := g.Edge(e)
	if edge.size() == 0 {
		g.setIDs(e, ids)
		return
	}
	edge.census = edge.census.plus(g.count(ids)).minus(g.countCommon(ids, edge.IDs()))
	edge.store(edge.IDs().add(ids))
}

func (g *Graph) removeIDs(e EdgeID, ids IDSet) {
	if len(ids) == 0 {
		return
	}
	edge := g.Edge(e)
	edge.census = edge.census.minus(g.countCommon(ids, edge.IDs()))
	rest := edge.IDs().remove(ids)
	// Waiting until half the words must be zero keeps removal amortized constant.
	if len(rest) > 2*edge.size() {
		rest = rest.compact()
	}
	edge.store(rest)
}

func (g *Graph) setIDs(e EdgeID, ids IDSet) {
	edge := g.Edge(e)
	edge.store(append(edge.IDs()[:0], ids...))
	edge.census = g.count(ids)
}
