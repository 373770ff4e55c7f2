// Package tune wins lost hints back with a stock compiler. Its one table of
// remedies gives the advice on an obstacle, the what-ifs, and the files of ccgview tune.
package tune

import (
	"cmp"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/explain"
)

// Remedy is one thing that can be done about some reasons.
type Remedy struct {
	// ID and Title are empty for what only the user can do.
	ID, Title string
	Reasons   []explain.Reason
	// Advice is a sentence for an obstacle's reader, and Price one on what it costs.
	Advice, Price string
	// Compile and Link are LLVM's options for the two steps, and Driver is clang's own for the first.
	Compile, Link, Driver []string
	// NeedsPermission says that the user has to allow it, as it changes the program or the way that it is built.
	NeedsPermission bool

	// edits is the code that the Advice has the user change.
	edits Code
	bit   Set
	// addsNoClone says that it is safe whatever the functions hold.
	addsNoClone bool
	// Of two remedies that gain the same, the one with the lower cost is chosen.
	cost int
	// A what-if edits the obstacle's call, which also loses the flags.
	edit   callEdit
	clears ccg.CallFlags
	// apply does it to the whole program, and reports whether that changes anything.
	apply func(*Draft, *Remedy) bool
}

// Code is a set of the pieces of source at an obstacle.
type Code uint8

// TheFunction is the one that the obstacle is named after. TheCall is where the
// call is written, which may be a function that is inlined in it.
const (
	TheFunction Code = 1 << iota
	TheCall
	TheCallee
)

// callEdit is what a remedy does to one call.
type callEdit uint8

const (
	onlyFlags callEdit = iota
	promotes
	restores
	standsIn
)

// importLimit takes in nearly all virtual functions, and still leaves the link affordable.
const importLimit = 1000

// keepArgumentsOption turns off the passes that change a static function's arguments, and drop the metadata of its calls.
const keepArgumentsOption = "-opt-disable=deadargelim,argpromotion"

// keepCallsSingleOption leaves to the link the passes that copy a call. LLVM can send such twins
// to different clones, and the objects of a build that inlines do not show which would be made.
const keepCallsSingleOption = "-opt-disable=loop-unroll-full,jump-threading,simple-loop-unswitch,callsite-splitting"

// The ids that other rows, or the search, depend on.
const (
	linesID         = "lines"
	lateInliningID  = "late-inlining"
	keepArgumentsID = "keep-arguments"
	calleesID       = "callees"
	withholdID      = "withhold"
	infallibleID    = "new-infallible"
	localTargetsID  = "local-targets"
	keepNotColdID   = "keep-not-cold"
	wrongHintsID    = "wrong-hints"
	uncopyableID    = "uncopyable"
)

type reasons = []explain.Reason

