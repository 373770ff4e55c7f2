package explain

import (
	"cmp"
	"fmt"

	"ccgview/ccg"
	"ccgview/ccg/backend"
)

// Stage is the step of a build at which a hint is lost.
type Stage uint8

// The stages, in order.
const (
	Matching Stage = iota
	Inlining
	Cloning
	Backend
	// The last two are no steps. A build alone may not show where a hint was lost, or even whether.
	Unexplained
	Unknown
)

var stageNames = [...]string{"matching", "inlining", "cloning", "backend", "unexplained", "unknown"}

func (s Stage) String() string { return stageNames[s] }

// Reason is why a cold context misses its hint, or another one gets it.
type Reason uint8

// The reasons. docs/reasons.md describes each.
const (
	NoHintedForm Reason = iota
	OwnHint
	NoLine
	Thunk
	Coroutine
	StaleProfile
	MissingCall
	SameStack
	MostlyCold
	PrunedContext
	Withheld
	RunsDisagree
	UnseenContext
	Uncopyable
	LostInInlining
	InlinedEarly
	NoMetadata
	MergedCall
	TrimmedInlining
	IndirectCall
	LibraryBoundary
	CalleeMismatch
	AmbiguousTailCalls
	Recursion
	OtherClone
	MixedCopy
	UnhintedCopy
	StaleKind
	SwappedTwin
	OverwrittenCall
	SkippedCall
	CrowdedCopy
	DoubledTailCall
	LostCall
	UnlistedTailCall
	CloneBudget
	NotPromoted
	FoldedClone
	StaleCopy
	RewrittenEarly
	InvokeOfNew
	NoBuiltinNew
	NotOptimized
	OtherThresholds
	PlainNew
	NotSetApart
	Unpredicted
	NotInBuild
	ComputedHint
	AlikeCalls
	LostTrack
	CutShort
)

// Reasons is how many there are.
const Reasons = Reason(len(reasons))

// ruleReasons names every rule of the backend.
var ruleReasons = [backend.Rules]Reason{
	backend.OwnHint: OwnHint, backend.Unoptimized: NotOptimized, backend.Invoke: InvokeOfNew, backend.NoBuiltin: NoBuiltinNew,
	backend.RewrittenEarly: RewrittenEarly, backend.OtherBinary: LibraryBoundary, backend.Indirect: IndirectCall,
	backend.NotPromoted: NotPromoted,
}

var slipReasons = [...]Reason{
	ccg.SwappedTwin: SwappedTwin, ccg.OverwrittenCall: OverwrittenCall, ccg.SkippedCall: SkippedCall,
	ccg.CrowdedCopy: CrowdedCopy, ccg.DoubledTailCall: DoubledTailCall, ccg.LostCall: LostCall,
}

