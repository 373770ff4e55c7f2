package sites

import "ccgview/ccg"

// Cursor yields frames outward, and false past the outermost.
type Cursor interface{ Next() (ccg.Frame, bool) }

// Stack is frames from the innermost on. Those of a profile are read only as far as needed.
type Stack struct {
	Frames []ccg.Frame
	// Rest has the frames that are not read yet, and is nil once there are none.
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
	for s.Rest != nil {
		frame, more := s.Rest.Next()
		if !more {
			s.Rest = nil
		} else if s.Frames = append(s.Frames, frame); position < len(s.Frames) {
			return true
		}
	}
	return false
}

// All reads the whole stack.
func (s *Stack) All() []ccg.Frame {
	for s.Has(len(s.Frames)) {
	}
	return s.Frames
}

// Decides reports whether what was read also stands for a stack that shares so many frames with this one.
func (s *Stack) Decides(shared int) bool { return s.Rest != nil && shared >= len(s.Frames) }
