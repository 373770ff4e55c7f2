package main

import "slices"

// region is one segment, or a loop whose body starts with that segment.
type region struct {
	head int
	body []region // nil unless it is a loop
}

// each calls visit for all segments in the region, in order.
func (r region) each(visit func(segment int)) {
	if r.body == nil {
		visit(r.head)
	}
	for _, inner := range r.body {
		inner.each(visit)
	}
}

// nest orders the segments that can run, so that every jump goes forward or to
// the head of a loop around it. The loops are the strongly connected components;
// without its head, each falls apart into the next level.
func nest(f *function) []region {
	n := &nester{successors: make([][]int, len(f.segments)), number: make([]int, len(f.segments))}
	var roots []int
	for index, s := range f.segments {
		// What is searched last comes first, so this keeps Go's order where it can.
		n.successors[index] = f.successors(index)
		slices.Sort(n.successors[index])
		slices.Reverse(n.successors[index])
		if s.resumable {
			roots = append(roots, index)
		}
	}
	// The search from the start finds the true heads of the loops. What only a
	// recovered panic reaches then comes before the start, and may lead into it.
	return n.regionsFrom(roots)
}

type nester struct {
	successors [][]int
	number     []int // in the order of the search; or unseen, or placed
	count      int
	stack      []int
}

const (
	unseen = 0
	placed = 1 << 30
)

func (n *nester) regionsFrom(roots []int) (regions []region) {
	for _, root := range roots {
		n.search(root, &regions)
	}
	slices.Reverse(regions)
	return regions
}

// search appends the components that it completes, and returns the lowest number that it reaches.
func (n *nester) search(segment int, regions *[]region) int {
	if n.number[segment] != unseen {
		return n.number[segment]
	}
	n.count++
	n.number[segment] = n.count
	base, lowest := len(n.stack), placed
	n.stack = append(n.stack, segment)
	for _, next := range n.successors[segment] {
		lowest = min(lowest, n.search(next, regions))
	}
	if lowest < n.number[segment] {
		return lowest
	}

	component, isLoop := region{head: segment}, lowest == n.number[segment]
	for _, member := range n.stack[base:] {
		n.number[member] = unseen
	}
	n.stack, n.number[segment] = n.stack[:base], placed
	if isLoop {
		component.body = append([]region{{head: segment}}, n.regionsFrom(n.successors[segment])...)
	}
	*regions = append(*regions, component)
	return placed
}
