package profile

import (
	"maps"
	"runtime"
	"sync"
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

// distinctOnAllCores is [Model.distinctByAllocation], with the repeats that it found.
// With keepsAll, contexts are known to differ below their callers, and none is a repeat.
func (m *Model) distinctOnAllCores(grouped []measured, keepsAll bool) (distinct []measured, repeats map[int32][]measured) {
	parts := make([][]measured, runtime.GOMAXPROCS(0))
	sorters := make([]*sorter, len(parts))
	var sorting sync.WaitGroup
	from := 0
	for i := range parts {
		to := max(from, len(grouped)*(i+1)/len(parts))
		for to > 0 && to < len(grouped) && grouped[to].alloc == grouped[to-1].alloc {
			to++
		}
		part := grouped[from:to]
		sorters[i], from = m.newSorter(), to
		sorters[i].keepsAll = keepsAll
		sorting.Go(func() { parts[i] = m.distinctByAllocation(part, sorters[i]) })
	}
	sorting.Wait()
	distinct, repeats = parts[0], sorters[0].repeats
	for i := 1; i < len(parts); i++ {
		distinct = append(distinct, parts[i]...)
		maps.Copy(repeats, sorters[i].repeats)
	}
	return distinct, repeats
}

// distinctByAllocation sorts the contexts of each allocation in place, and leaves one for each stack.
func (m *Model) distinctByAllocation(grouped []measured, s *sorter) []measured {
	distinct := grouped[:0]
	for from, to := 0, 0; from < len(grouped); from = to {
		for to < len(grouped) && grouped[to].alloc == grouped[from].alloc {
			to++
		}
		distinct = m.appendDistinct(distinct, grouped[from:to], s)
	}
	return distinct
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
