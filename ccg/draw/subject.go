// Package draw picks a readable part of the contexts' routes and writes it as DOT.
// The routes are the replay's, or those through a stage of LLVM's graph.
package draw

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
)

// Subject is the part of an analysis that is drawn.
type Subject struct {
	Nodes *Nodes
	Facts Facts
	// Paths are what is drawn, unless there is a Pass.
	Paths []replay.Path
	Pass  *Pass
	// Through are the original nodes of a function that is the subject.
	Through []ccg.NodeID
	// Only, unless it is nil, are the only contexts whose calls get boxes.
	Only *Contexts
}

// Contexts is a set of them as the replay and as LLVM's graph know them.
type Contexts struct {
	// Fates is by replay.FateID, and Trimmed by ccg.ContextID.
	Fates, Trimmed []bool
}

func (c *Contexts) has(r *route) bool {
	if r.fates == nil {
		return c.Trimmed[r.context]
	}
	return slices.ContainsFunc(r.fates, func(id replay.FateID) bool { return c.Fates[id] })
}

// Facts are what a drawing shows beyond the findings. The methods should be cheap.
type Facts interface {
	Site(ccg.NodeID) Site
	// ObstacleSite names a node after its obstacle, as the lists do, even if that is inlined in its function.
	ObstacleSite(ccg.NodeID, *explain.Obstacle) Site
	// IsLibrary is the Library of a node's Site, for the many that get no box.
	IsLibrary(ccg.NodeID) bool
	// Largest is the cold context whose fate is shown for one of LLVM's graph, if that is cold.
	Largest(ccg.ContextID) (replay.FateID, bool)
	// Bytes weighs a context of LLVM's graph as the fates are weighed.
	Bytes(ccg.ContextID) uint64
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

// flows returns the one on which calls are chosen, and the largest in which they must fit.
func (s *Subject) flows() (before, after *flow) {
	if s.Pass == nil {
		return s.replayed()
	}
	before = s.flow(s.Pass.Before)
	if s.Pass.After == s.Pass.Before {
		return before, before
	}
	return before, s.flow(s.Pass.After)
}
