package replay

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/sites"
)

// A vantage is a function on a stack, with the end that the context reaches
// from each copy of it. Replay climbs from vantage to vantage, and so can stop
// at the first where the copy no longer matters, usually long before main.
// Neighbouring contexts start alike, and share their vantages.
type vantage struct {
	function ccg.FuncID
	// ends are by copy. They are nil at the allocation in a function with very many, where few are ever asked for.
	ends []End
	// untouched is the end from a copy that the plan was never applied to.
	untouched End
	// imported is the vantage for a caller with the flag importedBy, whose module inlines
	// the function and then takes another way into the one below. It is nil if no caller does.
	imported   *vantage
	importedBy ccg.CallFlags
	// settled says that all copies lead to the same end, and any is the join of their ends.
	settled bool
	any     End
	// above are the vantages that the latest calls climbed to. A place has seldom more than two calls.
	above [2]climbed
}

type climbed struct {
	call ccg.CallID
	to   *vantage
}

// way is one reading of a stack's frames as calls, up to a position.
type way struct {
	*vantage
	position int
}

// narrow is a way that was the only one, after so many frames had been asked for. A stack that has those can start there.
type narrow struct {
	way
	asked int
}

// Climber follows one context after another. Each goroutine needs its own.
type Climber struct {
	*Replay
	options Options
	index   *sites.Index
	// hasStaleCopy says, by function, that some call of it may run a copy without decisions.
	hasStaleCopy []bool
	// imports has, by function, the flags of its calls that say how they import it.
	imports []ccg.CallFlags
	// start is the vantage of the allocation that was replayed last.
	start      *vantage
	allocation ccg.CallID
	ways       []way
	narrows    []narrow
	climbed    reader
	vantages   pool[vantage]
	ends       pool[End]
	// latestDepths are those of the contexts of the allocation depthsOf.
	latestDepths []int
	depthsOf     ccg.CallID
}

// NewClimber returns one for the replay's program and plan, under any options.
func (r *Replay) NewClimber(options Options) *Climber {
	c := &Climber{Replay: r, options: options, index: r.sites.ForAnotherCore(), allocation: ccg.NoCall}
	c.hasStaleCopy, c.imports = make([]bool, len(r.Program.Functions)), make([]ccg.CallFlags, len(r.Program.Functions))
	for id := range ccg.FuncID(len(r.Program.Functions)) {
		c.hasStaleCopy[id] = c.isInlinedWithCaller(id)
	}
	for id := range ccg.CallID(len(r.Program.Calls)) {
		switch call := c.index.Call(id); {
		case call.Callee == ccg.NoFunc:
		case c.runsStaleCopy(call.Flags):
			c.hasStaleCopy[call.Callee] = true
		default:
			c.imports[call.Callee] |= call.Flags & (ccg.ImportsAmongShadows | ccg.ImportsWithoutTargets)
		}
	}
	return c
}

func (c *Climber) runsStaleCopy(flags ccg.CallFlags) bool {
	return !c.options.Unshadowed && flags.RunsStaleCopy(c.options.InlineAtLink)
}

// isInlinedWithCaller reports whether a stale copy of a caller brings its module's stale copy of the function along.
func (c *Climber) isInlinedWithCaller(f ccg.FuncID) bool {
	return c.runsStaleCopy(ccg.Shadowed) && c.Program.Functions[f].Shared
}

// HasStaleCopies reports whether any call may run a copy of its callee that has no decisions.
func (c *Climber) HasStaleCopies() bool { return slices.Contains(c.hasStaleCopy, true) }

// Trimmed returns where a context of the program ends.
func (c *Climber) Trimmed(context *ccg.Context) End {
	return c.replay(context.Alloc, &sites.Stack{Frames: context.Callers}, 0)
}

// Again returns where one of the replay's contexts ends under the climber's options.
func (c *Climber) Again(id FateID) End {
	return c.replay(c.Fates[id].Alloc, c.climbed.open(c.Replay, id), 0)
}

