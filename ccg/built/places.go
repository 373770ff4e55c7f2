package built

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// Place is the frame as a profile would have it.
func (f *Frame) Place() profile.Frame {
	return profile.Frame{Function: f.Function, LineOffset: f.Line - f.FunctionLine, Column: f.Column}
}

// IsMerged reports whether the compiler made one call of several here.
func (f *Frame) IsMerged() bool { return f.Line == 0 || f.Column == 0 }

// Places are those of all frames of the build's calls, as a profile would have them.
func (p *Program) Places() map[profile.Frame]bool {
	places := map[profile.Frame]bool{}
	for _, f := range p.Functions {
		for _, call := range f.Calls {
			for i := range call.Frames {
				places[call.Frames[i].Place()] = true
			}
		}
	}
	return places
}

func placesOf(frames []profile.Frame) map[profile.Frame]bool {
	places := make(map[profile.Frame]bool, len(frames))
	for _, frame := range frames {
		places[frame.Place()] = true
	}
	return places
}

// Fitting counts the places of a profile, and those for which the build has a call. One on another line
// counts if it is in the same column, since an edit moves many calls down and few along.
func (p *Program) Fitting(frames []profile.Frame) (fitting, all int) {
	places, columns := placesOf(frames), map[profile.Frame]bool{}
	for _, f := range p.Functions {
		for _, name := range f.Names[1:] {
			columns[profile.Frame{Function: name.Function}] = true
		}
		for _, call := range f.Calls {
			for _, frame := range call.Frames {
				// The initializer of a global has no first line. Nor has any function without -fdebug-info-for-profiling.
				if frame.FunctionLine != 0 || (frame.Line != 0 && places[frame.Place()]) {
					columns[profile.Frame{Function: frame.Function, Column: frame.Column}] = true
				}
			}
		}
	}
	for place := range places {
		// Column 0 is that of calls that were merged or folded, which may be any.
		hasMerged := columns[profile.Frame{Function: place.Function}]
		if hasMerged || place.Column == 0 || columns[profile.Frame{Function: place.Function, Column: place.Column}] {
			fitting++
		}
	}
	return fitting, len(places)
}

// Trim drops the calls that no stack with these frames can be taken through, even by a loose reading.
func (p *Program) Trim(frames []profile.Frame) {
	places, functions := placesOf(frames), map[uint64]bool{}
	for _, frame := range frames {
		functions[frame.Function] = true
	}
	isProfiled := func(name Name) bool { return functions[name.Function] }
	mayLackFrame := func(call Call) bool { return call.Flags&ccg.Tail != 0 || places[call.Frames[0].Place()] }
	for i := range p.Functions {
		f := &p.Functions[i]
		if !slices.ContainsFunc(f.Names, isProfiled) && !slices.ContainsFunc(f.Calls, mayLackFrame) {
			f.Calls = nil
		}
		f.Calls = slices.DeleteFunc(f.Calls, func(call Call) bool {
			outermost := &call.Frames[len(call.Frames)-1]
			return call.Callee == Elsewhere && len(f.Names) == 1 && !outermost.IsMerged() && !places[outermost.Place()] &&
				!places[profile.Frame{Function: outermost.Function, LineOffset: -outermost.FunctionLine}] &&
				!places[profile.Frame{Function: outermost.Function, LineOffset: outermost.Place().LineOffset}]
		})
	}
}
