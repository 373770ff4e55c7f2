package report

import (
	"ccgview/ccg"
	"ccgview/ccg/explain"
)

// Version is the version of the JSON that summary and explain print.
const Version = 1

// The counts are those of package explain.
type (
	// Tally counts contexts and their bytes.
	Tally = explain.Tally
	// Totals is what became of a set of contexts.
	Totals = explain.Totals
)

// Input is one file that was read.
type Input struct {
	Name   string `json:"name"`
	Format string `json:"format"`
	Size   int64  `json:"size"`
}

// Overview is the headline of an analysis.
type Overview struct {
	Version int     `json:"version"`
	Inputs  []Input `json:"inputs"`
	// Origin is "module", "thinlto" or "profile".
	Origin string `json:"origin"`
	// Prediction is set for a result from a profile.
	Prediction bool `json:"prediction"`
	// HasBoth says that a profile and code were both loaded, so that the
	// option "prefer-code" switches between them.
	HasBoth bool `json:"hasBoth"`
	// HasSizes is false if all bytes are 0 because the input has none; shares
	// and ranks then go by contexts.
	HasSizes bool `json:"hasSizes"`
	// Options holds every option's value by name.
	Options map[string]any `json:"options"`
	// ClangFlags make the compiler decide as these options do.
	ClangFlags      ClangFlags `json:"clangFlags"`
	Totals          Totals     `json:"totals"`
	AllocationCount int        `json:"allocationCount"`
	ObstacleCount   int        `json:"obstacleCount"`
	// Notes are sentences about the inputs: dropped frames, missing names.
	Notes []string `json:"notes"`
	// NothingCold is set when no context is cold.
	NothingCold *NothingCold `json:"nothingCold,omitempty"`
	// Assumed are the obstacles that this analysis takes to be resolved.
	Assumed []Obstacle `json:"assumed,omitempty"`
	// Change compares with the previous analysis of the same inputs.
	Change *Change `json:"change,omitempty"`
}

// ClangFlags are the flags for the two steps of a build.
type ClangFlags struct {
	Compile string `json:"compile"`
	Link    string `json:"link"`
}

// NothingCold says why nothing is cold and, for a profile, which options would help.
type NothingCold struct {
	Why       string         `json:"why"`
	Suggested map[string]any `json:"suggested,omitempty"`
}

// Change is the difference between two analyses.
type Change struct {
	Before Totals `json:"before"`
	// Gained and Lost are the cold contexts that won and lost a sure cold hint.
	Gained Tally `json:"gained"`
	Lost   Tally `json:"lost"`
}

// Summary is what the summary command prints.
type Summary struct {
	Overview
	Allocations []Allocation `json:"allocations"`
	Obstacles   []Obstacle   `json:"obstacles"`
}

// Site names a place in the program.
type Site struct {
	// Name is short, Function is fully demangled, and Symbol is mangled.
	Name     string `json:"name"`
	Function string `json:"function"`
	Symbol   string `json:"symbol"`
	File     string `json:"file,omitempty"`
	Line     uint32 `json:"line,omitempty"`
	Column   uint32 `json:"column,omitempty"`
	// RelativeLine says that Line counts from the function's first line.
	RelativeLine bool `json:"relativeLine,omitempty"`
}

// Allocation is one allocation call. Its Site is the first frame of the user's own code.
type Allocation struct {
	// ID is LLVM's allocation id; allocations outside the graph get later ones.
	ID int `json:"id"`
	// Call identifies the allocation in requests, and survives a change of options.
	Call ccg.CallID `json:"call"`
	Site
	// Via is the short name of the library function that the Site calls to allocate.
	Via string `json:"via,omitempty"`
	// InlinedInto is the short name of the function that holds the call, if the Site was inlined there.
	InlinedInto string `json:"inlinedInto,omitempty"`
	// HintedAtMatching is the hint of an allocation that needs no clone.
	HintedAtMatching ccg.Kind `json:"hintedAtMatching,omitempty"`
	// Copies is the number of copies of the call that its contexts reach.
	Copies int    `json:"copies"`
	Totals Totals `json:"totals"`
}

