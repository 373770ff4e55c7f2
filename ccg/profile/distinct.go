package profile

import (
	"maps"
	"sort"
	"sync"

	"ccgview/ccg/internal/cores"
	"ccgview/ccg/internal/group"
)

// sortedByAllocation returns one context for each stack, sorted by allocation and then by callers.
func (m *Model) sortedByAllocation(sites *siteList) []measured {
	byCall := group.Indexes(len(m.program.Calls), len(sites.leaves), func(i int32) int {
		if sites.leaves[i] == NoNode {
			return -1
		}
		return int(sites.at(sites.leaves[i]).alloc)
	})
	// Reading the profile in its own order waits less for memory, and saves 5% of a summary of cppcheck.
	places, all := make([]int32, len(sites.leaves)), make([]measured, len(byCall.Values))
	for place, i := range byCall.Values {
		places[i] = int32(place)
	}
	cores.Share(len(places), func(from, to int) {
		for i := int32(from); i < int32(to); i++ {
			if sites.leaves[i] != NoNode {
				c, site := m.measure(i), sites.at(sites.leaves[i])
				c.alloc, c.caller = site.alloc, m.spliced.above(i, int(site.length))
				all[places[i]] = c
			}
		}
	})
	distinct, repeats := m.distinctOnAllCores(all, false)
	m.repeats = repeats
	return distinct
}

// distinctOnAllCores sorts the contexts of each call, which stand together, and leaves one for each stack, in place.
// It also returns the repeats. With keepsAll, contexts are known to differ below their callers, and none is a repeat.
func (m *Model) distinctOnAllCores(all []measured, keepsAll bool) ([]measured, map[int32][]measured) {
	var parts [][]measured
	for rest := all; len(rest) > 0; {
		length := sort.Search(len(rest), func(i int) bool { return rest[i].alloc != rest[0].alloc })
		parts, rest = append(parts, rest[:length]), rest[length:]
	}
	repeats := map[int32][]measured{}
	var adding sync.Mutex
	cores.Deal(len(parts), func() func(from, to int) {
		s := m.newSorter()
		s.keepsAll = keepsAll
		return func(from, to int) {
			for i := from; i < to; i++ {
				s.contexts = append(s.contexts[:0], parts[i]...)
				parts[i] = m.appendDistinct(parts[i][:0], s)
			}
			adding.Lock()
			defer adding.Unlock()
			maps.Copy(repeats, s.repeats)
			clear(s.repeats)
		}
	})
	all = all[:0]
	for _, part := range parts {
		all = append(all, part...)
	}
	return all, repeats
}

// sortedFromLeaves returns one context for each stack, sorted by all their frames.
func (m *Model) sortedFromLeaves() []measured {
	s := m.newSorter()
	s.contexts = make([]measured, len(m.profile.Contexts))
	for i := range int32(len(s.contexts)) {
		s.contexts[i] = m.measure(i)
		s.contexts[i].caller = m.spliced.innermost(i)
	}
	return m.appendDistinct(make([]measured, 0, len(s.contexts)), s)
}

// appendDistinct sorts a sorter's contexts by their callers, and appends one for each stack.
func (m *Model) appendDistinct(distinct []measured, s *sorter) []measured {
	s.sort()
	for i, w := range s.walkers {
		c, relation := &s.contexts[w.context], s.relations[i]
		if relation.repeats && !s.keepsAll {
			kept := &distinct[len(distinct)-1]
			repeats, repeat, first := s.repeats[kept.context], *c, kept.context
			delete(s.repeats, first)
			if c.bytes == kept.bytes {
				m.settleTie(kept, c)
			}
			if kept.context != first {
				repeat = m.measure(first)
			}
			s.repeats[kept.context], kept.isRepeated = append(repeats, repeat), true
			continue
		}
		c.shared = relation.shared
		if relation.extends || relation.repeats {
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
