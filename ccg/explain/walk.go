package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// walk is the first callers of a context, cut into calls.
type walk struct {
	id         replay.FateID
	allocation ccg.CallID
	// frames are as the program's contexts list them, and ran as the stack has them. Steps count the latter.
	frames, ran []ccg.Frame
	// beyond is ran, and as many more frames as were read.
	beyond []ccg.Frame
	// positions has the position in ran of each of frames.
	positions []int
	steps     []replay.Step
	// route is the buffer for a whole stack.
	route []replay.Hop
}

// collapses reports whether the program lists the rounds of a direct recursion as one frame, and the stacks don't.
func (d *diagnosis) collapses() bool {
	return d.Measured != nil && d.Program.Origin == ccg.FromSummaries
}

func (d *diagnosis) compacted(frames []ccg.Frame) []ccg.Frame {
	if d.collapses() {
		return slices.Compact(frames)
	}
	return frames
}

// walk reads so many callers of a context, counted as the program's contexts count them.
// The result is good until the next call.
func (d *diagnosis) walk(id replay.FateID, length int) *walk {
	w := &d.latest
	w.id, w.allocation = id, d.Fates[id].Alloc
	for wanted := length; ; wanted *= 2 {
		steps, read := d.climber.AppendSteps(w.steps[:0], id, wanted)
		w.steps, w.frames, w.positions = steps, w.frames[:0], w.positions[:0]
		position := 0
		for ; position < min(wanted, len(read)) && len(w.frames) < length; position++ {
			if position == 0 || read[position] != read[position-1] || !d.collapses() {
				w.frames, w.positions = append(w.frames, read[position]), append(w.positions, position)
			}
		}
		if w.ran, w.beyond = read[:position], read; len(w.frames) == length || position < wanted {
			// What lies further out has had its say in the end that was reached, which a like context shares.
			if len(steps) > 0 {
				d.read = max(d.read, steps[len(steps)-1].End)
			}
			return w
		}
	}
}

// stepAt is the index of the step that covers one of the frames, or of the last.
func (w *walk) stepAt(position int) int {
	at := w.positions[min(position, len(w.positions)-1)]
	return slices.IndexFunc(w.steps, func(step replay.Step) bool { return step.End > at })
}

// callAt returns the call at one of the frames, or else the nearest one below, which may be the allocation.
func (w *walk) callAt(position int) ccg.CallID {
	call := w.allocation
	if position < 0 || len(w.positions) == 0 {
		return call
	}
	for _, step := range w.steps[:w.stepAt(position)+1] {
		if step.Call == ccg.NoCall {
			break
		}
		call = step.Call
	}
	return call
}
