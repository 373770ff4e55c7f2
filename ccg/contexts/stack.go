package contexts

import "ccgview/ccg"

// Cursor reads frames outward.
type Cursor interface {
	// Append lengthens frames to a length or a little more, unless the stack ends before.
	Append(frames []ccg.Frame, length int) []ccg.Frame
}

// Stack is frames from the innermost on. Those of a profile are read only about as far as needed.
type Stack struct {
	Frames []ccg.Frame
	// Rest has the frames that are not read yet, and may be nil.
	Rest Cursor
	// Complete says that nothing was trimmed off, so the outermost function has no unknown callers.
	Complete bool
	// Asked is one more than the furthest position that was asked for.
	Asked int
}

// Has reads up to a position, and reports whether there is a frame.
func (s *Stack) Has(position int) bool {
	s.Asked = max(s.Asked, position+1)
	return position < len(s.Frames) || s.read(position)
}

func (s *Stack) read(position int) bool {
	if s.Rest != nil {
		s.Frames = s.Rest.Append(s.Frames, position+1)
	}
	return position < len(s.Frames)
}

// Shared is how many frames two stacks start with alike.
func Shared(a, b []ccg.Frame) (shared int) {
	for shared < len(a) && shared < len(b) && a[shared] == b[shared] {
		shared++
	}
	return shared
}

// Decides reports whether what was asked also stands for a stack that shares so many frames with this one.
func (s *Stack) Decides(shared int) bool { return shared >= s.Asked }
