package engine

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/internal/cores"
	"ccgview/ccg/replay"
)

// decided is some cold contexts of one allocation, with the call that decides their kind: the first of
// the user's, from the frame on at which their stacks part from all that are not cold.
type decided struct {
	fates []replay.FateID
	at    ccg.Location
}

// decidingCalls covers all cold contexts, in the order of their allocations.
// A second core saves 3% of the wait for a summary of a function with 20,000 allocations.
func (a *Study) decidingCalls() [][]decided {
	notCold, byAllocation := a.notColdByInnermost(), make([][]decided, len(a.Allocations))
	cores.Deal(len(a.Allocations), func() func(from, to int) {
		d := &decider{Study: a.source.studyWith(a.Analysis, newNames()), notCold: notCold}
		return func(from, to int) {
			for i := from; i < to; i++ {
				if a.Allocations[i].Totals.ColdContexts > 0 {
					byAllocation[i] = d.decide(a.Allocations[i].Call)
				}
			}
		}
	})
	return byAllocation
}

// decider has a study and names of its own, since those are not safe for concurrent use.
type decider struct {
	*Study
	notCold map[ccg.Frame][]ccg.CallID
	stack   contexts.Stack
}

func (d *decider) decide(call ccg.CallID) (all []decided) {
	ids, telling := d.tellingCallers(call)
	// An inlined copy of a call may be all cold only because of the function that it was inlined in.
	own, sharedOwn := d.Program.Calls[call].Frames(), 0
	if len(own) > 0 {
		for _, other := range d.notCold[own[0]] {
			sharedOwn = max(sharedOwn, contexts.Shared(own, d.Program.Calls[other].Frames()))
		}
	}
	first := 0
	for n, id := range ids {
		if d.Fates[id].Kind != ccg.Cold {
			continue
		}
		// Neighbours mostly share all the callers that were read, and so their answer.
		isAlike := n > 0 && d.Fates[ids[n-1]].Kind == ccg.Cold && telling[n-1] == telling[n] &&
			d.stack.Decides(d.Contexts.Shared(int(ids[n-1]), int(id)))
		if !isAlike {
			d.Contexts.Open(int(id), &d.stack)
			d.stack.Asked = 0
			parting := sharedOwn
			if telling[n] > 0 {
				parting = len(own) + telling[n] - 1
			}
			first, all = n, append(all, decided{at: d.decidingCall(call, &d.stack, parting)})
		}
		all[len(all)-1].fates = ids[first : n+1]
	}
	return all
}

// notColdByInnermost has the allocation calls with memory that is not cold, by their innermost frame.
func (a *Study) notColdByInnermost() map[ccg.Frame][]ccg.CallID {
	calls := map[ccg.Frame][]ccg.CallID{}
	for i := range a.Allocations {
		allocation := &a.Allocations[i]
		frames := a.Program.Calls[allocation.Call].Frames()
		if len(frames) > 0 && allocation.Totals.ColdContexts < allocation.Totals.Contexts {
			calls[frames[0]] = append(calls[frames[0]], allocation.Call)
		}
	}
	return calls
}

// tellingCallers sorts an allocation's contexts by their stacks, and has their [contexts.Telling].
func (a *Study) tellingCallers(call ccg.CallID) (ids []replay.FateID, telling []int) {
	ids = slices.DeleteFunc(slices.Clone(a.FatesOf(call)), func(id replay.FateID) bool { return a.Fates[id].Repeat })
	slices.SortFunc(ids, func(i, j replay.FateID) int { return cmp.Or(a.Contexts.Compare(int(i), int(j)), cmp.Compare(i, j)) })
	return ids, contexts.Telling(len(ids),
		func(n int) ccg.Kind { return a.Fates[ids[n]].Kind },
		func(n int) int { return a.Contexts.Shared(int(ids[n-1]), int(ids[n])) })
}

// decidingCall is the first frame of the user's from a position on, which counts the allocation's own frames too.
// If none follows, it is the last of the user's before that, or else the frame at the position.
func (a *Study) decidingCall(allocation ccg.CallID, callers *contexts.Stack, parting int) ccg.Location {
	own := a.Program.Calls[allocation].Frames()
	has := func(position int) bool { return position < len(own) || callers.Has(position-len(own)) }
	frame := func(position int) ccg.Frame {
		if position < len(own) {
			return own[position]
		}
		return callers.Frames[position-len(own)]
	}
	if !has(parting) { // No caller sets it apart.
		parting = 0
	}
	if len(own) == 0 && parting == 0 && a.names.isOwn(a.callLocation(allocation)) {
		return a.callLocation(allocation)
	}
	for position := parting; has(position); position++ {
		if a.frames.isOwn(frame(position)) {
			return a.frames.location(frame(position))
		}
	}
	for position := parting - 1; position >= 0; position-- {
		if a.frames.isOwn(frame(position)) {
			return a.frames.location(frame(position))
		}
	}
	if has(parting) && a.frames.location(frame(parting)).Function != "" {
		return a.frames.location(frame(parting))
	}
	return a.callLocation(allocation)
}
