package profile

import (
	"cmp"
	"slices"

	"ccgview/ccg"
)

// shownCall is a call of the code without inlining, with the call of the real code that shows it.
type shownCall struct {
	ccg.Call
	// rank orders the calls that show one function: those that it holds itself, and then those of its inlined copies.
	rank int
	// isOrdered says that the rank tells the call's place. A summary lists allocations and calls apart,
	// and those without metadata not at all.
	isOrdered bool
}

// inOrderOfBlocks sorts calls by their function, and then as the compiler would list them. Blocks are not
// in the order of their lines, but inlining keeps the order that they have.
func inOrderOfBlocks(calls []shownCall) (sorted []ccg.Call) {
	place := func(call *shownCall) (line, column uint32) {
		if len(call.Source) == 0 {
			return 0, 0
		}
		return call.Source[0].Line, call.Source[0].Column
	}
	slices.SortStableFunc(calls, func(a, b shownCall) int {
		lineA, columnA := place(&a)
		lineB, columnB := place(&b)
		return cmp.Or(cmp.Compare(a.Func, b.Func), cmp.Compare(lineA, lineB), cmp.Compare(columnA, columnB))
	})
	// A call without a place of its own follows the one above it in the source.
	above := -1
	for i := range calls {
		call := &calls[i]
		if i > 0 && calls[i-1].Func != call.Func {
			above = -1
		}
		if !call.isOrdered {
			call.rank = above
		} else if call.Flags&ccg.New == 0 {
			above = call.rank
		}
	}
	slices.SortStableFunc(calls, func(a, b shownCall) int {
		allocationsFirst := cmp.Compare(b.Flags&ccg.New, a.Flags&ccg.New)
		return cmp.Or(cmp.Compare(a.Func, b.Func), allocationsFirst, cmp.Compare(a.rank, b.rank))
	})
	for i := range calls {
		sorted = append(sorted, calls[i].Call)
	}
	return sorted
}
