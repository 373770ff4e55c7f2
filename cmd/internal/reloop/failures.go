package main

import "slices"

// Go's code is full of calls that do not come back: those for a nil pointer,
// an index out of range, and a stack that is too small. Each looks as if it did,
// which costs the browser a call site and a merge of all variables. Sharing them
// saves about 9% of the time that reading and cloning a large module takes.

// callShape is how Go calls a function by name. It pushes the return address, and unwinds if the callee does.
var callShape = [...]byte{
	opLocalGet, opI32Const, opI32Sub, opLocalTee, opGlobalSet, opLocalGet, opI64Const, opI64Store,
	opI32Const, opCall, opGlobalGet, opLocalSet, opBrIf,
}

// Positions in callShape.
const (
	returnAddressAt = 6
	calleeAt        = 9
)

// endsInCall reports whether the last of the steps are a call by name.
func endsInCall(steps []step) bool {
	start := len(steps) - len(callShape)
	return start >= 0 && steps[len(steps)-1].target == unwind &&
		slices.EqualFunc(steps[start:], callShape[:], func(s step, op byte) bool { return s.op == op })
}

// returns is false for a function that only ever panics or loops.
func (f *function) returns() bool {
	return slices.ContainsFunc(f.segments, func(s segment) bool {
		return slices.ContainsFunc(s.steps, func(s step) bool { return s.op == opReturn })
	})
}

// shareFailures replaces each call that does not come back by a jump to a new
// segment, one for each callee. A new local carries the return address there.
func (f *function) shareFailures(returns func(callee int) bool) {
	address := f.addLocal(typeI64)
	var shared []segment
	segmentFor := make(map[int]int)
	for index := range f.segments {
		s := &f.segments[index]
		var kept []step
		for at, next := range s.steps {
			kept = append(kept, next)
			if !endsInCall(kept) {
				continue
			}
			call, isLast := slices.Clone(kept[len(kept)-len(callShape):]), at == len(s.steps)-1
			callee := call[calleeAt].operand
			// A call can be resumed only if it ends its segment.
			if isLast && returns(callee) {
				continue
			}
			if _, found := segmentFor[callee]; !found {
				segmentFor[callee] = len(f.segments) + len(shared)
				steps := slices.Concat(call, []step{plain(opUnreachable)})
				steps[returnAddressAt] = plain(opLocalGet, address)
				shared = append(shared, segment{steps: steps})
			}
			jump := step{instruction{op: opBr}, segmentFor[callee]}
			kept = append(kept[:len(kept)-len(call)], call[returnAddressAt], plain(opLocalSet, address), jump)
			s.fallsThrough = s.fallsThrough && !isLast
		}
		s.steps = kept
	}
	f.segments = append(f.segments, shared...)
}
