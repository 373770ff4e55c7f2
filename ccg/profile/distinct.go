package profile

import (
	"cmp"
	"slices"
)

// walker is a context on its way up its stack.
type walker struct {
	// key is one more than the frame that is being compared, or 0 past the outermost.
	key     uint32
	next    int32
	context int32
}

// tie is a range of walkers whose stacks are equal up to a depth.
type tie struct{ from, to, depth int32 }

// distinctContexts sorts the stacks by their frames, innermost first, and keeps
// one of each. It is a radix sort, so it reads a frame only while its stack
// still ties with another, and learns the shared lengths on the way. The
// lengths in the result count from the innermost frame.
func (m *Model) distinctContexts() []measured {
	p := m.profile
	walkers := make([]walker, len(p.Contexts))
	for i, c := range p.Contexts {
		walkers[i] = walker{next: c.Stack, context: int32(i)}
	}
	const repeat = -1
	shared := make([]int32, len(walkers))
	for ties := []tie{{0, int32(len(walkers)), 0}}; len(ties) > 0; {
		t := ties[len(ties)-1]
		ties = ties[:len(ties)-1]
		m.advance(walkers[t.from:t.to])
		for from, to := t.from, t.from; from < t.to; from = to {
			for to < t.to && walkers[to].key == walkers[from].key {
				to++
			}
			if from > t.from {
				shared[from] = t.depth
			}
			if walkers[from].key == 0 {
				for i := from + 1; i < to; i++ {
					shared[i] = repeat
				}
			} else if to-from > 1 {
				ties = append(ties, tie{from, to, t.depth + 1})
			}
		}
	}

	depths := make([]int32, len(p.Nodes))
	for i, node := range p.Nodes {
		depths[i] = 1
		if node.Caller != NoNode {
			depths[i] += depths[node.Caller]
		}
	}
	distinct := make([]measured, 0, len(walkers))
	for i, w := range walkers {
		c := measure(p.Contexts[w.context])
		if shared[i] == repeat {
			m.keepLargest(&distinct[len(distinct)-1], c)
			continue
		}
		c.depth, c.shared = depths[c.leaf], shared[i]
		distinct = append(distinct, c)
	}
	return distinct
}

// advance moves the walkers up one frame, and sorts them by it.
func (m *Model) advance(walkers []walker) {
	sorted, previous := true, uint32(0)
	for i := range walkers {
		w := &walkers[i]
		w.key = 0
		if w.next != NoNode {
			node := m.profile.Nodes[w.next]
			w.key, w.next = uint32(m.frameOf[node.Frame])+1, node.Caller
		}
		sorted = sorted && w.key >= previous
		previous = w.key
	}
	if !sorted {
		slices.SortFunc(walkers, func(a, b walker) int { return cmp.Compare(a.key, b.key) })
	}
}

// keepLargest folds a repeat of a stack into the context that stands for it.
func (m *Model) keepLargest(kept *measured, c measured) {
	switch {
	case c.bytes > kept.bytes:
		c.depth, c.shared = kept.depth, kept.shared
		*kept = c
	case c.bytes == kept.bytes:
		// Not cold wins a tie. These figures are cold exactly if both contexts are.
		kept.milliseconds = min(kept.milliseconds, c.milliseconds)
		kept.density = max(kept.density, c.density)
		kept.count = max(kept.count, c.count)
		if m.inlinedFirst(c.leaf, kept.leaf) {
			kept.leaf = c.leaf
		}
	}
}

// inlinedFirst orders two stacks that differ at most in their inline flags.
func (m *Model) inlinedFirst(a, b int32) bool {
	p := m.profile
	for ; a != b; a, b = p.Nodes[a].Caller, p.Nodes[b].Caller {
		if inline := p.Frames[p.Nodes[a].Frame].Inline; inline != p.Frames[p.Nodes[b].Frame].Inline {
			return inline
		}
	}
	return false
}
