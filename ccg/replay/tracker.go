package replay

import (
	"math"
	"slices"

	"ccgview/ccg"
)

// tracker finds the start of the route of one context of an allocation after
// another. Those of a profile are sorted, so most of each is that of the one before.
type tracker struct {
	*Climber
	id FateID
	reader
	route []Hop
}

// moveTo keeps the hops that a later context shares.
func (t *tracker) moveTo(id FateID) {
	shared := 0
	if t.open(t.Replay, id); t.Measured != nil && len(t.route) > 0 && !t.Fates[id].Repeat {
		shared = math.MaxInt
		for between := t.id + 1; between <= id; between++ {
			shared = min(shared, t.Measured.Model.Shared(int(between)))
		}
	}
	if t.id = id; len(t.route) == 0 {
		t.route = append(t.route, Hop{Step: Step{Call: t.Fates[id].Alloc}})
	}
	// A step is chosen by what follows it, so the last one that is shared goes too.
	for margin := 1; len(t.route) > 1; t.route = t.route[:len(t.route)-1] {
		switch last := t.route[len(t.route)-1]; {
		case last.End >= shared || last.First == last.End:
		case margin == 0:
			return
		default:
			margin--
		}
	}
}

func (t *tracker) frames(count int) []ccg.Frame {
	t.stack.Has(count - 1)
	return t.stack.Frames[:min(count, len(t.stack.Frames))]
}

// extend adds the next step, if the stack goes on.
func (t *tracker) extend() bool {
	last, below := t.route[len(t.route)-1], ccg.NoFunc
	if !t.stack.Has(last.End) {
		return false
	}
	if last.Call != ccg.NoCall {
		below = t.Program.Calls[last.Call].Func
	}
	t.route = t.appendHop(t.route, t.index.Next(below, &t.stack, last.End), t.stack.Frames)
	return true
}

// start is the hops that cover so many callers, and the number of callers that decide them and their copies.
// They are good until the next call.
func (t *tracker) start(callers int) (hops []Hop, decided int) {
	for t.route[len(t.route)-1].End < callers && t.extend() {
	}
	last := len(t.route) - 1
	for t.route[last].First >= callers {
		last--
	}
	top := last
	for !t.settles(t.route[top], top > last) && (top+1 < len(t.route) || t.extend()) {
		top++
	}
	hops, end := t.route[:last+1], t.Fates[t.id].End
	if t.descend(t.route[:top+1], 0); t.Measured == nil && !t.settles(hops[last], false) {
		t.enterAnyCopy(hops, t.Plan.Copies(t.Program.Calls[hops[last].Call].Func), end)
	}
	hops[0].Copy = end.Copy
	// The frame after a call tells it from a longer one.
	return hops, max(callers, t.route[top].End+1)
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