// Way says how the site comes to allocate, as words that follow its name.
func (a *Allocation) Way() (words string) {
	if a.InlinedInto != "" {
		words = " in " + a.InlinedInto
	}
	if a.Via != "" {
		words += " via " + a.Via
	}
	return words
}

// Copy is one version of an allocation call, with the contexts that end there.
type Copy struct {
	// Number is 0 for the original, N for name.memprof.N, and -1 for the
	// contexts that end at one copy or another, depending on their callers.
	Number int32 `json:"number"`
	// Name is the short name of the function copy that holds the call.
	Name   string `json:"name"`
	Symbol string `json:"symbol"`
	// Hint is "mixed" for copy -1.
	Hint    ccg.Kind `json:"hint"`
	Cold    Tally    `json:"cold"`
	NotCold Tally    `json:"notCold"`
	// Nodes are this copy's nodes in the final graph.
	Nodes []ccg.NodeID `json:"nodes"`
}

// Obstacle is a place that keeps cold contexts from their hint.
type Obstacle struct {
	// ID identifies the obstacle in requests, and survives a change of options.
	ID string `json:"id"`
	// Reason is one of the names in docs/reasons.md, and Title says it in a few words.
	Reason string `json:"reason"`
	Title  string `json:"title"`
	Site
	// StackID is the frame's stack id in decimal, if it has one.
	StackID string `json:"stackId,omitempty"`
	What    string `json:"what"`
	Advice  string `json:"advice"`
	// ColdContexts and ColdBytes are missed because of it. AtRisk are cold
	// contexts that it costs the hint from some of their unknown callers.
	ColdContexts int    `json:"coldContexts"`
	ColdBytes    uint64 `json:"coldBytes"`
	AtRisk       Tally  `json:"atRisk"`
	// Allocations counts those it affects, and Allocation is the most affected.
	Allocations int        `json:"allocations"`
	Allocation  ccg.CallID `json:"allocation"`
	// Node is the original graph node at the place, or 0.
	Node ccg.NodeID `json:"node"`
	// Resolvable says that a what-if can be run on it.
	Resolvable bool `json:"resolvable"`
}

// WhatIf is the result of cloning again with one obstacle resolved.
type WhatIf struct {
	Obstacle Obstacle `json:"obstacle"`
	Change
	After       Totals `json:"after"`
	ClonesAdded int    `json:"clonesAdded"`
	// Behind are the obstacles that now stop the contexts which this one stopped.
	Behind []Obstacle `json:"behind"`
}

