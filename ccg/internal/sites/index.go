// Package sites finds the calls of a program that a stack of frames runs through.
package sites

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sort"

	"ccgview/ccg"
	"ccgview/ccg/internal/group"
)

// Table has some of a program's calls by their innermost frame, sorted by the others.
type Table struct {
	program *ccg.Program
	byFrame group.Table[ccg.CallID]
	briefs  []Brief
	recursions
}

// Brief is what following a stack needs of a call. It is an eighth of the size, so that most stay in the processor's cache.
type Brief struct {
	Func, Callee ccg.FuncID
	Flags        ccg.CallFlags
	// frames is their number, unless that does not fit.
	frames uint16
}

// Call returns the brief of any call of the program.
func (t *Table) Call(id ccg.CallID) *Brief { return &t.briefs[id] }

func (t *Table) isLonger(id ccg.CallID, depth int) bool {
	frames := int(t.briefs[id].frames)
	return frames > depth || frames == math.MaxUint16 && len(t.program.Calls[id].Frames()) > depth
}

// NewTable indexes the calls that have frames and are wanted.
func NewTable(program *ccg.Program, wanted func(ccg.CallID) bool) Table {
	briefs, innermost := make([]Brief, len(program.Calls)), make([]int32, len(program.Calls))
	for id := range ccg.CallID(len(program.Calls)) {
		call := &program.Calls[id]
		frames := call.Frames()
		briefs[id], innermost[id] = Brief{call.Func, call.Callee, call.Flags, uint16(min(len(frames), math.MaxUint16))}, -1
		if len(frames) > 0 && wanted(id) {
			innermost[id] = int32(frames[0])
		}
	}
	byFrame := group.Indexes(len(program.StackIDs), len(program.Calls), func(id ccg.CallID) int { return int(innermost[id]) })
	for frame := range program.StackIDs {
		slices.SortStableFunc(byFrame.Of(frame), func(a, b ccg.CallID) int {
			return slices.Compare(program.Calls[a].Frames(), program.Calls[b].Frames())
		})
	}
	return Table{program, byFrame, briefs, newRecursions(program)}
}

// At returns the calls with an innermost frame.
func (t *Table) At(frame ccg.Frame) []ccg.CallID { return t.byFrame.Of(int(frame)) }

// Matching yields the calls whose frames are those of the stack from position
// on, in groups of equal length, with the position after them. The last group
// may be of calls that go on where the stack ends. Loops are passed over.
func (t *Table) Matching(s *Stack, position int) iter.Seq2[[]ccg.CallID, int] {
	return func(yield func([]ccg.CallID, int) bool) {
		at, more := t.pastLoops(s, position, false)
		if !more {
			return
		}
		calls := t.At(s.Frames[at])
		for depth := 1; len(calls) > 0; depth++ {
			ended, end := len(calls), at+1
			if t.isLonger(calls[ended-1], depth) {
				if at, more = t.pastLoops(s, end, true); more {
					ended = sort.Search(ended-1, func(i int) bool { return t.isLonger(calls[i], depth) })
				}
			}
			if ended > 0 && !yield(calls[:ended], end) {
				return
			}
			if calls = calls[ended:]; len(calls) > 0 {
				calls = t.withFrame(calls, depth, s.Frames[at])
			}
		}
	}
}

// withFrame narrows calls that agree up to depth to those with the frame there.
func (t *Table) withFrame(calls []ccg.CallID, depth int, frame ccg.Frame) []ccg.CallID {
	calls = calls[sort.Search(len(calls), func(i int) bool { return t.program.Calls[calls[i]].Frames()[depth] >= frame }):]
	return calls[:sort.Search(len(calls), func(i int) bool { return t.program.Calls[calls[i]].Frames()[depth] > frame })]
}

// Index is the calls that lead from one function of a program into another.
type Index struct {
	Table
	Tails ccg.TailCalls
	// Allocates is true for the calls that have contexts or could take a hint.
	Allocates []bool
	// promotions has the targets that are called directly at an indirect call's place.
	promotions map[promotion]bool
	// links and todo are the buffers of a search.
	links []link
	todo  []int
}

type promotion struct {
	holder, target ccg.FuncID
	frame          ccg.Frame
}

