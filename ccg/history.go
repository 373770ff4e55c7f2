package ccg

import "slices"

// LLVM breaks ties between edges by the id that each edge's hash table holds first. To keep such tables
// would be most of the pass's work, and few are ever asked. So the pass only notes how each comes about,
// and ties.go makes those that a tie needs.

// history is how LLVM's tables of ids came about, step by step. A step never changes and refers only to earlier
// ones, so a version means the same table whenever it is asked for.
type history struct {
	steps table[step]
	words table[word] // of the steps that have several
	// renumbered says that there are duplicates.
	renumbered bool
	// closed says that no tie can follow, so that nothing more is noted.
	closed bool
}

// version is a table as a step left it. Version 0 has never had an id.
type version int32

type edgeTable struct {
	version version
	// first is the key that the table holds first, or 0 if that is not known yet. It saves 4% of a summary of a large module.
	first uint32
}

type step struct {
	action action
	// severalWords says that ids is a range of history.words.
	severalWords bool
	// contexts says that the ids are those of contexts, as they are until there are duplicates.
	contexts bool
	// isKept says that its table is in [ties.kept].
	isKept      bool
	base, other version
	ids         word
}

type action uint8

const (
	// built starts with one context and gets the others in their order.
	built action = iota
	// reserved is an empty table for a number of ids.
	reserved
	// picked is a new table that gets ids in the order that base has them in, or else in that of their labels.
	picked
	// intersected is base without all but some ids.
	intersected
	// joined is base with the ids of other, which come in other's order.
	joined
	// erased is base without the ids of other, which is picked.
	erased
	// refilled is what erased would be, poured into a new table a number of times.
	refilled
	// duplicated is base with the duplicates of its ids.
	duplicated
)

// startsAfresh reports whether the step fills a new table, and at most reads its base.
func (a action) startsAfresh() bool { return a == picked || a == refilled || a == intersected }

// appendIDs adds those of a step to a set.
func (h *history) appendIDs(ids IDSet, s *step) IDSet {
	if !s.severalWords {
		return append(ids, s.ids)
	}
	for i := s.ids.index; i < s.ids.bits; i++ {
		ids = append(ids, *h.words.at(int32(i)))
	}
	return ids
}

// number is the count that a reserved or refilled step has in place of ids.
func (s *step) number() int { return int(s.ids.index) }

func (h *history) step(v version) *step { return h.steps.at(int32(v)) }

func (h *history) note(s step) version {
	if h.closed {
		return 0
	}
	return version(h.steps.add(s))
}

func (h *history) noteWithIDs(action action, base version, ids IDSet) version {
	if h.closed {
		return 0
	}
	s := step{action: action, base: base, contexts: action == built || !h.renumbered}
	if len(ids) == 1 {
		s.ids = ids[0]
		return h.note(s)
	}
	start := h.words.length
	for _, w := range ids {
		h.words.add(w)
	}
	s.severalWords, s.ids = true, word{uint32(start), uint32(h.words.length)}
	return h.note(s)
}

// noteBuilt starts the history of an edge.
func (h *history) noteBuilt(edge *Edge, contexts IDSet) {
	edge.table = edgeTable{version: h.noteWithIDs(built, 0, contexts)}
}

func (h *history) change(edge *Edge, action action, other version) {
	edge.table = edgeTable{version: h.note(step{action: action, base: edge.table.version, other: other})}
}

// noteArrival says that the ids of a table came to an edge. One that was made for them gets the very table.
func (p *pass) noteArrival(e EdgeID, ids version, newestBefore EdgeID) {
	if e > newestBefore {
		p.Edge(e).table = edgeTable{version: ids}
	} else {
		p.history.change(p.Edge(e), joined, ids)
	}
}

// noteCommon gives the ids that two tables share a table, for which LLVM goes through the smaller one, or else the second.
func (h *history) noteCommon(common *batch, first, second sizedTable) {
	if first.size >= second.size {
		first = second
	}
	common.version = h.noteWithIDs(picked, first.version, common.ids)
}

type sizedTable struct {
	version version
	size    int
}

func (b *batch) table() sizedTable { return sizedTable{b.version, int(b.cold + b.notCold)} }

func (p *pass) tableOn(e EdgeID) sizedTable {
	return sizedTable{p.Edge(e).table.version, p.Edge(e).size()}
}

// takeCommon moves the ids that an edge shares with a table into p.taken, and reports whether there are any.
func (p *pass) takeCommon(e EdgeID, ids IDSet, theirs sizedTable) bool {
	edge := p.Edge(e)
	size := edge.size()
	p.takeIDs(edge, ids, &p.taken)
	if len(p.taken.ids) == 0 {
		return false
	}
	p.history.noteCommon(&p.taken, sizedTable{edge.table.version, size}, theirs)
	p.noteErased(edge, &p.taken)
	return true
}

// noteErased keeps the edge's first key unless that goes, since only in linear tables do the others move.
// That saves 6% of a summary of a large module.
func (p *pass) noteErased(edge *Edge, gone *batch) {
	first := edge.table.first
	p.history.change(edge, erased, gone.version)
	if first == 0 || p.hasLinearTables() {
		return
	}
	for id := range gone.ids.All() {
		if idKey(p.Label(id)) == first {
			return
		}
	}
	edge.table.first = first
}

// takeInOrderOf is takeCommon for where LLVM goes through the other table whatever its size, as it would through
// an empty one.
func (p *pass) takeInOrderOf(e EdgeID, ids IDSet, order version) bool {
	return p.takeCommon(e, ids, sizedTable{version: order})
}

// tableAt is the table of all the ids of a node. Its size counts an id once for each edge on one side that has it.
func (p *pass) tableAt(n NodeID) sizedTable {
	measured, size := calleeSide, 0
	if p.degree(n, calleeSide) == 0 {
		measured = callerSide
	}
	for e := range p.incident(n, measured) {
		size += p.Edge(e).size()
	}
	all := p.history.note(step{action: reserved, ids: word{index: uint32(size)}})
	for e := range p.counted(n) {
		all = p.history.note(step{action: joined, base: all, other: p.Edge(e).table.version})
	}
	return sizedTable{all, size}
}

// intersect leaves a table only some of its ids. LLVM's name is set_intersect.
func (h *history) intersect(table *sizedTable, ids IDSet) {
	if size := ids.Len(); 0 < size && size < table.size {
		*table = sizedTable{h.noteWithIDs(intersected, table.version, ids), size}
	}
}

// eraseFrom takes ids out of a table that is no edge's. Only in linear tables does that move the others.
func (p *pass) eraseFrom(table *sizedTable, ids IDSet) {
	if p.hasLinearTables() && len(ids) > 0 {
		gone := p.history.noteWithIDs(picked, 0, ids)
		*table = sizedTable{p.history.note(step{action: erased, base: table.version, other: gone}), table.size - ids.Len()}
	}
}

// eraseCallers takes the ids of each of n's caller edges out of a table, which has the given ones.
func (p *pass) eraseCallers(table *sizedTable, ids IDSet, n NodeID) {
	ids = slices.Clone(ids)
	for e := range p.Callers(n) {
		gone := ids.Intersect(p.Edge(e).IDs())
		ids = ids.remove(gone)
		if table.size < p.Edge(e).size() {
			p.history.intersect(table, ids)
		} else {
			p.eraseFrom(table, gone)
		}
	}
}

func closeHistory(p *pass) { p.history, p.ties = history{closed: true}, ties{} }
