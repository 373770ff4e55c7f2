package profile

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/internal/lookup"
)

// codePlaces relates the debug locations of code to the frames of a profile.
// They are all that is left of a call that has lost its metadata, or never had any.
type codePlaces struct {
	model *Model
	GUIDCache
	frameAt map[Frame]ccg.Frame
	// functions are those of the profile, by GUID.
	functions map[uint64]*codeFunction
	// allocations are by the functions of their frames.
	allocations  map[uint64][]ccg.CallID
	deepestAlloc int
	hasColumns   bool
}

// traceCalls gives the calls without metadata their frames, and finds the frames that no call has.
func (m *Model) traceCalls() *codePlaces {
	p := &codePlaces{
		model: m, GUIDCache: GUIDCache{}, frameAt: map[Frame]ccg.Frame{},
		functions: map[uint64]*codeFunction{}, allocations: map[uint64][]ccg.CallID{},
		hasColumns: slices.ContainsFunc(m.profile.Frames, func(f Frame) bool { return f.Column != 0 }),
	}
	for frame, facts := range m.frames {
		if facts.index != 0 {
			place := p.profiled(ccg.Frame(frame))
			p.frameAt[place] = ccg.Frame(frame)
			if p.functions[place.Function] == nil {
				p.functions[place.Function] = &codeFunction{}
			}
		}
	}
	present, locatable := make([]bool, len(m.frames)), HasTrueLocations(&m.program)
	for id := range m.program.Calls {
		for _, frame := range m.program.Calls[id].Stack {
			present[frame] = true
		}
	}
	matched := slices.Clone(present)
	p.findCoroutines()
	for id := range m.program.Calls {
		if locatable && len(m.program.Calls[id].Source) > 0 {
			p.trace(ccg.CallID(id), present)
		}
	}
	p.findGaps(present, matched)
	return p
}

// profiled is the place of a frame that the profile has.
func (p *codePlaces) profiled(frame ccg.Frame) Frame {
	return p.model.profile.Frames[p.model.frames[frame].index-1].Place()
}

// HasTrueLocations reports whether the debug locations are those that the
// metadata was made from. In reduced or generated IR they need not be.
func HasTrueLocations(code *ccg.Program) bool {
	compared := 0
	for i := range code.Calls {
		call := &code.Calls[i]
		if len(call.Stack) == 0 || len(call.Source) == 0 || call.Hint != ccg.None {
			continue
		}
		compared++
		place := GUIDCache{}.PlaceOf(&call.Source[0]).Matchable()
		// A profile may have no columns.
		for _, column := range []uint32{place.Column, 0} {
			if StackID(place.Function, place.LineOffset, column) == code.StackIDs[call.Stack[0]] {
				return true
			}
		}
	}
	return compared == 0
}

func (p *codePlaces) trace(id ccg.CallID, present []bool) {
	call := &p.model.program.Calls[id]
	trace, chain := make([]ccg.Frame, 0, len(call.Source)), uint64(0)
	for i := range call.Source {
		at := &call.Source[i]
		place := p.PlaceOf(at)
		chain = lookup.Mix(chain + place.Function)
		frame, found := lookUpPlace(p.frameAt, place, at.Line)
		if found {
			trace, present[frame] = append(trace, frame), true
		}
		if function := p.functions[place.Function]; function != nil {
			function.symbol = Symbol{Name: at.Function, File: at.File, Line: at.FunctionLine}
			p.addCall(function, call, i, found)
			if len(trace) <= i && call.Callee != ccg.NoFunc && p.model.program.Functions[call.Callee].Name == at.Function {
				function.recursesAstray = true
			}
		}
	}
	// The matcher leaves out inner frames that the holder's part of the profile
	// lacks, and the Stack of an allocation that it hinted at once is only computed.
	if len(trace) == len(call.Source) && (len(call.Stack) < len(trace) || call.Hint != ccg.None) {
		call.Trace = trace
	}
	if call.Flags&ccg.New != 0 || call.Hint != ccg.None {
		p.allocations[chain] = append(p.allocations[chain], id)
		p.deepestAlloc = max(p.deepestAlloc, len(call.Source))
	}
}

// lookUpPlace also finds a line above its function's first in a profile that was repaired.
func lookUpPlace(frameAt map[Frame]ccg.Frame, place Frame, line uint32) (ccg.Frame, bool) {
	frame, found := frameAt[place]
	if !found && place.LineOffset > longestOffset && line != 0 {
		frame, found = frameAt[place.Matchable()]
	}
	return frame, found
}

// nearest finds an allocation of more than so many frames that is in the same
// functions as the stack, at other lines only where one of the two has a gap.
func (p *codePlaces) nearest(s *contexts.Stack, longerThan int) leaf {
	best, least := leaf{call: ccg.NoCall}, 0
	chain := uint64(0)
	for depth := 0; depth < p.deepestAlloc && s.Has(depth); depth++ {
		chain = lookup.Mix(chain + p.profiled(s.Frames[depth]).Function)
		if depth < longerThan {
			continue
		}
		for _, id := range p.allocations[chain] {
			distance, fits := p.distance(p.model.program.Calls[id].Source, s.Frames)
			if fits && (best.frames <= depth || distance < least) {
				best, least = leaf{id, depth + 1, true}, distance
			}
		}
	}
	return best
}

func (p *codePlaces) distance(source []ccg.Location, frames []ccg.Frame) (distance int, fits bool) {
	const otherColumn = 1000
	for i := range source {
		place, profiled := p.PlaceOf(&source[i]), p.profiled(frames[i])
		switch {
		case place == profiled:
		case source[i].Line != 0 && !slices.Contains([]contexts.Gap{contexts.NoLine, contexts.Moved, contexts.Merged}, p.model.Frames().Gap(frames[i])):
			return 0, false
		case place.Column != profiled.Column:
			distance += otherColumn
		default:
			lines := int(int32(place.LineOffset - profiled.LineOffset))
			distance += max(lines, -lines)
		}
	}
	return distance, distance > 0
}
