package draw

import (
	"cmp"
	"encoding/binary"
	"slices"

	"ccgview/ccg"
)

const (
	// The size of a drawing that is written to a file.
	largeWidth, largeHeight = 2200, 1400
	// No more calls are tried than this, however large the room.
	mostCandidates = 160
	// Calls that score under this share of the cold bytes only fill a drawing that is nearly empty.
	slightShare = 0.02
	// After this many calls that did not fit, lighter ones are not tried.
	mostMisses = 6
	// The leads are the worst obstacle and the best split.
	leads                 = 2
	smallestScaleForLeads = 0.72
	// One click, or one search, adds at most this many boxes.
	boxesPerClick = 5
)

// Selection is the calls of a subject that are worth the room there is. All
// stages that are drawn from one selection show the same calls.
type Selection struct {
	subject       Subject
	before, after *flow
	ranking
	copies  []copyKind
	room    size
	forFile bool
	// fitting are the calls that fit, if each has at most openCopies boxes that are no stacks.
	fitting    nodeSet
	openCopies int
	// heaviest and coldest are the highest weights of any call.
	heaviest, coldest uint64
}

// Select ranks a subject's calls, and takes them in turn while the drawing stays
// legible in so many pixels. Without a size, drawings are for a large screen
// and have a caption that says what is hidden.
func Select(subject Subject, width, height int) *Selection {
	s := &Selection{subject: subject, forFile: width <= 0 || height <= 0, fitting: nodeSet{}}
	s.before = subject.flow(subject.Before)
	s.after = s.before
	if subject.After != subject.Before {
		s.after = subject.flow(subject.After)
	}
	s.ranking = subject.rank(s.before)
	for _, c := range s.calls {
		s.heaviest, s.coldest = max(s.heaviest, c.load.weight()), max(s.coldest, c.load.coldWeight())
	}
	s.copies, s.room = s.copyKinds(), size{float64(width), float64(height)}
	if s.forFile {
		s.room = size{largeWidth, largeHeight}
	}
	s.fill()
	return s
}

func (s *Selection) fill() {
	candidates := s.candidates(min(s.room.boxes()+leads, mostCandidates))
	sketch := s.after.sketch(setOf(candidates))
	layOut := func(c cut) *layout { return s.figure(newPicture(sketch, c), nil).layOut() }
	fits := func(c cut) bool { return layOut(c).fits() }

	// Copies are stacked sooner than the first few calls are given up.
	s.openCopies = mostOpenCopies
	stacks := s.stacksOf(s.openCopies, nil)
	if !fits(cut{setOf(firstOf(candidates, 2*leads)), stacks}) {
		s.openCopies = 1
		stacks = s.stacksOf(s.openCopies, nil)
	}
	// The leads are drawn even if that makes the text a little small, and the first one always.
	s.fitting = nodeSet{}
	for i, group := range firstOf(candidates, leads) {
		if larger := s.fitting.with(group[:2]...); i == 0 || layOut(cut{larger, stacks}).scale() >= smallestScaleForLeads {
			s.fitting = larger
		}
	}
	// A call that is left out takes room as a placeholder, so all may fit where some would not.
	if all := setOf(candidates); all.count() <= s.room.boxes() && fits(cut{all, stacks}) {
		s.fitting = all
	}
	misses := 0
	for _, group := range candidates {
		if s.byNode[group[0]].score < slightShare*float64(s.coldest) && s.fitting.count() >= s.room.boxes()/3 {
			break
		}
		if misses == mostMisses || !slices.ContainsFunc(group, func(node ccg.NodeID) bool { return !s.fitting.has(node) }) {
			continue
		}
		if larger := s.fitting.with(group...); fits(cut{larger, stacks}) {
			s.fitting = larger
		} else {
			misses++
		}
	}
	s.replaceLonePlaceholders()
}

func setOf(groups [][]ccg.NodeID) nodeSet { return nodeSet{}.with(slices.Concat(groups...)...) }

func firstOf[Item any](items []Item, n int) []Item { return items[:min(len(items), n)] }