// In what and harm, the place's name stands for %s. Harm is for a place that only causes wrong hints.
var reasons = [...]struct {
	stage                   Stage
	name, title, what, harm string
}{
	NoHintedForm: {
		stage: Matching, name: "no-hinted-form", title: "Allocator without a hinted form",
		what: "The memory of %s comes from malloc or from inside a library, and only a call of operator new can take a hint.",
	},
	OwnHint: {
		stage: Matching, name: "own-hint", title: "Hint passed by the source",
		what: "The source passes its own hint at the allocation in %s, which is not always the cold one, " +
			"and the profile does not change it.",
		harm: "The source passes its own hint at the allocation in %s, and so calls memory cold that is not.",
	},
	NoLine: {
		stage: Matching, name: "no-line", title: "Frame without a line",
		what: "A call in %s has no line or column, as after two calls were merged, or a line above the function's first, " +
			"so the compiler cannot match it.",
	},
	Thunk: {
		stage: Matching, name: "thunk", title: "Virtual call through a thunk",
		what: "A virtual call reaches %s through a thunk, as for a second or virtual base class. " +
			"The thunk's own call has no line, so the compiler cannot match it.",
	},
	Coroutine: {
		stage: Matching, name: "coroutine", title: "Call in a coroutine",
		what: "%s is a coroutine. The profile knows its body by a name that it gets only in the link, " +
			"so the compiler matches none of the calls in it.",
	},
	StaleProfile: {
		stage: Matching, name: "stale-profile", title: "Changed since it was profiled",
		what: "The profile expects a call at this line of %s, and the function's calls now stand elsewhere.",
	},
	MissingCall: {
		stage: Matching, name: "missing-call", title: "Frame without a call",
		what: "The profile has a frame in %s that no call in the inputs carries, so there is nothing to hint or to send to a clone.",
	},
	SameStack: {
		stage: Matching, name: "same-stack", title: "Same stack for both kinds",
		what: "Memory that is not cold reaches the allocation in %s through the same recorded frames, so no clone can tell the two apart.",
		harm: "Memory that is not cold reaches the allocation in %s through the same frames as more memory that is cold, " +
			"and shares its hint.",
	},
	MostlyCold: {
		stage: Matching, name: "mostly-cold", title: "Hinted as mostly cold",
		what: "The allocation in %s is hinted cold for memory of both kinds, because enough of its bytes counted as cold.",
	},
	PrunedContext: {
		stage: Matching, name: "pruned-context", title: "Not-cold context was dropped",
		what: "The compiler dropped this not-cold context, so cloning never saw that the call in %s leads it to a cold hint.",
	},
	RunsDisagree: {
		stage: Matching, name: "runs-disagree", title: "Cold in only some runs",
		what: "This memory of the allocation in %s is cold in one run and not in another, so it is to get no cold hint.",
		harm: "This memory of the allocation in %s is not cold, but the compiler goes by a run in which it is cold and larger.",
	},
	UnseenContext: {
		stage: Matching, name: "unseen-context", title: "Not in the training profile",
		what: "The profile that the code was compiled with lacked these stacks of the allocation in %s, or had them as not cold.",
		harm: "The profile that the code was compiled with has left no trace of these stacks of the allocation in %s, " +
			"and they run through copies that were made for cold ones.",
	},
	Withheld: {
		stage: Matching, name: "withheld", title: "Withheld from the compiler",
		what: "The tuned profile has this memory of the allocation in %s as not cold, " +
			"because LLVM's clones for it would give other memory a wrong hint.",
	},
	Uncopyable: {
		stage: Cloning, name: "uncopyable", title: "Function that cannot be copied",
		what: "Only a clone of the function that holds the call in %s would set this memory apart. " +
			"That would break the program, because of a computed goto or a name that inline assembly defines.",
	},
	LostInInlining: {
		stage: Inlining, name: "lost-in-inlining", title: "Lost in inlining",
		what: "The call in %s was inlined where an exception must be handled. That made it an invoke, and dropped its MemProf metadata.",
	},
	InlinedEarly: {
		stage: Inlining, name: "inlined-early", title: "Inlined before matching",
		what: "The call in %s was inlined before the profile was matched, and not in the profiled build, " +
			"so the matcher looked for it in the wrong function.",
	},
	NoMetadata: {
		stage: Inlining, name: "no-metadata", title: "Call without metadata",
		what: "The call in %s has no MemProf metadata: its file was compiled without this profile, or the optimizer rebuilt the call.",
	},
	MergedCall: {
		stage: Inlining, name: "merged-call", title: "Merged with another call",
		what: "The optimizer made one call of this and a similar one in %s, which the profiled build had kept apart. " +
			"One copy of the callee now serves both.",
	},
	TrimmedInlining: {
		stage: Inlining, name: "trimmed-inlining", title: "Trimmed inside inlined code",
		what: "The contexts end partway through the inlined frames of a call in %s, " +
			"and LLVM gives that call only contexts with more of its frames.",
	},
	IndirectCall: {
		stage: Cloning, name: "indirect-call", title: "Indirect call",
		what: "The call in %s is virtual or goes through a pointer, so it cannot be sent to a clone, and the originals run below it.",
	},
	LibraryBoundary: {
		stage: Cloning, name: "library-boundary", title: "Call into a shared library",
		what: "The call in %s goes into a shared library. That is linked on its own, so the call cannot be sent to a clone.",
	},
	CalleeMismatch: {
		stage: Cloning, name: "callee-mismatch", title: "Callee does not match",
		what: "The call in %s names another function than the profile saw below it, so LLVM leaves it alone.",
	},
	AmbiguousTailCalls: {
		stage: Cloning, name: "ambiguous-tail-calls", title: "Ambiguous tail calls",
		what: "Several chains of tail calls lead from the call in %s to the next profiled frame, and LLVM cannot tell which one ran.",
	},
	Recursion: {
		stage: Cloning, name: "recursion", title: "Recursion",
		what: "The call in %s is part of a recursion, and one copy of it serves every round, cold and not cold alike.",
	},
	OtherClone: {
		stage: Cloning, name: "other-clone", title: "Caught in another clone",
		what: "The contexts were trimmed at %s, and some of its copies, made for other contexts, don't lead on to the cold hint.",
		harm: "The contexts were trimmed at %s, and some of its copies, made for other contexts, lead on to a cold hint.",
	},
	MixedCopy: {
		stage: Cloning, name: "mixed-copy", title: "Left mixed",
		what: "LLVM's greedy choices left cold and not-cold contexts together at the call in %s, and a mix gets no cold hint.",
		harm: "LLVM's greedy choices left not-cold contexts on the way to a cold hint at the call in %s.",
	},
	UnhintedCopy: {
		stage: Cloning, name: "unhinted-copy", title: "Copy without a hint",
		what: "The contexts end in a copy of %s that was made for another allocation, and LLVM gives this one no hint there.",
	},
	StaleKind: {
		stage: Cloning, name: "stale-kind", title: "Taken for mixed",
		what: "Only cold contexts reach this copy of %s, but LLVM still counts not-cold ones that it moved to an inlined call.",
	},
	SwappedTwin: {
		stage: Cloning, name: "swapped-twin", title: "Twin calls swapped",
		what: "Two calls in %s share one line and column, as in a macro or an unrolled loop, " +
			"and LLVM puts the second one's targets in the wrong copies of the function.",
	},
	OverwrittenCall: {
		stage: Cloning, name: "overwritten-call", title: "Target overwritten",
		what: "LLVM sends the call in a copy of %s to the right clone, and then overwrites that with the original's target.",
	},
	SkippedCall: {
		stage: Cloning, name: "skipped-call", title: "Call skipped in a copy",
		what: "LLVM decides nothing for the call in one copy of %s, so it goes to the original callee there.",
	},
	CrowdedCopy: {
		stage: Cloning, name: "crowded-copy", title: "Call decided twice",
		what: "LLVM decides the call in one copy of %s in two ways, and the last wins for all of its callers.",
	},
	DoubledTailCall: {
		stage: Cloning, name: "doubled-tail-call", title: "Tail call decided twice",
		what: "The tail call in %s has a frame in some contexts and none in others, and LLVM decides it once for each sort.",
	},
	LostCall: {
		stage: Cloning, name: "lost-call", title: "Call lost in a copy",
		what: "LLVM loses track of the call in a new copy of %s, and leaves it as it is.",
	},
	UnlistedTailCall: {
		stage: Cloning, name: "unlisted-tail-call", title: "Tail call without a record",
		what: "The call in %s leads on by a tail call that left no frame, and the link lists none there that a plan could redirect.",
	},
	CloneBudget: {
		stage: Cloning, name: "clone-budget", title: "Over the budget of clones",
		what: "The clones that would set this memory of the allocation in %s apart gain less than those that the budget was spent on.",
	},
	NotPromoted: {
		stage: Backend, name: "not-promoted", title: "Target not promoted",
		what: "The indirect call in %s was planned to go to a clone, but its module neither declares nor imports the target, " +
			"so it stays indirect.",
	},
	FoldedClone: {
		stage: Backend, name: "folded-clone", title: "Clone folded into another",
		what: "The ThinLTO backend takes two different copies of %s for duplicates, and makes one an alias of the other.",
	},
	StaleCopy: {
		stage: Backend, name: "stale-copy", title: "Inlined from a copy without decisions",
		what: "The link inlines the call in %s from a copy of the callee that gets none of LLVM's decisions. " +
			"That is a small constructor or destructor of another file, or an inline function's copy that does not prevail.",
	},
	RewrittenEarly: {
		stage: Backend, name: "rewritten-early", title: "Rewritten before cloning",
		what: "Full LTO gives the allocation in %s the ambiguous hint before it clones, and no copy changes it afterwards.",
	},
	InvokeOfNew: {
		stage: Backend, name: "invoke-of-new", title: "Invoke of operator new",
		what: "A destructor or a try block is live at the allocation in %s, so operator new is invoked, " +
			"and LLVM rewrites only plain calls.",
	},
	NoBuiltinNew: {
		stage: Backend, name: "nobuiltin-new", title: "Direct call of operator new",
		what: "%s calls operator new directly and not by a new-expression, so LLVM may not replace it with the hinted form.",
	},
	NotOptimized: {
		stage: Backend, name: "not-optimized", title: "Not optimized",
		what: "%s is compiled with -O0 or optnone, and only the optimizer turns a hint into a call of the hinted form.",
	},
	OtherThresholds: {
		stage: Matching, name: "other-thresholds", title: "Compiled as the other kind",
		what: "The build has the allocation in %s as not cold for contexts that are cold here.",
		harm: "The build has the allocation in %s as cold for contexts that are not cold here.",
	},
	PlainNew: {
		stage: Unexplained, name: "plain-new", title: "Plain operator new",
		what: "%s calls operator new without any hint. Its file was compiled without this profile or with -O0, " +
			"or it calls the operator directly and not by a new-expression.",
	},
	NotSetApart: {
		stage: Unexplained, name: "not-set-apart", title: "Not set apart",
		what: "The build does not send the cold contexts at %s to a copy of their own. The machine code does not show why.",
		harm: "The build sends contexts that are not cold from %s to a cold hint. The machine code does not show why.",
	},
	Unpredicted: {
		stage: Unexplained, name: "unpredicted", title: "Not as predicted",
		what: "By its objects, these contexts of the allocation in %s should get a cold hint, and the build gives them none.",
		harm: "By its objects, these contexts of the allocation in %s should get no cold hint, and the build gives them one.",
	},
	NotInBuild: {
		stage: Unknown, name: "not-in-build", title: "Allocation not in the build",
		what: "The build has no call where %s allocates. The optimizer has removed it, its source has changed, or another binary holds it.",
	},
	ComputedHint: {
		stage: Unknown, name: "computed-hint", title: "Hint chosen at run time",
		what: "The hint at the allocation in %s is no constant, as when the source passes its own, " +
			"or the optimizer has made one call of two.",
	},
	AlikeCalls: {
		stage: Unknown, name: "alike-calls", title: "Calls that look alike",
		what: "Several calls in %s fit the stack, and only some lead to a cold hint. They share a macro, or were merged or folded.",
	},
	LostTrack: {
		stage: Unknown, name: "lost-track", title: "Call not in the build",
		what: "The build has no call for the stack's frame in %s, so it does not show which copy runs below that.",
	},
	CutShort: {
		stage: Unknown, name: "cut-short", title: "Stack too short",
		what: "The recorded stack ends in %s, and the hint depends on which copy of that its callers run.",
	},
}

func (r Reason) String() string { return reasons[r].name }

// Stage says at which step of the build it acts.
func (r Reason) Stage() Stage { return reasons[r].stage }

// Title says the reason in a few words.
func (r Reason) Title() string { return reasons[r].title }

// What is a sentence that says what happened at the obstacle's place, given its name.
func (o *Obstacle) What(place string) string {
	r := &reasons[o.Reason]
	if o.Missed.Contexts+o.AtRisk.Contexts == 0 {
		return fmt.Sprintf(cmp.Or(r.harm, r.what), place)
	}
	return fmt.Sprintf(r.what, place)
}
