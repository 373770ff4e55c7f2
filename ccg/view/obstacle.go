package view

import "ccgview/ccg"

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

// Blocked is what is missed because of the obstacle.
func (o *Obstacle) Blocked() Tally { return Tally{Contexts: o.ColdContexts, Bytes: o.ColdBytes} }
