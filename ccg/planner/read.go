package planner

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/replay"
)

// The frames past those that tell a context's kind say which copies it enters. The
// others are then free, which saves clones. A very large profile gets only so many in all.
const spareFrames, leastSpareFrames = 1 << 23, 4

// lookahead is how much further a stack is read to rule out all but one way of cutting it into calls.
const lookahead = 16

// reader turns contexts into paths. It reads a stack in every way that the replay
// does, but only as far as a plan has a say, and from where it parts from the one before.
type reader struct {
	*paths
	source
	index    *contexts.Index
	recorded func(ccg.CallID) bool
	framed   map[ccg.CallID]ccg.CallID
	// spare is how many frames are read past the telling ones.
	spare int

	// ways are still open, in the order of their positions. The others have reached
	// the end of the stack, or have got furthest before they found no call.
	ways, arrived, stranded []way
	// ends are where the latest context has ended.
	ends []way
	// narrows are the places of its stack where only one way was left.
	narrows []narrow
	// taken are the links that it went by.
	taken []taken
	// unframed has the paths of tail calls that have left no frame.
	unframed map[link]pathID
}

// way is one reading of a stack's frames as calls, up to a position in a function.
type way struct {
	position int
	function ccg.FuncID
	path     pathID
	// inOriginal says that the path is entered in the original, and so ends there, whatever the callers are.
	inOriginal bool
}

type narrow struct {
	way
	// read is how many frames had been read, and taken how many links.
	read, taken int
}

type taken struct {
	link
	position int
}

func readPaths(llvm *replay.Replay, recorded func(ccg.CallID) bool) *paths {
	r := reader{
		paths: &paths{cold: map[pathID]replay.Tally{}}, source: source{Replay: llvm}, index: llvm.Sites(), recorded: recorded,
		framed: llvm.Program.FramedTailCalls(), spare: max(leastSpareFrames, spareFrames/(1+len(llvm.Fates))), unframed: map[link]pathID{},
	}
	contexts := llvm.Program.Contexts
	for i := range contexts {
		if call := contexts[i].Alloc; (i == 0 || call != contexts[i-1].Alloc) && recorded(call) {
			r.allocations = append(r.allocations, r.readAllocation(call))
		}
	}
	return r.paths
}

func (r *reader) readAllocation(id ccg.CallID) allocation {
	call := &r.Program.Calls[id]
	contexts, kinds := r.contextsOf(id)
	// Callers that the profile never saw reach the original.
	if r.Plan.Decision(id, 0).Hint != ccg.Cold {
		kinds |= ccg.NotCold
	}
	switch {
	case kinds&ccg.NotCold == 0:
		return allocation{id, noPath, ccg.Cold}
	case kinds&ccg.Cold == 0, !r.TakesHint(id):
		return allocation{id, noPath, ccg.NotCold}
	}
	root := r.add(call.Func)
	r.mark(root, ccg.NotCold)
	r.narrows, r.taken = append(r.narrows[:0], narrow{way: way{function: call.Func, path: root}}), r.taken[:0]
	for i, c := range contexts {
		if i == 0 || c.kind != contexts[i-1].kind || !r.stack.Decides(int(c.shared)) {
			r.follow(c)
		}
		for i := 0; i < len(r.ends) && c.kind == ccg.Cold; i++ {
			r.count(r.ends[i], &r.Fates[c.id])
		}
	}
	return allocation{id, root, ccg.NotCold}
}

// count notes a cold context where it ends.
func (r *reader) count(end way, fate *replay.Fate) {
	cold := r.cold[end.path]
	cold.Add(fate.Tally)
	r.cold[end.path] = cold
	if end.inOriginal && fate.Outcome() == replay.Hinted {
		r.all[end.path].coldForLLVM = true
	}
}

func (r *reader) follow(c context) {
	r.resume(c)
	enough := int(c.telling) + r.spare
	for furthest := -1; len(r.ways) > 0; {
		w := r.ways[0]
		alone := len(r.ways) == 1 && len(r.arrived) == 0 && w.position > furthest
		if alone {
			r.noteNarrow(w)
		}
		if alone && (w.inOriginal || w.position >= enough) || w.position >= enough+lookahead {
			break
		}
		r.ways = slices.Delete(r.ways, 0, 1)
		if !r.stack.Has(w.position) {
			w.inOriginal = w.inOriginal || r.stack.Complete
			r.arrived = append(r.arrived, w)
			continue
		}
		if w.position > furthest {
			furthest, r.stranded = w.position, r.stranded[:0]
		}
		r.stranded = append(r.stranded, way{path: w.path, inOriginal: true})
		for calls, end := range r.index.Matching(&r.stack, w.position) {
			for call := range r.index.Entering(calls, w.function) {
				r.climb(w, call, end)
			}
		}
	}
	if r.ends = append(append(r.ends[:0], r.ways...), r.arrived...); len(r.ends) == 0 {
		r.ends = append(r.ends, r.stranded...)
	}
	for _, end := range r.ends {
		r.mark(end.path, c.kind)
		if end.inOriginal {
			r.all[end.path].inOriginal |= c.kind
		} else {
			r.all[end.path].inAnyCopy |= c.kind
		}
	}
}

