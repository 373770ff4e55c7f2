package draw

import (
	"encoding/binary"
	"slices"

	"ccgview/ccg"
)

// trial lays out what a selection would show, before and after, among some candidates.
type trial struct {
	*Selection
	sketches []*flow
}

func (s *Selection) trial(candidates nodeSet) trial {
	t := trial{s, []*flow{s.after.sketch(candidates)}}
	if s.isSideBySide() {
		t.sketches = append(t.sketches, s.before.sketch(candidates))
	}
	return t
}

// holds reports whether each drawing passes a test.
func (t trial) holds(c cut, test func(*layout) bool) bool {
	return !slices.ContainsFunc(t.sketches, func(f *flow) bool { return !test(t.figure(newPicture(f, c), nil).layOut()) })
}

// sketch is a small flow that looks like this one when only candidates are
// shown. Trying a candidate on it does not cost a walk over all contexts.
func (f *flow) sketch(candidates nodeSet) *flow {
	sketch := &flow{nodes: f.nodes, graph: f.graph, stage: f.stage, hints: f.hints}
	index := map[string]int{}
	var nodes []ccg.NodeID
	var key []byte
	for _, r := range f.routes {
		nodes = nodes[:0]
		for _, node := range r.nodes {
			if node != jump && !candidates.has(f.nodes.original(node)) {
				node = gap
			}
			if node != gap || len(nodes) == 0 || nodes[len(nodes)-1] != gap {
				nodes = append(nodes, node)
			}
		}
		nodes = withoutHiddenTrails(nodes)
		if r.blocker != 0 && !candidates.has(r.blocker) {
			r.blocker = gap
		}
		key = binary.AppendVarint(key[:0], int64(r.blocker))
		for _, node := range nodes {
			key = binary.AppendVarint(key, int64(node))
		}
		if at, ok := index[string(key)]; ok {
			like := &sketch.routes[at]
			like.load, like.amiss = like.load.plus(r.load, 1), like.amiss.plus(r.amiss, 1)
			continue
		}
		index[string(key)] = len(sketch.routes)
		r.nodes, r.duplicate = slices.Clone(nodes), false
		sketch.routes = append(sketch.routes, r)
	}
	return sketch
}

// withoutHiddenTrails drops each later trail that is only a gap.
func withoutHiddenTrails(nodes []ccg.NodeID) []ccg.NodeID {
	kept := nodes[:0]
	for i := 0; i < len(nodes); i++ {
		if nodes[i] == jump && nodes[i+1] == gap && (i+2 == len(nodes) || nodes[i+2] == jump) {
			i++
		} else {
			kept = append(kept, nodes[i])
		}
	}
	return kept
}
