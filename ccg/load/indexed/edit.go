package indexed

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/wire"
	"ccgview/ccg/profile"
)

// Move puts frames at other places.
func (f *File) Move(moves profile.Moves) {
	if len(moves) == 0 {
		return
	}
	// A node stands after its caller.
	tree := f.stacks.Draft()
	isWanted, passes := make([]bool, len(tree.Frames)), make([]bool, len(tree.Nodes))
	for i, frame := range tree.Frames {
		isWanted[i] = moves.Of(frame) != frame
	}
	for i, node := range tree.Nodes {
		passes[i] = isWanted[node.Frame] || node.Caller != profile.NoNode && passes[node.Caller]
	}
	known := map[int32]int32{}
	repair := func(stack *int32) {
		if *stack == profile.NoNode || !passes[*stack] {
			return
		}
		if _, done := known[*stack]; !done {
			frames := slices.Collect(f.frames(*stack))
			for i, frame := range frames {
				frames[i] = moves.Of(frame)
			}
			known[*stack] = f.stackOf(frames)
		}
		*stack = known[*stack]
	}
	for _, r := range f.records {
		for i := range r.allocations {
			repair(&r.allocations[i].stack)
		}
		for i := range r.calls {
			repair(&r.calls[i].stack)
		}
	}
}

// ListInlined lets the compiler find a call, whose places are innermost first, in
// whichever of their functions holds it when the profile is matched.
func (f *File) ListInlined(places []profile.Frame, allocates bool) {
	for length := 2; length <= len(places); length++ {
		inlined := places[:length]
		holder := f.recordOf(inlined[length-1].Function)
		if allocates {
			// The holder needs all contexts of the call, or it would hint it for those that it has.
			has := map[allocation]bool{}
			for _, a := range holder.allocations {
				has[a] = true
			}
			for _, a := range f.recordOf(places[0].Function).allocations {
				if !has[a] && f.startsWith(a.stack, inlined) {
					holder.allocations = append(holder.allocations, a)
				}
			}
		} else if !slices.ContainsFunc(holder.calls, func(c callSite) bool { return f.startsWith(c.stack, inlined) }) {
			frames := slices.Clone(inlined)
			for i := range length - 1 {
				frames[i].Inline = true
			}
			holder.calls = append(holder.calls, callSite{stack: f.stackOf(frames)})
		}
	}
}

func (f *File) startsWith(stack int32, places []profile.Frame) bool {
	for frame := range f.frames(stack) {
		if len(places) == 0 || frame.Place() != places[0] {
			break
		}
		places = places[1:]
	}
	return len(places) == 0
}

// SetCallees names the targets of calls. CalleesOf gets the places of an entry, innermost
// first, as far as that in the function whose entry it is. It returns none to leave the entry alone.
func (f *File) SetCallees(calleesOf func(places []profile.Frame) []uint64) {
	var places []profile.Frame
	for _, r := range f.records {
		for i := range r.calls {
			places = places[:0]
			for frame := range f.frames(r.calls[i].stack) {
				places = append(places, frame.Place())
				if frame.Function == r.function {
					break
				}
			}
			if len(places) == 0 {
				continue
			}
			if callees := calleesOf(places); len(callees) > 0 {
				r.calls[i].callees = callees
			}
		}
	}
}

// Warm makes some contexts count as not cold for the compiler.
func (f *File) Warm(contexts map[ccg.Size]bool) {
	if len(contexts) == 0 {
		return
	}
	f.widen(wire.CountersSchema())
	sizes := map[uint64]bool{} // They spare most stacks the hashing.
	for c := range contexts {
		sizes[c.Bytes] = true
	}
	hashes := map[int32]uint64{}
	for _, r := range f.records {
		for i := range r.allocations {
			a := &r.allocations[i]
			counters := f.schema.Counters([]byte(a.block))
			if !sizes[counters.Bytes] {
				continue
			}
			if _, known := hashes[a.stack]; !known {
				hashes[a.stack] = profile.HashOf(f.frames(a.stack))
			}
			if contexts[ccg.Size{Hash: hashes[a.stack], Bytes: counters.Bytes}] {
				a.block, f.summary = string(f.schema.With([]byte(a.block), counters.Withheld())), nil
			}
		}
	}
}
