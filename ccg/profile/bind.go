package profile

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/internal/group"
)

// Bind returns the same contexts, cut into the calls of some code and no longer
// into those of the binary that was profiled. Their program is the code, with
// the profile's frames added, and a stand-in for each allocation that it lacks.
func (m *Model) Bind(code *ccg.Program) *Model {
	bound := &Model{spliced: m.spliced, profile: m.profile, repeats: m.repeats, forecast: m, program: *code, isCode: true}
	program := &bound.program
	program.Calls, program.Functions = slices.Clone(code.Calls), slices.Clip(code.Functions)
	for i := range program.Calls {
		if program.Calls[i].Hint != ccg.None {
			program.Calls[i].Flags |= ccg.New
		}
	}
	for i := range code.Contexts {
		program.Calls[code.Contexts[i].Alloc].Flags |= ccg.New
	}
	bound.adoptFrames(m)
	places := bound.traceCalls()
	program.Recursions = places.findRecursions(m)

	b := binder{
		forecast: m, bound: bound, places: places, index: contexts.NewIndex(program, 0),
		leaves:   contexts.NewTable(program, func(ccg.CallID) bool { return true }),
		standIns: map[ccg.CallID]ccg.CallID{},
	}
	b.follower.Index = b.index
	bound.codeCalls = len(code.Calls)
	bound.regroup(b.bindAll(), m)
	return bound
}

// adoptFrames numbers the forecast's frames as the code does, adding those that it lacks.
func (m *Model) adoptFrames(forecast *Model) {
	const unnumbered = ^ccg.Frame(0)
	ids := forecast.program.StackIDs
	adopted := slices.Repeat([]ccg.Frame{unnumbered}, len(ids))
	for frame, id := range m.program.StackIDs {
		if own, found := slices.BinarySearch(ids, id); found {
			adopted[own] = ccg.Frame(frame)
		}
	}
	m.program.StackIDs = slices.Clip(m.program.StackIDs)
	for own, id := range ids {
		if adopted[own] == unnumbered {
			adopted[own] = ccg.Frame(len(m.program.StackIDs))
			m.program.StackIDs = append(m.program.StackIDs, id)
		}
	}
	m.frameOf = make([]ccg.Frame, len(forecast.frameOf))
	m.frames = make([]frameFacts, len(m.program.StackIDs))
	if len(ids) == 0 {
		return
	}
	for i, own := range forecast.frameOf {
		m.frameOf[i] = adopted[own]
	}
	for own, frame := range adopted {
		m.frames[frame] = forecast.frames[own]
	}
}

// adopted is the model's number for a frame of the forecast that it was bound from.
func (m *Model) adopted(forecast *Model, frame ccg.Frame) ccg.Frame {
	return m.frameOf[forecast.frames[frame].index-1]
}

// regroup sorts contexts by their allocations in the code, and then by their callers, as the forecast numbers them.
func (m *Model) regroup(contexts []measured, forecast *Model) {
	byCall := group.By(len(m.program.Calls), func(yield func(int, measured) bool) {
		for _, c := range contexts {
			c.isPrefix = false
			yield(int(c.alloc), c)
		}
	})
	sorted, _ := forecast.distinctOnAllCores(byCall.Values, true)
	m.setContexts(sorted)
}

// binder finds the call of the code that each context allocates at. Several can
// have its frames, since a function may be inlined and also kept, so each is
// followed outward until only one is still called.
type binder struct {
	forecast, bound *Model
	places          *codePlaces
	index           *contexts.Index
	leaves          contexts.Table
	// standIns are by the forecast's allocation.
	standIns map[ccg.CallID]ccg.CallID
	follower contexts.Follower[leaf]
}

// leaf is a call with the number of frames that it takes from a stack.
type leaf struct {
	call   ccg.CallID
	frames int
	// loose says that the call has other lines than the stack, or lacks its loops.
	loose bool
}

func (b *binder) bindAll() []measured {
	bound := slices.Clone(b.forecast.contexts)
	var s contexts.Stack
	var cursor Cursor
	var found leaf
	for i := range bound {
		c, own := &bound[i], &b.forecast.contexts[i]
		shared := len(b.forecast.program.Calls[own.alloc].Source) + int(own.shared)
		if i == 0 || b.forecast.contexts[i-1].alloc != own.alloc || !s.Decides(shared) {
			cursor = Cursor{b.bound, b.bound.spliced.innermost(c.context)}
			s = contexts.Stack{Frames: s.Frames[:0], Rest: &cursor}
			found = b.find(&s, own.alloc)
		}
		b.moveTo(c, found)
	}
	return bound
}

