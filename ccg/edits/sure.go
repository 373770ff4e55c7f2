package edits

import "slices"

// This file keeps those of the pairs of [Align] that leave no doubt. A comparison can live with
// a likely partner, but a profile on the wrong one of two like calls gives busy memory a cold hint.

// noPartner is the partner of an old call that is gone, or could be any of several.
const noPartner = -1

// pairing is the calls of one function in source order: those that were profiled, and all that it has now.
type pairing struct {
	old, now []Spot
	// start is the line on which the function starts, on both sides.
	start    uint32
	partners []int
}

// pairSurely starts with the best evidence, since each pair narrows down where its neighbours can be.
func pairSurely(old, now []Spot, start uint32) *pairing {
	p := &pairing{old: old, now: now, start: start, partners: Align(old, now)}
	// Of pairings that are equally good, Align takes the earliest calls. Backwards it takes the latest.
	fromTheEnd := reversed(Align(reversed(old), reversed(now)))
	for i, j := range p.partners {
		if j != noPartner && (fromTheEnd[i] != len(now)-1-j || !p.keepsColumn(i, j)) {
			p.partners[i] = noPartner
		}
	}
	p.pairTheRest(p.onlyOneAlike)
	p.pairTheRest(p.onlyOneInRange)
	return p
}

func reversed[T any](list []T) []T {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

// those lists the indexes of the calls that pass a test.
func those(spots []Spot, test func(Spot) bool) (indexes []int) {
	for i, spot := range spots {
		if test(spot) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// keepsColumn also holds if all calls of the callee have moved along their lines alike, as when a block is indented.
func (p *pairing) keepsColumn(i, j int) bool {
	shift := p.now[j].Column - p.old[i].Column
	if shift == 0 {
		return true
	}
	hasCallee := func(other Spot) bool { return shareCallee(p.old[i], other) }
	isShifted := func(before, after int) bool { return p.now[after].Column-p.old[before].Column == shift }
	return hasCallee(p.now[j]) && slices.EqualFunc(those(p.old, hasCallee), those(p.now, hasCallee), isShifted)
}

// shareCallee reports whether two calls are known to call the same function.
func shareCallee(a, b Spot) bool {
	isShared := func(callee uint64) bool {
		return callee != unprofiled && callee != indirect && slices.Contains(b.Callees, callee)
	}
	return slices.ContainsFunc(a.Callees, isShared)
}

func isAlike(a, b Spot) bool { return a.Column == b.Column && mayCallAlike(a, b) }

// pairTheRest gives each call without a partner the one that is found for it, unless another call wants that too.
func (p *pairing) pairTheRest(find func(i int) int) {
	found, claims := slices.Clone(p.partners), map[int]int{}
	for i := range found {
		if found[i] == noPartner {
			found[i] = find(i)
		}
		claims[found[i]]++
	}
	for i, j := range found {
		if claims[j] == 1 {
			p.partners[i] = j
		}
	}
}

func onlyOne(indexes []int) int {
	if len(indexes) != 1 {
		return noPartner
	}
	return indexes[0]
}

// onlyOneAlike finds a call that has left the order, as a member's initializer does when its constructor moves.
func (p *pairing) onlyOneAlike(i int) int {
	isSame := func(other Spot) bool { return other.Column == p.old[i].Column && shareCallee(p.old[i], other) }
	if len(those(p.old, isSame)) > 1 {
		return noPartner
	}
	return onlyOne(those(p.now, isSame))
}

// onlyOneInRange finds a call that has moved no less than one of its neighbours, and no more than the other.
func (p *pairing) onlyOneInRange(i int) int {
	isLike := func(other Spot) bool { return isAlike(p.old[i], other) }
	if len(those(p.old, isLike)) > len(those(p.now, isLike)) {
		return noPartner // One of them is gone, and it may be this one.
	}
	least, most, isKnown := p.shiftsAround(i)
	return onlyOne(those(p.now, func(other Spot) bool {
		shift := int32(other.Line - p.old[i].Line)
		return isKnown && isLike(other) && least <= shift && shift <= most
	}))
}

// shiftsAround says by how many lines the nearest pairs before and after a call have moved. The function's start counts as one.
func (p *pairing) shiftsAround(i int) (least, most int32, isKnown bool) {
	isBelowStart := p.old[i].Line >= p.start
	nearest := func(step int) (shift int32, found bool) {
		for at := i + step; at >= 0 && at < len(p.old) && (p.old[at].Line >= p.start) == isBelowStart; at += step {
			if j := p.partners[at]; j != noPartner {
				return int32(p.now[j].Line - p.old[at].Line), true
			}
		}
		return 0, isBelowStart && step < 0
	}
	before, hasBefore := nearest(-1)
	after, hasAfter := nearest(1)
	return min(before, after), max(before, after), hasBefore && hasAfter
}

// places has where each old call is now. One without a partner goes with neighbours that have moved alike,
// since the optimizer may have hidden its call. It is left out if even that is not known.
func (p *pairing) places() map[int]Spot {
	places, taken := map[int]Spot{}, map[[2]uint32]bool{}
	put := func(i int, at Spot) {
		if key := [2]uint32{at.Line, at.Column}; !taken[key] {
			places[i], taken[key] = at, true
		}
	}
	for i, j := range p.partners {
		if j != noPartner {
			put(i, p.now[j])
		}
	}
	for i, j := range p.partners {
		if j != noPartner {
			continue
		}
		if least, most, isKnown := p.shiftsAround(i); isKnown && least == most {
			put(i, Spot{Line: p.old[i].Line + uint32(least), Column: p.old[i].Column})
		}
	}
	return places
}
