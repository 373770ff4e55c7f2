package view

import "ccgview/ccg"

// Scope is the part of the program to draw. The first field that is set
// counts, and with none it is the whole program.
type Scope struct {
	// Row is the ID of a Context, and Context is LLVM's id of one, its GraphID.
	Row        int         `json:"row,omitempty"`
	Context    int         `json:"context,omitempty"`
	Function   *ccg.FuncID `json:"function,omitempty"`
	Allocation *ccg.CallID `json:"allocation,omitempty"`
}

// DrawRequest asks for a drawing. Requests that differ only in Stage show the same calls.
type DrawRequest struct {
	Scope
	// Stage is "before" or "after", which come from the replay, or a stage of
	// LLVM's graph by our name or its own. Empty is "after".
	Stage string `json:"stage,omitempty"`
	// Show are nodes that must have a box: the Expand lists that were
	// clicked, or the Node of an obstacle.
	Show []ccg.NodeID `json:"show,omitempty"`
	// Search gives the heaviest calls with this text in a name or file a box.
	Search string `json:"search,omitempty"`
	// Width and Height are the pixels in which the drawing should be legible.
	// If 0, they are those of a large screen.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	// All folds and hides nothing.
	All bool `json:"all,omitempty"`
}

// DetailRequest asks about one item of a drawing.
type DetailRequest struct {
	View DrawRequest `json:"view"`
	ID   string      `json:"id"`
}

// Detail is what is known of an item.
type Detail struct {
	Title  string   `json:"title"`
	Kind   ccg.Kind `json:"kind"`
	Fields []Field  `json:"fields"`
	// Function, Allocation and Obstacle are keys, which lead to other views.
	Function   string `json:"function,omitempty"`
	Allocation string `json:"allocation,omitempty"`
	Obstacle   string `json:"obstacle,omitempty"`
}

// Field is one fact to show and to copy. Its Value may have several lines.
type Field struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// MarksRequest asks what is related to one thing.
type MarksRequest struct {
	MarkSubject
	// Views are the drawings on screen, as they were asked for.
	Views []DrawRequest `json:"views"`
}

// MarkSubject is the thing whose relations are marked: an Item, a Context, a Copy or an Obstacle.
type MarkSubject struct {
	// Item is an ID in the request's Views[View].
	Item string `json:"item,omitempty"`
	View int    `json:"view,omitempty"`
	// Context is the ID of a Context.
	Context int `json:"context,omitempty"`
	// Copy is the Number of a copy of the first view's allocation.
	Copy     *int32 `json:"copy,omitempty"`
	Obstacle string `json:"obstacle,omitempty"`
}

// Marks are the things that share contexts with the one asked about.
type Marks struct {
	// Views has an entry for each view of the request.
	Views []Marked `json:"views"`
	// Copies are Numbers in the split of the first view's allocation.
	Copies []int32 `json:"copies"`
	// Contexts are ascending ranges of their IDs, both ends included.
	Contexts [][2]int `json:"contexts"`
}

// Marked are the items to mark in one drawing.
type Marked struct {
	// Same are the thing itself: a call with its clones, or an obstacle's place.
	Same []string `json:"same"`
	// Related are all items that its contexts pass through.
	Related []string `json:"related"`
}
