package profile

import (
	"cmp"
	"slices"
	"sort"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// record is the code's trimmed contexts that a measured one starts with. There
// can be one of each kind where a summary has collapsed a recursion.
type record struct {
	cold, notCold ccg.ContextID
	// rounds is a digest of where the measured stack repeats a frame that they list once.
	rounds uint32
	// blurred says that stacks with other rounds start with them too, so they may be of any.
	blurred bool
}

var noRecord = record{cold: ccg.NoContext, notCold: ccg.NoContext}

// Recorded classifies the contexts of a bound model, and leaves the code as it was compiled.
func (m *Model) Recorded(t Thresholds) *Matched {
	result := m.newMatched(&m.program, t)
	for i, r := range m.records() {
		result.Trimmed[i] = r.notCold
		if r.notCold == ccg.NoContext || r.cold != ccg.NoContext && result.Kinds[i] == ccg.Cold && !m.contexts[i].isWithheld {
			result.Trimmed[i] = r.cold
		}
	}
	return result
}

// Reclassified is [Model.Recorded] for thresholds that contradict the code.
func (m *Model) Reclassified(t Thresholds) *Matched {
	result := m.Recorded(t)
	result.contradictsCode = true
	return result
}

// compiledAsOtherKind reports whether the thresholds contradict the code about context i.
func (r *Matched) compiledAsOtherKind(i int) bool {
	if !r.contradictsCode {
		return false
	}
	recorded := r.Model.Record(i).Kind
	return recorded != ccg.None && recorded != r.Kinds[i] && !r.Model.IsWithheld(i)
}

// Record is what the code shows of a measured context.
type Record struct {
	// Kind is the one that the compiler gave it, or None if the code does not show that.
	Kind ccg.Kind
	// Listed has the kinds of the code's trimmed contexts that it starts with.
	Listed ccg.Kind
	// Collapsed says that it has a direct recursion that a summary lists as one frame.
	Collapsed bool
}

// Record looks context i of a bound model up in the code.
func (m *Model) Record(i int) Record {
	c, r := &m.contexts[i], m.records()[i]
	found := Record{Collapsed: r.rounds != 0}
	if r.cold != ccg.NoContext {
		found.Listed |= ccg.Cold
	}
	if r.notCold != ccg.NoContext {
		found.Listed |= ccg.NotCold
	}
	if !c.loose && !r.blurred && found.Listed != ccg.Mixed {
		found.Kind = cmp.Or(found.Listed, m.program.Calls[c.alloc].Hint)
	}
	return found
}

func (m *Model) records() []record {
	if m.recorded != nil {
		return m.recorded
	}
	trimmed := m.program.Contexts
	byAlloc := map[ccg.CallID][]ccg.ContextID{}
	for id := range ccg.ContextID(len(trimmed)) {
		byAlloc[trimmed[id].Alloc] = append(byAlloc[trimmed[id].Alloc], id)
	}
	m.recorded = slices.Repeat([]record{noRecord}, m.Len())
	var sorted []ccg.ContextID
	var s contexts.Stack
	var cursor Cursor
	for i := range m.contexts {
		isFirst := i == 0 || m.contexts[i].alloc != m.contexts[i-1].alloc
		if isFirst {
			sorted = byAlloc[m.contexts[i].alloc]
			slices.SortFunc(sorted, func(a, b ccg.ContextID) int { return slices.Compare(trimmed[a].Callers, trimmed[b].Callers) })
		}
		switch {
		case len(sorted) == 0:
		case !isFirst && s.Decides(m.Stacks().Shared(i)):
			m.recorded[i] = m.recorded[i-1]
		default:
			cursor = m.Stacks().Callers(i)
			s = contexts.Stack{Frames: s.Frames[:0], Rest: &cursor}
			m.recorded[i] = m.longestStart(sorted, &s)
		}
	}
	m.findBlurred()
	return m.recorded
}

func (m *Model) findBlurred() {
	if !slices.ContainsFunc(m.recorded, func(r record) bool { return r.rounds != 0 }) {
		return
	}
	first := make([]*record, len(m.program.Contexts))
	for range 2 { // the first time marks the first of each, and the second all others
		for i := range m.recorded {
			r := &m.recorded[i]
			if id := max(r.cold, r.notCold); id != ccg.NoContext {
				first[id] = cmp.Or(first[id], r)
				r.blurred = first[id].blurred || first[id].rounds != r.rounds
				first[id].blurred = r.blurred
			}
		}
	}
}

// longestStart finds the longest of the sorted contexts that the stack starts with.
func (m *Model) longestStart(sorted []ccg.ContextID, s *contexts.Stack) record {
	contexts, found := m.program.Contexts, noRecord
	var rounds uint32
	for depth, position := 0, 0; ; depth, position = depth+1, position+1 {
		// A summary lists the rounds of a direct recursion as one frame.
		collapses := m.program.Origin == ccg.FromSummaries && len(sorted) > 0 && position > 0
		for collapses && s.Has(position) && s.Frames[position] == s.Frames[position-1] {
			position, rounds = position+1, 31*rounds+uint32(depth)
		}
		for first := true; len(sorted) > 0 && len(contexts[sorted[0]].Callers) == depth; sorted, first = sorted[1:], false {
			if first {
				found = noRecord
				found.rounds = rounds
			}
			if contexts[sorted[0]].Kind == ccg.Cold {
				found.cold = sorted[0]
			} else {
				found.notCold = sorted[0]
			}
		}
		if len(sorted) == 0 || !s.Has(position) {
			return found
		}
		frame := s.Frames[position]
		sorted = sorted[sort.Search(len(sorted), func(i int) bool { return contexts[sorted[i]].Callers[depth] >= frame }):]
		sorted = sorted[:sort.Search(len(sorted), func(i int) bool { return contexts[sorted[i]].Callers[depth] > frame })]
	}
}
