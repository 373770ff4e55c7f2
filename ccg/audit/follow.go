package audit

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// A stack is followed from its allocation outward. For each frame, and each
// function of the build that the frame can be the outermost of, the follower
// finds the calls that run there and so the end that they lead to. A wrong
// copy drops out once nothing calls it, usually a few frames up.

// level is what is known of the innermost frames of a stack.
type level struct {
	outcomes []outcome
	// settled counts the calls that have ended since all outcomes agree.
	settled int
}

// outcome is the end that the frames lead to if they start in one function.
type outcome struct {
	function int32
	end
}

// outside is the function of an outcome that is reached through a library.
const outside = -1

// follower follows one context after another. Each goroutine needs its own.
type follower struct {
	*index
	stack []ccg.Frame
	// levels[n] is for the first n frames.
	levels []level
	// mayBeNew is false if the profile knows that the context does not call operator new.
	mayBeNew bool
	// loose are the readings that it has made for calls whose debug info is not exact.
	loose     []*reading
	looseKeys map[looseKey]*reading
}

func newFollower(x *index) *follower {
	return &follower{index: x, levels: make([]level, 1), looseKeys: map[looseKey]*reading{}}
}

// followAll finds the ends of a range of the model's contexts. Neighbours start alike, and share their levels.
func (f *follower) followAll(ends []end, from, to int) {
	complete := true
	for i := from; i < to; i++ {
		allocation, shared := &f.model.Program().Calls[f.model.Allocation(i)], 0
		if i > from && f.model.Allocation(i) == f.model.Allocation(i-1) {
			shared = len(allocation.Frames()) + f.model.Stacks().Shared(i)
		}
		if !complete && shared >= len(f.stack) {
			ends[i] = ends[i-1]
			continue
		}
		f.mayBeNew = allocation.Flags&(ccg.New|ccg.PassesHint) != 0
		ends[i], complete = f.follow(f.model.Stacks().Whole(i), min(shared, len(f.stack)))
	}
}

// follow keeps the levels of so many frames, and reports whether it has read all the others.
func (f *follower) follow(cursor profile.Cursor, kept int) (_ end, complete bool) {
	f.stack = cursor.Append(f.stack[:0], kept)
	// One call is not enough: it may be in a function that is also inlined, in a call that has lost those frames.
	const enough = 2
	for f.levels[len(f.stack)].settled < enough {
		frame, more := cursor.Next()
		if !more {
			return f.atOutermost(), true
		}
		f.stack = append(f.stack, frame)
		f.addLevel()
	}
	return f.levels[len(f.stack)].outcomes[0].end, false
}

func (f *follower) addLevel() {
	n := len(f.stack)
	if n == len(f.levels) {
		f.levels = append(f.levels, level{})
	}
	top := &f.frames[f.stack[n-1]]
	outcomes, exact := f.levels[n].outcomes[:0], f.exact.Of(int(f.stack[n-1]))
	for _, function := range top.function.bodies {
		count := 0
		for len(exact) > 0 && exact[0].holder < function {
			exact = exact[1:]
		}
		for count < len(exact) && exact[count].holder == function {
			count++
		}
		if e := f.endFrom(function, exact[:count]); e != (end{}) {
			outcomes = append(outcomes, outcome{function, e})
		}
	}
	if top.function.isOutside() {
		if e := f.throughPointer(n - 1); e != (end{}) {
			outcomes = append(outcomes, outcome{outside, e})
		}
	}
	settled := f.levels[n-1].settled
	if top.endsCall() {
		switch {
		case len(outcomes) == 0 || slices.ContainsFunc(outcomes, func(o outcome) bool { return o.end != outcomes[0].end }):
			settled = 0
		case f.earlierRound(n) == 0:
			// A round of a recursion proves nothing: the build may run it as a loop, inlined in a caller.
			settled++
		}
	}
	f.levels[n] = level{outcomes, settled}
}

// endFrom is where the stack leads from a function, given its calls that have the stack's latest frame.
func (f *follower) endFrom(function int32, exact []site) end {
	n := len(f.stack)
	c := choice{follower: f}
	for i := range exact {
		s := &exact[i]
		switch below := n - int(s.length); {
		case below < 0, s.length > 1 && s.inner != f.stack[n-2], s.length > 2 && !slices.Equal(s.frames, f.stack[below:]):
		case f.callsBelow(s, below):
			c.take(named, f.endIn(s.callee, below), below, 0)
		default:
			c.consider(s.reading, below, 0, func() *reading { return s.reading })
		}
	}
	if c.isSure() {
		return c.result()
	}
	return f.loosely(function, &c, len(exact) > 0)
}

// callsBelow reports whether a site calls the function of the last of so many frames.
func (f *follower) callsBelow(s *site, frames int) bool {
	return frames > 0 && s.callee >= 0 && s.calleeGUID == f.frames[f.stack[frames-1]].Function
}

// endIn is where so many frames lead from a function, if they do.
func (f *follower) endIn(function int32, frames int) end {
	for _, o := range f.levels[frames].outcomes {
		if o.function == function {
			return o.end
		}
	}
	return end{}
}

// throughPointer is where so many frames lead if a pointer or a library enters them.
func (f *follower) throughPointer(frames int) (e end) {
	if frames == 0 {
		return end{Doubt: Doubt{NotInBuild, f.stack[0]}}
	}
	for _, o := range f.levels[frames].outcomes {
		if o.function == outside || f.originals[o.function] {
			e = e.or(o.end, Doubt{Alike, f.stack[frames-1]})
		}
	}
	return e
}

// uncut is the number of frames under which a stack cannot have met the profiler's default limit of 30, which counts its own too.
const uncut = 25

// atOutermost is the end of a stack on which the outcomes have not come to agree.
func (f *follower) atOutermost() end {
	n := len(f.stack)
	top := &f.frames[f.stack[n-1]]
	if n < uncut || top.function.isOutside() {
		if e := f.throughPointer(n); e != (end{}) {
			return e
		}
	}
	for last := n; last > 0; last-- {
		if outcomes := f.levels[last].outcomes; len(outcomes) > 0 && f.frames[f.stack[last-1]].endsCall() {
			doubt, e := Doubt{CutShort, f.stack[n-1]}, end{}
			if next := slices.IndexFunc(f.stack[last:], func(frame ccg.Frame) bool { return !f.frames[frame].inlined }); next >= 0 {
				doubt = Doubt{LostTrack, f.stack[last+next]}
			}
			for _, o := range outcomes {
				e = e.or(o.end, doubt)
			}
			return e
		}
	}
	// No call has all its frames on the stack. That matters only if those at the first frame differ.
	e := f.frames[f.stack[0]].allocates
	if e.call == nil {
		return end{Doubt: Doubt{NotInBuild, f.stack[0]}}
	} else if e.Kind == Alike {
		e.Kind = LostTrack
	}
	e.call = f.looseReading(e.call, 0, 1, false)
	return e
}
