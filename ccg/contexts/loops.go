package contexts

import (
	"slices"

	"ccgview/ccg"
)

// roundAt is the recursion that a stack has at a position, or nil.
func (t *Table) roundAt(s *Stack, position int) []ccg.Frame {
	if !s.Has(position) {
		return nil
	}
	for _, frames := range t.recursions[s.Frames[position]] {
		if s.Has(position+len(frames)-1) && slices.Equal(s.Frames[position:position+len(frames)], frames) {
			return frames
		}
	}
	return nil
}

// pastLoops moves a position past the rounds of a recursion that the code makes no call for, and reports
// whether there is a frame. Within an inlined call, only that copy of the function need have become a loop.
func (t *Table) pastLoops(s *Stack, position int, inlined bool) (int, bool) {
	end, last := position, position
	for round := t.roundAt(s, end); round != nil; round = t.roundAt(s, end) {
		if !inlined && (t.hasCallFrom(round) || len(t.At(round[len(round)-1])) > 0) {
			break
		}
		last, end = end, end+len(round)
	}
	if inlined && end > position && (!s.Has(end) || t.hasCallFrom(s.Frames[last:end+1])) {
		end = position
	}
	return end, s.Has(end)
}

// hasCallFrom reports whether the frames of some call start with these.
func (t *Table) hasCallFrom(frames []ccg.Frame) bool {
	return slices.ContainsFunc(t.At(frames[0]), func(id ccg.CallID) bool {
		own := t.program.Calls[id].Frames()
		return len(own) >= len(frames) && slices.Equal(own[:len(frames)], frames)
	})
}
