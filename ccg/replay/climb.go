package replay

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/contexts"
	"ccgview/ccg/profile"
)

// endTable has, for a function on a stack, the end that the context reaches from each copy of it.
// The replay climbs from table to table, and so can stop at the first where the copy no longer matters, usually
// long before main. A finished table does not change, so contexts that start alike share theirs.
type endTable struct {
	function ccg.FuncID
	// ends are by copy. At the allocation, one stands for all if none is hinted,
	// and they are nil in a function with very many, where few are ever asked for.
	ends []End
	// untouched is the end from a copy that the plan was never applied to.
	untouched End
	// imported is the table for a caller with the flag importedBy, whose module inlines
	// the function and then enters the one below differently. It is nil if no caller does.
	imported   *endTable
	importedBy ccg.CallFlags
	// settled says that all copies lead to the same end, and any is the join of their ends.
	settled bool
	any     End
}

// Climber follows one context after another. Each goroutine needs its own.
type Climber struct {
	*Replay
	options  Options
	inlining backend.Inlining
	index    *contexts.Index
	// hasStaleCopy says, by function, that some call of it may run a copy without decisions.
	hasStaleCopy []bool
	// imports has, by function, the flags of its calls that say how they import it.
	imports []ccg.CallFlags
	// start is the table of the allocation that was replayed last.
	start      *endTable
	allocation ccg.CallID
	follower   contexts.Follower[*endTable]
	stack      contexts.Stack
	tables     pool[endTable]
	ends       pool[End]
	// inUse has the lengths of the pools at each of the follower's checkpoints.
	inUse []poolLengths
	// latestDepths are those of the contexts of the allocation depthsOf.
	latestDepths []int
	depthsOf     ccg.CallID
}

type poolLengths struct{ tables, ends int }

// NewClimber returns one for the replay's program and plan, under any options.
func (r *Replay) NewClimber(options Options) *Climber {
	c := &Climber{Replay: r, options: options, index: r.index.ForAnotherCore(), allocation: ccg.NoCall}
	c.follower = contexts.Follower[*endTable]{Index: c.index, Merge: c.merge}
	c.hasStaleCopy, c.imports = make([]bool, len(r.Program.Functions)), make([]ccg.CallFlags, len(r.Program.Functions))
	c.inlining = backend.InliningOf(options.InlineAtLink)
	if options.Unshadowed {
		c.inlining = backend.InlinesNone
	}
	inlinedUnmatched := map[string]bool{}
	for merged, parts := range r.unmerged {
		inlinedUnmatched[merged.Callee] = inlinedUnmatched[merged.Callee] || parts.AreInlined
	}
	for id := range r.Program.Functions {
		f := &r.Program.Functions[id]
		c.hasStaleCopy[id] = c.inlining.IsInlinedEverywhere(f) || inlinedUnmatched[f.Name]
	}
	for id := range r.Program.Calls {
		switch call := &r.Program.Calls[id]; {
		case call.Callee == ccg.NoFunc:
		case c.inlining.RunsStaleCopy(call):
			c.hasStaleCopy[call.Callee] = true
		default:
			c.imports[call.Callee] |= call.Flags & backend.Imports
		}
	}
	return c
}

// HasStaleCopies reports whether any call may run a copy of its callee that has no decisions.
func (c *Climber) HasStaleCopies() bool { return slices.Contains(c.hasStaleCopy, true) }

// Trimmed returns where a context of the program ends.
func (c *Climber) Trimmed(context *ccg.Context) End {
	return c.replay(context.Alloc, &contexts.Stack{Frames: context.Callers}, 0)
}

// Again returns where one of the replay's contexts ends under the climber's options.
func (c *Climber) Again(id FateID) End {
	c.Contexts.Open(c.ContextOf(id), &c.stack)
	return c.replay(c.Fates[id].Alloc, &c.stack, 0)
}

// replay follows a context through the plan. The stack shares so many frames with the last one.
// Each reading carries the table of its outermost function, which sums up all the calls below.
func (c *Climber) replay(allocation ccg.CallID, s *contexts.Stack, shared int) End {
	f := &c.follower
	c.startAt(allocation)
	c.releaseAfter(f.Resume(s, shared))
	for len(f.Open) > 0 {
		if f.Checkpoint(s) {
			c.inUse = append(c.inUse, poolLengths{len(c.tables), len(c.ends)})
		}
		if end, agreed := c.agreedEnd(s); agreed {
			return end
		}
		f.Advance(s, func(from contexts.Reading[*endTable], step Step) { f.Add(step, c.climb(from.State, step.Call)) })
	}
	if len(f.Arrived) > 0 {
		return c.arrivedEnd(s)
	}
	return c.strandedEnd(s)
}

