package diff

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/edits"
	"ccgview/ccg/explain"
	"ccgview/ccg/internal/lookup"
	"ccgview/ccg/profile"
)

// side is one analysis, with its frames in the terms that both sides share.
type side struct {
	*explain.Findings
	// ids stand for the frames. A frame and its partner have the same one.
	ids []uint64
	// functions has the GUID of the function that each frame is in, or 0.
	functions []uint64
	spots     []edits.Spot
}

// newSide takes the frames from the profile if the contexts will be paired, and else from the calls.
func newSide(f *explain.Findings, fromProfile bool) *side {
	count := len(f.Program.StackIDs)
	s := &side{Findings: f, ids: slices.Clone(f.Program.StackIDs), functions: make([]uint64, count), spots: make([]edits.Spot, count)}
	if !fromProfile {
		s.locateCalls()
		return s
	}
	for frame := range ccg.Frame(count) {
		if at, found := f.Measured.Model.Frames().Profiled(frame); found {
			s.functions[frame], s.spots[frame] = at.Function, edits.Spot{Line: at.LineOffset, Column: at.Column, ID: s.ids[frame]}
		}
	}
	return s
}

func guidOf(f *ccg.Function) uint64 {
	if f.Name == "" {
		return f.GUID
	}
	return profile.GUID(f.Name)
}

func (s *side) locateCalls() {
	known := map[string]uint64{}
	guid := func(symbol string) uint64 {
		if known[symbol] == 0 {
			known[symbol] = profile.GUID(symbol)
		}
		return known[symbol]
	}
	for id := range s.Program.Calls {
		call := &s.Program.Calls[id]
		frames := call.Frames()
		var callee uint64
		if call.Callee != ccg.NoFunc && s.AllocationAt(ccg.CallID(id)) == nil {
			callee = guidOf(&s.Program.Functions[call.Callee])
		}
		for i, frame := range frames {
			// Without debug info, only the order of a function's own calls is known.
			function, line, column := uint64(0), uint32(id), uint32(0)
			if len(call.Source) == len(frames) {
				at := &call.Source[i]
				function, line, column = guid(at.Function), at.Line, at.Column
			} else if i == len(frames)-1 {
				function = guidOf(&s.Program.Functions[call.Func])
			}
			if s.functions[frame] == 0 {
				s.functions[frame], s.spots[frame] = function, edits.Spot{Line: line, Column: column, ID: s.ids[frame]}
			}
			s.addCallee(frame, callee)
			callee = function
		}
	}
}

// addCallee keeps a few, which is enough to recognize a virtual call.
func (s *side) addCallee(frame ccg.Frame, callee uint64) {
	const enough = 16
	if callees := &s.spots[frame].Callees; len(*callees) < enough && !slices.Contains(*callees, callee) {
		*callees = append(*callees, callee)
	}
}

// findCallees reads from the stacks what each frame calls. That of an allocation is 0.
func (s *side) findCallees() {
	model := s.Measured.Model
	for i := range model.Len() {
		var callee uint64
		stack := model.Stacks().Whole(i)
		for frame, more := stack.Next(); more; frame, more = stack.Next() {
			s.addCallee(frame, callee)
			callee = s.functions[frame]
		}
	}
}

func (s *side) framesByFunction() map[uint64][]ccg.Frame {
	frames := map[uint64][]ccg.Frame{}
	for frame, function := range s.functions {
		if function != 0 {
			frames[function] = append(frames[function], ccg.Frame(frame))
		}
	}
	return frames
}

func (s *side) sortedSpots(frames []ccg.Frame) []edits.Spot {
	slices.SortFunc(frames, func(a, b ccg.Frame) int { return edits.InSourceOrder(s.spots[a], s.spots[b]) })
	spots := make([]edits.Spot, len(frames))
	for i, frame := range frames {
		spots[i] = s.spots[frame]
	}
	return spots
}

// hasOther reports whether one of the frames has an id that is not among those given.
func (s *side) hasOther(frames []ccg.Frame, ids map[uint64]bool) bool {
	return slices.ContainsFunc(frames, func(frame ccg.Frame) bool { return !ids[s.Program.StackIDs[frame]] })
}

func (s *side) locatedIDs() map[uint64]bool {
	ids := make(map[uint64]bool, len(s.ids))
	for frame, id := range s.ids {
		ids[id] = s.functions[frame] != 0
	}
	return ids
}

// followMoves gives each old frame the id of its partner. A function's lines have
// moved only if each side has a call that the other lacks.
func followMoves(old, now *side, fromProfile bool) {
	oldIDs, newIDs, newFrames := old.locatedIDs(), now.locatedIDs(), now.framesByFunction()
	for function, frames := range old.framesByFunction() {
		others := newFrames[function]
		if !old.hasOther(frames, newIDs) || !now.hasOther(others, oldIDs) {
			continue
		}
		if fromProfile {
			old.findCallees()
			now.findCallees()
			fromProfile = false
		}
		partners, taken := edits.Align(old.sortedSpots(frames), now.sortedSpots(others)), map[uint64]bool{}
		for i, partner := range partners {
			if partner >= 0 {
				old.ids[frames[i]] = now.ids[others[partner]]
				taken[old.ids[frames[i]]] = true
			}
		}
		for i, partner := range partners {
			// Another call has moved to where this one was.
			if id := &old.ids[frames[i]]; partner < 0 && taken[*id] {
				*id = ^*id
			}
		}
	}
}

// signature stands for a list of frames.
type signature = uint64

// with extends a signature by a frame.
func (s *side) with(sum signature, frame ccg.Frame) signature { return lookup.Mix(sum + s.ids[frame]) }

// passingMoved returns a test for whether a measured context has a frame that has moved.
func (s *side) passingMoved() func(context int) bool {
	if slices.Equal(s.ids, s.Program.StackIDs) {
		return func(int) bool { return false }
	}
	moved := make([]bool, len(s.ids))
	for frame := range ccg.Frame(len(moved)) {
		moved[frame] = s.hasMoved(frame)
	}
	return s.Contexts.Passing(moved)
}

func (s *side) hasMoved(frame ccg.Frame) bool { return s.ids[frame] != s.Program.StackIDs[frame] }

// chain has the signature of a call's first frame, that of its first two, and so on.
func (s *side) chain(call ccg.CallID) (chain []signature) {
	var sum signature
	for _, frame := range s.Program.Calls[call].Frames() {
		sum = s.with(sum, frame)
		chain = append(chain, sum)
	}
	if chain == nil {
		return []signature{signature(s.Keys().Call(call))}
	}
	return chain
}
