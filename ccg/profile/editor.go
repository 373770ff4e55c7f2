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
