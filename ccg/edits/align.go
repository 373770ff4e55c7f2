package edits

import (
	"cmp"
	"slices"
)

// Spot is one call among those of a function.
type Spot struct {
	Line, Column uint32
	// ID is equal on both sides if the call has not moved.
	ID uint64
	// Callees tell it from its neighbours. Without any, it may be any call.
	Callees []uint64
}

// InSourceOrder compares two calls of one function.
func InSourceOrder(a, b Spot) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.ID, b.ID))
}

// likeness is 0 for calls that cannot be the same. Standing still only breaks ties,
// because a call that moves down a line can land where its neighbour was.
func likeness(a, b Spot) int32 {
	const otherColumn, sameColumn = 1 << 10, 3 << 10
	switch {
	case a.ID == b.ID && mayCallAlike(a, b):
		return sameColumn + 1
	case a.ID == b.ID:
		return 1
	case !mayCallAlike(a, b):
		return 0
	case a.Column == b.Column:
		return sameColumn
	}
	return otherColumn
}

func mayCallAlike(a, b Spot) bool {
	return len(a.Callees) == 0 || len(b.Callees) == 0 ||
		slices.ContainsFunc(a.Callees, func(callee uint64) bool { return slices.Contains(b.Callees, callee) })
}

// These bound the work on a very long function. Past so many pairs, a call is looked for only so many calls from where it is due.
const mostPairs, widestShift = 1 << 22, 200

// Align pairs the calls of one function, which are in source order, and keeps that order. It gives each old call
// the index of its partner, or -1. Of all such pairings it finds the one with the highest sum of likeness, as a
// diff finds a longest common subsequence.
func Align(old, now []Spot) []int {
	width := max(widestShift, mostPairs/max(1, len(old)))
	// Row i holds the best score of old[i:] against now[j:], for those j that are near the diagonal.
	first := func(i int) int { return max(0, i*len(now)/max(1, len(old))-width) }
	rows := make([][]int32, len(old)+1)
	best := func(i, j int) int32 {
		if at := max(0, j-first(i)); at < len(rows[i]) {
			return rows[i][at]
		}
		return 0
	}
	for i := len(old) - 1; i >= 0; i-- {
		rows[i] = make([]int32, min(len(now), first(i+1)+2*width)-first(i))
		for at := len(rows[i]) - 1; at >= 0; at-- {
			j := first(i) + at
			rows[i][at] = max(best(i+1, j), best(i, j+1), likeness(old[i], now[j])+best(i+1, j+1))
		}
	}
	partners := slices.Repeat([]int{-1}, len(old))
	for i, j := 0, 0; i < len(old) && j < len(now); {
		j = max(j, first(i))
		switch like := likeness(old[i], now[j]); {
		case like > 0 && best(i, j) == like+best(i+1, j+1):
			partners[i] = j
			i, j = i+1, j+1
		case best(i, j) > best(i+1, j):
			j++
		default:
			i++
		}
	}
	return partners
}
