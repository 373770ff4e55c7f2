package replay

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// Tracker finds the start of the route of one context after another. Neighbours
// start alike, so most of each is that of the one before.
type Tracker struct {
	*Climber
	id    FateID
	stack contexts.Stack
	route []Hop
	// decided has, for each hop, how many callers were looked at to choose it and those before.
	decided []int
}

// MoveTo goes on to a context, and keeps the hops that it shares with the last one.
func (t *Tracker) MoveTo(id FateID) {
	shared, allocation := 0, t.Fates[id].Alloc
	if len(t.route) > 0 && t.route[0].Call == allocation {
		shared = t.Contexts.Shared(t.ContextOf(t.id), t.ContextOf(id))
	} else {
		t.route, t.decided = append(t.route[:0], Hop{Step: Step{Call: allocation}}), append(t.decided[:0], 0)
	}
	t.Contexts.Open(t.ContextOf(id), &t.stack)
	kept, _ := slices.BinarySearch(t.decided, shared+1)
	t.id, t.route, t.decided = id, t.route[:kept], t.decided[:kept]
}

// Frames returns so many callers, or all. Like the hops, they are good until the next move.
func (t *Tracker) Frames(count int) []ccg.Frame {
	t.stack.Has(count - 1)
	return t.stack.Frames[:min(count, len(t.stack.Frames))]
}

// extend adds the next step, if the stack goes on.
func (t *Tracker) extend() bool {
	last := t.route[len(t.route)-1]
	if !t.stack.Has(last.End) {
		return false
	}
	t.stack.Asked = max(t.decided[len(t.decided)-1], last.End+1)
	step := t.index.Next(t.index.Holder(last.Call), &t.stack, last.End)
	t.route = t.appendHop(t.route, step, t.stack.Frames)
	for len(t.decided) < len(t.route) {
		t.decided = append(t.decided, t.stack.Asked)
	}
	return true
}

// Calls returns the allocation and the hops that cover so many callers, without their copies,
// and the number of callers that decide them.
func (t *Tracker) Calls(callers int) (hops []Hop, decided int) {
	for t.route[len(t.route)-1].End < callers {
		if !t.extend() {
			break
		}
	}
	last := len(t.route) - 1
	for last > 0 && t.route[last].First >= callers {
		last--
	}
	return t.route[:last+1], max(callers, t.decided[last])
}

// Start is [Tracker.Calls] with the copies.
func (t *Tracker) Start(callers int) (hops []Hop, decided int) {
	hops, _ = t.Calls(callers)
	last, top := len(hops)-1, len(hops)-1
	for !t.settles(t.route[top], top > last) && (top+1 < len(t.route) || t.extend()) {
		top++
	}
	hops, end := t.route[:last+1], t.Fates[t.id].End
	t.descend(t.route[:top+1], 0)
	if t.Contexts.IsTrimmed() && !t.settles(hops[last], false) {
		t.enterAnyCopy(hops, t.Plan.Copies(t.Program.Calls[hops[last].Call].Func), end)
	}
	hops[0].Copy = end.Copy
	return hops, max(callers, t.decided[top])
}

// settles reports whether no caller can change the copy of a hop or, if that is enough, the copy that it calls.
func (c *Climber) settles(hop Hop, calleeIsEnough bool) bool {
	if hop.Call == ccg.NoCall || hop.First == hop.End {
		return hop.Call == ccg.NoCall
	}
	targets := c.Plan.Targets(hop.Call)
	differs := func(target int32) bool { return target != targets[0] }
	return len(targets) == 1 || calleeIsEnough && (!hop.Enters || !slices.ContainsFunc(targets, differs))
}
