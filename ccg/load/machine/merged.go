package machine

import (
	"slices"

	"ccgview/ccg/built"
	"ccgview/ccg/load/elfbin"
)

// The backend lets calls with one callee share their last instructions, which then have no line and lose their
// inlined frames. The incoming paths still have them, and so tell which copy of the callee a stack gets.

// callsOfSeveralCopies are those of functions of which a routine calls more than one copy. Only those may be shared.
func (r *reader) callsOfSeveralCopies(routine *body) (addresses []uint64) {
	functionOf := func(c call) uint64 { return r.routines[c.routine].names[0].Function }
	if !slices.ContainsFunc(routine.calls, func(c call) bool { return c.routine >= 0 && r.clones[r.starts[c.routine]] }) {
		return nil
	}
	first, several := map[uint64]int32{}, map[uint64]bool{}
	for _, c := range routine.calls {
		if c.routine < 0 {
			continue
		}
		if earlier, called := first[functionOf(c)]; !called {
			first[functionOf(c)] = c.routine
		} else if earlier != c.routine {
			several[functionOf(c)] = true
		}
	}
	for _, c := range routine.calls {
		if c.routine >= 0 && several[functionOf(c)] {
			addresses = append(addresses, c.address)
		}
	}
	return addresses
}

// incomingTo walks back from a call to the branches and calls before it, and lists the instructions that lead into a join.
func (g *flowGraph) incomingTo(call uint64) (addresses []uint64) {
	seen := map[int]bool{}
	for todo := []int{g.indexOf(call)}; len(todo) > 0; todo = todo[1:] {
		earlier := g.predecessors(todo[0])
		for _, at := range earlier {
			i := &g.instructions[at]
			if len(earlier) > 1 {
				addresses = append(addresses, i.Address)
			}
			if !seen[at] && (i.Flow == elfbin.Onward || i.Flow == elfbin.Jump) {
				seen[at], todo = true, append(todo, at)
			}
		}
	}
	return addresses
}

// appendIncoming repeats a merged call with the frames of each incoming path. Only the innermost line stays unknown.
func (r *reader) appendIncoming(calls []built.Call, merged built.Call, addresses []uint64) []built.Call {
	shared := len(merged.Frames)
	for _, address := range addresses {
		merged.Frames = r.framesAt(address)
		if len(merged.Frames) > shared && !isMerged(merged.Frames[1:]) {
			merged.Frames[0].Line, merged.Frames[0].Column = 0, 0
			calls = append(calls, merged)
		}
	}
	return calls
}
