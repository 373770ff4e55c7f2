package ccg

import (
	"slices"

	"ccgview/ccg/internal/group"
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

func (t TailCalls) search(start, end FuncID) (chains [][]CallID) {
	type step struct {
		into     FuncID
		call     CallID
		previous int
		depth    uint
	}
	// Entering a function a third time cannot tell more about uniqueness, so
	// the search is linear in the calls, not exponential in the depth.
	entered := map[FuncID]int{start: 1}
	steps := []step{{into: start}}
	for at := 0; at < len(steps) && steps[at].depth < t.depth; at++ {
		for _, call := range t.from.Of(int(steps[at].into)) {
			callee := t.program.Calls[call].Callee
			// A thin link compares the name that is called, and so looks past an alias.
			if callee != end || (t.program.Origin == FromSummaries && t.program.Calls[call].Alias != 0) {
				if entered[callee]++; entered[callee] <= 2 {
					steps = append(steps, step{callee, call, at, steps[at].depth + 1})
				}
				continue
			}
			chain := []CallID{call}
			for i := at; i > 0; i = steps[i].previous {
				chain = append(chain, steps[i].call)
			}
			slices.Reverse(chain)
			if chains = append(chains, chain); len(chains) == 2 {
				return chains
			}
		}
	}
	return chains
}
