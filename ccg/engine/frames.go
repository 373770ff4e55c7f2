package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// frameTable says where single frames are, and whose code that is.
type frameTable struct {
	*Study
	// callWith has, for each frame, one more than the id of a call that has it.
	callWith []ccg.CallID
	authors  []author
}

type author uint8

const (
	notLookedUp author = iota
	byUser
	byLibrary
	// byUnknown is for a function that the inputs do not name.
	byUnknown
)

// call is the first that has a frame, or NoCall.
func (t *frameTable) call(frame ccg.Frame) ccg.CallID {
	if t.callWith == nil {
		t.callWith = make([]ccg.CallID, len(t.Program.StackIDs))
		for call := range slices.Backward(t.Program.Calls) {
			for _, frame := range t.Program.Calls[call].Frames() {
				t.callWith[frame] = ccg.CallID(call) + 1
			}
		}
	}
	return t.callWith[frame] - 1
}

// location is where the code has a frame, or else the profile. It is empty if neither does.
func (t *frameTable) location(frame ccg.Frame) ccg.Location {
	if call := t.call(frame); call != ccg.NoCall {
		return t.frameLocation(call, slices.Index(t.Program.Calls[call].Frames(), frame))
	}
	if at, found := t.profiledLocation(frame); found {
		return at
	}
	return ccg.Location{}
}

func (t *frameTable) author(frame ccg.Frame) author {
	if t.authors == nil {
		t.authors = make([]author, len(t.Program.StackIDs))
	}
	if t.authors[frame] == notLookedUp {
		t.authors[frame] = t.names.author(t.location(frame))
	}
	return t.authors[frame]
}

func (t *frameTable) isOwn(frame ccg.Frame) bool     { return t.author(frame) == byUser }
func (t *frameTable) isLibrary(frame ccg.Frame) bool { return t.author(frame) == byLibrary }

// appendStack appends all known frames of a context, from the allocation outward.
func (t *frameTable) appendStack(frames []ccg.Frame, id replay.FateID) []ccg.Frame {
	return t.AppendCallers(append(frames, t.Program.Calls[t.Fates[id].Alloc].Frames()...), id)
}

// appendFolded keeps of each run of library frames only the outermost, which the user's code calls.
func (t *frameTable) appendFolded(folded, frames []ccg.Frame) []ccg.Frame {
	for i, frame := range frames {
		if i+1 == len(frames) || !t.isLibrary(frame) || !t.isLibrary(frames[i+1]) {
			folded = append(folded, frame)
		}
	}
	return folded
}
