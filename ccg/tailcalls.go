package ccg

import (
	"ccgview/ccg/internal/group"
	"ccgview/ccg/internal/tailcall"
)

// TailCalls finds how one function reaches another without leaving a frame.
type TailCalls struct {
	program *Program
	depth   uint
	from    group.Table[CallID] // by FuncID
	found   map[[2]FuncID][][]CallID
}

// NewTailCalls indexes the program's direct tail calls.
func NewTailCalls(program *Program, options Options) TailCalls {
	from := group.Indexes(len(program.Functions), len(program.Calls), func(id CallID) int {
		if call := &program.Calls[id]; call.Flags&Tail != 0 && call.Callee != NoFunc {
			return int(call.Func)
		}
		return -1
	})
	return TailCalls{program, options.TailCallSearchDepth, from, make(map[[2]FuncID][][]CallID)}
}

// Fresh returns an index of the same calls that another goroutine can use.
func (t TailCalls) Fresh() TailCalls {
	t.found = make(map[[2]FuncID][][]CallID)
	return t
}

// Leave reports whether a function makes any tail call.
func (t TailCalls) Leave(f FuncID) bool { return len(t.from.Of(int(f))) > 0 }

// Chains returns up to two chains of tail calls from start to end, the
// shortest first. Each lists its calls from the one in start onward.
func (t TailCalls) Chains(start, end FuncID) [][]CallID {
	if start == NoFunc || !t.Leave(start) {
		return nil
	}
	key := [2]FuncID{start, end}
	chains, known := t.found[key]
	if !known {
		chains = t.search(start, end)
		t.found[key] = chains
	}
	return chains
}

// ShortestChains leaves out a second chain that is longer than the first.
func (t TailCalls) ShortestChains(start, end FuncID) [][]CallID {
	chains := t.Chains(start, end)
	if len(chains) == 2 && len(chains[1]) > len(chains[0]) {
		return chains[:1]
	}
	return chains
}

func (t TailCalls) search(start, end FuncID) [][]CallID {
	callsOf := func(f FuncID) []CallID { return t.from.Of(int(f)) }
	return tailcall.Chains(start, t.depth, callsOf, func(id CallID) (FuncID, bool) {
		call := &t.program.Calls[id]
		// A thin link compares the name that is called, and so looks past an alias.
		return call.Callee, call.Callee == end && (t.program.Origin != FromSummaries || call.Alias == 0)
	})
}
