package view

import "ccgview/ccg"

// Drawing is a picture in DOT, with what a page needs to make it interactive.
type Drawing struct {
	DOT string `json:"dot"`
	// Items are its boxes, placeholders and arrows.
	Items  []Item `json:"items"`
	Hidden Hidden `json:"hidden"`
	// Width and Height, in points, are the least that its layout will take.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Matches counts the calls that match the search, drawn or not.
	Matches int `json:"matches"`
}

// Item is one box, placeholder or arrow.
type Item struct {
	// ID is its id in DOT and SVG. A box keeps its ID from stage to stage.
	ID   string   `json:"id"`
	Type ItemType `json:"type"`
	Kind ccg.Kind `json:"kind"`
	// Name says what it is. Title adds its facts, for a tooltip or a screen reader.
	Name  string `json:"name"`
	Title string `json:"title"`
	// Node is a box's graph node, and Original the node that it is a clone of, or itself.
	Node     ccg.NodeID `json:"node,omitempty"`
	Original ccg.NodeID `json:"original,omitempty"`
	// Folded counts the calls hidden in a placeholder or along an arrow, and
	// Expand are those to show when it is clicked.
	Folded int          `json:"folded,omitempty"`
	Expand []ccg.NodeID `json:"expand,omitempty"`
}

// Hidden is the account of what a drawing leaves out.
type Hidden struct {
	// Nodes of the Total in scope have no box.
	Nodes int `json:"nodes"`
	Total int `json:"total"`
	// Text says so in a sentence. It is empty if everything is drawn.
	Text string `json:"text"`
	// Expand are the hidden calls that are most worth showing next.
	Expand []ccg.NodeID `json:"expand,omitempty"`
}

// Timeline is one allocation's graph through all stages and moves.
type Timeline struct {
	// Drawing holds everything that exists at any step, so that it is laid
	// out once and nothing moves.
	Drawing
	Steps []Step `json:"steps"`
}

// Step is the end of a stage, or a move within one.
type Step struct {
	Stage string `json:"stage"`
	// Move counts from 1 to Moves within the stage, and is 0 for its end.
	Move     int    `json:"move"`
	Moves    int    `json:"moves"`
	Sentence string `json:"sentence"`
	// Changes are relative to the step before. The first step has every item.
	Changes []ItemChange `json:"changes"`
	// Marked are the items that the sentence speaks of.
	Marked []string `json:"marked"`
}

// ItemChange is an item's new look.
type ItemChange struct {
	ID string `json:"id"`
	// Class replaces all classes of the item's SVG group. It has "absent"
	// while the item does not exist.
	Class string `json:"class"`
	// Width is the stroke width of an arrow's line.
	Width float64 `json:"width,omitempty"`
	// Lines replace the contents of the group's text elements, in order.
	Lines []string `json:"lines,omitempty"`
}

// ItemType tells boxes, placeholders and arrows apart.
type ItemType string

// The values of ItemType.
const (
	Box         ItemType = "node"
	Placeholder ItemType = "more"
	Arrow       ItemType = "edge"
)
