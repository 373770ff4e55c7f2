package view

// IcicleRequest asks for the tree of all stacks, as far as it can be seen.
type IcicleRequest struct {
	// Upward starts at the allocations, and not at the outermost callers.
	Upward bool `json:"upward,omitempty"`
	// OnlyCold leaves out the other contexts.
	OnlyCold bool `json:"onlyCold,omitempty"`
	// Unfolded keeps every frame of a library. Otherwise only those stay that the user's code calls.
	Unfolded bool `json:"unfolded,omitempty"`
	// Zoom is the ID of the box that takes the whole width, or empty for all contexts.
	Zoom string `json:"zoom,omitempty"`
	// Columns is how many of the narrowest boxes fit side by side, and Rows how many below each other.
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
}

// Icicle is the visible part of that tree.
type Icicle struct {
	// Path runs from the box of all contexts to the one that is zoomed into.
	Path []IcicleBox `json:"path"`
	// Boxes are those below it, each followed by its own, the widest first.
	Boxes []IcicleBox `json:"boxes"`
	// Gone says that no context has the stack of the zoom, which was therefore dropped.
	Gone bool `json:"gone,omitempty"`
}

// IcicleBox is the contexts whose stacks agree up to one frame.
type IcicleBox struct {
	// ID is made of the stack ids on the way, so it holds under other options.
	ID string `json:"id"`
	Site
	// Allocates says that the frame is the allocation call.
	Allocates bool `json:"allocates,omitempty"`
	// Merged is set on a box that stands for so many that are too narrow to see.
	Merged int `json:"merged,omitempty"`
	// Deeper says that the rows end here, and the stacks don't.
	Deeper bool `json:"deeper,omitempty"`
	// Row counts from 0 below the path. Left and Width are shares of the whole width.
	Row   int     `json:"row"`
	Left  float32 `json:"left"`
	Width float32 `json:"width"`
	Tally
	// Parts are its outcomes.
	Parts []OutcomePart `json:"parts"`
	// Context is the key of its weightiest context, a cold one if there is any, and Allocation that of its allocation.
	Context    string `json:"context"`
	Allocation string `json:"allocation"`
}

// OutcomePart is the contexts with one outcome.
type OutcomePart struct {
	Outcome Outcome `json:"outcome"`
	Tally
}
