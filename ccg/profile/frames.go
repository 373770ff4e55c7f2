package profile

import (
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// coroutineParts end the names of the functions that LLVM splits a coroutine into.
var coroutineParts = []string{".resume", ".destroy", ".cleanup"}

func isCoroutinePart(name string) bool {
	return slices.ContainsFunc(coroutineParts, func(part string) bool { return strings.HasSuffix(name, part) })
}

// longestOffset is the last that can match: the compiler keeps 16 bits of a line offset, and the profile 32.
const longestOffset = 0xffff

// frameFacts is what is known of one frame of a model's program.
type frameFacts struct {
	// index is one more than that of a frame in the profile, or 0 if only the code has the frame.
	index int32
	gap   contexts.Gap
	// merged says that some copy of the frame's call was merged with another, even if other copies remain.
	merged bool
	symbol *Symbol
}

// describeFrames fills m.frames for the frames that the sites use.
func (m *Model) describeFrames(s *siteList, names Symbols) {
	m.frames = make([]frameFacts, len(m.program.StackIDs))
	symbols := map[uint64]*Symbol{}
	for _, site := range s.all {
		frame, facts := m.profile.Frames[site.frame], &m.frames[m.frameOf[site.frame]]
		if facts.index != 0 {
			continue
		}
		if symbols[frame.Function] == nil {
			symbols[frame.Function] = new(names[frame.Function])
		}
		*facts = frameFacts{index: int32(site.frame) + 1, symbol: symbols[frame.Function]}
		switch {
		case isCoroutinePart(facts.symbol.Name):
			facts.gap = contexts.InCoroutine
		case frame.LineOffset > longestOffset:
			facts.gap = contexts.NoLine
		}
	}
}

// Frames knows where the frames of a model's program stand, and which of them the compiler can match.
type Frames struct{ model *Model }

// Frames answers for the model as it is.
func (m *Model) Frames() Frames { return Frames{m} }

// Gap says whether the compiler can match a frame of the model's program.
func (f Frames) Gap(frame ccg.Frame) contexts.Gap { return f.model.frames[frame].gap }

// IsMergedSomewhere reports whether a copy of a frame's call has been merged with another call.
func (f Frames) IsMergedSomewhere(frame ccg.Frame) bool { return f.model.frames[frame].merged }

// Location is where the profile puts a frame of the model's program, if it has that frame.
func (f Frames) Location(frame ccg.Frame) (ccg.Location, bool) {
	facts := f.model.frames[frame]
	if facts.index == 0 {
		return ccg.Location{}, false
	}
	return Locate(f.model.profile.Frames[facts.index-1], *facts.symbol), true
}

// IsThunk reports whether a frame is in a function that only adjusts the object or the result of a virtual call.
func (f Frames) IsThunk(frame ccg.Frame) bool {
	symbol := f.model.frames[frame].symbol
	startsName := func(prefix string) bool { return strings.HasPrefix(symbol.Name, prefix) }
	return symbol != nil && slices.ContainsFunc([]string{"_ZTh", "_ZTv", "_ZTc"}, startsName)
}

// Places has the place of each frame of a model that is not bound.
func (f Frames) Places() []Frame {
	places := make([]Frame, len(f.model.frames))
	for frame, facts := range f.model.frames {
		places[frame] = f.model.profile.Frames[facts.index-1].Place()
	}
	return places
}

// Profiled is the profile's own record of a frame of the model's program, if it has one.
func (f Frames) Profiled(frame ccg.Frame) (Frame, bool) {
	if int(frame) >= len(f.model.frames) || f.model.frames[frame].index == 0 {
		return Frame{}, false
	}
	return f.model.profile.Frames[f.model.frames[frame].index-1], true
}

// Place is the place of a frame of the model's program, if the profile has that frame.
func (f Frames) Place(frame ccg.Frame) (Frame, bool) {
	profiled, known := f.Profiled(frame)
	return profiled.Place(), known
}

// HaveInstructions reports whether the profile knows which calls are indirect.
func (f Frames) HaveInstructions() bool { return len(f.model.profile.Instructions) > 0 }

// NotInlined marks the frames whose function was called, and not inlined, somewhere in the profiled build.
func (f Frames) NotInlined() []bool {
	called := make([]bool, len(f.model.frames))
	for i, frame := range f.model.profile.Frames {
		if place, _ := f.Place(f.model.frameOf[i]); !frame.Inline && place == frame {
			called[f.model.frameOf[i]] = true
		}
	}
	return called
}

// lacksLine reports whether some of the frames can never be matched.
func (m *Model) lacksLine(frames []ccg.Frame) bool {
	for _, frame := range frames {
		if m.frames[frame].gap.IsNeverMatched() {
			return true
		}
	}
	return false
}
