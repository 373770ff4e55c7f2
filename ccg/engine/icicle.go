package engine

import (
	"fmt"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

const (
	maxIcicleColumns, maxIcicleRows = 1000, 200
	// Narrow boxes are merged up to this share of the width, so that a zoom into them always shows more.
	widestMerged = 1.0 / 4
)

// icicles keeps what has been read of the stacks.
type icicles struct {
	// callers are by whether they are unfolded.
	callers map[bool][][]ccg.Frame
	trees   map[treeKind]*stackTree
	sites   map[link]view.Site
}

// Icicle returns the boxes that are wide enough to see.
func (a *Study) Icicle(request view.IcicleRequest) view.Icicle {
	if a.icicles == nil {
		a.icicles = &icicles{map[bool][][]ccg.Frame{}, map[treeKind]*stackTree{}, map[link]view.Site{}}
	}
	m := icicleMaker{
		stackTree: remember(a.icicles.trees, treeKind{request.Upward, request.OnlyCold, request.Unfolded}, a.newStackTree),
		measure:   a.Measure(),
		narrowest: 1 / float64(min(max(request.Columns, 8), maxIcicleColumns)), rows: min(max(request.Rows, 1), maxIcicleRows),
	}
	icicle := m.icicle(request.Zoom)
	if request.OnlyCold && len(icicle.Path) > 0 {
		icicle.Path[0].Name = "All cold contexts"
	}
	return icicle
}

type icicleMaker struct {
	*stackTree
	measure   view.Measure
	narrowest float64
	rows      int
	// whole is the weight that takes all of the width.
	whole float64
	boxes []view.IcicleBox
}

func (m *icicleMaker) icicle(zoom string) (icicle view.Icicle) {
	m.boxes = []view.IcicleBox{}
	if len(m.root.fates) == 0 {
		return view.Icicle{Path: m.boxes, Boxes: m.boxes}
	}
	focus := m.siblingsWithID(zoom)
	if focus == nil {
		focus, icicle.Gone = []*stackNode{m.root}, zoom != ""
	}
	icicle.Path = append(icicle.Path, m.box(focus))
	m.whole = float64(max(1, m.measure.Weight(icicle.Path[0].Tally)))
	for n := focus[0].parent; n != nil; n = n.parent {
		icicle.Path = append(icicle.Path, m.box([]*stackNode{n}))
	}
	slices.Reverse(icicle.Path)
	if len(focus) == 1 {
		focus = m.childrenOf(focus[0])
	}
	m.place(focus, 0, 0)
	icicle.Boxes = m.boxes
	return icicle
}

// idFormat has the depth and the key of a box's first node, and the number of its nodes.
const idFormat = "%d-%x-%d"

func (m *icicleMaker) siblingsWithID(id string) []*stackNode {
	var depth, count int
	var key uint64
	if _, err := fmt.Sscanf(id, idFormat, &depth, &key, &count); err != nil || depth < 1 || count < 1 {
		return nil
	}
	first := m.find(key, depth)
	if first == nil {
		return nil
	}
	siblings := first.parent.children
	return view.FirstRows(siblings[slices.Index(siblings, first):], count)
}

func (m *icicleMaker) widthOf(n *stackNode) float64 {
	return float64(m.measure.Weight(n.tally)) / m.whole
}

// place adds the boxes of some siblings, and all that can be seen below them.
func (m *icicleMaker) place(siblings []*stackNode, row int, left float64) {
	for len(siblings) > 0 {
		first, count := siblings[0], 1
		width := m.widthOf(first)
		visible := width >= m.narrowest
		for ; !visible && count < len(siblings) && width < widestMerged; count++ {
			width += m.widthOf(siblings[count])
		}
		box := m.box(siblings[:count])
		box.Row, box.Left, box.Width = row, float32(left), float32(width)
		isLast := !visible || row+1 == m.rows
		box.Deeper = isLast && count == 1 && len(m.childrenOf(first)) > 0
		m.boxes = append(m.boxes, box)
		if !isLast {
			m.place(m.childrenOf(first), row+1, left)
		}
		siblings, left = siblings[count:], left+width
	}
}

// box stands for one node, or for several narrow ones.
func (m *icicleMaker) box(nodes []*stackNode) view.IcicleBox {
	first := nodes[0]
	box := view.IcicleBox{Width: 1}
	sum := fateSummary{weightiest: first.fates[0]}
	for _, n := range nodes {
		if n.summary == nil {
			n.summary = m.summarize(n.fates)
		}
		box.Add(n.tally)
		for outcome, tally := range n.summary.outcomes {
			sum.outcomes[outcome].Add(tally)
		}
		sum.weightiest = m.weightier(sum.weightiest, n.summary.weightiest)
	}
	box.Parts, box.Context = sum.parts(), m.ContextKey(sum.weightiest).String()
	box.Allocation = m.Keys().Call(m.Fates[sum.weightiest].Alloc).String()
	if first == m.root {
		box.Name = "All contexts"
		return box
	}
	box.ID = fmt.Sprintf(idFormat, first.depth, first.key, len(nodes))
	if len(nodes) > 1 {
		box.Merged, box.Name = len(nodes), wording.Number(len(nodes))+" narrow boxes"
		return box
	}
	position := m.callerAt(sum.weightiest, first.depth-1)
	box.Allocates = position < 0
	box.Site = remember(m.icicles.sites, first.link, func(link) view.Site {
		if !box.Allocates { // The tree may have folded frames away.
			position = slices.Index(m.Callers(sum.weightiest), ccg.Frame(first.link))
		}
		return m.callerOf(sum.weightiest, position)
	})
	return box
}

// callerOf names the frame at a position of a context's callers, or at -1 its allocation call.
func (a *Study) callerOf(id replay.FateID, position int) view.Site {
	allocation := a.Fates[id].Alloc
	if position < 0 {
		return a.callSite(allocation)
	}
	steps, callers := a.Climber.Steps(id, position+1)
	return a.stepSite(allocation, callers, steps, len(steps)-1, position)
}

// fateSummary is what became of some contexts.
type fateSummary struct {
	// outcomes is by replay.Outcome.
	outcomes   [8]replay.Tally
	weightiest replay.FateID
}

func (m *icicleMaker) summarize(fates []replay.FateID) *fateSummary {
	sum := &fateSummary{weightiest: fates[0]}
	for _, id := range fates {
		sum.outcomes[m.Fates[id].Outcome()].Add(m.Fates[id].Tally)
		sum.weightiest = m.weightier(sum.weightiest, id)
	}
	return sum
}

// partOrder is that of the headline's bar.
var partOrder = []replay.Outcome{
	replay.Unknown, replay.Hinted, replay.CallerDependent, replay.Missed,
	replay.WronglyHinted, replay.MaybeWronglyHinted, replay.Unhinted,
}

func (s *fateSummary) parts() (parts []view.OutcomePart) {
	for _, outcome := range partOrder {
		if tally := s.outcomes[outcome]; tally.Contexts > 0 {
			parts = append(parts, view.OutcomePart{Outcome: view.Outcome(outcome.String()), Tally: tally})
		}
	}
	return parts
}
