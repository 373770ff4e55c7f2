package draw

import (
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
	leads = 2
	// Before has no clones, so the page and the report give it this share of the width of after.
	beforeShare = 45.0 / 55
	// One click, or one search, adds at most this many boxes.
	boxesPerClick = 5
)

// Selection is the calls of a subject that are worth the room there is. All
// stages that are drawn from one selection show the same calls.
type Selection struct {
	subject       Subject
	before, after *flow
	ranking
	copies  map[ccg.NodeID][]lastCopy
	room    size
	forFile bool
	// fitting are the calls that fit, if each has at most openCopies boxes that are no stacks.
	fitting    nodeSet
	openCopies int
	// heaviest and coldest are the highest weights of any call.
	heaviest, coldest uint64
}

// Select ranks a subject's calls, and takes them in turn while the drawing stays
// legible in so many pixels. Without a size, drawings are for a large screen.
func Select(subject Subject, width, height int) *Selection {
	s := &Selection{subject: subject, forFile: width <= 0 || height <= 0, fitting: nodeSet{}}
	s.before, s.after = subject.flows()
	s.ranking = subject.rank(s.before)
	for _, c := range s.calls {
		s.heaviest, s.coldest = max(s.heaviest, c.load.weight()), max(s.coldest, c.load.coldWeight())
	}
	s.copies, s.room = s.after.lastCopies(), size{float64(width), float64(height)}
	if s.forFile {
		s.room = size{largeWidth, largeHeight}
	}
	s.fill()
	return s
}

// isSideBySide reports whether before and after are shown together, where before has less room.
func (s *Selection) isSideBySide() bool { return s.before != s.after && !s.forFile }

func (s *Selection) fill() {
	candidates := s.candidates(min(s.room.boxes()+leads, mostCandidates))
	trial := s.trial(setOf(candidates))
	fits := func(c cut) bool { return trial.holds(c, (*layout).fits) }

	// Copies are stacked sooner than the first few calls are given up.
	s.openCopies = mostOpenCopies
	stacks := s.stacksOf(s.openCopies, nil)
	if !fits(cut{shown: setOf(firstOf(candidates, 2*leads)), stacks: stacks}) {
		s.openCopies = 1
		stacks = s.stacksOf(s.openCopies, nil)
	}
	// The leads are drawn even if that makes the text a little small, and the first one always.
	for i, group := range firstOf(candidates, leads) {
		if larger := s.fitting.with(group[:2]...); i == 0 || trial.holds(cut{shown: larger, stacks: stacks}, (*layout).isLegible) {
			s.fitting = larger
		}
	}
	// A call that is left out takes room as a placeholder, so all may fit where some would not.
	if all := setOf(candidates); all.count() <= s.room.boxes() && fits(cut{shown: all, stacks: stacks}) {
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
		if larger := s.fitting.with(group...); fits(cut{shown: larger, stacks: stacks}) {
			s.fitting = larger
		} else {
			misses++
		}
	}
	s.replaceLonePlaceholders(stacks)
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
		if (c.separates(ccg.Cold) || c.separates(ccg.NotCold)) && !c.callee.library {
			group = append(group, c.callee.node)
		}
		groups = append(groups, group)
	}
	return groups
}

// replaceLonePlaceholders draws a call where a placeholder would stand for it
// alone, since both take about the same room.
func (s *Selection) replaceLonePlaceholders(stacks *stacks) {
	if s.subject.Only != nil {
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
	if larger := s.fitting.with(lone...); len(lone) > 0 && s.trial(larger).holds(cut{shown: larger, stacks: stacks}, (*layout).isLegible) {
		s.fitting = larger
	}
}
