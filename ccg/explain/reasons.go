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
		harm: "The source passes a cold hint of its own at the allocation in %s, although this memory is not cold.",
	},
	NoLine: {
		stage: Matching, name: "no-line", title: "Frame without a line",
		what: "The compiler cannot match a call in %s with the profile. Either the call has no line and column, " +
			"which happens when the optimizer merges two calls, or its line lies above the start of the function.",
	},
	Thunk: {
		stage: Matching, name: "thunk", title: "Virtual call through a thunk",
		what: "A virtual call reaches %s through a thunk, which the compiler generates for a second or virtual base class. " +
			"The call in the thunk has no line, so the compiler cannot match it with the profile.",
	},
	Coroutine: {
		stage: Matching, name: "coroutine", title: "Call in a coroutine",
		what: "%s is a coroutine. The profile knows its body by a name that it gets only in the link, " +
			"so the compiler matches none of the calls in it.",
	},
	StaleProfile: {
		stage: Matching, name: "stale-profile", title: "Changed since it was profiled",
		what: "The profile expects a call at this line of %s, but the source has changed and its calls are now on other lines.",
	},
	MissingCall: {
		stage: Matching, name: "missing-call", title: "Frame without a call",
		what: "The profile has a stack frame in %s, but the code that you gave has no call there, " +
			"so there is nothing to hint or to send to a clone.",
	},
	SameStack: {
		stage: Matching, name: "same-stack", title: "Same stack for both kinds",
		what: "Memory that is not cold reaches the allocation in %s through the same recorded frames, so no clone can tell the two apart.",
		harm: "This memory of the allocation in %s is not cold, but it has the same call stack as a larger amount of cold " +
			"memory, so it gets the same hint.",
	},
	MostlyCold: {
		stage: Matching, name: "mostly-cold", title: "Hinted as mostly cold",
		what: "Enough of the bytes of the allocation in %s are cold that LLVM gives the cold hint to all of them, " +
			"even to those that are not.",
	},
	PrunedContext: {
		stage: Matching, name: "pruned-context", title: "Not-cold context was dropped",
		what: "The compiler dropped this not-cold context, so cloning never saw that the call in %s leads it to a cold hint.",
	},
	RunsDisagree: {
		stage: Matching, name: "runs-disagree", title: "Cold in only some runs",
		what: "This memory of the allocation in %s is cold in one run and not in another, so it should not get a cold hint.",
		harm: "This memory of the allocation in %s is not cold, but the compiler goes by a run in which it is cold and larger.",
	},
	UnseenContext: {
		stage: Matching, name: "unseen-context", title: "Not in the training profile",
		what: "The profile that the code was compiled with lacked these stacks of the allocation in %s, or had them as not cold.",
		harm: "The profile that the code was compiled with told it nothing about these stacks of the allocation in %s, " +
			"and they run through clones that were made for cold stacks.",
	},
	Withheld: {
		stage: Matching, name: "withheld", title: "Withheld from the compiler",
		what: "The tuned profile marks this memory of the allocation in %s as not cold, " +
			"because LLVM's clones for it would give other memory a wrong hint.",
	},
	Uncopyable: {
		stage: Cloning, name: "uncopyable", title: "Function that cannot be copied",
		what: "Only a clone of the function that holds the call in %s would set this memory apart. " +
			"That would break the program, because of a computed goto or a name that inline assembly defines.",
	},
	LostInInlining: {
		stage: Inlining, name: "lost-in-inlining", title: "Lost in inlining",
		what: "The call in %s was inlined where an exception must be handled. LLVM replaced it with an invoke (a call that " +
			"can unwind to a handler), and dropped the MemProf metadata that cloning needs.",
	},
	InlinedEarly: {
		stage: Inlining, name: "inlined-early", title: "Inlined before matching",
		what: "The compiler inlined the call in %s before it matched the profile. " +
			"The profiled build had not inlined that call, so the compiler looked for it in the wrong function.",
	},
	NoMetadata: {
		stage: Inlining, name: "no-metadata", title: "Call without metadata",
		what: "The call in %s has no MemProf metadata: its file was compiled without this profile, or the optimizer rebuilt the call.",
	},
	MergedCall: {
		stage: Inlining, name: "merged-call", title: "Merged with another call",
		what: "The optimizer merged two similar calls in %s, which the profiled build had kept apart. " +
			"One copy of the callee now serves both.",
	},
	TrimmedInlining: {
		stage: Inlining, name: "trimmed-inlining", title: "Trimmed inside inlined code",
		what: "The compiler trimmed these stacks, and they now end among the functions that are inlined at a call in %s. " +
			"LLVM assigns that call only to stacks that include more of those functions.",
	},
	IndirectCall: {
		stage: Cloning, name: "indirect-call", title: "Indirect call",
		what: "The call in %s is virtual or goes through a pointer, so it cannot be sent to a clone. " +
			"Everything that it calls runs in the original functions.",
	},
	LibraryBoundary: {
		stage: Cloning, name: "library-boundary", title: "Call into a shared library",
		what: "The call in %s goes into a shared library. That is linked on its own, so the call cannot be sent to a clone.",
	},
	CalleeMismatch: {
		stage: Cloning, name: "callee-mismatch", title: "Callee does not match",
		what: "The call in %s goes to a different function than the one that the profile recorded, " +
			"so LLVM does not send it to a clone.",
	},
	AmbiguousTailCalls: {
		stage: Cloning, name: "ambiguous-tail-calls", title: "Ambiguous tail calls",
		what: "Several chains of tail calls lead from the call in %s to the next profiled frame, and LLVM cannot tell which one ran.",
	},
	Recursion: {
		stage: Cloning, name: "recursion", title: "Recursion",
		what: "The call in %s is part of a recursion, and the same copy runs at every depth, whether the memory is cold or not.",
	},
	OtherClone: {
		stage: Cloning, name: "other-clone", title: "Caught in another clone",
		what: "The compiler trimmed these stacks at %s, so LLVM ignores who calls that function. " +
			"Some callers go to clones of it that were made for other contexts, and those do not lead to the cold hint.",
		harm: "The compiler trimmed these stacks at %s, so LLVM ignores who calls that function. " +
			"Some callers go to clones of it that were made for other contexts, and those lead to a cold hint.",
	},
	MixedCopy: {
		stage: Cloning, name: "mixed-copy", title: "Left mixed",
		what: "LLVM's cloning left cold and not-cold contexts in the same copy of the call in %s, " +
			"and such a mix gets no cold hint.",
		harm: "LLVM's cloning left these not-cold contexts in a copy of the call in %s that leads to a cold hint.",
	},
	UnhintedCopy: {
		stage: Cloning, name: "unhinted-copy", title: "Copy without a hint",
		what: "The contexts end in a copy of %s that was made for another allocation, " +
			"and LLVM gives this allocation no hint in that copy.",
	},
	StaleKind: {
		stage: Cloning, name: "stale-kind", title: "Taken for mixed",
		what: "Only cold contexts reach this copy of %s, but LLVM gives it no cold hint, " +
			"because it still counts not-cold contexts that it has moved to an inlined call.",
	},
	SwappedTwin: {
		stage: Cloning, name: "swapped-twin", title: "Twin calls swapped",
		what: "Two calls in %s share one line and column, as in a macro or an unrolled loop, " +
			"and LLVM mixes up which clone the second call should go to in each copy of the function.",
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
		what: "LLVM chooses two different targets for the call in one copy of %s, " +
			"and the later choice applies to all callers of that copy.",
	},
	DoubledTailCall: {
		stage: Cloning, name: "doubled-tail-call", title: "Tail call decided twice",
		what: "The tail call in %s appears in some of the recorded stacks and is missing from others. " +
			"LLVM takes it for two calls, and chooses a target for each.",
	},
	LostCall: {
		stage: Cloning, name: "lost-call", title: "Call lost in a copy",
		what: "LLVM loses track of the call in a new copy of %s, and so never sends it to a clone.",
	},
	UnlistedTailCall: {
		stage: Cloning, name: "unlisted-tail-call", title: "Tail call without a record",
		what: "The call in %s is followed by a tail call, which left no frame in the profile. " +
			"The link has no record of that tail call, so no plan can send it to a clone.",
	},
	CloneBudget: {
		stage: Cloning, name: "clone-budget", title: "Over the budget of clones",
		what: "This memory of the allocation in %s needs more clones than the option max-clones allows. " +
			"The plan has used its clones where they gain more.",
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
		what: "The link inlines the call in %s from a copy of the callee that gets none of LLVM's decisions. This happens " +
			"with a small constructor or destructor from another file, and with a duplicate of an inline function that the " +
			"linker discards.",
	},
	RewrittenEarly: {
		stage: Backend, name: "rewritten-early", title: "Rewritten before cloning",
		what: "Full LTO gives the allocation in %s the ambiguous hint (neither cold nor not cold) before it clones, " +
			"and does not change that hint in the clones.",
	},
	InvokeOfNew: {
		stage: Backend, name: "invoke-of-new", title: "Invoke of operator new",
		what: "If the allocation in %s throws, a destructor or a catch block has to run. " +
			"LLVM represents such a call as an invoke, and it adds hints only to plain calls.",
	},
	NoBuiltinNew: {
		stage: Backend, name: "nobuiltin-new", title: "Direct call of operator new",
		what: "%s calls operator new directly and not by a new-expression, so LLVM is not allowed to replace it with the " +
			"overload that takes a hint.",
	},
	NotOptimized: {
		stage: Backend, name: "not-optimized", title: "Not optimized",
		what: "%s is compiled with -O0 or optnone, and only the optimizer replaces operator new with the overload that " +
			"takes a hint.",
	},
	OtherThresholds: {
		stage: Matching, name: "other-thresholds", title: "Compiled as the other kind",
		what: "The build treats these contexts of the allocation in %s as not cold, " +
			"although they are cold with this profile and these thresholds.",
		harm: "The build treats these contexts of the allocation in %s as cold, although they are not cold with this profile " +
			"and these thresholds.",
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
		what: "The object files predict a cold hint for these contexts of the allocation in %s, " +
			"but the built program gives them none.",
		harm: "The object files predict no cold hint for these contexts of the allocation in %s, " +
			"but the built program gives them one.",
	},
	NotInBuild: {
		stage: Unknown, name: "not-in-build", title: "Allocation not in the build",
		what: "The build has no call where %s allocates. The optimizer has removed it, its source has changed, or another binary holds it.",
	},
	ComputedHint: {
		stage: Unknown, name: "computed-hint", title: "Hint chosen at run time",
		what: "The hint at the allocation in %s is not a constant. This happens when the source passes its own hint, " +
			"or when the optimizer has merged two calls.",
	},
	AlikeCalls: {
		stage: Unknown, name: "alike-calls", title: "Calls that look alike",
		what: "Several calls in %s match the recorded stack, and only some of them lead to a cold hint. " +
			"They come from one macro, or the optimizer or the linker has merged them.",
	},
	LostTrack: {
		stage: Unknown, name: "lost-track", title: "Call not in the build",
		what: "The build has no call for the stack's frame in %s, so ccgview cannot tell which copies run between there and " +
			"the allocation.",
	},
	CutShort: {
		stage: Unknown, name: "cut-short", title: "Stack too short",
		what: "The recorded stack ends in %s, and the hint depends on which copy of that function the unrecorded callers run.",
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