// replay follows a context through the plan. A trimmed stack may be entered
// through any copy of its outermost function. Below a frame that no call
// leads down from, the originals run. The stack shares so many frames with the last one.
func (c *Climber) replay(allocation ccg.CallID, s *sites.Stack, shared int) End {
	var arrived, stranded End
	furthest := -1
	c.startAt(allocation)
	for c.narrows[len(c.narrows)-1].asked > shared {
		c.narrows = c.narrows[:len(c.narrows)-1]
	}
	last := &c.narrows[len(c.narrows)-1]
	c.ways, s.Asked = append(c.ways[:0], last.way), last.asked
	for len(c.ways) > 0 {
		if len(c.ways) == 1 && arrived == (End{}) {
			if w := c.ways[0]; w.position > max(furthest, c.narrows[len(c.narrows)-1].position) {
				c.narrows = append(c.narrows, narrow{w, s.Asked})
			}
			c.ways[0] = c.climbPlainCalls(c.ways[0], s)
		}
		if end, ok := c.agreedEnd(); ok && (arrived == End{} || arrived == end) {
			return end
		}
		current := c.ways[0]
		if len(c.ways) > 1 {
			copy(c.ways, c.ways[1:])
		}
		c.ways = c.ways[:len(c.ways)-1]
		if !s.Has(current.position) {
			arrived = arrived.or(c.entered(current.vantage, s.Complete))
			continue
		}
		if current.position > furthest {
			furthest, stranded = current.position, End{}
		}
		stranded = stranded.or(c.end(current.vantage, 0))
		for calls, end := range c.index.Matching(s, current.position) {
			for call := range c.index.Entering(calls, current.function) {
				c.addWay(way{c.climb(current.vantage, call), end})
			}
		}
	}
	if arrived == (End{}) {
		return stranded
	}
	return arrived
}

// climbPlainCalls goes on for as long as there is no choice, and the callers matter.
func (c *Climber) climbPlainCalls(w way, s *sites.Stack) way {
	for !w.settled && s.Has(w.position) {
		call := c.index.Plain(s.Frames[w.position], w.function)
		if call == ccg.NoCall {
			break
		}
		w = way{c.climb(w.vantage, call), w.position + 1}
		c.narrows = append(c.narrows, narrow{w, s.Asked})
	}
	return w
}

// entered is the end of a context whose stack stops at the vantage.
func (c *Climber) entered(v *vantage, complete bool) End {
	if complete {
		return c.end(v, 0)
	}
	if v.ends == nil {
		c.fillStart()
	}
	return v.any
}

func (c *Climber) end(v *vantage, copyNumber int32) End {
	if v.ends == nil {
		return c.endAtStart(c.body(v.function, copyNumber))
	}
	return v.ends[copyNumber]
}

func (c *Climber) endAtStart(copyNumber int32) End {
	return End{c.HintAt(c.allocation, copyNumber), copyNumber}
}

// agreedEnd returns the end, if no way can still be changed by the frames above it.
func (c *Climber) agreedEnd() (End, bool) {
	end := c.ways[0].any
	for _, w := range c.ways {
		if !w.settled || w.any != end {
			return end, false
		}
	}
	return end, true
}

// addWay keeps the ways in the order of their positions, one for each function there.
func (c *Climber) addWay(added way) {
	at := len(c.ways)
	for ; at > 0 && c.ways[at-1].position >= added.position; at-- {
		if w := &c.ways[at-1]; w.position == added.position && w.function == added.function {
			if !slices.Equal(w.ends, added.ends) {
				joined := c.newVantage(w.function, len(w.ends), w.untouched)
				for i := range joined.ends {
					joined.ends[i] = w.ends[i].or(added.ends[i])
				}
				w.vantage = c.finish(joined)
			}
			return
		}
	}
	if c.ways = append(c.ways, added); at < len(c.ways)-1 {
		copy(c.ways[at+1:], c.ways[at:])
		c.ways[at] = added
	}
}

func (c *Climber) startAt(allocation ccg.CallID) {
	// Starting afresh now and then costs one stack, and keeps the buffers in the processor's cache.
	const keptEnds = 1 << 15
	if allocation == c.allocation && len(c.ends.items) < keptEnds {
		return
	}
	c.vantages.reset()
	c.ends.reset()
	call := &c.Program.Calls[allocation]
	c.allocation, c.start = allocation, c.newVantage(call.Func, 0, End{Hint: passedHint(call, ccg.None)})
	const veryMany = 64
	c.start.ends = nil
	if c.Plan.Copies(call.Func) <= veryMany || !c.Plan.Hints(allocation) {
		c.fillStart()
	}
	c.narrows = append(c.narrows[:0], narrow{way: way{c.start, 0}})
}

func (c *Climber) fillStart() {
	start, decided := c.start, c.Plan.Hints(c.allocation)
	start.ends = c.ends.take(int(c.Plan.Copies(start.function)))
	for i := range int32(len(start.ends)) {
		start.ends[i] = c.endAtStart(i)
		if !decided {
			start.ends[i].Copy = 0 // the copies are all alike, so there is no need to find out which one runs
		}
	}
	c.finish(start)
}

