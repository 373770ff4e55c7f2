package contexts

import (
	"cmp"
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
	// recursions are the program's, by their first frame.
	recursions map[ccg.Frame][][]ccg.Frame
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
	t := Table{program: program, recursions: map[ccg.Frame][][]ccg.Frame{}}
	for _, frames := range program.Recursions {
		t.recursions[frames[0]] = append(t.recursions[frames[0]], frames)
	}
	byFrame := group.Indexes(len(program.StackIDs), len(program.Calls), func(id ccg.CallID) int {
		if frames := program.Calls[id].Frames(); len(frames) > 0 && wanted(id) {
			return int(frames[0])
		}
		return -1
	})
	t.calls, t.branches = byFrame.Values, make([]branch, len(program.StackIDs))
	first := int32(0)
	for frame := range program.StackIDs {
		end := first + int32(len(byFrame.Of(frame)))
		t.branches[frame], first = branch{frame: ccg.Frame(frame), first: first, end: end}, end
	}
	for depth, from := 1, 0; from < len(t.branches); depth++ {
		for to := len(t.branches); from < to; from++ {
			t.fork(from, depth)
		}
	}
	return t
}

// fork sorts the calls of a branch by their frame at a depth, and gives it its children.
func (t *Table) fork(parent, depth int) {
	const ended = -1
	next := func(id ccg.CallID) int {
		if frames := t.Call(id).Frames(); len(frames) > depth {
			return int(frames[depth])
		}
		return ended
	}
	b := t.branches[parent]
	slices.SortStableFunc(t.calls[b.first:b.end], func(x, y ccg.CallID) int { return cmp.Compare(next(x), next(y)) })
	b.longer, b.firstChild = b.first, int32(len(t.branches))
	for at := b.first; at < b.end; at++ {
		switch frame := next(t.calls[at]); {
		case frame == ended:
			b.longer++
		case at == b.longer || frame != next(t.calls[at-1]):
			t.branches = append(t.branches, branch{frame: ccg.Frame(frame), first: at, end: at + 1})
		default:
			t.branches[len(t.branches)-1].end++
		}
	}
	b.endChild = int32(len(t.branches))
	t.branches[parent] = b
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
		at, more := t.pastLoops(s, position, false)
		if !more {
			return
		}
		for b := &t.branches[t.inCode(s.Frames[at])]; b != nil; b = t.child(b, t.inCode(s.Frames[at])) {
			ended, end := b.end, at+1
			if b.longer < b.end {
				if at, more = t.pastLoops(s, end, true); more {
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

// child returns the branch that goes on with a frame, or nil.
func (t *Table) child(b *branch, frame ccg.Frame) *branch {
	children := t.branches[b.firstChild:b.endChild]
	at, found := slices.BinarySearchFunc(children, frame, func(c branch, f ccg.Frame) int { return cmp.Compare(c.frame, f) })
	if !found {
		return nil
	}
	return &children[at]
}
