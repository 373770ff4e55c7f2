package audit

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

func placesOf(frames []profile.Frame) map[profile.Frame]bool {
	places := make(map[profile.Frame]bool, len(frames))
	for _, frame := range frames {
		frame.Inline = false
		places[frame] = true
	}
	return places
}

// SharedFrames counts the places of a profile that some call of the build has.
func (b *Build) SharedFrames(frames []profile.Frame) int {
	missing := placesOf(frames)
	all := len(missing)
	for _, f := range b.Functions {
		for _, call := range f.Calls {
			for i := range call.Frames {
				delete(missing, call.Frames[i].place())
			}
		}
	}
	return all - len(missing)
}

// Trim drops the calls that no stack with these frames can be taken through, even by a loose reading.
func (b *Build) Trim(frames []profile.Frame) {
	places, functions := placesOf(frames), map[uint64]bool{}
	for _, frame := range frames {
		functions[frame.Function] = true
	}
	isProfiled := func(name Name) bool { return functions[name.Function] }
	mayLackFrame := func(call Call) bool { return call.Flags&ccg.Tail != 0 || places[call.Frames[0].place()] }
	for i := range b.Functions {
		f := &b.Functions[i]
		if !slices.ContainsFunc(f.Names, isProfiled) && !slices.ContainsFunc(f.Calls, mayLackFrame) {
			f.Calls = nil
		}
		f.Calls = slices.DeleteFunc(f.Calls, func(call Call) bool {
			outermost := &call.Frames[len(call.Frames)-1]
			return call.Callee == Elsewhere && len(f.Names) == 1 && !outermost.isMerged() && !places[outermost.place()] &&
				!places[profile.Frame{Function: outermost.Function, LineOffset: -outermost.FunctionLine}] &&
				!places[profile.Frame{Function: outermost.Function, LineOffset: outermost.place().LineOffset}]
		})
	}
}