// NewIndex indexes a program. It makes its tail calls however deep the
// compiler was told to search, so tailDepth only raises the default.
func NewIndex(program *ccg.Program, tailDepth uint) *Index {
	options := ccg.DefaultOptions()
	options.TailCallSearchDepth = max(options.TailCallSearchDepth, tailDepth)
	x := &Index{Tails: ccg.NewTailCalls(program, options), Allocates: make([]bool, len(program.Calls)), promotions: map[promotion]bool{}}
	for i := range program.Contexts {
		x.Allocates[program.Contexts[i].Alloc] = true
	}
	for id := range ccg.CallID(len(program.Calls)) {
		call := &program.Calls[id]
		x.Allocates[id] = x.Allocates[id] || call.Hint != ccg.None || call.Flags&ccg.New != 0
		if frames := call.Frames(); call.Flags&ccg.Promoted != 0 && len(frames) > 0 {
			x.promotions[promotion{call.Func, call.Callee, frames[0]}] = true
		}
	}
	x.Table = NewTable(program, func(id ccg.CallID) bool { return !x.Allocates[id] })
	for frame := range ccg.Frame(len(program.StackIDs)) {
		if calls := x.At(frame); len(calls) > few {
			slices.SortStableFunc(calls, func(a, b ccg.CallID) int {
				return cmp.Or(slices.Compare(program.Calls[a].Frames(), program.Calls[b].Frames()), cmp.Compare(x.onlyCallee(a), x.onlyCallee(b)))
			})
		}
	}
	return x
}

// few is how many calls at one place are looked through. More are sorted by onlyCallee, and searched.
const few = 16

// onlyCallee is the one function that a call can lead into, or NoFunc if there may be others.
func (x *Index) onlyCallee(id ccg.CallID) ccg.FuncID {
	if callee := x.Call(id).Callee; callee != ccg.NoFunc && !x.Tails.Leave(callee) {
		return callee
	}
	return ccg.NoFunc
}

// candidates narrows many calls with equal frames to those that may lead into f.
func (x *Index) candidates(calls []ccg.CallID, f ccg.FuncID) []ccg.CallID {
	if len(calls) <= few || !slices.Equal(x.program.Calls[calls[0]].Frames(), x.program.Calls[calls[len(calls)-1]].Frames()) {
		return calls
	}
	from := func(f ccg.FuncID) int {
		return sort.Search(len(calls), func(i int) bool { return x.onlyCallee(calls[i]) >= f })
	}
	return slices.Concat(calls[from(f):from(f+1)], calls[:from(0)])
}

// ForAnotherCore shares the tables, but not what is remembered along the way.
func (x Index) ForAnotherCore() *Index {
	x.Tails, x.links, x.todo = x.Tails.Fresh(), nil, nil
	return &x
}

// Plain returns the call at a frame if it is the only one, is not inlined, and names f. Otherwise it returns NoCall.
// Most steps are of that sort, and need no search.
func (x *Index) Plain(frame ccg.Frame, f ccg.FuncID) ccg.CallID {
	if calls := x.At(frame); len(calls) == 1 && x.briefs[calls[0]].frames == 1 && x.briefs[calls[0]].Callee == f && f != ccg.NoFunc && !x.startsRecursion(frame) {
		return calls[0]
	}
	return ccg.NoCall
}

// Entering yields those of the calls, which are all at one place, that can lead
// into f. An indirect call counts unless f is one of its promoted targets.
func (x *Index) Entering(calls []ccg.CallID, f ccg.FuncID) iter.Seq[ccg.CallID] {
	return func(yield func(ccg.CallID) bool) {
		for _, id := range x.candidates(calls, f) {
			call := x.Call(id)
			enters := call.Callee == f
			if call.Callee == ccg.NoFunc {
				enters = !x.isPromoted(id, f)
			} else if !enters {
				enters = len(x.Tails.Chains(call.Callee, f)) > 0
			}
			if enters && !yield(id) {
				return
			}
		}
	}
}

func (x *Index) isPromoted(indirect ccg.CallID, target ccg.FuncID) bool {
	return len(x.promotions) > 0 && x.promotions[promotion{x.Call(indirect).Func, target, x.program.Calls[indirect].Frames()[0]}]
}
