package view

import "ccgview/ccg"

// Obstacle is a place that keeps cold contexts from their hint, or gives it to others.
type Obstacle struct {
	// ID is its reason and the key of its place.
	ID string `json:"id"`
	// Reason is one of the names in docs/reasons.md, and Title says it in a few words.
	Reason string     `json:"reason"`
	Title  string     `json:"title"`
	Stage  BuildStage `json:"stage"`
	Site
	// Near is the first line of the user's own code on the way out, if the Site is not in it.
	Near *Site `json:"near,omitempty"`
	// Distinction tells it from the obstacles with the same Title, Name and line.
	Distinction string `json:"distinction,omitempty"`
	// StackID is the frame's stack id in decimal, if it has one.
	StackID string `json:"stackId,omitempty"`
	What    string `json:"what"`
	Advice  string `json:"advice"`
	// ColdContexts and ColdBytes are missed because of it. AtRisk are cold
	// contexts that it costs the hint from some of their unknown callers.
	ColdContexts int    `json:"coldContexts"`
	ColdBytes    uint64 `json:"coldBytes"`
	ColdUsage    Usage  `json:"-"`
	AtRisk       Tally  `json:"atRisk"`
	// Wrong contexts are not cold and get a cold hint because of it, and MaybeWrong ones may.
	Wrong      Tally `json:"wrong"`
	MaybeWrong Tally `json:"maybeWrong"`
	// Unknown contexts, of both kinds, cannot be followed through a build.
	Unknown Tally `json:"unknown"`
	// Whole is all that it costs, where the figures above are those of only one of its allocations.
	Whole *Tally `json:"whole,omitempty"`
	// Allocations counts those it affects, and Allocation is the most affected.
	Allocations   int        `json:"allocations"`
	Allocation    ccg.CallID `json:"allocation"`
	AllocationKey string     `json:"allocationKey"`
	// Node is the original node at the place in drawings, which is LLVM's if its graph has one.
	Node ccg.NodeID `json:"node"`
	// Resolvable says that a what-if can be run on it.
	Resolvable bool `json:"resolvable"`
	// NoWhatIf says otherwise why not, and how much could be won at most.
	NoWhatIf string `json:"noWhatIf,omitempty"`
	// Change is set only in the lists of a comparison.
	Change *RowChange `json:"change,omitempty"`
}

// Qualifier has the Distinction and the user's nearest line, as words that follow the place.
func (o *Obstacle) Qualifier() (words string) {
	if o.Distinction != "" {
		words = ", " + o.Distinction
	}
	if o.Near != nil {
		words += ", called from " + o.Near.Text()
	}
	return words
}

// WhatIf is the result of cloning again with one obstacle resolved.
type WhatIf struct {
	Obstacle Obstacle `json:"obstacle"`
	Effect
	// Behind are the obstacles that now stop the contexts which this one stopped.
	Behind []Obstacle `json:"behind"`
	// WithBehind is the result if those are resolved too, and the ones behind them, as far as they can be.
	WithBehind *Further `json:"withBehind,omitempty"`
}

// Effect is what resolving does to the whole program.
type Effect struct {
	Change
	After       Totals `json:"after"`
	ClonesAdded int    `json:"clonesAdded"`
}

// Further is the effect of resolving an obstacle and so many more.
type Further struct {
	Obstacles int `json:"obstacles"`
	Effect
}

// BuildStage is the step of a build at which a hint is lost.
type BuildStage string

// The values of BuildStage, in order.
const (
	Matching BuildStage = "matching"
	Inlining BuildStage = "inlining"
	Cloning  BuildStage = "cloning"
	Backend  BuildStage = "backend"
	// UnexplainedStage has what a build misses for a reason that it does not show.
	UnexplainedStage BuildStage = "unexplained"
	// UnknownStage has the losses that cannot be put at one step.
	UnknownStage BuildStage = "unknown"
)

// Blocked is what is missed because of the obstacle.
func (o *Obstacle) Blocked() Tally {
	return Tally{Contexts: o.ColdContexts, Bytes: o.ColdBytes, Usage: o.ColdUsage}
}