// climb goes from a function to the one that holds a call into it.
func (c *Climber) climb(below *vantage, id ccg.CallID) *vantage {
	for i := range below.above {
		if known := &below.above[i]; known.to != nil && known.call == id {
			return known.to
		}
	}
	call, entered := c.index.Call(id), below
	isDirect := call.Callee == below.function && call.Flags&ccg.Unpromotable == 0
	if isDirect && call.Flags&below.importedBy != 0 {
		entered = below.imported
	}
	above := c.vantageAbove(entered, id, c.runsStaleCopy(call.Flags))
	switch imports := c.imports[call.Func]; {
	case !isDirect || imports == 0:
	case call.Flags&ccg.Promoted != 0 && imports&ccg.ImportsWithoutTargets != 0:
		above.imported, above.importedBy = c.unpromoted(below, id), ccg.ImportsWithoutTargets
	case call.Flags&ccg.Promoted == 0 && imports&ccg.ImportsAmongShadows != 0 && c.isInlinedWithCaller(below.function):
		above.imported, above.importedBy = c.vantageAbove(entered, id, true), ccg.ImportsAmongShadows
	}
	if above.imported != nil {
		above.settled = above.settled && above.imported.settled && above.imported.any == above.any
	}
	below.above = [2]climbed{{id, above}, below.above[0]}
	return above
}

// unpromoted makes the vantage above a call that stays indirect, and so enters the original from every copy.
func (c *Climber) unpromoted(below *vantage, id ccg.CallID) *vantage {
	above := c.newVantage(c.index.Call(id).Func, len(c.Plan.Targets(id)), c.end(below, 0))
	for i := range above.ends {
		above.ends[i] = above.untouched
	}
	return c.finish(above)
}

// vantageAbove makes the vantage of a call's function. A shadowed call runs a stale copy in place of the original.
func (c *Climber) vantageAbove(below *vantage, id ccg.CallID, shadowed bool) *vantage {
	call, targets := c.index.Call(id), c.Plan.Targets(id)
	if call.Callee == ccg.NoFunc || call.Flags&ccg.Unpromotable != 0 && call.Callee == below.function {
		return c.unpromoted(below, id)
	}
	above := c.newVantage(call.Func, len(targets), c.end(below, 0))
	if call.Callee == below.function && call.Flags&ccg.Promoted == 0 && c.isInlinedWithCaller(below.function) {
		above.untouched = below.untouched
	}
	switch {
	case call.Callee == below.function && below.ends != nil && !shadowed:
		for i, target := range targets {
			above.ends[i] = below.ends[target]
		}
	case call.Callee == below.function:
		for i, target := range targets {
			above.ends[i] = c.end(below, target)
			if shadowed && target == 0 {
				above.ends[i], above.untouched = below.untouched, below.untouched
			}
		}
	default:
		clear(above.ends)
		chains := c.index.Tails.Chains(call.Callee, below.function)
		for _, chain := range chains {
			for i := 0; i < len(targets) && len(chain) == len(chains[0]); i++ {
				above.ends[i] = above.ends[i].or(c.end(below, c.follow(chain, c.target(id, int32(i)))))
			}
		}
	}
	return c.finish(above)
}

// target is the copy of its callee that a copy of a call really goes to.
func (c *Climber) target(call ccg.CallID, copyNumber int32) int32 {
	if c.index.Call(call).Flags&ccg.Unpromotable != 0 {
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

// newVantage returns a vantage whose ends must all be set before it is finished.
func (c *Climber) newVantage(f ccg.FuncID, copies int, untouched End) *vantage {
	v := &c.vantages.take(1)[0]
	*v = vantage{function: f, ends: c.ends.take(copies), untouched: untouched}
	return v
}

func (c *Climber) finish(v *vantage) *vantage {
	if c.Plan.Folds() {
		for i := 1; i < len(v.ends); i++ {
			v.ends[i] = v.ends[c.body(v.function, int32(i))]
		}
	}
	v.any, v.settled = v.ends[0], !c.hasStaleCopy[v.function] || v.untouched == v.ends[0]
	for _, end := range v.ends {
		if end != v.any {
			v.any, v.settled = v.any.or(end), false
			if v.any.Hint == Varies {
				break
			}
		}
	}
	return v
}
