package view

import "ccgview/ccg"

// Excerpt is the lines of source around a call.
type Excerpt struct {
	// First is the number of the first line. There is none if the file was not found.
	First uint32   `json:"first"`
	Lines []string `json:"lines"`
	// Before, Call and After are the line of the call, cut around the word at its column.
	Before string `json:"before"`
	Call   string `json:"call"`
	After  string `json:"after"`
	// Missing says that no file was found.
	Missing bool `json:"missing,omitempty"`
	// Warning says in a sentence that the file is missing, or looks changed.
	Warning string `json:"warning,omitempty"`
}

// Passage is a place of an allocation or of an obstacle, with its lines.
type Passage struct {
	Site
	// Title says what happens there, and Figures to how much memory.
	Title   string `json:"title"`
	Figures string `json:"figures"`
	Excerpt
}

// TrailRequest chooses a stack of an allocation: that of the context if there is one, or else the weightiest.
// That is among those with the obstacle and the outcome, as far as there are any.
type TrailRequest struct {
	Allocation ccg.CallID `json:"allocation"`
	Context    int        `json:"context,omitempty"`
	Obstacle   string     `json:"obstacle,omitempty"`
	Outcome    Outcome    `json:"outcome,omitempty"`
	// Function asks for the weightiest stack through it instead, of any allocation.
	Function *ccg.FuncID `json:"function,omitempty"`
}

// Trail is one stack, from the allocation outward.
type Trail struct {
	Frames []TrailFrame `json:"frames"`
	// Depth is its length before it was cut for display.
	Depth int `json:"depth"`
	// Outcome is that of its context, if it has one.
	Outcome Outcome `json:"outcome,omitempty"`
	// Why is the obstacle of its context.
	Why *Obstacle `json:"why,omitempty"`
}

// TrailFrame is a frame, with the allocation's contexts that have the same stack up to there.
type TrailFrame struct {
	StackFrame
	Parts []OutcomePart `json:"parts"`
}

// SourceFile is a source, or what may be shown of it.
type SourceFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}
