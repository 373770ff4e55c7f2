package contexts

import (
	"iter"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/group"
)

// Table has some of a program's calls in a tree of their frames, innermost first.
type Table struct {
	program *ccg.Program
	// calls are sorted by their frames, so those of a branch stand together.
	calls []ccg.CallID
	// branches start with one for each frame of the program.
	branches []branch
	recursions
}

// branch is the calls that start with the same frames, of which frame is the last.
type branch struct {
	frame ccg.Frame
	// The calls from first up to longer have no more frames, and those up to end do.
	first, longer, end int32
	// The branches from firstChild up to endChild go one frame further, in the order of that frame.
	firstChild, endChild int32
}

// Call returns any call of the program.
func (t *Table) Call(id ccg.CallID) *ccg.Call { return &t.program.Calls[id] }

// Holder is the function of a call, or NoFunc for NoCall.
func (t *Table) Holder(id ccg.CallID) ccg.FuncID {
	if id == ccg.NoCall {
		return ccg.NoFunc
	}
	return t.Call(id).Func
}

// NewTable indexes the calls that have frames and are wanted.
func NewTable(program *ccg.Program, wanted func(ccg.CallID) bool) Table {
	t := Table{program: program, recursions: newRecursions(program)}
	inlined := 0
	byFrame := group.Indexes(len(program.StackIDs), len(program.Calls), func(id ccg.CallID) int {
		if frames := program.Calls[id].Frames(); len(frames) > 0 && wanted(id) {
			inlined += len(frames) - 1
			return int(frames[0])
		}
		return -1
	})
	t.calls, t.branches = byFrame.Values, make([]branch, len(program.StackIDs), len(program.StackIDs)+inlined)
	first := int32(0)
	for frame := range program.StackIDs {
		end := first + int32(len(byFrame.Of(frame)))
		t.branches[frame], first = branch{frame: ccg.Frame(frame), first: first, end: end}, end
	}
	var keys []uint64
	for depth, from := 1, 0; from < len(t.branches); depth++ {
		for to := len(t.branches); from < to; from++ {
			keys = t.fork(from, depth, keys[:0])
		}
	}
	return t
}

// fork sorts the calls of a branch by their frame at a depth, and gives it its children. It returns the buffer keys.
func (t *Table) fork(parent, depth int, keys []uint64) []uint64 {
	b := t.branches[parent]
	for _, id := range t.calls[b.first:b.end] {
		key := uint64(id)
		if frames := t.program.Calls[id].Frames(); len(frames) > depth {
			key |= uint64(frames[depth]+1) << 32
		}
		keys = append(keys, key)
	}
	if len(keys) > 1 {
		slices.Sort(keys)
	}
	b.longer, b.firstChild = b.first, int32(len(t.branches))
	for i, key := range keys {
		at := b.first + int32(i)
		t.calls[at] = ccg.CallID(uint32(key))
		switch {
		case key>>32 == 0:
			b.longer++
		case i == 0 || key>>32 != keys[i-1]>>32:
			t.branches = append(t.branches, branch{frame: ccg.Frame(key>>32 - 1), first: at, end: at + 1})
		default:
			t.branches[len(t.branches)-1].end++
		}
	}
	b.endChild = int32(len(t.branches))
	t.branches[parent] = b
	return keys
}

// At returns the calls with an innermost frame.
func (t *Table) At(frame ccg.Frame) []ccg.CallID {
	return t.calls[t.branches[frame].first:t.branches[frame].end]
}

// Matching yields the calls whose frames are those of the stack from position
// on, in groups of equal length, with the position after them. The last group
// may be of calls that go on where the stack ends. Loops are passed over.
func (t *Table) Matching(s *Stack, position int) iter.Seq2[[]ccg.CallID, int] {
	return func(yield func([]ccg.CallID, int) bool) {
		at, more := t.frameAt(s, position, false)
		if !more {
			return
		}
		for b := &t.branches[t.inCode(s.Frames[at])]; b != nil; b = t.child(b, t.inCode(s.Frames[at])) {
			ended, end := b.end, at+1
			if b.longer < b.end {
				if at, more = t.frameAt(s, end, true); more {
					ended = b.longer
				}
			}
			if ended > b.first && !yield(t.calls[b.first:ended], end) || ended == b.end {
				return
			}
		}
	}
}

// inCode is the frame by which the code knows the call at a frame of a stack.
func (t *Table) inCode(frame ccg.Frame) ccg.Frame {
	if kept, isMerged := t.program.MergedInto[frame]; isMerged {
		return kept
	}
	return frame
}

// frameAt is the position of the next frame that a call can have, if there is one.
func (t *Table) frameAt(s *Stack, position int, inlined bool) (int, bool) {
	if more := s.Has(position); !more || !t.startsRecursion(s.Frames[position]) {
		return position, more
	}
	return t.pastLoops(s, position, inlined)
}

// child returns the branch that goes on with a frame, or nil.
func (t *Table) child(b *branch, frame ccg.Frame) *branch {
	for low, high := b.firstChild, b.endChild; low < high; {
		switch middle := (low + high) >> 1; {
		case t.branches[middle].frame < frame:
			low = middle + 1
		case t.branches[middle].frame > frame:
			high = middle
		default:
			return &t.branches[middle]
		}
	}
	return nil
}
