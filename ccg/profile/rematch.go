package profile

import (
	"slices"

	"ccgview/ccg"
)

// Rematch returns the same contexts for a model and a program that were edited in
// place. The allocations that are wanted are matched anew, and the others keep what they have.
func (r *Matched) Rematch(m *Model, program *ccg.Program, t Thresholds, wanted func(ccg.CallID) bool) *Matched {
	result := &Matched{Model: m, Program: program, Thresholds: t, Kinds: r.Kinds, Trimmed: noneTrimmed(m.Len())}
	listed, sources := m.asListed(wanted)
	anew := &Matched{Model: listed, Program: program, Thresholds: t, Trimmed: noneTrimmed(listed.Len())}
	mt := matcher{Matched: anew, trimmer: trimmer{thresholds: t}}
	told := result.toldKinds()
	for _, i := range sources {
		mt.told = append(mt.told, told[i])
	}
	renumbered := mt.matchOrKeep(r.Program.Contexts, wanted)
	for i, old := range r.Trimmed {
		if old != ccg.NoContext && !wanted(m.Allocation(i)) {
			result.Trimmed[i] = renumbered[old]
		}
	}
	for at, i := range sources {
		if allocation := m.Allocation(i); wanted(allocation) && listed.Allocation(at) == allocation {
			result.Trimmed[i] = mt.Trimmed[at]
		}
	}
	return result
}

func noneTrimmed(count int) []ccg.ContextID {
	return slices.Repeat([]ccg.ContextID{ccg.NoContext}, count)
}

// matchOrKeep gives the program its contexts, and returns the new ids of the old ones that it keeps.
func (mt *matcher) matchOrKeep(old []ccg.Context, wanted func(ccg.CallID) bool) (renumbered []ccg.ContextID) {
	m, program := mt.Model, mt.Program
	kept := make([][]ccg.ContextID, len(program.Calls))
	for id := range ccg.ContextID(len(old)) {
		kept[old[id].Alloc] = append(kept[old[id].Alloc], id)
	}
	program.Contexts, renumbered = nil, make([]ccg.ContextID, len(old))
	for call, from, to := ccg.CallID(0), 0, 0; int(call) < len(program.Calls); call, from = call+1, to {
		for to < m.Len() && m.contexts[to].alloc == call {
			to++
		}
		if from < to && wanted(call) {
			mt.matchAllocation(from, to)
			continue
		}
		if len(kept[call]) > 0 && len(mt.kept) > 0 {
			mt.addContexts()
		}
		for _, id := range kept[call] {
			renumbered[id], program.Contexts = ccg.ContextID(len(program.Contexts)), append(program.Contexts, old[id])
		}
	}
	mt.addContexts()
	return renumbered
}

// asListed returns the model with the contexts that the compiler lists at each allocation, and the index in m of each.
// A wanted allocation also has those of its inlined copies, since inlining leaves the original as it was.
func (m *Model) asListed(wanted func(ccg.CallID) bool) (listed *Model, sources []int) {
	if len(m.inheritedContexts(wanted)) == 0 {
		sources = make([]int, m.Len())
		for i := range sources {
			sources[i] = i
		}
		return m, sources
	}
	if m.listing.contexts == nil {
		*m.listing = m.listAll()
	}
	listed = new(*m)
	listed.setContexts(m.listing.contexts)
	return listed, m.listing.sources
}

// listing has the contexts of every allocation together with those that it inherits, and the model's index of each.
// Sorting them once serves all trials that withhold.
type listing struct {
	contexts []measured
	sources  []int
}

func (m *Model) listAll() listing {
	inherited := m.inheritedContexts(func(ccg.CallID) bool { return true })
	all, indexOf := slices.Concat(m.contexts, inherited), make([]int, len(m.profile.Contexts))
	for i := range m.contexts {
		indexOf[m.contexts[i].context] = i
	}
	for i := range all {
		all[i].isPrefix = false
	}
	listed, sources := new(*m), make([]int, len(all))
	listed.regroup(all, m.unbound())
	for at := range listed.contexts {
		sources[at] = indexOf[listed.contexts[at].context]
	}
	return listing{listed.contexts, sources}
}

// inheritedContexts are those of inlined allocations, as the wanted ones that they are copies of have them.
func (m *Model) inheritedContexts(wanted func(ccg.CallID) bool) (inherited []measured) {
	calls, byLeaf := m.program.Calls, map[ccg.Frame][]ccg.CallID{}
	for id := range ccg.CallID(len(calls)) {
		if frames := calls[id].Frames(); m.isCode && calls[id].Flags&ccg.New != 0 && len(frames) > 0 && wanted(id) {
			byLeaf[frames[0]] = append(byLeaf[frames[0]], id)
		}
	}
	for to := 0; to < m.Len() && len(byLeaf) > 0; {
		from := to
		to = m.endOfAllocation(from)
		frames := calls[m.Allocation(from)].Frames()
		if len(frames) < 2 {
			continue
		}
		for _, original := range byLeaf[frames[0]] {
			own := calls[original].Frames()
			if len(own) >= len(frames) || !slices.Equal(own, frames[:len(own)]) {
				continue
			}
			for _, c := range m.contexts[from:to] {
				c.alloc, c.caller = original, m.spliced.innermost(c.context)
				for range own {
					_, c.caller = m.spliced.next(c.caller)
				}
				inherited = append(inherited, c)
			}
		}
	}
	return inherited
}
