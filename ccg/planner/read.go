package planner

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/contexts"
	"ccgview/ccg/replay"
)

// The frames past those that tell a context's kind say which copies it enters. The
// others are then free, which saves clones. A very large profile gets only so many in all.
const spareFrames, leastSpareFrames = 1 << 23, 4

// reader turns contexts into paths. It has the same readings of a stack as the replay, but follows
// them only as far as a plan has a say, and from where the stack parts from the one before.
// Contexts that start with the same calls get the same path: a link is never made twice.
type reader struct {
	*paths
	*replay.Replay
	follower contexts.Follower[reached]
	recorded func(ccg.CallID) bool
	framed   map[ccg.CallID]ccg.CallID
	// spare is how many frames are read past the telling ones.
	spare int
	// unframed has the paths of tail calls that have left no frame.
	unframed map[callInto]pathID

	stack contexts.Stack
	// ends are where the latest context has ended.
	ends []reached
	// taken are the links that it went by.
	taken []taken
	// takenBelow has, for each of the follower's checkpoints, how many of those lie below it.
	takenBelow []int
}

// context is one of an allocation's, which are sorted by their callers.
type context struct {
	id   replay.FateID
	kind ccg.Kind
	// shared is how many callers it has in common with the one before.
	shared int
	// telling is how many it takes to tell it from all of the other kind.
	telling int
}

// reached is the path that a reading of a stack has come to.
type reached struct {
	path pathID
	// inOriginal says that the path is entered in the original, and so ends there, whatever the callers are.
	inOriginal bool
}

type reading = contexts.Reading[reached]

// taken is a link whose call ends at a position of the stack.
type taken struct {
	link
	position int
}

func readPaths(llvm *replay.Replay, recorded func(ccg.CallID) bool) *paths {
	r := reader{
		paths:    &paths{cold: tallies{}, notCold: tallies{}, coldForLLVM: map[pathID]bool{}},
		Replay:   llvm,
		follower: contexts.Follower[reached]{Index: llvm.Sites()},
		recorded: recorded,
		framed:   llvm.Program.FramedTailCalls(),
		spare:    max(leastSpareFrames, spareFrames/(1+len(llvm.Fates))),
		unframed: map[callInto]pathID{},
	}
	trimmed := llvm.Program.Contexts
	for i := range trimmed {
		if call := trimmed[i].Alloc; (i == 0 || call != trimmed[i-1].Alloc) && recorded(call) {
			r.allocations = append(r.allocations, r.readAllocation(call))
		}
	}
	return r.paths
}

func (r *reader) readAllocation(id ccg.CallID) allocation {
	call := &r.Program.Calls[id]
	ids, kinds := r.contextsOf(id)
	// Callers that the profile never saw reach the original.
	if r.Plan.Decision(id, 0).Hint != ccg.Cold {
		kinds |= ccg.NotCold
	}
	switch {
	case kinds&ccg.NotCold == 0:
		return allocation{call: id, path: noPath, hint: ccg.Cold}
	case kinds&ccg.Cold == 0, !backend.TakesHint(call):
		return allocation{call: id, path: noPath, hint: ccg.NotCold}
	}
	root, firstLink := r.add(call.Func), len(r.links)
	r.mark(root, ccg.NotCold)
	r.follower.Start(reading{Function: call.Func, State: reached{path: root}})
	r.taken, r.takenBelow = r.taken[:0], append(r.takenBelow[:0], 0)
	slices.SortStableFunc(ids, func(a, b replay.FateID) int { return r.Contexts.Compare(int(a), int(b)) })
	kind := func(i int) ccg.Kind { return kindOf(r.Replay, ids[i]) }
	shared := make([]int, len(ids))
	for i := 1; i < len(ids); i++ {
		shared[i] = r.Contexts.Shared(int(ids[i-1]), int(ids[i]))
	}
	for i, telling := range contexts.Telling(len(ids), kind, func(i int) int { return shared[i] }) {
		c := context{ids[i], kind(i), shared[i], telling}
		// Many stacks part only where a plan has no say. Not following those halves the time on cppcheck.
		if i == 0 || c.kind != kind(i-1) || !r.stack.Decides(c.shared) {
			r.follow(c)
		}
		for _, end := range r.ends {
			r.count(end, c)
		}
	}
	return allocation{id, root, ccg.NotCold, firstLink, len(r.links)}
}

// count notes a context where it ends.
func (r *reader) count(end reached, c context) {
	fate, ofKind := &r.Fates[c.id], r.notCold
	if c.kind == ccg.Cold {
		ofKind = r.cold
	}
	ofKind.add(end.path, fate.Tally)
	if c.kind == ccg.Cold && end.inOriginal && fate.Outcome() == replay.Hinted {
		r.coldForLLVM[end.path] = true
	}
}

// follow makes the paths of a context, and marks those at which it ends.
func (r *reader) follow(c context) {
	f := &r.follower
	r.resume(c)
	for len(f.Open) > 0 {
		r.checkpoint()
		if r.isFarEnough(c.telling + r.spare) {
			break
		}
		f.Advance(&r.stack, r.climb)
	}
	r.listEnds()
	for _, end := range r.ends {
		r.mark(end.path, c.kind)
		if end.inOriginal {
			r.all[end.path].inOriginal |= c.kind
		} else {
			r.all[end.path].inAnyCopy |= c.kind
		}
	}
}

