package explain

import (
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/group"
	"ccgview/ccg/replay"
)

// passFacts is what a diagnosis looks up in the program, and in LLVM's graph if there is one.
type passFacts struct {
	contextsOf map[ccg.CallID][]ccg.Context
	// invokedLeaves are the frames at which operator new is invoked before any inlining.
	invokedLeaves   map[ccg.Frame]bool
	blockers        group.Table[ccg.NodeID] // by context, the blocked nodes that it runs through
	nodeOf          []ccg.NodeID            // by call, the first original node that has it
	nodeWithoutCall map[ccg.Frame]ccg.NodeID
	slips           map[ccg.CallID][]ccg.Slip
}

func newPassFacts(f *Findings) *passFacts {
	program := f.Program
	p := &passFacts{
		contextsOf: map[ccg.CallID][]ccg.Context{}, invokedLeaves: map[ccg.Frame]bool{}, nodeOf: make([]ccg.NodeID, len(program.Calls)),
		nodeWithoutCall: map[ccg.Frame]ccg.NodeID{}, slips: map[ccg.CallID][]ccg.Slip{},
	}
	for from, to := 0, 0; from < len(program.Contexts); from = to {
		for to < len(program.Contexts) && program.Contexts[to].Alloc == program.Contexts[from].Alloc {
			to++
		}
		p.contextsOf[program.Contexts[from].Alloc] = program.Contexts[from:to]
	}
	for id := range ccg.CallID(len(program.Calls)) {
		call := &program.Calls[id]
		if frames := call.Frames(); call.Flags&ccg.Invoke != 0 && len(frames) > 0 && (len(frames) == 1 || len(p.contextsOf[id]) > 0) {
			p.invokedLeaves[frames[0]] = true
		}
	}
	if f.pass != nil {
		p.readGraph(f.Graph)
		for _, slip := range f.pass.Slips {
			p.slips[slip.Call] = append(p.slips[slip.Call], slip)
		}
	}
	return p
}

func (p *passFacts) readGraph(g *ccg.Graph) {
	var blocked []ccg.NodeID
	for n := ccg.NodeID(g.NodeCount()); n > 0; n-- {
		for _, call := range g.Calls(n) {
			p.nodeOf[call] = g.Node(n).Original
		}
		if g.Node(n).Block != ccg.Unblocked {
			blocked = append(blocked, n)
			if len(g.Calls(n)) == 0 && g.Kind(n) != ccg.None {
				p.nodeWithoutCall[g.Node(n).Frame] = n
			}
		}
	}
	p.blockers = group.By(len(g.Program.Contexts), func(yield func(int, ccg.NodeID) bool) {
		for _, n := range blocked {
			for e := range g.Callees(n) {
				for id := range g.Edge(e).IDs().All() {
					if context := g.Context(id); g.Program.Contexts[context].Kind == ccg.Cold && !yield(int(context), n) {
						return
					}
				}
			}
		}
	})
}

// innermostFault looks among the first frames of a walk for a call that cannot
// lead to a clone, or a node at which LLVM stopped cloning.
func (d *diagnosis) innermostFault(w *walk, frames int) (verdict, bool) {
	if frames = min(frames, len(w.frames)); frames == 0 {
		return verdict{}, false
	}
	blocker, position := ccg.NodeID(0), frames
	if trimmed := d.Fates[w.id].Trimmed; d.Graph != nil && trimmed != ccg.NoContext {
		for _, n := range d.blockers.Of(int(trimmed)) {
			if at := slices.Index(w.frames[:position], d.Graph.Node(n).Frame); at >= 0 {
				blocker, position = n, at
			}
		}
	}
	last := w.stepAt(min(position, frames-1))
	for i := range last + 1 {
		if v, found := d.faultOfStep(w, i); found {
			if i == last && blocker != 0 {
				v.node = blocker
			} else if v.node == 0 {
				v.node = d.nodeWithoutCall[w.ran[w.steps[i].First]]
			}
			return v, true
		}
	}
	if blocker == 0 {
		return verdict{}, false
	}
	return d.blockedAt(blocker, w, w.steps[last]), true
}

var blockReasons = map[ccg.Block]Reason{
	ccg.Indirect: IndirectCall, ccg.CalleeMismatch: CalleeMismatch, ccg.AmbiguousTailCalls: AmbiguousTailCalls,
}

func (d *diagnosis) blockedAt(n ccg.NodeID, w *walk, step replay.Step) verdict {
	node := d.Graph.Node(n)
	if reason, hasCall := blockReasons[node.Block]; hasCall {
		return verdict{Place{Reason: reason, Call: d.Graph.Calls(n)[0]}, n, ccg.NoFunc}
	}
	// The node has no call. There may be one all the same, which matching passed over.
	place := Place{Reason: MissingCall, Call: ccg.NoCall, Frame: node.Frame}
	if step.Call != ccg.NoCall {
		place = Place{Reason: TrimmedInlining, Call: step.Call}
		covered := step.End <= len(w.ran) && step.End-step.First == len(d.Program.Calls[step.Call].Stack)
		if covered && (len(d.repeatedIn(w.ran)) > 0 || !d.Graph.Options.AllowRecursiveCallsites) {
			place.Reason = Recursion
		}
	}
	if node.Block == ccg.Recursive {
		place.Reason = Recursion
	}
	return verdict{place, n, ccg.NoFunc}
}

// slipOn finds the outermost of LLVM's slips that a walk runs into.
func (d *diagnosis) slipOn(w *walk) (verdict, bool) {
	slipped := func(hop replay.Hop) bool { return len(d.slips[hop.Call]) > 0 }
	callers := max(1, len(w.ran))
	if calls, _ := d.tracker.Calls(callers); !slices.ContainsFunc(calls, slipped) {
		return verdict{}, false
	}
	if d.Contexts.IsTrimmed() {
		callers = math.MaxInt // a trimmed stack can be entered in any copy, but only at its end
	}
	hops, decided := d.tracker.Start(callers)
	d.read = max(d.read, decided)
	for _, hop := range slices.Backward(hops) {
		for _, slip := range d.slips[hop.Call] {
			switch {
			case hop.First >= max(1, len(w.ran)), slip.Copy != hop.Copy && hop.Copy != replay.SeveralCopies:
			case slip.Kind == ccg.SkippedCall && hop.Call == w.allocation:
				return d.at(UnhintedCopy, hop.Call), true
			default:
				return d.at(slipReasons[slip.Kind], hop.Call), true
			}
		}
	}
	return verdict{}, false
}

// believesMixed reports whether the context ends at a node of the given kind that LLVM takes for mixed.
func (d *diagnosis) believesMixed(fate *replay.Fate, kind ccg.Kind) bool {
	if d.nodeOf[fate.Alloc] == 0 {
		return false
	}
	for n := range d.Graph.Family(d.nodeOf[fate.Alloc]) {
		if node := d.Graph.Node(n); node.Copy == fate.Copy && node.Believed == ccg.Mixed {
			return d.Graph.Kind(n) == kind && (kind == ccg.Cold || d.Graph.Options.CloningColdThreshold < 100)
		}
	}
	return false
}
