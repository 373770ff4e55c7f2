package draw

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ccgview/ccg"
)

// Sizes in pixels.
const (
	nameSize, detailSize = 12, 11
	paddingX, paddingY   = 7, 4
	nodeGap, rankGap     = 12, 26
	// arrowLane is the width that an arrow needs to pass a rank.
	arrowLane = 20
	// smallestScale keeps the smallest text at about 10 pixels.
	smallestScale = 0.88
	// Graphviz spreads a rank wider than the sum of its boxes.
	spread = 1.15
	// More arrows than this for each box make a tangle at any size.
	arrowsPerBox = 1.6
)

type size struct{ width, height float64 }

// figure is a picture with its looks, ready to be laid out.
type figure struct {
	// graph knows the original of every node in the figure.
	graph *ccg.Graph
	// shapes are the boxes and placeholders.
	shapes, arrows map[place]*look
}

func (s *Selection) figure(p *picture, matches nodeSet) *figure {
	g := p.flow.graph
	f := &figure{graph: g, shapes: map[place]*look{}, arrows: map[place]*look{}}
	for at, here := range p.parts {
		if here.load.Contexts == 0 {
			continue
		}
		if at.isBox() {
			f.shapes[at] = s.boxLook(g, at.callee, here)
			f.shapes[at].addIf(matches.has(p.original(at.callee)), "match")
			continue
		}
		f.arrows[at] = s.arrowLook(g, at, here)
		if at.isMore() {
			f.shapes[at] = moreLook(g, at, here)
		}
	}
	return f
}

func sortedPlaces[V any](m map[place]V) []place {
	return slices.SortedFunc(maps.Keys(m), comparePlaces)
}

func (f *figure) family(node ccg.NodeID) ccg.NodeID { return f.graph.Node(node).Original }

// ranks gives each original node its row, counted upward from the allocations.
// Its clones share the row. Arrows that close a cycle don't count.
func (f *figure) ranks() map[ccg.NodeID]int {
	arrows := slices.DeleteFunc(sortedPlaces(f.arrows), func(at place) bool { return at.isMore() || f.arrows[at].is("back") })
	// Following heavy arrows first leaves light ones to close the cycles.
	slices.SortStableFunc(arrows, func(a, b place) int { return cmp.Compare(f.arrows[b].width, f.arrows[a].width) })
	callers := map[ccg.NodeID][]ccg.NodeID{}
	for _, at := range arrows {
		callers[f.family(at.callee)] = append(callers[f.family(at.callee)], f.family(at.caller))
	}
	var allocations, others []ccg.NodeID
	for _, at := range sortedPlaces(f.shapes) {
		if f.shapes[at].is("allocation") {
			allocations = append(allocations, f.family(at.callee))
		} else if at.isBox() {
			others = append(others, f.family(at.callee))
		}
	}
	ranks, placed := map[ccg.NodeID]int{}, map[ccg.NodeID]bool{}
	for _, node := range slices.Backward(postorder(append(allocations, others...), callers)) {
		placed[node] = true
		for _, caller := range callers[node] {
			if !placed[caller] {
				ranks[caller] = max(ranks[caller], ranks[node]+1)
			}
		}
	}
	return ranks
}

// postorder lists each node after those that it leads to, except through a cycle.
func postorder(starts []ccg.NodeID, next map[ccg.NodeID][]ccg.NodeID) []ccg.NodeID {
	type visit struct {
		node ccg.NodeID
		rest []ccg.NodeID
	}
	var order []ccg.NodeID
	seen := map[ccg.NodeID]bool{}
	for stack := []visit{{rest: starts}}; ; {
		top := &stack[len(stack)-1]
		switch {
		case len(top.rest) > 0:
			node := top.rest[0]
			if top.rest = top.rest[1:]; !seen[node] {
				seen[node] = true
				stack = append(stack, visit{node, next[node]})
			}
		case len(stack) == 1:
			return order
		default:
			order, stack = append(order, top.node), stack[:len(stack)-1]
		}
	}
}

// fits estimates, without Graphviz, whether the figure is legible in this room.
func (f *figure) fits(room size) bool {
	ranks := f.ranks()
	rankOf := func(node ccg.NodeID) int { return ranks[f.family(node)] }
	rows := map[int]size{}
	occupy := func(rank int, s size) {
		rows[rank] = size{rows[rank].width + s.width, max(rows[rank].height, s.height)}
	}
	for at, l := range f.shapes {
		text := l.size()
		shape := size{text.width + 2*paddingX + nodeGap, text.height + 2*paddingY + rankGap + detailSize}
		switch {
		case at.isBox():
			occupy(rankOf(at.callee), shape)
		case at.caller == elsewhere:
			occupy(rankOf(at.callee)+1, shape)
		default:
			occupy(rankOf(at.caller)-1, shape)
		}
	}
	for at, l := range f.arrows {
		if at.isMore() {
			continue
		}
		low, high := min(rankOf(at.callee), rankOf(at.caller)), max(rankOf(at.callee), rankOf(at.caller))
		if at.callee == at.caller {
			occupy(low, size{width: arrowLane + l.size().width})
		}
		for rank := low + 1; rank < high; rank++ {
			occupy(rank, size{width: arrowLane + l.size().width/2})
		}
	}
	total := size{height: -rankGap}
	for _, row := range rows {
		total = size{max(total.width, row.width*spread), total.height + row.height}
	}
	return total.width*smallestScale <= room.width && total.height*smallestScale <= room.height &&
		float64(len(f.arrows)) <= arrowsPerBox*float64(len(f.shapes))
}

func (l *look) fontSize(slot int) int {
	if slot <= copyLine && !l.is("more") {
		return nameSize
	}
	return detailSize
}

// size is that of the label's text, in whole pixels so that sums of sizes are exact.
func (l *look) size() size {
	var width, height int
	for slot, line := range l.lines {
		if line != "" {
			width = max(width, textWidth(line)*l.fontSize(slot)/100+1)
			height += l.fontSize(slot) + 2
		}
	}
	return size{float64(width), float64(height)}
}

// textWidth estimates a line's width in Helvetica, in percent of the font size.
func textWidth(text string) int {
	const firstWideScript = 0x2e80
	width := 0
	for _, r := range text {
		switch {
		case strings.ContainsRune(" !',./:;I[]\\fijlt|()-r", r):
			width += 28
		case strings.ContainsRune("mwMW", r):
			width += 84
		case r >= firstWideScript || r == '…':
			width += 100
		case r >= 'A' && r <= 'Z' || r > '~':
			width += 68
		default:
			width += 55
		}
	}
	return width
}
