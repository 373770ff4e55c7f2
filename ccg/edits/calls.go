package edits

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/profile"
)

// This file lists the calls in the text of each profiled function, as the profile, the code or a build has them.

// These stand for callees beside the GUIDs.
const (
	// unprofiled is any function that no stack has, such as malloc or one of a library.
	unprofiled uint64 = iota
	operatorNew
	indirect
)

// firstLine is the Line of a spot on its function's first line. Lines above that keep their order.
const firstLine = 1 << 15

// spotAt keeps 16 bits of the line offset, as the compiler does.
func spotAt(place profile.Frame) Spot {
	return Spot{Line: uint32(uint16(place.LineOffset + firstLine)), Column: place.Column}
}

// site is all calls at one line and column of a function.
type site struct {
	Spot
	place profile.Frame
	// callsAny says that one of them may call any function.
	callsAny bool
	// isMatched says that the compiler found one of them in its profile, and isMissed that it surely did not find one.
	isMatched, isMissed bool
}

// text is the calls that are written in one function, wherever it is inlined.
type text struct {
	sites map[[2]uint32]*site
	// merged are the calls that have lost their line or column.
	merged []Spot
	// isThunk says that its one call has no line in any build.
	isThunk bool
}

// add takes no callees for a call that may call anything.
func (t *text) add(place profile.Frame, hasLine bool, callees []uint64) *site {
	if !t.isThunk && (!hasLine || place.Column == 0) {
		t.merged = append(t.merged, Spot{Callees: callees})
		return &site{}
	}
	spot := spotAt(place)
	s := t.at(spot)
	if s == nil {
		s = &site{Spot: spot, place: place}
		t.sites[[2]uint32{spot.Line, spot.Column}] = s
	}
	s.callsAny = s.callsAny || len(callees) == 0
	for _, callee := range callees {
		if !slices.Contains(s.Callees, callee) {
			s.Callees = append(s.Callees, callee)
		}
	}
	if s.callsAny {
		s.Callees = nil
	}
	return s
}

func (t *text) at(spot Spot) *site { return t.sites[[2]uint32{spot.Line, spot.Column}] }

// spots are in source order. They get ids from first on, so that two sides can have none in common.
func (t *text) spots(first uint64) (spots []Spot) {
	for _, s := range t.sites {
		spots = append(spots, s.Spot)
	}
	slices.SortFunc(spots, InSourceOrder)
	for i := range spots {
		spots[i].ID = first + uint64(i)
	}
	return spots
}

// sides has the text of each profiled function, by its GUID, before and after an edit.
type sides struct {
	old, now map[uint64]*text
	// throughPointer are the callees of an indirect call. Without instructions, a profile takes many of those for direct ones.
	throughPointer []uint64
}

// newSides has only the old side, from a model that is not bound.
func newSides(model *profile.Model) *sides {
	s := &sides{old: map[uint64]*text{}, now: map[uint64]*text{}}
	frames, program := model.Frames(), model.Program()
	if frames.HaveInstructions() {
		s.throughPointer = []uint64{indirect}
	}
	places := frames.Places()
	for frame, place := range places {
		if s.old[place.Function] == nil {
			isThunk := frames.IsThunk(ccg.Frame(frame))
			s.old[place.Function] = &text{sites: map[[2]uint32]*site{}, isThunk: isThunk}
			s.now[place.Function] = &text{sites: map[[2]uint32]*site{}, isThunk: isThunk}
		}
	}
	allocates := make([]bool, len(program.Calls))
	for i := range model.Len() {
		allocates[model.Allocation(i)] = true
	}
	for id := range program.Calls {
		call := &program.Calls[id]
		callees := []uint64{indirect}
		switch {
		case allocates[id] && !frames.HaveInstructions():
			callees = []uint64{operatorNew, unprofiled}
		case call.Flags&ccg.New != 0:
			callees = []uint64{operatorNew}
		case allocates[id], call.Flags&ccg.Imported != 0:
			callees = []uint64{unprofiled}
		case call.Callee != ccg.NoFunc:
			callees = s.asCallees(program.Functions[call.Callee].GUID)
		}
		for depth, frame := range call.Frames() {
			place, at := places[frame], &call.Source[depth]
			if !place.IsUnplaced() {
				// Without its function's first line, a place does not show whether it has line 0.
				s.old[place.Function].add(place, at.Line != 0 || !frames.HasFirstLine(frame), callees)
			}
			callees = []uint64{place.Function}
		}
	}
	return s
}

