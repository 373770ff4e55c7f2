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
	// Obstacle is the ID of what blocks it, with its Reason, its Title and the Name of its place.
	Obstacle string `json:"obstacle,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Title    string `json:"title,omitempty"`
	Place    string `json:"place,omitempty"`
	// Lifetime, in seconds, and Density are averages, known from a profile.
	Lifetime *float32 `json:"lifetime,omitempty"`
	Density  *float32 `json:"density,omitempty"`
	// Depth counts the frames that are known, and Kept those that the compiler kept when it trimmed the stack.
	Depth int `json:"depth"`
	Kept  int `json:"kept"`
	// Complete says that the frames go on to the outermost, which only a profile shows.
	Complete bool `json:"complete"`
}

// ContextDetail is a context with its stack.
type ContextDetail struct {
	Context
	// Hashes are its full context hashes in decimal.
	Hashes []string `json:"hashes"`
	// Stack runs from the allocation outward. A very deep one is cut.
	Stack []StackFrame `json:"stack"`
	// Trimming says in a sentence how much of the stack the compiler kept.
	Trimming string    `json:"trimming"`
	Why      *Obstacle `json:"why,omitempty"`
}

// StackFrame is one frame of a context.
type StackFrame struct {
	Site
	StackID string `json:"stackId"`
	// Copy is the copy of its function that runs, or -1 if that is not known. An inlined frame has that of its holder.
	Copy int32 `json:"copy"`
	// Cloned says that the function has several copies.
	Cloned bool `json:"cloned,omitempty"`
	// Inlined says that the frame is inlined into the next one.
	Inlined bool `json:"inlined,omitempty"`
	// Trimmed says that the graph never saw the frame.
	Trimmed bool `json:"trimmed,omitempty"`
	// Library says that the frame is not in the user's own code.
	Library bool `json:"library,omitempty"`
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
