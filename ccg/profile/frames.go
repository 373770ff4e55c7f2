package profile

import (
	"slices"
	"strings"

	"ccgview/ccg"
)

// Gap says why the compiler found no call for a frame of the profile.
type Gap uint8

const (
	// NoGap means that the code has the frame.
	NoGap Gap = iota
	// NoLine means that the frame has line or column 0, or a line above the function's first.
	NoLine
	// Moved means that the function's calls stand elsewhere than when it was profiled.
	Moved
	// Absent means that the code has no such call.
	Absent
	// Looped means that the call was a recursion, and has become a loop.
	Looped
	// Merged means that the optimizer has made one call of several, and the profiled build had not.
	Merged
	// InCoroutine means that the frame is in a part of a coroutine, which gets its name only after matching.
	InCoroutine
)

// IsNeverMatched reports whether the gap is in the profile's frame, and so stays however the code is compiled.
func (g Gap) IsNeverMatched() bool { return g == NoLine || g == InCoroutine }

// coroutineParts end the names of the functions that LLVM splits a coroutine into.
var coroutineParts = []string{".resume", ".destroy", ".cleanup"}

func isCoroutinePart(name string) bool {
	return slices.ContainsFunc(coroutineParts, func(part string) bool { return strings.HasSuffix(name, part) })
}

// IsThunk reports whether a frame is in a function that only adjusts the object or the result of a virtual call.
func (m *Model) IsThunk(frame ccg.Frame) bool {
	symbol := m.frames[frame].symbol
	startsName := func(prefix string) bool { return strings.HasPrefix(symbol.Name, prefix) }
	return symbol != nil && slices.ContainsFunc([]string{"_ZTh", "_ZTv", "_ZTc"}, startsName)
}

// longestOffset is the last that can match: the compiler keeps 16 bits of a line offset, and the profile 32.
const longestOffset = 0xffff

// frameFacts is what is known of one frame of a model's program.
type frameFacts struct {
	// index is one more than that of a frame in the profile, or 0 if only the code has the frame.
	index int32
	gap   Gap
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
			facts.gap = InCoroutine
		case frame.LineOffset > longestOffset:
			facts.gap = NoLine
		}
	}
}

// Gap says whether the compiler can match a frame of the model's program.
func (m *Model) Gap(frame ccg.Frame) Gap { return m.frames[frame].gap }

// IsMergedSomewhere reports whether a copy of a frame's call has been merged with another call.
func (m *Model) IsMergedSomewhere(frame ccg.Frame) bool { return m.frames[frame].merged }

// Location is where the profile puts a frame of the model's program, if it has that frame.
func (m *Model) Location(frame ccg.Frame) (ccg.Location, bool) {
	facts := m.frames[frame]
	if facts.index == 0 {
		return ccg.Location{}, false
	}
	return Locate(m.profile.Frames[facts.index-1], *facts.symbol), true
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
