package draw

import (
	"cmp"
	"slices"
)

// Sizes in pixels.
const (
	paddingX, paddingY = 7, 4
	nodeGap            = 10
	// The gap between rows shrinks where that makes a drawing fit. Graphviz goes no lower.
	rowGap, tightestRowGap = 22, 16
	// outerPadding lies around the whole drawing, and stackRim around a stack.
	outerPadding, stackRim = 6, 4
	// rowSlack is what Graphviz adds to a row by rounding.
	rowSlack = 2.5
	// arrowLane is the width that an arrow needs to pass a row.
	arrowLane = 14
)

const (
	// smallestScale keeps the smallest text at about 10 pixels.
	smallestScale = 0.88
	// legibleScale is a little above that at which the page crops a drawing sooner than shrink it.
	legibleScale = 0.83
	// Graphviz spreads a row wider than the sum of its boxes.
	spread = 1.2
	// Boxes that are packed more densely are hard to follow, even if they fit.
	pixelsPerBox = 16000
	// More arrows than this for each box make a tangle at any size.
	arrowsPerBox = 1.5
	// highestLift is how many rows a box without callers may rise to find room.
	highestLift = 2
)

type size struct{ width, height float64 }

// boxes is how many boxes and placeholders suit a room of this size.
func (s size) boxes() int { return int(s.width * s.height / pixelsPerBox) }

// layout gives everything in a figure its row, and leaves the order within rows to Graphviz.
type layout struct {
	*figure
	// ranks count upward from the allocations. All copies of a call share the
	// rank at the box of their original.
	ranks map[place]int
	rows  map[int]size
	// labels has the height of the arrows' labels in the gap above a row.
	labels map[int]float64
}

// slot is where the rank of a box or placeholder is kept.
func (f *figure) slot(at place) place {
	if at.isBox() {
		return place{callee: f.family(at.callee)}
	}
	return at
}

// slots are those of the two ends of an arrow.
func (f *figure) slots(at place) (caller, callee place) {
	caller, callee = at, at
	if at.caller != elsewhere {
		caller = f.slot(place{callee: at.caller})
	}
	if at.callee != elsewhere {
		callee = f.slot(place{callee: at.callee})
	}
	return caller, callee
}

// rise is how many rows an arrow's caller is above its callee.
func (l *layout) rise(at place) int {
	caller, callee := l.slots(at)
	return l.ranks[caller] - l.ranks[callee]
}

func (f *figure) layOut() *layout {
	l := &layout{figure: f, ranks: map[place]int{}, rows: map[int]size{}, labels: map[int]float64{}}
	l.rank()
	sizes, called := map[place]size{}, map[place]bool{}
	for at, shape := range f.shapes {
		outline, slot := shape.outline(), f.slot(at)
		sizes[slot] = size{sizes[slot].width + outline.width + nodeGap, max(sizes[slot].height, outline.height)}
	}
	fanOut, widest := map[place]float64{}, map[place]float64{}
	for at, arrow := range f.arrows {
		caller, callee := f.slots(at)
		called[callee] = true
		fanOut[caller], widest[caller] = fanOut[caller]+1, max(widest[caller], arrow.width)
		low, high := min(l.ranks[caller], l.ranks[callee]), max(l.ranks[caller], l.ranks[callee])
		if at.callee == at.caller {
			l.occupy(low, size{width: 2*arrowLane + arrow.size().width})
		}
		for rank := low + 1; rank < high; rank++ {
			l.occupy(rank, size{width: arrowLane + arrow.size().width})
		}
	}
	var tops []place
	for _, slot := range sortedPlaces(sizes) {
		if called[slot] || fanOut[slot] == 0 {
			l.occupy(l.ranks[slot], sizes[slot])
		} else {
			tops = append(tops, slot)
			l.occupy(l.ranks[slot], size{width: arrowLane * fanOut[slot]})
		}
	}
	slices.SortStableFunc(tops, func(a, b place) int {
		return cmp.Or(cmp.Compare(l.ranks[a], l.ranks[b]), cmp.Compare(widest[b], widest[a]))
	})
	for _, slot := range tops {
		l.lift(slot, sizes[slot], arrowLane*fanOut[slot])
	}
	l.placeLabels()
	return l
}

// outline is the size of a box or placeholder.
func (l *look) outline() size {
	text, rim := l.size(), 0.0
	if l.is("stack") {
		rim = stackRim
	}
	return size{text.width + 2*(paddingX+rim), text.height + 2*(paddingY+rim)}
}

// placeLabels does as Graphviz, which puts a label halfway along its arrow: in a row, or between two.
func (l *layout) placeLabels() {
	for at, arrow := range l.arrows {
		caller, callee := l.slots(at)
		if twice := l.ranks[caller] + l.ranks[callee]; twice%2 == 0 {
			l.occupy(twice>>1, size{height: arrow.size().height})
		} else {
			l.labels[twice>>1] = max(l.labels[twice>>1], arrow.size().height)
		}
	}
}

