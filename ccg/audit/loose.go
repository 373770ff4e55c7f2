package audit

import (
	"encoding/binary"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/built"
)

// This file finds the calls whose debug info is not that of the profiled build.

// mostSwallowed is how many inlined frames a merged call is taken to have lost, at most.
const mostSwallowed = 32

// loosely is the end from a function that has no call with exactly the stack's frames, or only an unrelated one.
func (f *follower) loosely(function int32, exact *choice, hasFrame bool) end {
	n := len(f.stack)
	a := aligner{choice: choice{follower: f}, folded: f.build.Functions[function].Names[0].Function != f.frames[f.stack[n-1]].Function}
	unrelatedCall := exact.best[unrelated]
	a.alignAll(function)
	if a.isSure() {
		if a.best[named].swallowed > 0 {
			return a.result().or(unrelatedCall.end, f.alike())
		}
		return a.result()
	}
	if unrelatedCall.found && !a.folded {
		if unrelatedCall.end != (end{}) {
			return unrelatedCall.end
		}
	} else if round := f.earlierRound(n); round > 0 && !hasFrame && f.endIn(function, round) != (end{}) {
		return f.endIn(function, round)
	}
	if e := a.result(); e != (end{}) && a.best[unrelated].swallowed == 0 {
		return e
	}
	a.lax = true
	a.alignAll(function)
	return a.result()
}

// earlierRound counts the frames up to the next inner one in the same function as the last of so many, or is 0.
// The optimizer makes a loop of a recursion by tail calls, and the profiled build may have kept the calls.
func (f *follower) earlierRound(frames int) int {
	const longestCycle = 8
	for round := frames - 1; round > max(0, frames-1-longestCycle); round-- {
		if f.frames[f.stack[round-1]].function == f.frames[f.stack[frames-1]].function {
			return round
		}
	}
	return 0
}

// aligner pairs the frames of a call with those of the stack, from the outside.
type aligner struct {
	choice
	// folded says that the linker has put another function with equal code in the place of the stack's.
	// Instances of one template then still have equal lines.
	folded bool
	// lax takes any call of a folded function, and otherwise any at a line that the profile lacks.
	lax  bool
	call *reading
	// steps bounds the search for one call, which deep recursion could make exponential.
	steps int
	pairing
	// mostOnLine is that of the best call of the right callee.
	mostOnLine int
}

// pairing is how well the frames fit that have been paired so far.
type pairing struct {
	// onLine counts those that have their very line.
	onLine int
	// belowMerged says that the profile has one of them without a line. It stands for several calls, and none of those is the better.
	belowMerged bool
}

func (a *aligner) alignAll(function int32) {
	n := len(a.stack)
	for i := range a.own[function] {
		a.call, a.steps = &a.own[function][i], 0
		if a.folded && a.lax {
			a.swallow(n-1, false)
		} else {
			a.align(len(a.call.frames)-1, n, false)
		}
	}
}

// align pairs the call's frame at a depth with the last of so many of the stack, and goes on inward in every way that fits.
// All frames of the call above that depth are paired or skipped already, and a.pairing says how well they fit.
// Moved says that one of them stands at another place than in the profile.
func (a *aligner) align(depth, frames int, moved bool) {
	const mostSteps = 1024
	a.steps++
	if depth < 0 {
		a.offer(frames, 0, moved)
		return
	}
	if a.steps > mostSteps {
		return
	}
	own := &a.call.Frames[depth]
	isOutermost, isProfiled := depth == len(a.call.frames)-1, a.call.frames[depth] != notProfiled
	if frames == 0 || (a.frames[a.stack[frames-1]].Function != own.Function && !a.folded) {
		if !isProfiled && !isOutermost {
			a.align(depth-1, frames, moved) // The profiled build made a tail call here, which left no frame.
		}
		return
	}
	place := &a.frames[a.stack[frames-1]]
	sameLine := own.Line == 0 || place.lacksLine(own) || own.Line-own.FunctionLine == place.LineOffset
	// A row of the line table without a line keeps the column of the row before it.
	sameColumn := own.Column == place.Column || own.IsMerged() || place.Column == 0
	switch {
	case sameLine && sameColumn:
		a.pair(depth, frames, moved)
	case a.lax && !isProfiled && (own.Column == place.Column || sameLine):
		a.align(depth-1, frames-1, true) // An edit moves a call either down or along its line.
	case !isOutermost && !place.inlined:
		// The build may run a recursion as a loop, which has only its innermost round.
		if round := a.earlierRound(frames); round > 0 {
			a.align(depth, round, moved)
		}
	}
}