// resume goes back to the last narrow that the context shares with the one before.
func (r *reader) resume(c context) {
	for r.narrows[len(r.narrows)-1].read > int(c.shared) {
		r.narrows = r.narrows[:len(r.narrows)-1]
	}
	last := r.narrows[len(r.narrows)-1]
	kept := slices.DeleteFunc(r.taken[last.taken:], func(t taken) bool { return t.position > int(c.shared) })
	r.taken = r.taken[:last.taken+len(kept)]
	r.ways, r.arrived, r.stranded = append(r.ways[:0], last.way), r.arrived[:0], r.stranded[:0]
	r.open(c.id)
	if last.read > 0 {
		r.stack.Has(last.read - 1)
	}
}

func (r *reader) noteNarrow(w way) {
	last := r.narrows[len(r.narrows)-1]
	if last.way == w {
		return
	}
	// Links that lead further out must still be found from here.
	taken := last.taken
	for taken < len(r.taken) && r.taken[taken].position <= w.position {
		taken++
	}
	r.narrows = append(r.narrows, narrow{w, r.stack.Used(), taken})
}

func (r *reader) canRedirect(id ccg.CallID) bool {
	call := &r.Program.Calls[id]
	if call.Callee != ccg.NoFunc && r.Program.Functions[call.Callee].Copying.Breaks() {
		return false
	}
	return r.recorded(id) && call.Flags&ccg.Unpromotable == 0
}

// climb goes on through a call that leads into the way's function, at once or by tail calls.
func (r *reader) climb(from way, id ccg.CallID, end int) {
	call := &r.Program.Calls[id]
	to := way{end, call.Func, from.path, from.inOriginal || call.Callee == ccg.NoFunc}
	if to.inOriginal || call.Callee == from.function {
		r.enter(to, id, from.position)
		return
	}
	chains := r.index.Tails.Chains(call.Callee, from.function)
	for _, chain := range chains {
		if len(chain) == len(chains[0]) {
			r.enter(r.climbTailCalls(to, chain), id, from.position)
		}
	}
}

func (r *reader) climbTailCalls(w way, chain []ccg.CallID) way {
	for _, tail := range slices.Backward(chain) {
		if instruction, isFramed := r.framed[tail]; isFramed {
			tail = instruction
		}
		if w.inOriginal = !r.canRedirect(tail); w.inOriginal {
			break
		}
		key := link{call: tail, inner: w.path}
		if _, known := r.unframed[key]; !known {
			r.unframed[key] = r.add(r.Program.Calls[tail].Func)
			r.connect(r.unframed[key], tail, w.path)
		}
		w.path = r.unframed[key]
	}
	return w
}

// enter adds a way, whose path is still the one below its call.
func (r *reader) enter(w way, call ccg.CallID, start int) {
	if w.inOriginal = w.inOriginal || !r.canRedirect(call); !w.inOriginal {
		w.path = r.outerPath(w, call, start)
	}
	if !slices.Contains(r.ways, w) {
		at := len(r.ways)
		for at > 0 && r.ways[at-1].position > w.position {
			at--
		}
		r.ways = slices.Insert(r.ways, at, w)
	}
}

func (r *reader) outerPath(w way, call ccg.CallID, start int) pathID {
	for _, t := range r.taken[r.narrows[len(r.narrows)-1].taken:] {
		if t.call == call && t.inner == w.path {
			return t.outer
		}
	}
	// Ways that meet in a function go on as one, unless a trimmed stack has ended inside their calls.
	meets := func(other way) bool {
		return other.position == w.position && other.function == w.function && !other.inOriginal
	}
	var outer pathID
	if at := slices.IndexFunc(r.ways, meets); at >= 0 && start+len(r.Program.Calls[call].Frames()) == w.position {
		outer = r.ways[at].path
	} else {
		outer = r.add(w.function)
	}
	r.connect(outer, call, w.path)
	r.taken = append(r.taken, taken{link{call: call, outer: outer, inner: w.path}, w.position})
	// The new link leads to what the outer path already stands for.
	r.mark(w.path, r.all[outer].kinds)
	return outer
}
