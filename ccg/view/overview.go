package view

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
	// InputNames are the [ShortNames] of the Inputs.
	InputNames []string `json:"inputNames"`
	Origin     Origin   `json:"origin"`
	// Prediction says that ccgview has matched the profile, and not the compiler.
	Prediction bool  `json:"prediction"`
	Claim      Claim `json:"claim"`
	// Live is set if there is a profile.
	Live *Live `json:"live,omitempty"`
	// Ties is set for a prediction about code from an LLVM whose order of breaking ties is unchecked.
	Ties *TieRange `json:"ties,omitempty"`
	// LostMetadata counts, for code alone, the allocations that had both kinds of context and list none.
	LostMetadata int `json:"lostMetadata,omitempty"`
	// HasBoth says that a profile and code were both loaded, so that the
	// option "prefer-code" leaves the profile out.
	HasBoth bool `json:"hasBoth"`
	// HasSizes is false if all bytes are 0 because the input has none; shares
	// and ranks then go by contexts.
	HasSizes bool `json:"hasSizes"`
	// Options holds every option's value by name.
	Options Options `json:"options"`
	// ClangFlags make the compiler decide as these options do.
	ClangFlags ClangFlags `json:"clangFlags"`
	Totals     Totals     `json:"totals"`
	// LiveTotals is set if the bytes in all rows are live ones. It has the totals in those.
	LiveTotals      *Totals `json:"liveTotals,omitempty"`
	AllocationCount int     `json:"allocationCount"`
	ObstacleCount   int     `json:"obstacleCount"`
	// Losses follow the cold memory through the build, and end at what is hinted.
	Losses []Loss `json:"losses"`
	// Notes are sentences about the inputs: dropped frames, missing names.
	Notes []string `json:"notes"`
	// QuietNotes are those that need no attention. They are shown only with the inputs.
	QuietNotes []string `json:"quietNotes"`
	// NothingCold is set when no context is cold.
	NothingCold *NothingCold `json:"nothingCold,omitempty"`
	// Assumed are the obstacles that this analysis takes to be resolved.
	Assumed []Obstacle `json:"assumed,omitempty"`
	// Fixed are the remedies that it takes the build to have.
	Fixed []Fix `json:"fixed,omitempty"`
	// Predicted is set if a build or the plan of a link is given with the objects.
	Predicted *Prediction `json:"predicted,omitempty"`
	// Change compares with the previous analysis of the same inputs.
	Change *Change `json:"change,omitempty"`
}

// ListedTotals are those that the rows add up to.
func (o *Overview) ListedTotals() Totals {
	if o.LiveTotals != nil {
		return *o.LiveTotals
	}
	return o.Totals
}

// FixedText says in a sentence which remedies are assumed.
func (o *Overview) FixedText() string {
	return "The build is taken to have these remedies: " + TitlesOf(o.Fixed) + "."
}

// ClangFlags are the flags for the two steps of a build.
type ClangFlags struct {
	Compile string `json:"compile"`
	Link    string `json:"link"`
}

// NothingCold says why nothing is cold and, for a profile, which options would help.
type NothingCold struct {
	Why       string  `json:"why"`
	Suggested Options `json:"suggested,omitempty"`
}

// Change is the difference between two analyses.
type Change struct {
	Before Totals `json:"before"`
	// Gained and Lost are the cold contexts that won and lost a sure cold hint.
	Gained Tally `json:"gained"`
	Lost   Tally `json:"lost"`
	// Reachable were missed, and now get the hint from some of their unknown callers.
	Reachable Tally `json:"reachable"`
}

// Summary is what the summary command prints.
type Summary struct {
	Overview
	// Plans is missing if nothing is cold, or there is no code to plan for.
	Plans *Plans `json:"plans,omitempty"`
	// Owners are the first of OwnerCount.
	Owners      []Owner      `json:"owners"`
	OwnerCount  int          `json:"ownerCount"`
	Allocations []Allocation `json:"allocations"`
	Obstacles   []Obstacle   `json:"obstacles"`
	// Disagreements are between the build and the prediction, the largest first.
	Disagreements []Disagreement `json:"disagreements,omitempty"`
}

// Origin is the kind of input that was analysed.
type Origin string

// The values of Origin.
const (
	FromModule    Origin = "module"
	FromSummaries Origin = "thinlto"
	FromProfile   Origin = "profile"
	FromBinary    Origin = "binary"
)

// Options are the values of options by name, each a bool or a float64.
type Options map[string]any

// The options that say which contexts are cold.
const (
	LifetimeOption = "ave-lifetime-cold-threshold"
	DensityOption  = "lifetime-access-density-cold-threshold"
)
