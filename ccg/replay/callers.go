package replay

import (
	"math"

	"ccgview/ccg"
)

// AppendCallers is [Replay.Callers] for those who read many stacks.
func (r *Replay) AppendCallers(frames []ccg.Frame, id FateID) []ccg.Frame {
	if r.Measured == nil {
		return append(frames, r.Callers(id)...)
	}
	cursor := r.Measured.Model.Callers(r.ContextOf(id))
	return cursor.Append(frames, math.MaxInt)
}
