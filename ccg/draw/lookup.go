package draw

import (
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
)

// Part is what one item of a sheet stands for.
type Part struct {
	// Graph is the stage that was drawn, or nil for the replay. Assigned says that calls are in their copies.
	Graph    *ccg.Graph
	Assigned bool
	// Copies are the nodes in a box, which are several for a stack, and Node is the id of the first.
	Node   ccg.NodeID
	Copies []Node
	// Caller and Callee are the boxes at the ends of an arrow; a placeholder and its arrow have only one of them.
	Caller, Callee ccg.NodeID
	// Load passes through it. Costs are those of the obstacles there, of which Worst stops the heaviest context.
	Load  Load
	Costs Costs
	Worst *explain.Obstacle
	// Hidden are the original nodes that are folded into it, in the order of their ids.
	Hidden []ccg.NodeID
	// Fates are its contexts in the replay, and IDs those in LLVM's graph.
	Fates []replay.FateID
	IDs   []ccg.ID
}

// Part looks up an item.
func (s *Sheet) Part(id string) (Part, bool) {
	at, ok := s.places[id]
	if !ok {
		return Part{}, false
	}
	here, f := s.picture.parts[at], s.picture.flow
	part := Part{Graph: f.graph, Assigned: f.stage == ccg.Assigned, Load: here.load, Hidden: slices.Sorted(maps.Keys(here.hidden))}
	if here.blocked.Contexts > 0 {
		part.Costs, part.Worst = *here.costs, here.worst.obstacle
	}
	if at.isBox() {
		part.Node = here.front(at)
		for _, node := range here.members(at) {
			part.Copies = append(part.Copies, f.node(node))
		}
	} else {
		part.Caller, part.Callee = max(0, at.caller), max(0, at.callee)
	}
	for i := range f.routes {
		r, passes := &f.routes[i], false
		s.picture.trace(r, func(visited place, _ []ccg.NodeID) { passes = passes || visited == at })
		if passes && f.graph != nil {
			part.IDs = append(part.IDs, r.id)
		} else if passes {
			part.Fates = append(part.Fates, r.fates...)
		}
	}
	return part, true
}

// Related lists the items that some of these contexts pass through.
func (s *Sheet) Related(contexts *Contexts) []string { return idsOf(s.picture.passedBy(contexts)) }

// Allocating lists the boxes of an allocation in some copies of its
// function. Before there are copies, that is all of its boxes.
func (s *Sheet) Allocating(allocation ccg.CallID, copies []int32) []string {
	f, found := s.picture.flow, map[place]bool{}
	for at, here := range s.picture.parts {
		if !at.isBox() {
			continue
		}
		for _, id := range here.members(at) {
			if node := f.node(id); node.Call == allocation && (f.stage != ccg.Assigned || slices.Contains(copies, node.Copy)) {
				found[at] = true
			}
		}
	}
	return idsOf(found)
}

// Blocking lists the items at which some of these contexts are blocked.
func (s *Sheet) Blocking(contexts *Contexts) []string {
	p := s.picture
	return idsOf(p.placesOf(contexts, func(r *route, nodes []ccg.NodeID) bool {
		return slices.ContainsFunc(nodes, func(node ccg.NodeID) bool { return p.original(node) == r.blocker })
	}))
}

// Counterparts lists the items that are an item of another sheet, or copies of it.
func (s *Sheet) Counterparts(other *Sheet, id string) []string {
	found := map[place]bool{}
	if theirs, ok := other.places[id]; ok {
		for at := range s.picture.parts {
			if s.picture.originals(at) == other.picture.originals(theirs) {
				found[at] = true
			}
		}
	}
	return idsOf(found)
}

func (p *picture) passedBy(contexts *Contexts) map[place]bool {
	return p.placesOf(contexts, func(*route, []ccg.NodeID) bool { return true })
}

// placesOf finds the places on some contexts' routes whose nodes pass a test.
func (p *picture) placesOf(contexts *Contexts, counts func(*route, []ccg.NodeID) bool) map[place]bool {
	found := map[place]bool{}
	for i := range p.flow.routes {
		if r := &p.flow.routes[i]; contexts.has(r) {
			p.trace(r, func(at place, nodes []ccg.NodeID) {
				if !found[at] && p.parts[at] != nil && counts(r, nodes) {
					found[at] = true
				}
			})
		}
	}
	return found
}

func idsOf(places map[place]bool) []string {
	ids := []string{}
	for _, at := range sortedPlaces(places) {
		ids = append(ids, at.ids()...)
	}
	return ids
}
