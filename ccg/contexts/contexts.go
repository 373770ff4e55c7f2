// Package contexts has the contexts of a program, measured or trimmed, and reads their stacks as calls.
package contexts

import (
	"math"

	"ccgview/ccg"
)

// Context is what is known of one besides its stack.
type Context struct {
	// Count and Bytes are those of the full contexts that it stands for.
	Count int
	Bytes uint64
	Usage Usage
	Alloc ccg.CallID
	// Trimmed stands for it among the program's contexts, or is NoContext.
	Trimmed ccg.ContextID
	Kind    ccg.Kind
	// Inlined says that Alloc is an inlined copy of the call that lists the context, and that no plan has a say in its hint.
	Inlined bool
}

// Set is numbered contexts: the full stacks of a profile, or the [Trimmed] ones of a program.
type Set interface {
	Facts
	Len() int
	At(i int) Context
	// IsTrimmed reports whether the stacks have only the callers that the compiler kept.
	IsTrimmed() bool
	// IsWhole reports whether context i is known to have no callers beyond its stack.
	IsWhole(i int) bool
	// Open makes a stack read the callers of context i. It uses the stack's buffers again, so one stack serves one set.
	Open(i int, s *Stack)
	// AppendCallers adds all the callers of context i.
	AppendCallers(frames []ccg.Frame, i int) []ccg.Frame
	// Compare orders two contexts of one allocation by their callers.
	Compare(i, j int) int
	// Shared is how many callers two contexts of one allocation start with alike. It may be 0 unless i compares below j.
	Shared(i, j int) int
	// Kept is how many callers of context i the compiler keeps when it trims the stack.
	Kept(i int) int
	// Hashes are LLVM's of the full contexts that context i stands for, as far as they are known.
	Hashes(i int) []uint64
	// Passing returns a test for whether the stack of context i has one of some frames.
	Passing(frames []bool) func(i int) bool
	// Uncopyable gives, for each cold context that needs a clone of a function that cannot be copied, the call there.
	Uncopyable() map[int]ccg.CallID
	// NotColdRepeats returns each not-cold context that was dropped for having the stack of context i.
	NotColdRepeats(i int) []Context
}

// Telling returns how many callers it takes to tell each of some contexts of one allocation from all those
// of the other kind, or 0 if there is none. The contexts are in the order of [Set.Compare], so the nearest
// of the other kind, on either side, shares the most. Shared is asked about context i and the one before.
func Telling(count int, kind func(i int) ccg.Kind, shared func(i int) int) []int {
	telling := make([]int, count)
	sweep := func(first, step int) {
		common := -1
		for i := first + step; i >= 0 && i < count; i += step {
			if kind(i) != kind(i-step) {
				common = math.MaxInt
			}
			common = min(common, shared(max(i, i-step)))
			telling[i] = max(telling[i], common+1)
		}
	}
	sweep(0, 1)
	sweep(count-1, -1)
	return telling
}