// Context is the fate of one context: a full one from a profile, or a trimmed one from code.
type Context struct {
	// ID identifies the context in requests. GraphID is LLVM's id of the
	// trimmed context that stands for it, or 0. For code the two are equal.
	ID         int        `json:"id"`
	GraphID    int        `json:"graphId"`
	Allocation ccg.CallID `json:"allocation"`
	Kind       ccg.Kind   `json:"kind"`
	// Tally.Contexts is the number of full contexts that this row stands for.
	Tally
	// Outcome is "hinted", "caller-dependent" or "missed" for a cold context,
	// and "unhinted", "maybe-wrongly-hinted" or "wrongly-hinted" for another.
	Outcome string `json:"outcome"`
	// Copy is the Number of the Copy where it ends.
	Copy int32 `json:"copy"`
	// From is the caller that sets it apart from contexts of the other kind.
	From Site `json:"from"`
	// Obstacle is the ID of what blocks it, with its Reason and the Name of its place.
	Obstacle string `json:"obstacle,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Place    string `json:"place,omitempty"`
}

// ContextDetail is a context with its stack.
type ContextDetail struct {
	Context
	// Hashes are its full context hashes in decimal.
	Hashes []string `json:"hashes"`
	// Lifetime, in seconds, and Density are averages, known from a profile.
	Lifetime *float32 `json:"lifetime,omitempty"`
	Density  *float32 `json:"density,omitempty"`
	// Stack runs from the allocation outward; Depth is its length before it was cut for display.
	Stack []StackFrame `json:"stack"`
	Depth int          `json:"depth"`
	Why   *Obstacle    `json:"why,omitempty"`
}

// StackFrame is one frame of a context.
type StackFrame struct {
	Site
	StackID string `json:"stackId"`
	// Inlined says that the frame is inlined into the next one.
	Inlined bool `json:"inlined,omitempty"`
	// Trimmed says that the graph never saw the frame.
	Trimmed bool `json:"trimmed,omitempty"`
	// Blocks marks the place of the obstacle.
	Blocks bool `json:"blocks,omitempty"`
}

// Clone is one copy of a function, and why it exists.
type Clone struct {
	Func   ccg.FuncID `json:"func"`
	Number int32      `json:"number"`
	// Name is short and Symbol is mangled; both end in .memprof.N.
	Name   string `json:"name"`
	Symbol string `json:"symbol"`
	// Why is a sentence, and Cause its facts. The original has neither.
	Why   string `json:"why,omitempty"`
	Cause *Cause `json:"cause,omitempty"`
	// Callers are the calls that reach this copy; CallerCount counts them before the list is cut.
	Callers     []Site `json:"callers"`
	CallerCount int    `json:"callerCount"`
	// Serves are the allocations whose contexts pass through it, cut likewise.
	Serves      []Served `json:"serves"`
	ServesCount int      `json:"servesCount"`
}

// Cause is the move that made a clone necessary.
type Cause struct {
	Stage      string     `json:"stage"`
	Allocation ccg.CallID `json:"allocation"`
	Name       string     `json:"name"`
	// Contexts are LLVM's ids of the first contexts that moved, of ContextCount.
	Contexts     []int `json:"contexts"`
	ContextCount int   `json:"contextCount"`
	Caller       Site  `json:"caller"`
}

// Served is an allocation's share of a function copy.
type Served struct {
	Allocation ccg.CallID `json:"allocation"`
	Name       string     `json:"name"`
	Cold       Tally      `json:"cold"`
	NotCold    Tally      `json:"notCold"`
}

// Function is a function that has nodes in the graph.
type Function struct {
	Func ccg.FuncID `json:"func"`
	Site
	Clones int `json:"clones"`
}

// FunctionDetail is a function with each of its copies, the original first.
type FunctionDetail struct {
	Function
	Copies []Clone `json:"copies"`
}

// Split is what became of one allocation.
type Split struct {
	Allocation Allocation `json:"allocation"`
	// Frames are the allocation call and the frames it is inlined through.
	Frames []Site `json:"frames"`
	Copies []Copy `json:"copies"`
	// Obstacles count only this allocation's contexts.
	Obstacles []Obstacle `json:"obstacles"`
	// Clones are the function clones that its contexts pass through, those
	// that it caused first. CloneCount counts them before the list is cut.
	Clones     []Clone `json:"clones"`
	CloneCount int     `json:"cloneCount"`
}

// Explanation is what the explain command prints.
type Explanation struct {
	Version    int  `json:"version"`
	Prediction bool `json:"prediction"`
	HasSizes   bool `json:"hasSizes"`
	Split
	Contexts []Context `json:"contexts"`
}

// Scatter bins a profile's contexts by lifetime and access density. Both axes
// are logarithmic, and the first bin of each also takes all smaller values.
type Scatter struct {
	// LifetimeEdges, in seconds, and DensityEdges bound the bins.
	LifetimeEdges []float64 `json:"lifetimeEdges"`
	DensityEdges  []float64 `json:"densityEdges"`
	// Cells are the bins that hold a context.
	Cells []Cell `json:"cells"`
}

// Cell is one bin of a Scatter.
type Cell struct {
	Lifetime int `json:"lifetime"`
	Density  int `json:"density"`
	Tally
}
