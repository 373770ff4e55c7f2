package ccg

import (
	"cmp"
	"iter"
	"slices"
)

// Edges don't record the order of a context's frames, so matching can wire a
// recursive context wrongly: given A B A C, with A inlined into both B and C,
// it cannot tell which call comes first. The largest cold contexts are worth
// walking again, frame by frame.

// importance is the largest cold contexts, with the sites that took them.
type importance struct {
	ids IDSet
	// order has the contexts in the order of their repair.
	order []ContextID
	// frames says which of them these contexts have.
	frames []bool
	sites  map[contextFrame][]site
	// takenFrom has the latest that the repair took off an edge.
	takenFrom map[*Edge]ID
}

// contextFrame is an important context at the innermost frame of some sites.
type contextFrame struct {
	id    ID
	frame Frame
}

type site struct {
	frames []Frame
	node   NodeID
}

// chooseImportantContexts keeps the top sizes as contexts go by. As in LLVM, contexts of one size take a single
// place, and only the latest can be evicted. LLVM chooses them in addStackNodesForMIB.
func (p *pass) chooseImportantContexts() {
	type place struct {
		bytes   uint64
		context ContextID
	}
	var top []place // ascending
	chosen := p.ties.emptyTable()
	limit := p.Options.TopNImportant
	for i := range p.Program.Contexts {
		context := &p.Program.Contexts[i]
		if context.Kind != Cold || len(context.Sizes) == 0 || limit == 0 || !p.Options.FixupImportant {
			continue
		}
		candidate := place{context.Bytes(), ContextID(i)}
		if uint(len(top)) == limit {
			if candidate.bytes <= top[0].bytes {
				continue
			}
			chosen.erase(idKey(uint32(top[0].context + 1)))
			top = top[1:]
		}
		at, taken := slices.BinarySearchFunc(top, candidate, func(a, b place) int { return cmp.Compare(a.bytes, b.bytes) })
		if !taken {
			top = slices.Insert(top, at, candidate)
		}
		top[at] = candidate
		if len(context.Callers) > 0 {
			chosen.insert(idKey(uint32(i + 1)))
		}
	}
	p.important.sites, p.important.frames = make(map[contextFrame][]site), make([]bool, len(p.Program.StackIDs))
	for _, key := range chosen.keys() {
		context := ContextID(labelOfKey(key) - 1)
		p.important.order = append(p.important.order, context)
		p.important.ids = p.important.ids.add(IDSet{wordOf(p.firstID[context])})
		for _, frame := range p.Program.Contexts[context].Callers {
			p.important.frames[frame] = true
		}
	}
}

// noteImportantSite records n for the important contexts among the ids that it took. LLVM's name is
// recordStackNode.
func (p *pass) noteImportantSite(n NodeID, frames []Frame, ids IDSet) {
	for id := range ids.Intersect(p.important.ids).All() {
		at := contextFrame{id, frames[0]}
		p.important.sites[at] = append(p.important.sites[at], site{frames, n})
	}
}

// repairLargestContexts puts each important context on the edges between its sites, in the order of its stack, and
// takes it off the sites' other callers. LLVM's name is fixupImportantContexts.
func repairLargestContexts(p *pass) {
	p.important.takenFrom = map[*Edge]ID{}
	for _, context := range p.important.order {
		id := p.firstID[context]
		alone, callee, entered := IDSet{wordOf(id)}, NodeID(0), map[NodeID]bool{}
		for caller := range p.important.sitesOf(id, p.Program.Contexts[context].Callers) {
			if callee != 0 {
				for e := range p.Callers(callee) {
					if edge := p.Edge(e); !entered[callee] && edge.Caller != caller && p.takeInOrderOf(e, alone, 0) {
						p.important.takenFrom[edge] = id
					}
				}
				entered[callee] = true
				edge := p.EdgeBetween(caller, callee)
				if edge == 0 {
					edge = p.addEdge(caller, callee)
					p.believe(p.Edge(edge), Cold)
					p.history.noteBuilt(p.Edge(edge), IDSet{wordOf(ID(context))})
				}
				p.history.change(p.Edge(edge), joined, p.history.noteWithIDs(picked, 0, alone))
				p.addIDs(p.Edge(edge), p.batchOf(alone))
			}
			callee = caller
		}
	}
}

// sitesOf cuts a context's stack into sites, each the longest that fits, for as long as there is one.
func (c *importance) sitesOf(id ID, stack []Frame) iter.Seq[NodeID] {
	return func(yield func(NodeID) bool) {
		for len(stack) > 0 {
			var longest site
			for _, s := range c.sites[contextFrame{id, stack[0]}] {
				if n := len(s.frames); n >= len(longest.frames) && n <= len(stack) && slices.Equal(s.frames, stack[:n]) {
					longest = s
				}
			}
			if longest.node == 0 || !yield(longest.node) {
				return
			}
			stack = stack[len(longest.frames):]
		}
	}
}