// lacksLine reports whether the profiled frame has line 0, given a frame of the build that says where the function starts.
func (f *frameFacts) lacksLine(own *built.Frame) bool { return f.LineOffset+own.FunctionLine == 0 }

// pair goes on from two frames that stand at the same place. It leaves a.pairing as it was.
func (a *aligner) pair(depth, frames int, moved bool) {
	own, place := &a.call.Frames[depth], &a.frames[a.stack[frames-1]]
	outer := a.pairing
	a.belowMerged = a.belowMerged || place.lacksLine(own)
	if own.Line != 0 && !a.belowMerged {
		a.onLine++
	}
	a.align(depth-1, frames-1, moved)
	// Of merged calls, the debug info keeps only the frames that all have in common.
	if depth == 0 && (own.IsMerged() || (a.lax && !moved)) {
		a.swallow(frames-1, moved)
	} else if depth > 0 && place.Column == 0 {
		a.offer(frames-1, 0, moved)
	}
	a.pairing = outer
}

// swallow offers the call as one that has lost any number of inlined frames below so many.
func (a *aligner) swallow(frames int, moved bool) {
	for below := frames; below >= max(0, frames-mostSwallowed); below-- {
		a.offer(below, frames-below, moved)
	}
}

// offer considers the aligned call, unless another call of the right callee has more frames on their very lines.
func (a *aligner) offer(below, swallowed int, moved bool) {
	// A call without a line fits any frame, and so gives way to one that has kept more of the stack's.
	if quality, _ := a.fitOf(a.call.Call, below, 0); quality == named {
		if a.onLine < a.mostOnLine {
			return
		}
		if a.onLine > a.mostOnLine {
			a.best[named], a.mostOnLine = candidate{}, a.onLine
		}
	}
	a.consider(a.call, below, swallowed, func() *reading { return a.looseReading(a.call, below, len(a.stack), moved) })
}

type looseKey struct {
	call   *built.Call
	frames string
}

// looseReading takes a call for a part of the stack.
func (f *follower) looseReading(own *reading, from, to int, moved bool) *reading {
	frames := f.stack[from:to]
	key := looseKey{own.Call, chainOf(frames)}
	if r := f.looseKeys[key]; r != nil {
		return r
	}
	r := &reading{Call: own.Call, holder: own.holder, frames: slices.Clone(frames), copies: make([]int32, len(frames)), moved: moved}
	depth := len(own.Frames)
	for i, frame := range slices.Backward(frames) {
		guid := f.frames[frame].Function
		at := depth - 1
		for at >= 0 && own.Frames[at].Function != guid {
			at--
		}
		if at >= 0 {
			depth, r.copies[i] = at, own.Frames[at].Copy
		} else if name, isAlias := f.nameAs(own.holder, guid); isAlias && i == len(frames)-1 {
			r.copies[i] = name.Copy
		}
	}
	f.looseKeys[key], f.loose = r, append(f.loose, r)
	return r
}

// chainOf makes frames comparable.
func chainOf(frames []ccg.Frame) string {
	text := make([]byte, 0, 4*len(frames))
	for _, frame := range frames {
		text = binary.LittleEndian.AppendUint32(text, uint32(frame))
	}
	return string(text)
}
