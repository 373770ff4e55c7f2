package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/replay"
)

// eachDecidingCall visits each cold context with the call that decides its kind: the first of the
// user's, from the frame on at which its stack parts from all that are not cold.
func (a *Study) eachDecidingCall(visit func(replay.FateID, ccg.Location)) {
	notCold := a.notColdByInnermost()
	var stack contexts.Stack
	for i := range a.Allocations {
		if a.Allocations[i].Totals.ColdContexts == 0 {
			continue
		}
		call := a.Allocations[i].Call
		ids, telling := a.tellingCallers(call)
		// An inlined copy of a call may be all cold only because of the function that it was inlined in.
		own, sharedOwn := a.Program.Calls[call].Frames(), 0
		if len(own) > 0 {
			for _, other := range notCold[own[0]] {
				sharedOwn = max(sharedOwn, contexts.Shared(own, a.Program.Calls[other].Frames()))
			}
		}
		var at ccg.Location
		for n, id := range ids {
			if a.Fates[id].Kind != ccg.Cold {
				continue
			}
			// Neighbours mostly share all the callers that were read, and so their answer.
			isAlike := n > 0 && a.Fates[ids[n-1]].Kind == ccg.Cold && telling[n-1] == telling[n] &&
				stack.Decides(a.Contexts.Shared(int(ids[n-1]), int(id)))
			if !isAlike {
				a.Contexts.Open(int(id), &stack)
				stack.Asked = 0
				parting := sharedOwn
				if telling[n] > 0 {
					parting = len(own) + telling[n] - 1
				}
				at = a.decidingCall(call, &stack, parting)
			}
			visit(id, at)
		}
	}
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
	if a.Contexts.IsTrimmed() {
		slices.SortStableFunc(ids, func(i, j replay.FateID) int { return a.Contexts.Compare(int(i), int(j)) })
	}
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
