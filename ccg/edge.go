package ccg

// Edge is a call from one node into the function of another, with the contexts
// that take it. LLVM's name is ContextEdge.
type Edge struct {
	Caller, Callee NodeID
	// Back marks the edge that closes a cycle.
	Back bool
	// Believed is the kind by which LLVM decides. It can lag behind [Edge.Kind].
	Believed Kind

	// epoch is the last in which the edge was part of the [subgraph].
	epoch      int32
	links      [2]struct{ previous, next EdgeID }
	table      edgeTable
	kindCounts kindCounts
	// ids belong to this edge alone. Whatever changes them updates kindCounts.
	ids IDSet
}

// IDs are the edge's contexts. There may be none until the sweep.
func (e *Edge) IDs() IDSet { return e.ids }

// lowest is the first id, or 0 if there is none.
func (e *Edge) lowest() ID {
	for id := range e.ids.All() {
		return id
	}
	return 0
}

// Kind is the union of the kinds of the edge's contexts.
func (e *Edge) Kind() Kind { return e.kindCounts.kind() }

func (e *Edge) size() int     { return int(e.kindCounts.cold + e.kindCounts.notCold) }
func (e *Edge) removed() bool { return e.Caller == 0 }

// batch is ids on their way from one edge to another.
type batch struct {
	ids IDSet
	kindCounts
	// version is the table that LLVM has them in.
	version version
}

func (n *numbering) batchOf(ids IDSet) *batch { return &batch{ids: ids, kindCounts: n.count(ids)} }

func (g *Graph) addIDs(edge *Edge, b *batch) {
	edge.kindCounts = edge.kindCounts.plus(b.kindCounts).minus(g.countCommon(b.ids, edge.ids))
	edge.ids = edge.ids.add(b.ids)
}

// takeIDs moves those of the ids that an edge has into a batch, in place of what that had.
func (g *Graph) takeIDs(edge *Edge, ids IDSet, taken *batch) {
	taken.ids = taken.ids[:0]
	for at, w := range commonWords(edge.ids, ids) {
		edge.ids[at].bits &^= w.bits
		taken.ids = append(taken.ids, w)
	}
	taken.kindCounts = g.count(taken.ids)
	if len(taken.ids) == 0 {
		return
	}
	edge.kindCounts = edge.kindCounts.minus(taken.kindCounts)
	edge.ids = edge.ids.trimmed()
	// Waiting until half the words must be zero keeps removal amortized constant.
	if len(edge.ids) > 2*edge.size() {
		edge.ids = edge.ids.compact()
	}
}

func (g *Graph) setIDs(edge *Edge, ids IDSet) {
	edge.ids = append(edge.ids[:0], ids...)
	edge.kindCounts = g.count(ids)
}