// releaseAfter frees the tables that were made since a checkpoint. No reading leads to them any more.
func (c *Climber) releaseAfter(checkpoint int) {
	kept := c.inUse[checkpoint]
	c.tables, c.ends, c.inUse = c.tables[:kept.tables], c.ends[:kept.ends], c.inUse[:checkpoint+1]
}

// strandedEnd is for a stack with a frame that no call leads down from. Below it the originals run, unless
// the frame stands for several calls: those may be inlined, or go to clones for the sake of other stacks.
func (c *Climber) strandedEnd(s *contexts.Stack) (end End) {
	for _, stranded := range c.follower.Stranded {
		below := stranded.State
		parts := c.unmerged[profile.MergedCall{Frame: s.Frames[stranded.Position], Callee: c.Program.Functions[below.function].Name}]
		if parts == nil {
			end = end.or(c.end(below, 0))
			continue
		}
		if parts.AreInlined {
			end = end.or(below.untouched)
		} else {
			end = end.or(c.end(below, 0))
		}
		for _, call := range parts.Matched {
			end = end.or(c.climb(below, call).any)
		}
	}
	return end
}

// arrivedEnd joins the ends of the readings that cover the whole stack. Unless that is complete,
// it may be entered through any copy of its outermost function.
func (c *Climber) arrivedEnd(s *contexts.Stack) (end End) {
	for _, arrived := range c.follower.Arrived {
		if s.Complete {
			end = end.or(c.end(arrived.State, 0))
			continue
		}
		if arrived.State.ends == nil {
			c.fillStart()
		}
		end = end.or(arrived.State.any)
	}
	return end
}

func (c *Climber) end(t *endTable, copyNumber int32) End {
	if t.ends == nil {
		return c.endAtStart(c.body(t.function, copyNumber))
	}
	return t.ends[min(int(copyNumber), len(t.ends)-1)]
}

func (c *Climber) endAtStart(copyNumber int32) End {
	return End{c.HintAt(c.allocation, copyNumber), copyNumber}
}

// agreedEnd returns the end, if all readings have the same one whatever the frames above them are.
func (c *Climber) agreedEnd(s *contexts.Stack) (End, bool) {
	end := c.follower.Open[0].State.any
	for _, open := range c.follower.Open {
		if !open.State.settled || open.State.any != end {
			return end, false
		}
	}
	return end, len(c.follower.Arrived) == 0 || c.arrivedEnd(s) == end
}

// merge joins the tables of two readings that meet in a function.
func (c *Climber) merge(into **endTable, added *endTable) bool {
	if old := *into; !slices.Equal(old.ends, added.ends) {
		joined := c.newTable(old.function, len(old.ends), old.untouched)
		for i := range joined.ends {
			joined.ends[i] = old.ends[i].or(added.ends[i])
		}
		*into = c.finish(joined)
	}
	return true
}

func (c *Climber) startAt(allocation ccg.CallID) {
	if allocation == c.allocation {
		return
	}
	c.inUse = append(c.inUse[:0], poolLengths{})
	call := &c.Program.Calls[allocation]
	c.allocation, c.start = allocation, &endTable{function: call.Func, untouched: End{Hint: backend.Passed(call, ccg.None)}}
	const veryMany = 64
	if c.Plan.Copies(call.Func) <= veryMany || !c.Plan.Hints(allocation) {
		c.fillStart()
	}
	c.follower.Start(contexts.Reading[*endTable]{Function: call.Func, State: c.start})
}

func (c *Climber) fillStart() {
	copies := c.Plan.Copies(c.start.function)
	if !c.Plan.Hints(c.allocation) {
		copies = 1 // They are all alike, so there is no need to find out which one runs.
	}
	for i := range copies {
		c.start.ends = append(c.start.ends, c.endAtStart(i))
	}
	c.finish(c.start)
}