func (l *layout) occupy(rank int, s size) {
	l.rows[rank] = size{l.rows[rank].width + s.width, max(l.rows[rank].height, s.height)}
}

// lift puts a shape without callers in the lowest row that has room, since a
// pane runs out of width long before height. Its arrows hold lanes in its first row.
func (l *layout) lift(slot place, shape size, lanes float64) {
	first := l.ranks[slot]
	l.occupy(first, size{width: -lanes})
	best := first
	for rank := first + 1; rank <= first+highestLift && (l.rows[best].width+shape.width)*spread > l.room.width; rank++ {
		if l.rows[rank].width < l.rows[best].width {
			best = rank
		}
	}
	for rank := first; rank < best; rank++ {
		l.occupy(rank, size{width: lanes})
	}
	l.ranks[slot] = best
	l.occupy(best, shape)
}

// rank puts each caller just above its highest callee. Arrows that close a cycle don't count.
func (l *layout) rank() {
	arrows := slices.DeleteFunc(sortedPlaces(l.arrows), func(at place) bool { return l.arrows[at].is("back") })
	// Following heavy arrows first leaves light ones to close the cycles.
	slices.SortStableFunc(arrows, func(a, b place) int { return cmp.Compare(l.arrows[b].width, l.arrows[a].width) })
	callers := map[place][]place{}
	for _, at := range arrows {
		caller, callee := l.slots(at)
		callers[callee] = append(callers[callee], caller)
	}
	var allocations, others []place
	for _, at := range sortedPlaces(l.shapes) {
		if l.shapes[at].is("allocation") {
			allocations = append(allocations, l.slot(at))
		} else {
			others = append(others, l.slot(at))
		}
	}
	placed := map[place]bool{}
	for _, slot := range slices.Backward(postorder(append(allocations, others...), callers)) {
		placed[slot] = true
		for _, caller := range callers[slot] {
			if !placed[caller] {
				l.ranks[caller] = max(l.ranks[caller], l.ranks[slot]+1)
			}
		}
	}
	for _, at := range arrows {
		if caller, callee := l.slots(at); at.callee == elsewhere {
			l.ranks[callee] = l.ranks[caller] - 1
		}
	}
}

// postorder lists each place after those that it leads to, except through a cycle.
func postorder(starts []place, next map[place][]place) []place {
	type visit struct {
		at   place
		rest []place
	}
	var order []place
	seen := map[place]bool{}
	for stack := []visit{{rest: starts}}; ; {
		top := &stack[len(stack)-1]
		switch {
		case len(top.rest) > 0:
			at := top.rest[0]
			top.rest = top.rest[1:]
			if !seen[at] {
				seen[at] = true
				stack = append(stack, visit{at, next[at]})
			}
		case len(stack) == 1:
			return order
		default:
			order, stack = append(order, top.at), stack[:len(stack)-1]
		}
	}
}

// size estimates what Graphviz will make of the layout.
func (l *layout) size(gap float64) size {
	total := size{height: 2*outerPadding - gap}
	for rank, row := range l.rows {
		total = size{max(total.width, row.width*spread), total.height + row.height + l.labels[rank] + rowSlack + gap}
	}
	return total
}

// scale is the factor at which the figure fills its room.
func (l *layout) scale() float64 {
	total := l.size(rowGap)
	return min(l.room.width/total.width, l.room.height/total.height)
}

// gap is the widest between rows at which the figure is legible in its room. One that must be scrolled anyway gets the usual.
func (l *layout) gap() float64 {
	for gap := float64(rowGap); gap >= tightestRowGap; gap -= 2 {
		if l.size(gap).height*legibleScale <= l.room.height {
			return gap
		}
	}
	return rowGap
}

// isLegible reports whether the figure can be read in its room, if only just.
func (l *layout) isLegible() bool {
	tightest := l.size(tightestRowGap)
	return min(l.room.width/(tightest.width/spread), l.room.height/tightest.height) >= legibleScale
}

// fits reports whether the figure is easy to read in its room.
func (l *layout) fits() bool {
	return l.scale() >= smallestScale && len(l.shapes) <= l.room.boxes() && float64(len(l.arrows)) <= arrowsPerBox*float64(len(l.shapes))
}

// widthLimit is what Graphviz gives up symmetry for. It must be one that can
// be reached, or the text is scaled down. Unconnected parts drift apart to fill it.
func (l *layout) widthLimit() float64 {
	allocations := map[place]bool{}
	for at, shape := range l.shapes {
		if shape.is("allocation") {
			allocations[l.slot(at)] = true
		}
	}
	width := l.size(rowGap).width
	if len(allocations) > 1 {
		return width
	}
	// Some of the spread is given up too, if that makes it legible.
	if legible := l.room.width/legibleScale - 2*outerPadding; width > legible && width/spread <= legible {
		return legible
	}
	return max(width, min(l.room.width, width*spread))
}
