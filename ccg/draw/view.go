package draw

import (
	"cmp"
	"slices"

	"ccgview/ccg"
)

// View is what the user wants to see beyond a [Selection].
type View struct {
	// Show are nodes that get a box whether they fit or not. A clone
	// gives every copy of its call a box of its own.
	Show []ccg.NodeID
	// Matches, if set, finds the nodes that the user searches for.
	Matches func(ccg.NodeID) bool
	// All hides nothing.
	All bool
}

// cut shows the calls that fit and those that the user asks for. It also
// returns the calls that match the search.
func (s *Selection) cut(wanted View) (_ cut, matches []ccg.NodeID) {
	var asked, opened []ccg.NodeID
	for _, c := range s.calls {
		if wanted.Matches != nil && wanted.Matches(c.node) {
			if matches = append(matches, c.node); len(matches) <= boxesPerClick {
				asked = append(asked, c.node, c.allocation)
			}
		}
	}
	if wanted.All {
		return cut{}, matches
	}
	for _, node := range wanted.Show {
		if s.subject.Nodes.has(node) {
			if c := s.byNode[s.subject.Nodes.original(node)]; c != nil {
				asked = append(asked, c.node, c.allocation)
				if node != c.node {
					opened = append(opened, c.node)
				}
			}
		}
	}
	named := nodeSet{}.with(asked...)
	for i := range s.before.routes {
		if r := &s.before.routes[i]; r.blocker != 0 {
			if place := NodeAt(s.subject.Nodes.Findings, r.obstacle); !named.has(place) && slices.Contains(wanted.Show, place) {
				asked = append(asked, r.blocker)
			}
		}
	}
	return cut{shown: s.fitting.with(asked...), stacks: s.stacksOf(s.openCopies, nodeSet{}.with(opened...))}, matches
}

// best picks the calls to show from those in a fold. Each counts for the share
// of its contexts that run through this fold.
func (s *Selection) best(hidden map[ccg.NodeID]Load) (nodes []ccg.NodeID) {
	type choice struct {
		node          ccg.NodeID
		score, weight float64
	}
	var choices []choice
	for node, load := range hidden {
		if c := s.byNode[node]; c != nil {
			weight := float64(load.weight())
			choices = append(choices, choice{node, c.score * min(1, weight/float64(c.load.weight())), weight})
		}
	}
	slices.SortFunc(choices, func(a, b choice) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.weight, a.weight), cmp.Compare(a.node, b.node))
	})
	for _, c := range firstOf(choices, boxesPerClick) {
		nodes = append(nodes, c.node)
	}
	return nodes
}
