package contexts

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"ccgview/ccg"
)

// Index is the calls that lead from one function of a program into another.
type Index struct {
	Table
	Tails ccg.TailCalls
	// Allocates is true for the calls that have contexts or could take a hint.
	Allocates []bool
	// promotions has the targets that are called directly at an indirect call's place.
	promotions map[promotion]bool
	// follower and links serve [Index.appendBestReading].
	follower Follower[chain]
	links    []link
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
	x := &Index{Tails: ccg.NewTailCalls(program, options), promotions: map[promotion]bool{}}
	x.Allocates = make([]bool, len(program.Calls))
	for i := range program.Contexts {
		x.Allocates[program.Contexts[i].Alloc] = true
	}
	for id := range ccg.CallID(len(program.Calls)) {
		call := &program.Calls[id]
		x.Allocates[id] = x.Allocates[id] || call.Hint != ccg.None || call.Flags&(ccg.New|ccg.PassesHint) != 0
		if frames := call.Frames(); call.Flags&ccg.Promoted != 0 && len(frames) > 0 {
			x.promotions[promotion{call.Func, call.Callee, frames[0]}] = true
		}
	}
	x.Table = NewTable(program, func(id ccg.CallID) bool { return !x.Allocates[id] })
	for frame := range ccg.Frame(len(program.StackIDs)) {
		if len(x.At(frame)) > few {
			x.sortByCallee(&x.branches[frame])
		}
	}
	return x.ForAnotherCore()
}

// sortByCallee orders each group of calls with equal frames, from a branch on.
func (x *Index) sortByCallee(root *branch) {
	byCallee := func(a, b ccg.CallID) int { return cmp.Compare(x.onlyCallee(a), x.onlyCallee(b)) }
	for todo := []branch{*root}; len(todo) > 0; {
		b := todo[len(todo)-1]
		todo = append(todo[:len(todo)-1], x.branches[b.firstChild:b.endChild]...)
		slices.SortStableFunc(x.calls[b.first:b.longer], byCallee)
	}
}

// few is how many calls at one place are looked through. More are sorted by onlyCallee, and searched:
// a what-if for an indirect call with 10,000 targets then takes a ninth of the time.
const few = 16

// onlyCallee is the one function that a call can lead into, or NoFunc if there may be others.
func (x *Index) onlyCallee(id ccg.CallID) ccg.FuncID {
	if callee := x.Call(id).Callee; callee != ccg.NoFunc && !x.Tails.Leave(callee) {
		return callee
	}
	return ccg.NoFunc
}

// candidates picks from many calls with equal frames those that may lead into f.
func (x *Index) candidates(calls []ccg.CallID, f ccg.FuncID) []ccg.CallID {
	if !slices.Equal(x.program.Calls[calls[0]].Frames(), x.program.Calls[calls[len(calls)-1]].Frames()) {
		return calls
	}
	from := func(f ccg.FuncID) int {
		return sort.Search(len(calls), func(i int) bool { return x.onlyCallee(calls[i]) >= f })
	}
	return slices.Concat(calls[from(f):from(f+1)], calls[:from(0)])
}

// ForAnotherCore shares the tables, but not the buffers and the results of searches.
func (x Index) ForAnotherCore() *Index {
	x.Tails, x.links = x.Tails.Fresh(), nil
	x.follower = Follower[chain]{Index: &x, Merge: x.mergeChains}
	return &x
}

// entering yields those of the calls, which are all at one place, that can lead
// into f. An indirect call counts unless its function calls f directly there, as it does a promoted target.
func (x *Index) entering(calls []ccg.CallID, f ccg.FuncID) iter.Seq[ccg.CallID] {
	return func(yield func(ccg.CallID) bool) {
		if len(calls) > few {
			calls = x.candidates(calls, f)
		}
		for _, id := range calls {
			call := x.Call(id)
			enters := call.Callee == f
			if call.Callee == ccg.NoFunc {
				enters = !x.isPromoted(id, f) && !x.hasDirectCall(calls, call.Func, f)
			} else if !enters {
				enters = len(x.Tails.Chains(call.Callee, f)) > 0
			}
			if enters && !yield(id) {
				return
			}
		}
	}
}

// hasDirectCall matters where calls share a place, as all those of an implicit constructor do with its cleanups.
func (x *Index) hasDirectCall(calls []ccg.CallID, holder, callee ccg.FuncID) bool {
	return slices.ContainsFunc(calls, func(id ccg.CallID) bool {
		call := x.Call(id)
		return call.Func == holder && call.Callee == callee
	})
}

func (x *Index) isPromoted(indirect ccg.CallID, target ccg.FuncID) bool {
	// Another inlined copy of the call may be promoted where this one has no metadata.
	return len(x.Call(indirect).Stack) > 0 && x.promotions[promotion{x.Call(indirect).Func, target, x.program.Calls[indirect].Frames()[0]}]
}