// isFarEnough reports whether the readings have passed so many frames, or need not.
func (r *reader) isFarEnough(frames int) bool {
	first := r.follower.Open[0]
	if r.follower.IsUnambiguous() {
		return first.State.inOriginal || first.Position >= frames
	}
	return first.Position >= frames+contexts.Lookahead
}

func (r *reader) listEnds() {
	r.ends = r.ends[:0]
	for _, open := range r.follower.Open {
		r.ends = append(r.ends, open.State)
	}
	for _, arrived := range r.follower.Arrived {
		r.ends = append(r.ends, reached{arrived.State.path, arrived.State.inOriginal || r.stack.Complete})
	}
	if len(r.ends) == 0 {
		for _, stranded := range r.follower.Stranded {
			r.ends = append(r.ends, reached{stranded.State.path, true})
		}
	}
}

// resume goes back to the last checkpoint that a context shares with the one before, and keeps the links that they share.
func (r *reader) resume(c context) {
	r.Contexts.Open(int(c.id), &r.stack)
	checkpoint := r.follower.Resume(&r.stack, c.shared)
	below := r.takenBelow[checkpoint]
	kept := slices.DeleteFunc(r.taken[below:], func(t taken) bool { return t.position > c.shared })
	r.taken, r.takenBelow = r.taken[:below+len(kept)], r.takenBelow[:checkpoint+1]
}

func (r *reader) checkpoint() {
	if !r.follower.Checkpoint(&r.stack) {
		return
	}
	// Links that lead further out must still be found from here.
	below := r.takenBelow[len(r.takenBelow)-1]
	for below < len(r.taken) && r.taken[below].position <= r.follower.Open[0].Position {
		below++
	}
	r.takenBelow = append(r.takenBelow, below)
}

func (r *reader) canRedirect(id ccg.CallID) bool {
	return r.recorded(id) && backend.MayRedirect(r.Program, &r.Program.Calls[id])
}

// climb takes a step, whose call leads into the reading's function at once or by tail calls.
func (r *reader) climb(from reading, step contexts.Step) {
	callee := r.Program.Calls[step.Call].Callee
	if from.State.inOriginal || callee == ccg.NoFunc || callee == from.Function {
		r.enter(from.State, step)
		return
	}
	for _, chain := range r.follower.Index.Tails.ShortestChains(callee, from.Function) {
		r.enter(r.climbTailCalls(from.State.path, chain), step)
	}
}

func (r *reader) climbTailCalls(path pathID, chain []ccg.CallID) reached {
	for _, tail := range slices.Backward(chain) {
		if instruction, isFramed := r.framed[tail]; isFramed {
			tail = instruction
		}
		if !r.canRedirect(tail) {
			return reached{path, true}
		}
		key := callInto{tail, path}
		if _, known := r.unframed[key]; !known {
			r.unframed[key] = r.add(r.Program.Calls[tail].Func)
			r.connect(r.unframed[key], tail, path)
		}
		path = r.unframed[key]
	}
	return reached{path, false}
}

// enter adds the reading that takes a step from the path below its call.
func (r *reader) enter(below reached, step contexts.Step) {
	if below.inOriginal || !r.canRedirect(step.Call) {
		r.follower.Add(step, reached{below.path, true})
	} else {
		r.follower.Add(step, reached{r.outerPath(below.path, step), false})
	}
}

func (r *reader) outerPath(inner pathID, step contexts.Step) pathID {
	for _, t := range r.taken[r.takenBelow[len(r.takenBelow)-1]:] {
		if t.call == step.Call && t.inner == inner {
			return t.outer
		}
	}
	// Readings that meet in a function go on as one, unless a trimmed stack has ended inside their calls.
	call := &r.Program.Calls[step.Call]
	meets := func(other reading) bool {
		return other.Position == step.End && other.Function == call.Func && !other.State.inOriginal
	}
	var outer pathID
	if at := slices.IndexFunc(r.follower.Open, meets); at >= 0 && step.First+len(call.Frames()) == step.End {
		outer = r.follower.Open[at].State.path
	} else {
		outer = r.add(call.Func)
	}
	r.connect(outer, step.Call, inner)
	r.taken = append(r.taken, taken{link{call: step.Call, outer: outer, inner: inner}, step.End})
	// The new link leads to what the outer path already stands for.
	r.mark(inner, r.all[outer].kinds)
	return outer
}

// kindOf is cold only if the context is cold in every run that has it.
func kindOf(r *replay.Replay, id replay.FateID) ccg.Kind {
	if r.Contexts.Has(r.ContextOf(id), contexts.Disputed) {
		return ccg.NotCold
	}
	return r.Fates[id].Kind
}

// contextsOf also returns their kinds.
func (r *reader) contextsOf(allocation ccg.CallID) (ids []replay.FateID, kinds ccg.Kind) {
	for _, id := range r.FatesOf(allocation) {
		// The compiler has merged a repeat into the larger context with its stack.
		if !r.Fates[id].Repeat {
			ids, kinds = append(ids, id), kinds|kindOf(r.Replay, id)
		}
	}
	return ids, kinds
}
