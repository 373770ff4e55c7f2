package profile

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/lookup"
)

// site is a place in the machine code of a function: a frame, together with
// the frames that it is inlined through.
type site struct {
	// frame indexes Profile.Frames.
	frame uint32
	// outer is the site that this one is inlined at, or noSite.
	outer int32
	// length counts this site and the outer ones.
	length int32
	// function is the GUID of the function that holds the code.
	function uint64
	// callee is the function that was called here, if callees is 1. It stops counting at 2.
	callee  uint64
	callees uint8
	// contexts is how many end here, at the call alloc.
	contexts int32
	alloc    ccg.CallID
}

const noSite int32 = -1

// siteList cuts stacks into the calls of one consistent binary. A step is a move
// from a site to a frame of the function that is called or inlined there.
type siteList struct {
	model *Model
	all   []site
	// leaves has the innermost node of each context, or NoNode.
	leaves []int32
	// ofNode is one more than the site of each node, or 0 if no context has the node.
	ofNode []int32
	// targets has the site that a step leads to, by the frame's stack id.
	targets lookup.Table
	// disputed says that the stacks disagree on whether some step was inlined.
	disputed bool
	path     []int32
}

// findSites follows each context from its outermost frame inward.
//
// Contexts can disagree on whether a step was inlined, when they come from two
// builds or from two copies of a loop. The graph knows only stack ids and could
// not tell them apart, so the first in sorted order decides for all. Without
// such a dispute the order does not matter, and that of the file is much faster.
func (m *Model) findSites() *siteList {
	s := m.newSites()
	if m.spliced.stacks != nil {
		s.followCalls()
	} else {
		s.followNodes()
	}
	if s.disputed {
		// A call's frames may now belong to different sites in different stacks, so each needs its own nodes.
		m.profile = m.spliced.Profile()
		m.spliced = m.profile.Spliced()
		s = m.newSites()
		for _, c := range m.sortedFromLeaves() {
			s.follow(m.profile.Contexts[c.context].Stack)
		}
		s.followNodes()
	}
	for _, leaf := range s.leaves {
		if leaf != NoNode {
			s.at(leaf).contexts++
		}
	}
	return s
}

func (m *Model) newSites() *siteList {
	p := m.profile
	leaves := m.spliced.leaves
	if leaves == nil {
		leaves = make([]int32, len(p.Contexts))
		for i := range p.Contexts {
			leaves[i] = p.Contexts[i].Stack
		}
	}
	return &siteList{
		model: m, leaves: leaves,
		all: make([]site, 0, 2*len(p.Frames)), ofNode: make([]int32, len(p.Nodes)), targets: lookup.New(2 * len(p.Frames)),
	}
}

func (s *siteList) at(node int32) *site { return &s.all[s.ofNode[node]-1] }

// follow takes the steps to a node, and returns its site.
func (s *siteList) follow(node int32) int32 {
	nodes, at := s.model.profile.Nodes, noSite
	for s.path = s.path[:0]; node != NoNode && s.ofNode[node] == 0; node = nodes[node].Caller {
		s.path = append(s.path, node)
	}
	if node != NoNode {
		at = s.ofNode[node] - 1
	}
	for _, node := range slices.Backward(s.path) {
		at = s.step(at, nodes[node].Frame)
		s.ofNode[node] = at + 1
	}
	return at
}

// followCalls takes the steps of all contexts, whose stacks are lists of calls.
func (s *siteList) followCalls() {
	spliced := s.model.spliced
	for _, leaf := range s.leaves {
		if leaf != NoNode && s.ofNode[leaf] == 0 {
			s.follow(leaf)
		}
	}
	for _, step := range spliced.steps {
		s.step(s.follow(spliced.calls[step.call]), step.frame)
	}
}

// step returns the site that a step leads to. An outermost frame is never inlined: its stack was cut off.
func (s *siteList) step(from int32, frame uint32) int32 {
	f := s.model.profile.Frames[frame]
	key := lookup.Pair(uint32(from), uint32(s.model.frameOf[frame]))
	target := s.targets.Get(key)
	if target != lookup.Absent {
		s.disputed = s.disputed || from != noSite && f.Inline != (s.all[target].outer != noSite)
		return target
	}
	target = int32(len(s.all))
	switch {
	case from == noSite:
		s.all = append(s.all, site{frame: frame, outer: noSite, length: 1, function: f.Function})
	case f.Inline:
		s.all = append(s.all, site{frame: frame, outer: from, length: s.all[from].length + 1, function: s.all[from].function})
	default:
		if caller := &s.all[from]; caller.callees == 0 {
			caller.callee, caller.callees = f.Function, 1
		} else if caller.callee != f.Function {
			caller.callees = 2
		}
		target = s.step(noSite, frame)
	}
	s.targets.Put(key, target)
	return target
}
