package ccg

import (
	"cmp"
	"maps"
	"slices"
)

// Edges don't record the order of a context's frames, so matching can wire a
// recursive context wrongly: given A B A C, with A inlined into both B and C,
// it cannot tell which call comes first. The largest cold contexts are worth
// walking again, frame by frame.

// importantContext is one of the largest cold contexts, with the sites that took it.
type importantContext struct {
	id    ID
	sites map[Frame][]site // by innermost frame
}

type site struct {
	frames []Frame
	node   NodeID
}

// chooseImportantContexts keeps the top sizes as contexts go by. As in LLVM,
// contexts of one size take a single place, and only the latest can be evicted.
func (p *pass) chooseImportantContexts() {
	type place struct {
		bytes   uint64
		context ContextID
	}
	var top []place // ascending
	chosen := make(map[ContextID]bool)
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
			delete(chosen, top[0].context)
			top = top[1:]
		}
		at, taken := slices.BinarySearchFunc(top, candidate, func(a, b place) int { return cmp.Compare(a.bytes, b.bytes) })
		if !taken {
			top = slices.Insert(top, at, candidate)
		}
		top[at] = candidate
		chosen[candidate.context] = true
	}
	for _, context := range slices.Sorted(maps.Keys(chosen)) {
		important := importantContext{id: p.firstID[context], sites: make(map[Frame][]site)}
		for _, frame := range p.Program.Contexts[context].Callers {
			important.sites[frame] = nil
		}
		p.important = append(p.important, important)
	}
}

// noteImportantSite records n for the important contexts that run through it.
func (p *pass) noteImportantSite(n NodeID, frames []Frame) {
	var ids IDSet
	for _, important := range p.important {
		sites, isOnStack := important.sites[frames[0]]
		if isOnStack && ids == nil {
			ids = p.IDs(n)
		}
		if isOnStack && ids.Has(important.id) {
			important.sites[frames[0]] = append(sites, site{frames, n})
		}
	}
}

// repairLargestContexts puts each important context on the edges between its
// sites, in the order of its stack, and takes it off the sites' other callers.
func repairLargestContexts(p *pass) {
	for _, important := range p.important {
		id := IDSet{wordOf(important.id)}
		confirmed := make(map[EdgeID]bool)
		stack := p.Program.Contexts[p.Context(important.id)].Callers
		for callee := NodeID(0); len(stack) > 0; {
			caller, found := important.longestSite(stack)
			if !found {
				break
			}
			if callee != 0 {
				edge := p.EdgeBetween(caller.node, callee)
				if edge == 0 {
					edge = p.addEdge(caller.node, callee)
					p.believe(edge, Cold)
				}
				p.addIDs(edge, id)
				confirmed[edge] = true
				for other := range p.Callers(callee) {
					if !confirmed[other] {
						p.removeIDs(other, id)
					}
				}
			}
			callee, stack = caller.node, stack[len(caller.frames):]
		}
	}
}

// longestSite finds the site that covers most of the start of the stack.
func (c *importantContext) longestSite(stack []Frame) (longest site, found bool) {
	for _, s := range c.sites[stack[0]] {
		if n := len(s.frames); n >= len(longest.frames) && n <= len(stack) && slices.Equal(s.frames, stack[:n]) {
			longest, found = s, true
		}
	}
	return longest, found
}