// Automatic are the remedies that tune can write. They are applied in this order.
var Automatic = numbered([]*Remedy{
	{
		ID: movedLinesID, Title: "Move the profile to the edited lines", Reasons: reasons{explain.StaleProfile},
		Advice: "Run ccgview tune with the objects of the edited source, and it moves the profile to the new lines.",
		Price:  "The profile still describes what the old source did.",
		apply:  moveLines,
	},
	{
		ID: linesID, Title: "Repair lines above a function's first", Reasons: reasons{explain.NoLine, explain.Thunk},
		Advice: "If the line lies above the start of the function, as it does for a member's initializer or a thunk, " +
			"ccgview tune repairs the profile.",
		apply: matchLines,
	},
	{
		ID: "inlined-calls", Title: "List calls under the functions that they are inlined in", Reasons: reasons{explain.InlinedEarly},
		Advice: "Run ccgview tune, which adds the call to the profile under the function where the compiler looks for it.",
		edit:   restores, apply: listInlined,
	},
	{
		ID: lateInliningID, Title: "Leave inlining to the link", Reasons: reasons{explain.LostInInlining, explain.TrimmedInlining},
		Advice: "Leave inlining to the link, with the compile flags that ccgview tune writes.",
		Price: "The code grows, often by a third or more, and the link takes longer. " +
			"A PGO profile must be made with -mllvm -disable-preinline too.",
		Compile: []string{
			"-disable-preinline", "-cgscc-inline-replay=/dev/null", "-cgscc-inline-replay-scope=Module",
			"-cgscc-inline-replay-fallback=NeverInline",
			keepArgumentsOption, // Far more static functions are left to lose one.
			keepCallsSingleOption,
			// A merged call keeps the metadata of only one.
			"-simplifycfg-sink-common=false", "-simplifycfg-hoist-common=false",
		},
		edit: restores, clears: ccg.Invoke | ccg.Unwound, apply: inlineLate, cost: 4,
	},
	{
		ID: keepArgumentsID, Title: "Leave the arguments of static functions to the link", Reasons: reasons{explain.NoMetadata},
		Advice:  "If it calls a static function, compile with -mllvm " + keepArgumentsOption + ", so that the call is not rebuilt.",
		Price:   "Unused arguments are removed during the link, and no longer while compiling.",
		Compile: []string{keepArgumentsOption}, edit: restores, apply: keepArguments, cost: 1,
	},
	{
		ID: infallibleID, Title: "Let operator new never throw", Reasons: reasons{explain.InvokeOfNew},
		Advice: "If bad_alloc is never caught, compile with -fnew-infallible.",
		Price:  "It changes the program: bad_alloc can no longer be caught. A PGO profile must be made with the flag too.",
		Driver: []string{"-fnew-infallible"}, NeedsPermission: true, clears: ccg.Invoke, apply: makeInfallible, cost: 5,
	},
	{
		ID: "nobuiltin-new", Title: "Hint direct calls of operator new", Reasons: reasons{explain.NoBuiltinNew},
		Advice: "Link with -Wl,-mllvm,-optimize-nobuiltin-hot-cold-new-new. " +
			"To see the effect, turn on ccgview's option of the same name.",
		Price: "Direct calls then go to the overload that takes a hint. If you replace operator new, " +
			"you must replace that overload too.",
		Link: []string{"-optimize-nobuiltin-hot-cold-new-new"}, clears: ccg.NoBuiltin, apply: clearFlags, cost: 1, addsNoClone: true,
	},
	{
		ID: "existing-hints", Title: "Let full LTO change a hint that is already passed", Reasons: reasons{explain.RewrittenEarly},
		Advice: "Link with -Wl,-mllvm,-optimize-existing-hot-cold-new. " +
			"To see the effect, turn on ccgview's option of the same name.",
		Price: "The profile also overrules the hints that the source passes itself.",
		Link:  []string{"-optimize-existing-hot-cold-new"}, clears: ccg.RewrittenEarly, apply: clearFlags, cost: 1, addsNoClone: true,
	},
	{
		ID: keepNotColdID, Title: "Keep all not-cold contexts", Reasons: reasons{explain.PrunedContext},
		Advice:  "Compile with -mllvm -memprof-keep-all-not-cold-contexts.",
		Price:   "The objects grow, and cloning takes longer.",
		Compile: []string{"-memprof-keep-all-not-cold-contexts"}, apply: keepNotCold, cost: 3,
	},
	{
		ID: localTargetsID, Title: "Export virtual functions that have internal linkage", Reasons: reasons{explain.IndirectCall},
		Advice: "For a class in an anonymous namespace, run ccgview tune with --allow local-targets.",
		Price: "Tables of virtual functions move to a part that is linked with full LTO, so a distributed link needs " +
			"--lto-obj-path. The profile is then valid only as long as the source files keep their paths.",
		Driver: []string{"-fsplit-lto-unit", "-funique-source-file-names"}, NeedsPermission: true, apply: exportLocalTargets, cost: 5,
	},
	{
		ID: "import-limit", Title: "Import larger targets of indirect calls", Reasons: reasons{explain.NotPromoted},
		Advice: "Link with -Wl,-mllvm,-import-instr-limit=1000, so that the target is imported.",
		Price:  "The link takes longer, and may inline more.",
		Link:   []string{"-import-instr-limit=1000"}, clears: ccg.Unpromotable, apply: raiseImportLimit, cost: 2,
	},
	{
		ID: calleesID, Title: "Name the targets of indirect calls", Reasons: reasons{explain.IndirectCall},
		Advice: "Run ccgview tune, which records up to three targets of the call in the profile, " +
			"so that ThinLTO can call them directly.",
		Price: "Each such call first compares its pointer with each of those targets.",
		edit:  promotes, apply: nameCallees,
	},
	{
		ID: withholdID, Title: "Withhold the contexts that cause wrong hints",
		Reasons: reasons{explain.FoldedClone, explain.SwappedTwin, explain.CrowdedCopy},
		Advice: "If this causes a wrong hint, ccgview tune prevents it " +
			"by telling the compiler that the cold contexts behind it are not cold.",
		Price: "The tuned profile marks some cold contexts as not cold, so they get no cold hint under any plan.",
		apply: withhold,
	},
	{
		ID: allRunsID, Title: "Hint only what is cold in all runs", Reasons: reasons{explain.RunsDisagree},
		Advice: "Give all the runs to ccgview tune, and it writes one profile in which such memory is not cold.",
		Price:  "Such memory gets no cold hint even in the runs in which it is cold.",
		apply:  withholdDisputed, addsNoClone: true,
	},
	{
		ID: uncopyableID, Title: "Keep LLVM from cloning functions that cannot be copied", Reasons: reasons{explain.Uncopyable},
		Advice: "Run ccgview tune, which marks this memory as not cold, so that LLVM makes no such clone.",
		Price:  "Cold contexts that need such a clone are marked as not cold, and get no cold hint.",
		apply:  withholdUncopyable, addsNoClone: true,
	},
	{
		// It changes nothing itself: it only lets the search choose otherwise.
		ID: wrongHintsID, Title: "Accept more wrong hints, for still more right ones",
		Price:           "Busy memory with a cold hint can slow the program down.",
		NeedsPermission: true, apply: func(*Draft, *Remedy) bool { return false }, cost: 6,
	},
})

