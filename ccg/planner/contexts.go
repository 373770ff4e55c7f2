package planner

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/replay"
)

// context is one of an allocation's, which are sorted by their callers.
type context struct {
	id   replay.FateID
	kind ccg.Kind
	// shared is how many callers it has in common with the one before.
	shared int
	// telling is how many it takes to tell it from all of the other kind.
	telling int
}

// kindOf is cold only if the context is cold in every run that has it.
func kindOf(r *replay.Replay, id replay.FateID) ccg.Kind {
	if !r.Contexts.IsTrimmed() && r.Measured.RunsDisagree(r.ContextOf(id)) {
		return ccg.NotCold
	}
	return r.Fates[id].Kind
}

// contextsOf also returns their kinds.
func (r *reader) contextsOf(allocation ccg.CallID) (list []context, kinds ccg.Kind) {
	for _, id := range r.FatesOf(allocation) {
		// The compiler has merged a repeat into the larger context with its stack.
		if fate := &r.Fates[id]; !fate.Repeat {
			kind := kindOf(r.Replay, id)
			list, kinds = append(list, context{id: id, kind: kind}), kinds|kind
		}
	}
	if kinds&ccg.Cold == 0 {
		return list, kinds
	}
	slices.SortStableFunc(list, func(a, b context) int { return r.Contexts.Compare(int(a.id), int(b.id)) })
	for i := 1; i < len(list); i++ {
		list[i].shared = r.Contexts.Shared(int(list[i-1].id), int(list[i].id))
	}
	telling := contexts.Telling(len(list), func(i int) ccg.Kind { return list[i].kind }, func(i int) int { return list[i].shared })
	for i := range list {
		list[i].telling = telling[i]
	}
	return list, kinds
}
