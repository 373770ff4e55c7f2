package profile

import (
	"maps"
	"sync"

	"ccgview/ccg/internal/cores"
)

// sortedByAllocation returns one context for each stack, sorted by allocation and then by callers.
func (m *Model) sortedByAllocation(sites *siteList) []measured {
	contexts := m.profile.Contexts
	// Counting puts each allocation's contexts together.
	ends := make([]int32, len(m.program.Calls)+1)
	for _, site := range sites.all {
		if site.contexts > 0 {
			ends[site.alloc+1] = site.contexts
		}
	}
	for call := range m.program.Calls {
		ends[call+1] += ends[call]
	}
	grouped := make([]measured, len(contexts))
	for i := range int32(len(contexts)) {
		site := sites.at(contexts[i].Stack)
		c := &grouped[ends[site.alloc]]
		ends[site.alloc]++
		*c = m.measure(i)
		c.alloc, c.caller = site.alloc, m.spliced.aboveCall(m.spliced.innermost(i), site.length)
	}
	grouped, m.repeats = m.distinctOnAllCores(grouped, false)
	return grouped
}

// distinctOnAllCores sorts the contexts of each allocation in place, and leaves one for each stack. It also returns the repeats.
// With keepsAll, contexts are known to differ below their callers, and none is a repeat.
func (m *Model) distinctOnAllCores(grouped []measured, keepsAll bool) (distinct []measured, repeats map[int32][]measured) {
	var parts [][]measured
	for from, to := 0, 0; from < len(grouped); from = to {
		for to < len(grouped) && grouped[to].alloc == grouped[from].alloc {
			to++
		}
		parts = append(parts, grouped[from:to])
	}
	var sorters []*sorter
	var adding sync.Mutex
	cores.Deal(len(parts), func() func(from, to int) {
		s := m.newSorter()
		s.keepsAll = keepsAll
		adding.Lock()
		sorters = append(sorters, s)
		adding.Unlock()
		return func(from, to int) {
			for i := from; i < to; i++ {
				parts[i] = m.appendDistinct(parts[i][:0], parts[i], s)
			}
		}
	})
	distinct, repeats = grouped[:0], map[int32][]measured{}
	for _, part := range parts {
		distinct = append(distinct, part...)
	}
	for _, s := range sorters {
		maps.Copy(repeats, s.repeats)
	}
	return distinct, repeats
}

// sortedFromLeaves returns one context for each stack, sorted by all their frames.
func (m *Model) sortedFromLeaves() []measured {
	all := make([]measured, len(m.profile.Contexts))
	for i := range int32(len(all)) {
		all[i] = m.measure(i)
		all[i].caller = m.spliced.innermost(i)
	}
	return m.appendDistinct(all[:0], all, m.newSorter())
}

// appendDistinct sorts contexts by their callers, and appends one for each stack. The two lists may overlap.
func (m *Model) appendDistinct(distinct, contexts []measured, s *sorter) []measured {
	s.sort(contexts)
	for i, w := range s.walkers {
		c, relation := &s.contexts[w.context], s.relations[i]
		if relation.repeats && !s.keepsAll {
			kept := &distinct[len(distinct)-1]
			repeats := append(s.repeats[kept.context], *c)
			if delete(s.repeats, kept.context); c.bytes == kept.bytes {
				m.settleTie(kept, c)
			}
			s.repeats[kept.context] = repeats
			continue
		}
		if c.shared = relation.shared; relation.extends || relation.repeats {
			distinct[len(distinct)-1].isPrefix = true
		}
		distinct = append(distinct, *c)
	}
	return distinct
}

// settleTie folds a repeat of a stack into an equally large context that stands for it.
func (m *Model) settleTie(kept, c *measured) {
	// Not cold wins. These figures are cold exactly if both contexts are.
	kept.milliseconds = min(kept.milliseconds, c.milliseconds)
	kept.density = max(kept.density, c.density)
	kept.count = max(kept.count, c.count)
	if m.inlinedFirst(c.context, kept.context) {
		kept.context, kept.caller = c.context, c.caller
	}
}

// inlinedFirst orders two contexts whose stacks differ at most in their inline flags.
func (m *Model) inlinedFirst(first, second int32) bool {
	frames := m.profile.Frames
	for a, b := m.spliced.innermost(first), m.spliced.innermost(second); a != b; {
		var ofA, ofB uint32
		ofA, a = m.spliced.next(a)
		if ofB, b = m.spliced.next(b); ofB == noFrame {
			break
		}
		if frames[ofA].Inline != frames[ofB].Inline {
			return frames[ofA].Inline
		}
	}
	return false
}