// asCallees takes the names of one function.
func (s *sides) asCallees(guids ...uint64) []uint64 {
	if slices.ContainsFunc(guids, func(guid uint64) bool { return s.old[guid] != nil }) {
		return guids
	}
	return append(guids, unprofiled)
}

// addCode makes some code the new side.
func (s *sides) addCode(code *ccg.Program) {
	guids := profile.GUIDCache{}
	names := make([][]uint64, len(code.Functions))
	for id := range code.Functions {
		for _, name := range append([]string{code.Functions[id].Name}, code.Functions[id].Aliases...) {
			names[id] = append(names[id], guids.GUIDOf(name))
		}
	}
	// A function that ends in a tail call may leave no frame, so the stacks have its callee in its place.
	reached := slices.Clone(names)
	for i := range code.Calls {
		if call := &code.Calls[i]; call.Flags&ccg.Tail != 0 && call.Callee != ccg.NoFunc && s.old[names[call.Func][0]] == nil {
			reached[call.Func] = slices.Concat(reached[call.Func], names[call.Callee])
		}
	}
	for i := range code.Calls {
		call := &code.Calls[i]
		callees, keepsMetadata := s.throughPointer, false
		switch {
		case call.Flags&ccg.New != 0 || call.Hint != ccg.None:
			callees, keepsMetadata = []uint64{operatorNew}, true
		case call.Callee != ccg.NoFunc:
			callee := &code.Functions[call.Callee]
			callees = s.asCallees(reached[call.Callee]...)
			// The optimizer may rebuild the call of a static function.
			keepsMetadata = !callee.External && callee.GUID == names[call.Callee][0]
		}
		isMatched := len(call.Stack) > 0 || call.Hint != ccg.None || call.Flags&ccg.Ambiguous != 0
		for depth := range call.Source {
			at := &call.Source[depth]
			place := guids.PlaceOf(at)
			if t := s.now[place.Function]; t != nil {
				added := t.add(place, at.Line != 0, callees)
				// Inlining adds the frames of a call that was matched itself.
				added.isMatched = added.isMatched || isMatched && (depth == 0 || depth < len(call.Stack) && call.Hint == ccg.None)
				added.isMissed = added.isMissed || !isMatched && keepsMetadata && len(call.Source) == 1
			}
			callees = []uint64{place.Function}
		}
	}
}

// addBuild makes a finished program the new side.
func (s *sides) addBuild(build *built.Program) {
	for _, f := range build.Functions {
		for _, call := range f.Calls {
			callees, isMatched := s.throughPointer, call.Hint == ccg.ColdHint || call.Hint == ccg.NotColdHint
			switch {
			case call.Flags&ccg.New != 0:
				callees = []uint64{operatorNew}
			case call.Callee >= 0:
				var guids []uint64
				for _, name := range build.Functions[call.Callee].Names {
					guids, isMatched = append(guids, name.Function), isMatched || name.Copy > 0
				}
				callees = s.asCallees(guids...)
			case call.Callee != built.Indirect:
				callees = []uint64{unprofiled}
			}
			for _, frame := range call.Frames {
				if t := s.now[frame.Function]; t != nil {
					added := t.add(frame.Place(), frame.Line != 0, callees)
					added.isMatched = added.isMatched || isMatched
				}
				callees, isMatched = []uint64{frame.Function}, frame.Copy > 0
			}
		}
	}
}
