package contexts

import (
	"slices"

	"ccgview/ccg"
)

// Step is the part of a stack that one call covers.
type Step struct {
	// Call is NoCall for a frame that no call has.
	Call ccg.CallID
	// The step covers the frames from First up to, but not including, End.
	First, End int
	// Enters says that the call is known to lead into the function of the step before.
	Enters bool
}

// Reading is one division of the frames below a position into calls, each leading into the function of the one before.
// A stack can have several, as a function may be both inlined and called, and calls may share their place.
type Reading[State comparable] struct {
	Position int
	// Function holds the outermost of the calls.
	Function ccg.FuncID
	// State is what the follower's user has made of the calls.
	State State
}

// Follower reads a stack outward in all its readings at once, as one simulates a nondeterministic automaton.
// It always advances the reading that is furthest behind. So all readings that reach a position have
// met there before any goes on, and no call is taken twice from one reading, however many led to it.
type Follower[State comparable] struct {
	Index *Index
	// Merge takes a state into another at the same position and function, if it can. Without it, only equal ones merge.
	Merge func(into *State, added State) bool
	// Open can still be advanced. They are ordered by position, and then by when they were added.
	Open []Reading[State]
	// Arrived have reached the end of the stack.
	Arrived []Reading[State]
	// Stranded are the furthest that were advanced. If none is open or has arrived, no call leads on from them.
	Stranded    []Reading[State]
	checkpoints []checkpoint[State]
}

// checkpoint is a reading that was the only one once so many frames had been asked for.
// It is therefore the only one of every stack that starts with those frames.
type checkpoint[State comparable] struct {
	Reading[State]
	asked int
}

// Start begins with some readings, in the order of their positions, and forgets all checkpoints.
func (f *Follower[State]) Start(readings ...Reading[State]) {
	f.Open, f.Arrived, f.Stranded = append(f.Open[:0], readings...), f.Arrived[:0], f.Stranded[:0]
	f.checkpoints = f.checkpoints[:0]
	if len(readings) == 1 {
		f.checkpoints = append(f.checkpoints, checkpoint[State]{Reading: readings[0]})
	}
}

// Resume begins a stack that shares so many frames with the last one, at the furthest checkpoint that holds for both.
// It returns that checkpoint's number. Number 0 is the single reading that Start was given.
func (f *Follower[State]) Resume(s *Stack, shared int) int {
	number := len(f.checkpoints) - 1
	for f.checkpoints[number].asked > shared {
		number--
	}
	last := &f.checkpoints[number]
	f.checkpoints, s.Asked = f.checkpoints[:number+1], last.asked
	f.Open, f.Arrived, f.Stranded = append(f.Open[:0], last.Reading), f.Arrived[:0], f.Stranded[:0]
	return number
}

// IsUnambiguous reports whether one open reading has outlasted all others.
func (f *Follower[State]) IsUnambiguous() bool {
	return len(f.Open) == 1 && len(f.Arrived) == 0 && (len(f.Stranded) == 0 || f.Stranded[0].Position < f.Open[0].Position)
}

// Checkpoint lets later stacks resume from here, and reports whether this is a new place to do so.
func (f *Follower[State]) Checkpoint(s *Stack) bool {
	if !f.IsUnambiguous() || f.Open[0].Position == f.checkpoints[len(f.checkpoints)-1].Position {
		return false
	}
	f.checkpoints = append(f.checkpoints, checkpoint[State]{f.Open[0], s.Asked})
	return true
}

// Advance closes the first open reading, and offers each step that goes on from it, the shortest first.
// To take a step, the user calls [Follower.Add].
func (f *Follower[State]) Advance(s *Stack, offer func(from Reading[State], step Step)) {
	from := f.pop()
	if !s.Has(from.Position) {
		f.Arrived = append(f.Arrived, from)
		return
	}
	if len(f.Stranded) > 0 && f.Stranded[0].Position < from.Position {
		f.Stranded = f.Stranded[:0]
	}
	f.Stranded = append(f.Stranded, from)
	for calls, end := range f.Index.Matching(s, from.Position) {
		for call := range f.Index.entering(calls, from.Function) {
			offer(from, Step{call, from.Position, end, true})
		}
	}
}

func (f *Follower[State]) pop() Reading[State] {
	first := f.Open[0]
	f.Open = append(f.Open[:0], f.Open[1:]...)
	return first
}

// Add opens the reading that ends with a step, unless it merges with one that is open.
func (f *Follower[State]) Add(step Step, state State) {
	added := Reading[State]{step.End, f.Index.Call(step.Call).Func, state}
	at := len(f.Open)
	for i := range f.Open {
		open := &f.Open[i]
		isSamePlace := open.Position == added.Position && open.Function == added.Function
		if isSamePlace && (open.State == state || f.Merge != nil && f.Merge(&open.State, state)) {
			return
		}
		if open.Position > added.Position {
			at = min(at, i)
		}
	}
	f.Open = slices.Insert(f.Open, at, added)
}
