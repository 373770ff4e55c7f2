package audit

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/internal/tailcall"
)

// suitability is how well a call's callee suits the frames below it.
type suitability uint8

const (
	unfit suitability = iota
	// unrelated is a call of another function, which may still get there through calls that are not seen.
	unrelated
	// possible is an indirect call, or an allocator other than operator new.
	possible
	// named is a call of the function below, or of operator new where there is none.
	named
)

// choice gathers the calls of one function that can stand for the outer frames of a stack.
type choice struct {
	*follower
	// The best fit wins. Of calls through a pointer the longest does, as it is in a promoted target.
	best [named + 1]candidate
}

type candidate struct {
	found bool
	end
	// below counts the frames under the call, and swallowed those that it stands for without showing them.
	below, swallowed int
}

// consider takes a call that leaves so many frames below it. Read is asked only for one that counts.
func (c *choice) consider(r *reading, below, swallowed int, read func() *reading) {
	quality, e := c.fitOf(r.Call, below, 0)
	if quality == unfit || (quality == unrelated && swallowed > 0 && below > 0) {
		return
	}
	if below == 0 {
		e = endAt(read())
	} else if quality > unrelated && e != (end{}) {
		read()
	}
	c.take(quality, e, below, swallowed)
}

func (c *choice) take(quality suitability, e end, below, swallowed int) {
	switch best := &c.best[quality]; {
	case !best.found, swallowed == 0 && best.swallowed > 0, quality < named && swallowed == 0 && below < best.below:
		*best = candidate{true, e, below, swallowed}
	case (swallowed == 0) == (best.swallowed == 0) && (quality == named || swallowed > 0 || below == best.below):
		best.end, best.below = best.or(e, c.alike()), min(best.below, below)
	}
}

func (f *follower) alike() Doubt { return Doubt{Alike, f.stack[len(f.stack)-1]} }

// isSure reports whether the calls leave no room for one with worse debug info.
func (c *choice) isSure() bool { return c.best[named].found || c.best[possible].found }

func (c *choice) result() end {
	direct, indirect := &c.best[named], &c.best[possible]
	isRival := indirect.found && indirect.below > 0 && indirect.swallowed == 0
	switch {
	case direct.found && isRival && (indirect.below < direct.below || direct.swallowed > 0):
		return direct.or(indirect.end, c.alike())
	case direct.found:
		return direct.end
	case indirect.found:
		return indirect.end
	}
	return c.best[unrelated].end
}

// fitOf also gives the end that the call leads to, unless it is the allocation itself.
func (f *follower) fitOf(call *built.Call, below, tailCalls int) (suitability, end) {
	switch {
	case below == 0 && call.Flags&ccg.New != 0 && f.mayBeNew:
		return named, end{}
	case below == 0 && call.Flags&ccg.New != 0:
		return unfit, end{}
	case below == 0 && call.Callee == built.Allocator:
		return possible, end{}
	case below == 0:
		return unrelated, end{}
	case call.Callee == built.Indirect:
		return possible, f.throughPointer(below)
	case call.Callee >= 0:
		if _, isBelow := f.nameAs(call.Callee, f.frames[f.stack[below-1]].Function); isBelow {
			return named, f.endIn(call.Callee, below)
		}
		if e, found := f.frameless(call.Callee, below, tailCalls); found {
			return named, e
		}
	}
	return unrelated, f.throughPointer(below)
}

// frameless follows a function that the stack lacks, because it made a tail call in the profiled build.
func (f *follower) frameless(function int32, frames, tailCalls int) (e end, found bool) {
	for i := 0; i < len(f.own[function]) && tailCalls < tailcall.DefaultDepth; i++ {
		r := &f.own[function][i]
		inner := len(r.frames) - 1
		below := frames - inner
		if below < 0 || (inner == 0 && r.Flags&ccg.Tail == 0) || !slices.Equal(r.frames[:inner], f.stack[below:frames]) {
			continue
		}
		quality, reached := f.fitOf(r.Call, below, tailCalls+1)
		if below == 0 && quality >= possible {
			reached = endAt(f.looseReading(r, 0, frames, false))
		}
		if quality == named || (quality == possible && inner > 0) {
			e, found = e.or(reached, f.alike()), true
		}
	}
	return e, found
}
