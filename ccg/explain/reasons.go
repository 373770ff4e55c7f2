package explain

import "fmt"

// Reason is why a cold context misses its hint.
type Reason uint8

// The reasons. docs/reasons.md has an example of each.
const (
	IndirectCall Reason = iota
	MissingCall
	TrimmedInlining
	CalleeMismatch
	AmbiguousTailCalls
	Recursion
	SameStack
	OtherClone
	MixedCopy
	UnhintedCopy
	StaleKind
	FoldedClone
)

// In what, the place's name stands for %s.
var reasons = [...]struct{ name, title, what, advice string }{
	IndirectCall: {
		"indirect-call", "Indirect call",
		"The call in %s is virtual or goes through a pointer, so it cannot be sent to a clone, and the originals run below it.",
		"Make the call direct, for example with final, or build with ThinLTO and a PGO profile so that its targets are promoted.",
	},
	MissingCall: {
		"missing-call", "Frame without a call",
		"The profile has a frame in %s that no call in the inputs carries, so there is nothing to send to a clone.",
		"Add the code that holds this frame, built with -fmemory-profile-use from the source and flags that were profiled.",
	},
	TrimmedInlining: {
		"trimmed-inlining", "Trimmed inside inlined code",
		"The contexts end partway through the inlined frames of a call in %s, and LLVM gives that call only contexts with more of its frames.",
		"Mark the inlined function noinline, so that its call has a frame to itself.",
	},
	CalleeMismatch: {
		"callee-mismatch", "Callee does not match",
		"The call in %s names another function than the profile saw below it, so LLVM leaves it alone.",
		"Profile the current source with debug info for all code in between, or raise tail-call-search-depth if tail calls hide it.",
	},
	AmbiguousTailCalls: {
		"ambiguous-tail-calls", "Ambiguous tail calls",
		"Several chains of tail calls lead from the call in %s to the next profiled frame, and LLVM cannot tell which one ran.",
		"Profile with -fno-optimize-sibling-calls, so that those frames are recorded.",
	},
	Recursion: {
		"recursion", "Recursion",
		"The call in %s is part of a recursion, and one copy of it serves every round, cold and not cold alike.",
		"Give the cold case a function of its own outside the recursion, and leave the three recursion options on.",
	},
	SameStack: {
		"same-stack", "Same stack as not-cold memory",
		"Memory that is not cold reaches the allocation in %s through the same recorded frames, so no clone can tell the two apart.",
		"Allocate the cold data from a call of its own, or lower matching-cold-threshold if nearly all of the bytes are cold.",
	},
	OtherClone: {
		"other-clone", "Caught in another clone",
		"The contexts were trimmed at %s, and some of its copies, made for other contexts, don't lead on to the cold hint.",
		"Move the calls that allocate differently into functions of their own, so that they no longer share clones.",
	},
	MixedCopy: {
		"mixed-copy", "Left mixed",
		"LLVM's greedy choices left cold and not-cold contexts together at the call in %s, and a mix gets no cold hint.",
		"Lower cloning-cold-threshold to hint copies that are mostly cold, or give the cold path a function of its own.",
	},
	UnhintedCopy: {
		"unhinted-copy", "Copy without a hint",
		"The contexts end in a copy of %s that was made for another allocation, and LLVM gives this one no hint there.",
		"Move this allocation into a function of its own, so that it shares no clones with the other.",
	},
	StaleKind: {
		"stale-kind", "Taken for mixed",
		"Only cold contexts reach this copy of %s, but LLVM still counts not-cold ones that it moved to an inlined call.",
		"Mark the function noinline, or lower cloning-cold-threshold, which goes by the bytes that are really there.",
	},
	FoldedClone: {
		"folded-clone", "Clone folded into another",
		"The ThinLTO backend takes two different copies of %s for duplicates, and makes one an alias of the other.",
		"Move one of this function's cloned calls into a function of its own, or link with full LTO.",
	},
}

func (r Reason) String() string { return reasons[r].name }

// Title says the reason in a few words.
func (r Reason) Title() string { return reasons[r].title }

// What is a sentence that says what happened at the named place.
func (r Reason) What(place string) string { return fmt.Sprintf(reasons[r].what, place) }

// Advice is a sentence that says what the user can do.
func (r Reason) Advice() string { return reasons[r].advice }
