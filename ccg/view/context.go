package view

import "ccgview/ccg"

// Context is the fate of one context: a full one from a profile, or a trimmed one from code.
type Context struct {
	// ID identifies the context in requests. GraphID is LLVM's id of the
	// trimmed context that stands for it, or 0. For code the two are equal.
	ID int `json:"id"`
	// Key is its full context hash in hex if it was measured, and else made of its frames.
	Key        string     `json:"key"`
	GraphID    int        `json:"graphId"`
	Allocation ccg.CallID `json:"allocation"`
	Kind       ccg.Kind   `json:"kind"`
	// Tally.Contexts is the number of full contexts that this row stands for.
	Tally
	Outcome Outcome `json:"outcome"`
	// Hint is the one that it reaches.
	Hint Hint `json:"hint"`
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

// Outcome is what becomes of a context. The first three are those of a cold one.
type Outcome string

// The values of Outcome.
const (
	Hinted          Outcome = "hinted"
	CallerDependent Outcome = "caller-dependent"
	Missed          Outcome = "missed"
	// Unknown is of either kind, and cannot be followed through a build.
	Unknown            Outcome = "unknown"
	Unhinted           Outcome = "unhinted"
	MaybeWronglyHinted Outcome = "maybe-wrongly-hinted"
	WronglyHinted      Outcome = "wrongly-hinted"
)