const keepCallsApart = "Link with -Wl,-mllvm,-enable-tail-merge=false -Wl,-mllvm,-simplifycfg-sink-common=false."

// replanning is for what LLVM's plan loses.
var replanning = &Remedy{
	Reasons: reasons{
		explain.Recursion, explain.OtherClone, explain.MixedCopy, explain.UnhintedCopy, explain.StaleKind, explain.SwappedTwin,
		explain.OverwrittenCall, explain.SkippedCall, explain.CrowdedCopy, explain.FoldedClone, explain.StaleCopy,
		explain.PrunedContext,
	},
	Advice: "Without changing the source, you can use ccgview replan, which replaces LLVM's plan with a better one.",
}

// manual are the edits, runs and options that are the user's to make.
var manual = []*Remedy{
	{
		Reasons: reasons{explain.NoHintedForm},
		Advice: "Allocate it with a new-expression in code that is compiled with the profile, " +
			"such as a std::vector in place of a std::string.",
	},
	{
		Reasons: reasons{explain.NoLine},
		Advice: "If calls were merged, build the program that you profile with -mllvm -enable-tail-merge=false " +
			"-mllvm -simplifycfg-sink-common=false.",
	},
	{
		Reasons: reasons{explain.MergedCall},
		Advice: "Compile with -mllvm -simplifycfg-sink-common=false -mllvm -simplifycfg-hoist-common=false. " +
			"You need not profile again.",
	},
	{
		Reasons: reasons{explain.Thunk},
		Advice:  "You can avoid the thunk with a direct call, for example through a pointer to a final class.",
	},
	{
		Reasons: reasons{explain.Coroutine},
		Advice:  "No compiler flag helps here.",
	},
	{
		Reasons: reasons{explain.Coroutine}, edits: TheFunction,
		Advice: "Let the coroutine get the cold memory from a noinline function that serves nothing else, and profile again.",
	},
	{
		Reasons: reasons{explain.StaleProfile},
		Advice:  "Profile the current source. One line more or less in a function moves every call below it.",
	},
	{
		Reasons: reasons{explain.MissingCall}, edit: standsIn,
		Advice: "Add the code that holds this frame, built with -fmemory-profile-use from the source and flags that were " +
			"profiled. If the profile is not among the inputs, add that first: it shows whether the frame belongs to a thunk, " +
			"a coroutine or a merged call.",
	},
	{Reasons: reasons{explain.SameStack}, Advice: "Allocate the cold data from a call of its own."},
	{
		Reasons: reasons{explain.MostlyCold},
		Advice: "Raise the options matching-cold-threshold, callsite-cold-threshold and cloning-cold-threshold to 100, " +
			"and use the profile of this code.",
	},
	{
		Reasons: reasons{explain.Withheld},
		Advice:  "Run tune with --best-plan, and build with ccgview replan, whose plan gives no wrong hint.",
	},
	{
		Reasons: reasons{explain.Uncopyable}, edits: TheFunction,
		Advice: "To get the hint, use a switch in place of the goto, or numbered labels in the assembly, " +
			"or move the assembly into a noinline function.",
	},
	{Reasons: reasons{explain.InlinedEarly}, Advice: "Compiling with -mllvm -disable-preinline avoids it."},
	{Reasons: reasons{explain.NoMetadata}, Advice: "Otherwise compile the file with -fmemory-profile-use."},
	{
		Reasons: reasons{explain.LostInInlining, explain.TrimmedInlining}, edits: TheCall,
		Advice: "To fix only this place, mark the inlined function noinline.",
	},
	{
		Reasons: reasons{explain.IndirectCall},
		Advice: "PGO also turns such calls into direct ones, even if the target has internal linkage: build with " +
			"-fprofile-generate, and then with -fprofile-use.",
	},
	{
		Reasons: reasons{explain.IndirectCall}, edits: TheCall,
		Advice: "It always works to make the call direct, for example by declaring the class final.",
	},
	{
		Reasons: reasons{explain.LibraryBoundary}, edit: promotes,
		Advice: "Link the library statically, with -flto=thin and the same profile.",
	},
	{
		Reasons: reasons{explain.CalleeMismatch},
		Advice: "Profile the current source with debug info for all code in between, " +
			"or raise the option tail-call-search-depth if a chain of tail calls hides the callee.",
	},
	{
		Reasons: reasons{explain.AmbiguousTailCalls, explain.DoubledTailCall, explain.UnlistedTailCall},
		Advice:  "Profile with -fno-optimize-sibling-calls, so that every tail call leaves its frame.",
	},
	{
		Reasons: reasons{explain.Recursion},
		Advice:  "Leave the options allow-recursive-callsites, allow-recursive-contexts and clone-recursive-contexts on.",
	},
	{
		Reasons: reasons{explain.Recursion}, edits: TheFunction,
		Advice: "Give the cold case a function of its own outside the recursion.",
	},
	{
		Reasons: reasons{explain.OtherClone}, edits: TheFunction,
		Advice: "Move the calls that allocate differently into functions of their own, so that they no longer share clones.",
	},
	{
		Reasons: reasons{explain.MixedCopy},
		Advice:  "Lower the option cloning-cold-threshold to hint copies that are mostly cold.",
	},
	{
		Reasons: reasons{explain.MixedCopy}, edits: TheFunction,
		Advice: "Or give the cold path a function of its own.",
	},
	{
		Reasons: reasons{explain.UnhintedCopy}, edits: TheFunction,
		Advice: "Move this allocation into a function of its own, so that it shares no clones with the other.",
	},
	{
		Reasons: reasons{explain.StaleKind},
		Advice:  "Lower the option cloning-cold-threshold, so that LLVM decides by the bytes that really reach the copy.",
	},
	{
		Reasons: reasons{explain.StaleKind}, edits: TheFunction,
		Advice: "Or mark the function noinline.",
	},
	{
		Reasons: reasons{explain.SwappedTwin},
		Advice:  "If the call is in a loop, compile with -fno-unroll-loops.",
	},
	{
		Reasons: reasons{explain.SwappedTwin}, edits: TheCall,
		Advice: "If a macro holds both calls, give each a line of its own.",
	},
	{
		Reasons: reasons{explain.OverwrittenCall, explain.SkippedCall}, edits: TheFunction,
		Advice: "Split the function, so that this call is in a noinline function of its own that the callers call.",
	},
	{Reasons: reasons{explain.LostCall}, Advice: "Link with ThinLTO, which sends this call to its clone."},
	{Reasons: reasons{explain.CloneBudget}, Advice: "Raise the option max-clones."},
	{Reasons: reasons{explain.NotPromoted}, edits: TheCallee, Advice: "Take noinline off the target, or declare it in the caller's file."},
	{
		Reasons: reasons{explain.FoldedClone},
		Advice:  "Link with full LTO and -Wl,-mllvm,-optimize-existing-hot-cold-new.",
	},
	{
		Reasons: reasons{explain.FoldedClone}, edits: TheFunction,
		Advice: "Or move one of this function's cloned calls into a function of its own.",
	},
	{Reasons: reasons{explain.StaleCopy}, edits: TheCallee, Advice: "Mark the callee noinline."},
	replanning,
	{
		Reasons: reasons{explain.InvokeOfNew}, edits: TheCall,
		Advice: "To get the hint without changing what the program does, move the new-expression into a noinline " +
			"function of its own.",
	},
	{
		Reasons: reasons{explain.NoBuiltinNew}, edits: TheCall,
		Advice: "If you call __builtin_operator_new instead, " +
			"you need no flag.",
	},
	{Reasons: reasons{explain.OwnHint}, edits: TheCall, Advice: "Correct that hint, or take it out so that the profile decides."},
	{Reasons: reasons{explain.NotOptimized}, Advice: "Compile and link with -O2.", clears: ccg.Unoptimized},
	{
		Reasons: reasons{explain.OtherThresholds},
		Advice: "Audit with the profile and the thresholds that it was compiled with, or compile with these. " +
			"If this is another run, give both to ccgview tune.",
	},
	{
		Reasons: reasons{explain.RunsDisagree},
		Advice: "To get the hint in the case in which the memory is cold, " +
			"give that case a call of its own.",
	},
	{
		Reasons: reasons{explain.UnseenContext},
		Advice:  "Give this run to ccgview tune together with the earlier ones, and compile with the profile that it writes.",
	},
	{
		Reasons: reasons{explain.PlainNew, explain.NotSetApart},
		Advice:  "Add the objects that the program was linked from, which show the reason.",
	},
	{
		Reasons: reasons{explain.Unpredicted},
		Advice: "Check that the program was linked from these objects, and give the options of that link. " +
			"LLVM may also have ordered two equally ranked callers differently than ccgview does.",
	},
	{
		Reasons: reasons{explain.NotInBuild},
		Advice: "Add the shared library that holds it, and build all of it from the profiled source with -gmlt " +
			"-fdebug-info-for-profiling.",
	},
	{Reasons: reasons{explain.ComputedHint, explain.AlikeCalls}, Advice: keepCallsApart},
	{Reasons: reasons{explain.AlikeCalls}, Advice: "Link without --icf, and give the calls of a macro lines of their own."},
	{
		Reasons: reasons{explain.LostTrack},
		Advice:  "Build all of the program from the profiled source, with -gmlt -fdebug-info-for-profiling.",
	},
	{Reasons: reasons{explain.CutShort}, Advice: "Profile with MEMPROF_OPTIONS=malloc_context_size=200."},
}

// table has the cheap remedies first, and the user's own last.
var table = append(slices.SortedStableFunc(slices.Values(Automatic), byCost), manual...)

func byCost(a, b *Remedy) int { return cmp.Compare(a.cost, b.cost) }

// Advice says what can be done about a reason, apart from the remedies that were tried.
func Advice(reason explain.Reason, tried Set) string { return adviceWithout(reason, tried, 0) }

// adviceWithout leaves out the edits to a library's code.
func adviceWithout(reason explain.Reason, tried Set, library Code) string {
	var sentences []string
	editsLibrary := false
	for _, r := range table {
		switch {
		case !slices.Contains(r.Reasons, reason) || tried.Has(r):
		case r.edits&library != 0:
			editsLibrary = true
		default:
			sentences = append(sentences, r.Advice)
		}
	}
	if editsLibrary && len(sentences) == 0 {
		return "This is a library's code, and only a change to the library would help."
	}
	return strings.Join(sentences, " ")
}

// IsRepair reports whether the remedy is all in the profile.
func (r *Remedy) IsRepair() bool { return len(r.Compile)+len(r.Link)+len(r.Driver) == 0 }
