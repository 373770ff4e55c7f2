package audit

import (
	"ccgview/ccg"
)

// Doubt is why the build does not show the hint of a context, and at which of its frames.
type Doubt struct {
	Kind  DoubtKind
	Frame ccg.Frame
}

// DoubtKind is the why of a [Doubt].
type DoubtKind uint8

// The values of DoubtKind.
const (
	Certain DoubtKind = iota
	// NotInBuild means that no call of the build allocates at the frame.
	NotInBuild
	// Computed means that the hint is no constant, or not one of LLVM's.
	Computed
	// Alike means that several calls fit the frame, and only some lead to a cold hint.
	Alike
	// LostTrack means that no call fits the frame, and it matters which copy runs below it.
	LostTrack
	// CutShort means that the stack ends at the frame, and it matters which copy runs there.
	CutShort
)

// end is the allocation call that a stack leads to. The zero value is none.
type end struct {
	call *reading
	Doubt
}

func endAt(call *reading) end {
	if call.Hint == ccg.UnknownHint {
		return end{call, Doubt{Computed, call.frames[0]}}
	}
	return end{call: call}
}

// or joins two ends that cannot be told apart. Of those that behave alike, the first stands for all.
func (e end) or(other end, ifUnlike Doubt) end {
	switch {
	case e == end{}, e.Kind == Certain && other.Kind != Certain:
		return other
	case other != end{} && e.Kind == Certain && e.call.Hint.Behaviour() != other.call.Hint.Behaviour():
		e.Doubt = ifUnlike
	}
	return e
}
