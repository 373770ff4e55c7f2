package view

import "ccgview/ccg"

// Allocation is one allocation call. Its Site is the first frame of the user's own code.
type Allocation struct {
	// ID is LLVM's allocation id; allocations outside the graph get later ones.
	ID int `json:"id"`
	// Key is the same wherever the call has the same frames. Links and comparisons use it.
	Key string `json:"key"`
	// Call identifies the allocation in requests, and survives a change of options.
	Call ccg.CallID `json:"call"`
	Site
	// Via is the short name of the library function that the Site calls to allocate.
	Via string `json:"via,omitempty"`
	// InlinedInto is the short name of the function that holds the call, if the Site was inlined there.
	InlinedInto string `json:"inlinedInto,omitempty"`
	// Type is what the standard allocator allocates there, in short.
	Type string `json:"type,omitempty"`
	// Distinction tells it from the allocations that would otherwise read the same.
	Distinction string `json:"distinction,omitempty"`
	// HintedAtMatching is the hint of an allocation that needs no clone.
	HintedAtMatching ccg.Kind `json:"hintedAtMatching,omitempty"`
	// Copies is the number of copies of the call that its contexts reach.
	Copies int    `json:"copies"`
	Totals Totals `json:"totals"`
	// AtStake is what cloning can win or spoil, by which allocations are ranked.
	AtStake Tally `json:"atStake"`
	// Change is set only in the lists of a comparison.
	Change *RowChange `json:"change,omitempty"`
}

// Qualifier says how the site comes to allocate, as words that follow its name.
func (a *Allocation) Qualifier() (words string) {
	if a.InlinedInto != "" {
		words = " in " + a.InlinedInto
	}
	if a.Via != "" {
		words += " via " + a.Via
	}
	if a.Type != "" {
		words += " for " + a.Type
	}
	if a.Distinction != "" {
		words += ", " + a.Distinction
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
	Hint    Hint  `json:"hint"`
	Cold    Tally `json:"cold"`
	NotCold Tally `json:"notCold"`
	// Repeats are not cold, and have the stack of a larger context that is hinted. They count only as maybe wrongly hinted.
	Repeats Tally `json:"repeats"`
	// Nodes are this copy's nodes in the final graph.
	Nodes []ccg.NodeID `json:"nodes"`
}

// Hint is what the running program tells its allocator.
type Hint string

// The values of Hint.
const (
	NoHint        Hint = "none"
	NotColdHint   Hint = "notcold"
	ColdHint      Hint = "cold"
	AmbiguousHint Hint = "ambiguous"
	MixedHint     Hint = "mixed"
	HotHint       Hint = "hot"
	UnknownHint   Hint = "unknown"
)

// Split is what became of one allocation.
type Split struct {
	Allocation Allocation `json:"allocation"`
	// Frames are the allocation call and the frames it is inlined through.
	Frames []Site `json:"frames"`
	Copies []Copy `json:"copies"`
	// ContextRows counts the rows of its contexts. One from code alone can stand for several full contexts.
	ContextRows int `json:"contextRows"`
	// Obstacles count only this allocation's contexts.
	Obstacles []Obstacle `json:"obstacles"`
	// Clones are the function clones that its contexts pass through, those
	// that it caused first. CloneCount counts them before the list is cut.
	Clones     []Clone `json:"clones"`
	CloneCount int     `json:"cloneCount"`
}

// Explanation is what the explain command prints.
type Explanation struct {
	Version    int   `json:"version"`
	Prediction bool  `json:"prediction"`
	Claim      Claim `json:"claim"`
	HasSizes   bool  `json:"hasSizes"`
	Split
	Contexts []Context `json:"contexts"`
	// Passages are the lines of source that were found.
	Passages []Passage `json:"passages,omitempty"`
	// Stacks are the details of those contexts, if they were asked for.
	Stacks []ContextDetail `json:"stacks,omitempty"`
}
