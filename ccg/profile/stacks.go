package profile

import "ccgview/ccg"

// Stacks reads the stacks of a model's contexts.
type Stacks struct{ model *Model }

// Stacks answers for the contexts in the model's order.
func (m *Model) Stacks() Stacks { return Stacks{m} }

// Whole walks all the frames of context i, those of its allocation first.
func (s Stacks) Whole(i int) Cursor {
	return Cursor{s.model, s.model.spliced.innermost(s.model.contexts[i].context)}
}

// Callers walks the frames above the allocation call of context i.
func (s Stacks) Callers(i int) Cursor { return Cursor{s.model, s.model.contexts[i].caller} }

// Own returns the frames of context i up to its first caller. They are those of
// its allocation call, unless [Model.IsLoose] says otherwise.
func (s Stacks) Own(i int) []ccg.Frame {
	cursor := s.Whole(i)
	return cursor.Append(nil, len(s.model.program.Calls[s.model.Allocation(i)].Source))
}

// Leaf is the innermost frame of context i.
func (s Stacks) Leaf(i int) ccg.Frame {
	if m := s.model; !m.IsLoose(i) {
		return m.program.Calls[m.Allocation(i)].Frames()[0]
	}
	cursor := s.Whole(i)
	frame, _ := cursor.Next()
	return frame
}

// Shared is how many callers, from the innermost, context i has in common with
// the one before. It is 0 for the first of an allocation.
func (s Stacks) Shared(i int) int { return int(s.model.contexts[i].shared) }

// IsComplete reports whether the stack of context i is known to end where the program's did. The
// profiler keeps only so many frames, and does not say where it has cut. A longer stack shows that it has not.
func (s Stacks) IsComplete(i int) bool { return s.model.contexts[i].isPrefix }

// Hash computes LLVM's full context hash of context i.
func (s Stacks) Hash(i int) uint64 {
	const usualDepth = 128
	data, spliced := make([]byte, 0, usualDepth*frameBytes), s.model.spliced
	for frame, at := spliced.next(s.Whole(i).at); frame != noFrame; frame, at = spliced.next(at) {
		data = appendFrame(data, s.model.profile.Frames[frame])
	}
	return digest(data)
}
