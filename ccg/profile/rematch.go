package profile

import (
	"maps"
	"slices"

	"ccgview/ccg"
)

// Editable has the same contexts, in a program whose calls are its own.
func (r *Matched) Editable() *Matched {
	program := *r.Program
	program.Calls = slices.Clone(program.Calls)
	return r.Onto(&program, nil)
}

// Withholding tells the compiler that more contexts are not cold, and marks the allocations that it has matched anew for that.
// Without any context, it returns its receiver.
func (r *Matched) Withholding(more []int) (_ *Matched, rematched []bool) {
	if len(more) == 0 {
		return r, nil
	}
	model, changed := *r.Model, make([]bool, len(r.Program.Calls))
	model.withheld = map[int]bool{}
	maps.Copy(model.withheld, r.Model.withheld)
	for _, i := range more {
		model.withheld[i], changed[model.Allocation(i)] = true, true
	}
	rematched = r.WithInlinedCopies(changed)
	return r.Editable().Rematch(&model, rematched), rematched
}

// WithInlinedCopies widens some allocations to all calls that are written at the same places. The
// compiler matches before it inlines, so a change to one of them can change the others.
func (r *Matched) WithInlinedCopies(allocations []bool) []bool {
	m := r.Model
	widened, leaves := slices.Clone(allocations), map[ccg.Frame]bool{}
	for id := range m.program.Calls {
		if frames := m.program.Calls[id].Frames(); m.isCode && allocations[id] && len(frames) > 0 {
			leaves[frames[0]] = true
		}
	}
	for id := range m.program.Calls {
		if frames := m.program.Calls[id].Frames(); len(frames) > 0 && leaves[frames[0]] {
			widened[id] = true
		}
	}
	return widened
}

// Rematch returns the same contexts for an edited model, and changes the hints of the program's calls in place.
// The allocations that are wanted are matched anew, and the others keep what they have.
func (r *Matched) Rematch(m *Model, wanted []bool) *Matched {
	result := &Matched{Model: m, Program: new(*r.Program), Thresholds: r.Thresholds, Kinds: r.Kinds, Trimmed: noneTrimmed(m.Len())}
	mt := result.newMatcher()
	listed, sources := m.asListed(wanted)
	if listed != m {
		own := mt.told
		mt.Matched, mt.told = new(*result), make([]ccg.Kind, len(sources))
		mt.Model, mt.Trimmed = listed, noneTrimmed(listed.Len())
		for at, i := range sources {
			mt.told[at] = own[i]
		}
	}
	renumbered := mt.matchOrKeep(r.Program.Contexts, wanted)
	for at, i := range sources {
		if listed.Allocation(at) == m.Allocation(int(i)) {
			result.Trimmed[i] = mt.Trimmed[at]
		}
	}
	for i, old := range r.Trimmed {
		if old != ccg.NoContext && !wanted[m.Allocation(i)] {
			result.Trimmed[i] = renumbered[old]
		}
	}
	return result
}

func noneTrimmed(count int) []ccg.ContextID {
	return slices.Repeat([]ccg.ContextID{ccg.NoContext}, count)
}

// matchOrKeep gives the program its contexts, and returns the new ids of the old ones that it keeps.
func (mt *matcher) matchOrKeep(old []ccg.Context, wanted []bool) (renumbered []ccg.ContextID) {
	m, program := mt.Model, mt.Program
	kept := make([][]ccg.ContextID, len(program.Calls))
	for id := range ccg.ContextID(len(old)) {
		kept[old[id].Alloc] = append(kept[old[id].Alloc], id)
	}
	program.Contexts, renumbered = slices.Grow([]ccg.Context(nil), len(old)), make([]ccg.ContextID, len(old))
	for call, from, to := ccg.CallID(0), 0, 0; int(call) < len(program.Calls); call, from = call+1, to {
		if from < m.Len() && m.Allocation(from) == call {
			to = m.startOf(call + 1)
		}
		if from < to && wanted[call] {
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
// An allocation also has those of its inlined copies, since inlining leaves the original as it was.
// If no wanted one has such copies, it returns m and no indexes.
func (m *Model) asListed(wanted []bool) (listed *Model, sources []int32) {
	copies := m.inlinedCopies()
	if !slices.ContainsFunc(copies, func(c inlinedCopy) bool { return wanted[c.original] }) {
		return m, nil
	}
	if m.listing.contexts == nil {
		*m.listing = m.listAll(copies)
	}
	listed = new(*m)
	listed.setContexts(m.listing.contexts)
	return listed, m.listing.sources
}

// listing has the contexts of every allocation together with those that it inherits, and the model's index of each.
// Sorting them once serves all trials that withhold.
type listing struct {
	contexts []measured
	sources  []int32
}

func (m *Model) listAll(copies []inlinedCopy) listing {
	all := slices.Clone(m.contexts)
	for _, inlined := range copies {
		for _, c := range inlined.contexts {
			c.alloc, c.caller = inlined.original, m.spliced.above(c.context, len(m.program.Calls[inlined.original].Frames()))
			all = append(all, c)
		}
	}
	indexOf := make([]int32, len(m.profile.Contexts))
	for i := range m.contexts {
		indexOf[m.contexts[i].context] = int32(i)
	}
	listed, sources := new(*m), make([]int32, len(all))
	listed.regroup(all, m.unbound())
	for at := range listed.contexts {
		sources[at] = indexOf[listed.contexts[at].context]
	}
	return listing{listed.contexts, sources}
}

// inlinedCopy is the contexts of an inlined allocation, with a call that it is a copy of.
type inlinedCopy struct {
	original ccg.CallID
	contexts []measured
}

func (m *Model) inlinedCopies() (copies []inlinedCopy) {
	calls, byLeaf := m.program.Calls, map[ccg.Frame][]ccg.CallID{}
	for id := range ccg.CallID(len(calls)) {
		if frames := calls[id].Frames(); m.isCode && calls[id].Flags&ccg.New != 0 && len(frames) > 0 {
			byLeaf[frames[0]] = append(byLeaf[frames[0]], id)
		}
	}
	for to := 0; to < m.Len() && len(byLeaf) > 0; {
		from := to
		to = m.startOf(m.Allocation(from) + 1)
		frames := calls[m.Allocation(from)].Frames()
		if len(frames) < 2 {
			continue
		}
		for _, original := range byLeaf[frames[0]] {
			if own := calls[original].Frames(); len(own) < len(frames) && slices.Equal(own, frames[:len(own)]) {
				copies = append(copies, inlinedCopy{original, m.contexts[from:to]})
			}
		}
	}
	return copies
}
