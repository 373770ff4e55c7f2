package profile

import (
	"slices"

	"ccgview/ccg"
)

// Editor asks what the compiler would make of a tuned profile, or of other flags. Its model stays as it is.
type Editor struct{ model *Model }

// Edit returns the editor of the model.
func (m *Model) Edit() Editor { return Editor{m} }

// MatchLines returns the model as if the lines above a function's first could
// be matched, and the frames that have such a line. Line 0 counts only in a thunk, whose call has it in every build.
func (e Editor) MatchLines() (*Model, []ccg.Frame) {
	matched, known := *e.model, e.model.Frames()
	matched.frames = slices.Clone(e.model.frames)
	var frames []ccg.Frame
	for frame := range ccg.Frame(len(e.model.frames)) {
		place, _ := known.Place(frame)
		if place.LineOffset <= longestOffset || known.Gap(frame) != NoLine {
			continue
		}
		at, _ := known.Location(frame)
		isMerged := place.Column == 0 || at.Line == 0 && e.model.frames[frame].symbol.Line != 0
		if !isMerged || known.IsThunk(frame) {
			matched.frames[frame].gap, frames = NoGap, append(frames, frame)
		}
	}
	return &matched, frames
}

// Withhold returns the model as if the compiler were told that some contexts are not cold.
func (e Editor) Withhold(contexts map[int]bool) *Model {
	changed := *e.model
	changed.withheld = contexts
	return &changed
}

// WithInlinedCopies widens some allocations to all that are written at the same places. The
// compiler matches before it inlines, so a change to one of them can change the others.
func (e Editor) WithInlinedCopies(allocations map[ccg.CallID]bool) func(ccg.CallID) bool {
	calls, leaves := e.model.program.Calls, map[ccg.Frame]bool{}
	for id := range allocations {
		if frames := calls[id].Frames(); len(frames) > 0 && e.model.isCode {
			leaves[frames[0]] = true
		}
	}
	return func(id ccg.CallID) bool {
		return allocations[id] || int(id) < len(calls) && len(calls[id].Frames()) > 0 && leaves[calls[id].Frames()[0]]
	}
}
