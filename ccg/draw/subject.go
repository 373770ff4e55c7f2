// Package draw picks a readable part of the context graph and writes it as DOT.
package draw

import (
	"slices"

	"ccgview/ccg"
)

// Subject is the part of an analysis that is drawn.
type Subject struct {
	// Before is the graph on which calls are chosen, and After the largest one
	// in which they must fit. They are the resolved and the last stage or,
	// for an earlier stage, both that stage.
	Before, After *ccg.Graph
	Plan          *ccg.Plan
	Index         *Index
	Facts         Facts
	// First and End bound the contexts, as in [ccg.Allocation].
	First, End ccg.ContextID
	// Through, if not empty, keeps the contexts that pass these nodes of Before.
	Through []ccg.NodeID
	// Context, unless it is ccg.NoContext, is the only one whose calls get boxes.
	Context ccg.ContextID
}

// contexts lists those that are drawn, in order.
func (s *Subject) contexts() (contexts []ccg.ContextID) {
	for _, node := range s.Through {
		for id := range s.Before.IDs(node).All() {
			contexts = append(contexts, s.Before.Context(id))
		}
	}
	if len(s.Through) > 0 {
		slices.Sort(contexts)
		return slices.Compact(contexts)
	}
	for context := s.First; context < s.End; context++ {
		contexts = append(contexts, context)
	}
	return contexts
}

// Facts are what a drawing shows beyond the graph. The methods should be cheap.
type Facts interface {
	Site(ccg.NodeID) Site
	Fate(ccg.ContextID) Fate
	// NotColdAt is what the replay brings to an allocation node's copy that is not cold.
	NotColdAt(ccg.NodeID) Load
}

// Site names a node.
type Site struct {
	// Name is the short name of the function that holds the call. If that is a
	// library's and the user's code is inlined in it, it is Within, and Name is the user's.
	Name, Within string
	// Line is 0 if it is not known. Relative counts it from the function's first.
	Line     uint32
	Relative bool
	// Inlined is the innermost function of the user's that was inlined into it, if any.
	Inlined string
	// Library says that none of the call's frames is the user's.
	Library bool
}

// Fate is what the replay found for a cold context.
type Fate struct {
	// Hinted contexts are sure to get their hint, and those AtRisk get it from some callers.
	Hinted, AtRisk bool
	// Reason is empty unless something blocks it. Obstacle is the original node
	// there, or 0, and Frames are those of the call there.
	Reason   string
	Obstacle ccg.NodeID
	Frames   []ccg.Frame
}