// moveTo gives a context another allocation call.
func (b *binder) moveTo(c *measured, found leaf) {
	if found.frames != len(b.forecast.program.Calls[c.alloc].Source) {
		c.caller = b.bound.spliced.above(c.context, found.frames)
	}
	c.alloc, c.loose = found.call, found.loose
}

func (b *binder) find(s *contexts.Stack, forecast ccg.CallID) leaf {
	s.Has(0)
	best, position := b.furthestLeaf(s)
	if best.call == ccg.NoCall || (position == best.frames && s.Has(position)) {
		// Nothing calls it here, so the allocation may have been inlined at a line that has moved.
		if near := b.places.nearest(s, best.frames); near.call != ccg.NoCall {
			return near
		}
	}
	if best.call == ccg.NoCall {
		return b.standIn(forecast)
	}
	return best
}

// furthestLeaf returns the leaf whose callers are found furthest up the stack, and a position that they get to.
func (b *binder) furthestLeaf(s *contexts.Stack) (best leaf, position int) {
	f := &b.follower
	f.Start(b.matchingLeaves(s)...)
	best.call = ccg.NoCall
	for len(f.Open) > 0 {
		first := f.Open[0]
		if first.Position > position || b.likelier(first.State, best) {
			best, position = first.State, first.Position
		}
		isRival := func(r contexts.Reading[leaf]) bool { return r.State.call != best.call }
		if first.Position > first.State.frames && !slices.ContainsFunc(f.Open, isRival) {
			break
		}
		f.Advance(s, func(from contexts.Reading[leaf], step contexts.Step) { f.Add(step, from.State) })
	}
	return best, position
}

// matchingLeaves has, for each function and number of frames, the likeliest call that the stack starts with.
func (b *binder) matchingLeaves(s *contexts.Stack) (readings []contexts.Reading[leaf]) {
	for group, end := range b.leaves.Matching(s, 0) {
		for _, id := range group {
			call := &b.bound.program.Calls[id]
			added := leaf{id, end, end > len(call.Frames())}
			isTwin := func(r contexts.Reading[leaf]) bool { return r.Position == end && r.Function == call.Func }
			twin := slices.IndexFunc(readings, isTwin)
			if twin < 0 {
				readings = append(readings, contexts.Reading[leaf]{Position: end, Function: call.Func, State: added})
			} else if b.likelier(added, readings[twin].State) {
				readings[twin].State = added
			}
		}
	}
	return readings
}

// likelier chooses between two leaves whose callers are found equally far. Operator new shares
// its place with the delete that cleans up after it, and in a macro with anything.
func (b *binder) likelier(x, y leaf) bool {
	return cmp.Or(cmp.Compare(b.rank(x.call), b.rank(y.call)), cmp.Compare(x.frames, y.frames)) > 0
}

// rank weighs the signs that a call is an allocation. Each outweighs all that follow it.
func (b *binder) rank(id ccg.CallID) (rank int) {
	call, functions := &b.bound.program.Calls[id], b.bound.program.Functions
	if b.index.Allocates[id] {
		rank += 4
	}
	if !functions[call.Func].Dead {
		rank += 2
	}
	if call.Callee != ccg.NoFunc && functions[call.Callee].External {
		rank++
	}
	return rank
}

// standIn adds one of the forecast's allocations to the code.
func (b *binder) standIn(forecast ccg.CallID) leaf {
	own, program := &b.forecast.program.Calls[forecast], &b.bound.program
	id, known := b.standIns[forecast]
	if !known {
		id = ccg.CallID(len(program.Calls))
		b.standIns[forecast] = id
		call := ccg.Call{Func: ccg.FuncID(len(program.Functions)), Callee: ccg.NoFunc}
		for _, frame := range own.Frames() {
			adopted := b.bound.adopted(b.forecast, frame)
			at, _ := b.bound.Frames().Location(adopted)
			call.Trace, call.Source = append(call.Trace, adopted), append(call.Source, at)
		}
		holder := b.forecast.program.Functions[own.Func]
		holder.External = true
		program.Calls, program.Functions = append(program.Calls, call), append(program.Functions, holder)
	}
	return leaf{call: id, frames: len(own.Source), loose: true}
}

// IsStandIn reports whether a call is an allocation that the code lacks.
func (m *Model) IsStandIn(call ccg.CallID) bool {
	return m.isCode && int(call) >= m.codeCalls && int(call) < len(m.program.Calls)
}

// unbound is the model that this one was bound from, or itself. Its frames are in the order of their stack ids.
func (m *Model) unbound() *Model { return cmp.Or(m.forecast, m) }
