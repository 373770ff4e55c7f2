package profile

import (
	"slices"

	"ccgview/ccg"
)

// Traced returns code in which the calls that have lost their metadata are known
// by their debug locations, as far as some context runs through them. That is
// what [Model.Bind] does for code with its profile.
func Traced(code *ccg.Program) *ccg.Program {
	isLost := func(call ccg.Call) bool {
		return len(call.Stack) == 0 && len(call.Source) > 1 && call.Flags&ccg.Invoke != 0
	}
	if !slices.ContainsFunc(code.Calls, isLost) {
		return code
	}
	program := *code
	program.Calls, program.StackIDs = slices.Clone(code.Calls), slices.Clip(code.StackIDs)
	frames, guids := make(map[uint64]ccg.Frame, len(code.StackIDs)), GUIDCache{}
	for frame, id := range code.StackIDs {
		frames[id] = ccg.Frame(frame)
	}
	for i := range program.Calls {
		call := &program.Calls[i]
		for depth := 0; isLost(*call) && depth < len(call.Source); depth++ {
			place := guids.PlaceOf(&call.Source[depth])
			id := StackID(place.Function, place.LineOffset, place.Column)
			frame, known := frames[id]
			if depth == 0 && (!known || int(frame) >= len(code.StackIDs)) {
				break
			}
			if !known {
				frame = ccg.Frame(len(program.StackIDs))
				frames[id], program.StackIDs = frame, append(program.StackIDs, id)
			}
			call.Trace = append(call.Trace, frame)
		}
	}
	return &program
}

// GUIDCache hashes each name once.
type GUIDCache map[string]uint64

// GUIDOf is [GUID].
func (guids GUIDCache) GUIDOf(name string) uint64 {
	guid, known := guids[name]
	if !known {
		guid = GUID(name)
		guids[name] = guid
	}
	return guid
}

// PlaceOf is the frame that a profile would record for a location.
func (guids GUIDCache) PlaceOf(at *ccg.Location) Frame {
	return Frame{Function: guids.GUIDOf(at.Function), LineOffset: at.Line - at.FunctionLine, Column: at.Column}
}
