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
	// positions has the position in ran of each of frames, or is nil if the two are the same.
	positions []int
	steps     []replay.Step
}

// collapses reports whether the program lists the rounds of a direct recursion as one frame, and the stacks don't.
func (d *diagnosis) collapses() bool {
	return !d.Contexts.IsTrimmed() && d.Program.Origin == ccg.FromSummaries
}

// frames starts a walk with so many callers of the tracker's context, counted as the program's contexts count them.
// The result is good until the next call.
func (d *diagnosis) frames(id replay.FateID, length int) *walk {
	w := &d.latest
	w.id, w.allocation = id, d.Fates[id].Alloc
	if !d.collapses() {
		w.ran = d.tracker.Frames(length)
		w.frames = w.ran
		return w
	}
	w.frames, w.positions, w.ran = w.frames[:0], w.positions[:0], nil
	for position := 0; len(w.frames) < length; position++ {
		if w.ran = d.tracker.Frames(position + 1); position == len(w.ran) {
			break
		}
		if position == 0 || w.ran[position] != w.ran[position-1] {
			w.frames, w.positions = append(w.frames, w.ran[position]), append(w.positions, position)
		}
	}
	return w
}

// walk is frames, cut into calls.
func (d *diagnosis) walk(id replay.FateID, length int) *walk {
	w := d.frames(id, length)
	hops, decided := d.tracker.Calls(len(w.ran))
	// What lies further out has had its say in the end that was reached, which a like context shares.
	d.read, w.steps = max(d.read, decided), w.steps[:0]
	for _, hop := range hops {
		if hop.First < hop.End {
			w.steps = append(w.steps, hop.Step)
		}
	}
	return w
}

// sharedWithCold is the most callers of a context that some cold one starts with too.
func (d *diagnosis) sharedWithCold(id replay.FateID) int {
	for length := 16; ; length *= 2 {
		if shared := longestCommonStart(d.rivals.cold, d.frames(id, length).frames); shared < length {
			return shared
		}
	}
}

// callBelow is the call of the step before the given one, or the allocation.
func (w *walk) callBelow(step int) ccg.CallID {
	if step == 0 {
		return w.allocation
	}
	return w.steps[step-1].Call
}

// stepAt is the index of the step that covers one of the frames, or of the last.
func (w *walk) stepAt(position int) int {
	at := min(position, len(w.frames)-1)
	if w.positions != nil {
		at = w.positions[at]
	}
	return slices.IndexFunc(w.steps, func(step replay.Step) bool { return step.End > at })
}

// callAt returns the call at one of the frames, or else the nearest one below, which may be the allocation.
func (w *walk) callAt(position int) ccg.CallID {
	call := w.allocation
	if position < 0 || len(w.frames) == 0 {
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
