package profile

import (
	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// The profiled build can merge calls that the code has apart. A stack then does not say through which of them it ran.

// MergedCall is a frame that stands for several calls of one function, by that function's name.
type MergedCall struct {
	Frame  ccg.Frame
	Callee string
}

// Parts is what the code has in place of a merged call.
type Parts struct {
	// Matched are the calls that may be among them, and have metadata because other stacks name them.
	Matched []ccg.CallID
	// AreInlined says that the callee is inlined at the others, into code without metadata.
	AreInlined bool

	// called has the places of those others that are still calls.
	called map[Frame]bool
}

// Unmerged finds the parts of all merged calls.
func (r *Matched) Unmerged() map[MergedCall]*Parts {
	u := unmerger{Matched: r, merged: map[uint64][]ccg.Frame{}, parts: map[MergedCall]*Parts{}, guids: GUIDCache{}}
	frames := r.Model.Frames()
	for frame := range ccg.Frame(len(r.Model.frames)) {
		if frames.isMerged(frame) {
			place, _ := frames.Place(frame)
			u.merged[place.Function] = append(u.merged[place.Function], frame)
		}
	}
	for id := 0; id < len(r.Program.Calls) && len(u.merged) > 0; id++ {
		u.add(ccg.CallID(id))
	}
	for _, parts := range u.parts {
		parts.AreInlined = parts.AreInlined && len(parts.called) == 0
		// Two calls that no stack names explain the merged one.
		if len(parts.called) > 1 {
			parts.Matched = nil
		}
	}
	return u.parts
}

// isMerged reports whether the profiled build made one call of several at a frame.
func (f Frames) isMerged(frame ccg.Frame) bool {
	place, known := f.Place(frame)
	return known && place.Column == 0 && f.Gap(frame) == contexts.NoLine && !f.IsThunk(frame)
}

type unmerger struct {
	*Matched
	// merged has the frames by the GUID of their function.
	merged map[uint64][]ccg.Frame
	parts  map[MergedCall]*Parts
	guids  GUIDCache
}

func (u *unmerger) add(id ccg.CallID) {
	call, callee := &u.Program.Calls[id], ""
	if call.Callee != ccg.NoFunc {
		callee = u.Program.Functions[call.Callee].Name
	}
	if len(call.Stack) > 0 {
		place, _ := u.Model.Frames().Place(call.Stack[0])
		u.update(place, callee, func(parts *Parts) { parts.Matched = append(parts.Matched, id) })
	}
	if len(call.Frames()) > 0 {
		return
	}
	for depth := range call.Source {
		place := u.guids.PlaceOf(&call.Source[depth])
		if depth == 0 {
			u.update(place, callee, func(parts *Parts) { parts.called[place] = true })
		} else {
			u.update(place, call.Source[depth-1].Function, func(parts *Parts) { parts.AreInlined = true })
		}
	}
}

// update changes the parts of each merged call in the function of a place.
func (u *unmerger) update(place Frame, callee string, change func(*Parts)) {
	for _, frame := range u.merged[place.Function] {
		key := MergedCall{frame, callee}
		if u.parts[key] == nil {
			u.parts[key] = &Parts{called: map[Frame]bool{}}
		}
		change(u.parts[key])
	}
}
