package profile

import "ccgview/ccg"

// Cursor walks up a stack.
type Cursor struct {
	model *Model
	at    position
}

// Next returns the next frame outward, or false past the outermost.
func (c *Cursor) Next() (ccg.Frame, bool) {
	var frame uint32
	if frame, c.at = c.model.spliced.next(c.at); frame == noFrame {
		return 0, false
	}
	return c.model.frameOf[frame], true
}

// Append lengthens frames to a length, unless the stack ends before.
func (c *Cursor) Append(frames []ccg.Frame, length int) []ccg.Frame {
	spliced, at := c.model.spliced, c.at
	nodes, frameOf := spliced.tree.Nodes, c.model.frameOf
	for len(frames) < length {
		if at = spliced.atFrame(at); at.node == NoNode {
			break
		}
		node := nodes[at.node]
		frames, at.node = append(frames, frameOf[node.Frame]), node.Caller
	}
	c.at = at
	return frames
}

// Reader reads the callers of one context after another into the same list. In a raw
// profile, it does not look up again the calls that a stack starts with like the one before.
// That saves about 5% of a summary of the benchmark's raw profile.
type Reader struct {
	cursor Cursor
	// calls is the rest of the profile's lists of calls, or nil if the cursor must do the reading.
	calls []int32
	// lengths has that of the list after each call that was read.
	lengths []int
}

// Open goes on to context i of the one model that the reader is for, and returns how many frames of the list stay.
func (r *Reader) Open(m *Model, i int) (kept int) {
	before, at := r.calls, m.contexts[i].caller
	r.cursor, r.calls = (Cursor{m, at}), nil
	if at.node != NoNode || at.outer == 0 {
		r.lengths = r.lengths[:0]
		return 0
	}
	calls, same := m.spliced.stacks[at.outer:], 0
	for same < len(r.lengths) && calls[same] == before[same] {
		kept, same = r.lengths[same], same+1
	}
	r.calls, r.lengths = calls, r.lengths[:same]
	return kept
}

// Append is [Cursor.Append], but may go on to the end of an inlined call.
func (r *Reader) Append(frames []ccg.Frame, length int) []ccg.Frame {
	if r.calls == nil {
		return r.cursor.Append(frames, length)
	}
	m := r.cursor.model
	nodes, frameOf := m.spliced.tree.Nodes, m.frameOf
	for len(frames) < length && r.calls[len(r.lengths)] != EndOfStack {
		for node := m.spliced.calls[r.calls[len(r.lengths)]]; node != NoNode; node = nodes[node].Caller {
			frames = append(frames, frameOf[nodes[node].Frame])
		}
		r.lengths = append(r.lengths, len(frames))
	}
	return frames
}