// climb goes from a function to the one that holds a call into it.
func (c *Climber) climb(below *endTable, id ccg.CallID) *endTable {
	call, entered := &c.Program.Calls[id], below
	isDirect := call.Callee == below.function && backend.Redirects(call)
	if isDirect && call.Flags&below.importedBy != 0 {
		entered = below.imported
	}
	above := c.tableAbove(entered, id, c.inlining.RunsStaleCopy(call))
	if isDirect {
		above.importedBy = c.imports[call.Func] & c.inlining.ChangedByImport(call, &c.Program.Functions[call.Callee])
	}
	switch above.importedBy {
	case ccg.ImportsWithoutTargets:
		above.imported = c.unpromoted(below, id)
	case ccg.ImportsAmongShadows:
		above.imported = c.tableAbove(entered, id, true)
	default:
	}
	if above.imported != nil {
		for i := range int32(len(above.ends)) {
			if c.body(call.Func, i) != i {
				above.imported.ends[i] = above.ends[i] // An alias is only declared in the module that imports it.
			}
		}
		above.settled = above.settled && above.imported.settled && above.imported.any == above.any
	}
	return above
}

// unpromoted makes the table above a call that stays indirect, and so enters the original from every copy.
func (c *Climber) unpromoted(below *endTable, id ccg.CallID) *endTable {
	above := c.newTable(c.index.Call(id).Func, len(c.Plan.Targets(id)), c.end(below, 0))
	for i := range above.ends {
		above.ends[i] = above.untouched
	}
	return c.finish(above)
}

// tableAbove makes the table of a call's function. A shadowed call runs a stale copy in place of the original.
func (c *Climber) tableAbove(below *endTable, id ccg.CallID, shadowed bool) *endTable {
	call, targets := &c.Program.Calls[id], c.Plan.Targets(id)
	if call.Callee == ccg.NoFunc || call.Callee == below.function && !backend.Redirects(call) {
		return c.unpromoted(below, id)
	}
	above := c.newTable(call.Func, len(targets), c.end(below, 0))
	switch call.Callee {
	case below.function:
		original, stale := above.untouched, below.untouched
		staysStale := c.inlining.StaysStale(call, &c.Program.Functions[call.Callee])
		if c.options.AnyInlining {
			stale, shadowed = original.or(stale), shadowed || staysStale
		}
		if staysStale {
			above.untouched = stale
		}
		for i, target := range targets {
			above.ends[i] = c.end(below, target)
			if shadowed && target == 0 {
				above.ends[i], above.untouched = stale, stale
			}
		}
	default:
		clear(above.ends)
		for _, chain := range c.index.Tails.ShortestChains(call.Callee, below.function) {
			for i := range targets {
				above.ends[i] = above.ends[i].or(c.end(below, c.follow(chain, c.target(id, int32(i)))))
			}
		}
	}
	return c.finish(above)
}

// target is the copy of its callee that a copy of a call really goes to.
func (c *Climber) target(call ccg.CallID, copyNumber int32) int32 {
	if !backend.Redirects(&c.Program.Calls[call]) {
		return 0
	}
	return c.Plan.Targets(call)[copyNumber]
}

// follow returns the copy at which a chain of tail calls arrives.
func (c *Climber) follow(chain []ccg.CallID, copyNumber int32) int32 {
	for _, call := range chain {
		copyNumber = c.target(call, c.body(c.index.Call(call).Func, copyNumber))
	}
	return copyNumber
}

func (c *Climber) body(f ccg.FuncID, copyNumber int32) int32 {
	if c.options.Unfolded {
		return copyNumber
	}
	return c.Plan.Body(f, copyNumber)
}

// newTable returns a table whose ends must all be set before it is finished.
func (c *Climber) newTable(f ccg.FuncID, copies int, untouched End) *endTable {
	t := &c.tables.take(1)[0]
	*t = endTable{function: f, ends: c.ends.take(copies), untouched: untouched}
	return t
}

func (c *Climber) finish(t *endTable) *endTable {
	if c.Plan.Folds() {
		for i := 1; i < len(t.ends); i++ {
			t.ends[i] = t.ends[c.body(t.function, int32(i))]
		}
	}
	t.any, t.settled = t.ends[0], !c.hasStaleCopy[t.function] || t.untouched == t.ends[0]
	for _, end := range t.ends {
		if end != t.any {
			t.any, t.settled = t.any.or(end), false
			if t.any.Hint == ccg.Varies {
				break
			}
		}
	}
	return t
}