// candidates are the best calls, each followed by its allocation and
// perhaps by the callee that it splits off from.
func (s *Selection) candidates(limit int) [][]ccg.NodeID {
	var groups [][]ccg.NodeID
	for _, c := range s.calls {
		if len(groups) == limit {
			break
		}
		if c.folded {
			continue
		}
		group := []ccg.NodeID{c.node, c.allocation}
		if (c.turnsTo(ccg.Cold) || c.turnsTo(ccg.NotCold)) && !c.callee.library {
			group = append(group, c.callee.node)
		}
		groups = append(groups, group)
	}
	return groups
}

// replaceLonePlaceholders draws a call where a placeholder would stand for it
// alone, since both take about the same room.
func (s *Selection) replaceLonePlaceholders() {
	if s.subject.Context != ccg.NoContext {
		return
	}
	var lone []ccg.NodeID
	for at, here := range newPicture(s.before, cut{shown: s.fitting}).parts {
		if at.caller != elsewhere || len(here.hidden) != 1 {
			continue
		}
		for node := range here.hidden {
			if c := s.byNode[node]; c.callees == 1 && c.callers == 0 {
				lone = append(lone, node)
			}
		}
	}
	s.fitting = s.fitting.with(lone...)
}

// sketch is a small flow that looks like this one when only candidates are
// shown. Trying a candidate on it does not cost a walk over all contexts.
func (f *flow) sketch(candidates nodeSet) *flow {
	sketch := &flow{graph: f.graph, last: f.last}
	index := map[string]int{}
	var nodes []ccg.NodeID
	var key []byte
	for _, r := range f.routes {
		nodes = nodes[:0]
		for _, node := range r.nodes {
			if node != jump && !candidates.has(f.graph.Node(node).Original) {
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
			sketch.routes[at].load = sketch.routes[at].load.plus(r.load, 1)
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

// cut shows the calls that fit and those that the user asks for. It also
// returns the calls that match the search.
func (s *Selection) cut(view View) (_ cut, matches []ccg.NodeID) {
	var asked, opened []ccg.NodeID
	for _, c := range s.calls {
		if view.Matches != nil && view.Matches(c.node) {
			if matches = append(matches, c.node); len(matches) <= boxesPerClick {
				asked = append(asked, c.node, c.allocation)
			}
		}
	}
	if view.All {
		return cut{}, matches
	}
	for _, node := range view.Show {
		if node > 0 && int(node) <= s.subject.After.NodeCount() {
			if c := s.byNode[s.subject.After.Node(node).Original]; c != nil {
				if asked = append(asked, c.node, c.allocation); node != c.node {
					opened = append(opened, c.node)
				}
			}
		}
	}
	named := nodeSet{}.with(asked...)
	for i := range s.before.routes {
		if r := &s.before.routes[i]; r.blocker != r.Obstacle && slices.Contains(view.Show, r.Obstacle) && !named.has(r.Obstacle) {
			asked = append(asked, r.blocker)
		}
	}
	return cut{s.fitting.with(asked...), s.stacksOf(s.openCopies, nodeSet{}.with(opened...))}, matches
}

// best picks the calls to show from those in a fold. Each counts for the share
// of its contexts that run through this fold.
func (s *Selection) best(hidden map[ccg.NodeID]Load) []ccg.NodeID {
	type choice struct {
		node          ccg.NodeID
		score, weight float64
	}
	choices := make([]choice, 0, len(hidden))
	for node := range hidden {
		if c := s.byNode[node]; c != nil {
			weight := float64(hidden[node].weight())
			choices = append(choices, choice{node, c.score * min(1, weight/float64(c.load.weight())), weight})
		}
	}
	slices.SortFunc(choices, func(a, b choice) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.weight, a.weight), cmp.Compare(a.node, b.node))
	})
	var nodes []ccg.NodeID
	for _, c := range firstOf(choices, boxesPerClick) {
		nodes = append(nodes, c.node)
	}
	return nodes
}
