package diff

import (
	"cmp"
	"slices"

	"ccgview/ccg/edits"
	"ccgview/ccg/profile"
	"ccgview/ccg/view"
)

// place is what a row of a list says of where it is, which is all there is to pair it by.
type place struct {
	// key is empty if the row has none.
	key string
	// group is equal for rows that may be partners: their function, and the reason of an obstacle.
	group        string
	line, column uint32
	// callee and holder tell apart the rows at one line and column.
	callee, holder string
}

func placeOf(key, kind string, site view.Site) place {
	return place{key: key, group: kind + " " + cmp.Or(site.Symbol, site.Name), line: site.Line, column: site.Column}
}

// pair has the indexes of rows that belong together. One side may have none,
// or several if inlining has multiplied them.
type pair struct{ old, now []int }

// pairPlaces pairs by key, and the rest by function and the order of calls.
func pairPlaces(old, now []place) (pairs []pair) {
	var names []string
	groups := map[string]*pair{}
	for side, places := range [][]place{old, now} {
		for i, p := range places {
			if groups[p.group] == nil {
				groups[p.group], names = &pair{}, append(names, p.group)
			}
			members := [...]*[]int{&groups[p.group].old, &groups[p.group].now}[side]
			*members = append(*members, i)
		}
	}
	byKey := make(map[string]int, len(now))
	for i, p := range now {
		byKey[p.key] = i
	}
	delete(byKey, "")
	pairedOld, pairedNew := make([]bool, len(old)), make([]bool, len(now))
	for _, name := range names {
		if hasShifted(*groups[name], old, now, byKey) {
			continue
		}
		for _, i := range groups[name].old {
			if j, found := byKey[old[i].key]; found && !pairedNew[j] {
				pairs, pairedOld[i], pairedNew[j] = append(pairs, pair{[]int{i}, []int{j}}), true, true
			}
		}
	}
	for _, name := range names {
		rest := pair{
			slices.DeleteFunc(groups[name].old, func(i int) bool { return pairedOld[i] }),
			slices.DeleteFunc(groups[name].now, func(j int) bool { return pairedNew[j] }),
		}
		pairs = append(pairs, pairInOrder(rest, old, now)...)
	}
	return pairs
}

// hasShifted reports whether a function has the same calls at other lines, where one may have taken another's key.
func hasShifted(group pair, old, now []place, byKey map[string]int) bool {
	if !slices.ContainsFunc(group.old, func(i int) bool { _, found := byKey[old[i].key]; return !found }) {
		return false
	}
	oldSpots, _ := spotsOf(group.old, old)
	newSpots, _ := spotsOf(group.now, now)
	return slices.EqualFunc(oldSpots, newSpots, func(a, b edits.Spot) bool { return a.Column == b.Column })
}

// spotsOf returns the distinct positions of some rows in source order, and the rows at each.
func spotsOf(indexes []int, places []place) (spots []edits.Spot, rows [][]int) {
	at := func(i int) edits.Spot {
		p := &places[i]
		return edits.Spot{Line: p.line, Column: p.column, ID: uint64(p.line)<<32 | uint64(p.column)}
	}
	for _, i := range slices.SortedStableFunc(slices.Values(indexes), func(i, j int) int { return edits.InSourceOrder(at(i), at(j)) }) {
		if len(spots) == 0 || spots[len(spots)-1].ID != at(i).ID {
			spots, rows = append(spots, at(i)), append(rows, nil)
		}
		last := len(spots) - 1
		spots[last].Callees, rows[last] = append(spots[last].Callees, profile.GUID(places[i].callee)), append(rows[last], i)
	}
	return spots, rows
}

func pairInOrder(group pair, old, now []place) (pairs []pair) {
	oldSpots, oldRows := spotsOf(group.old, old)
	newSpots, newRows := spotsOf(group.now, now)
	for i, partner := range edits.Align(oldSpots, newSpots) {
		together := pair{old: oldRows[i]}
		if partner >= 0 {
			together.now, newRows[partner] = newRows[partner], nil
		}
		pairs = append(pairs, splitByHolder(together, old, now)...)
	}
	for _, rows := range newRows {
		pairs = append(pairs, splitByHolder(pair{now: rows}, old, now)...)
	}
	return pairs
}

// splitByHolder pairs the rows at one position singly, unless the sides have inlined it differently.
func splitByHolder(together pair, old, now []place) (pairs []pair) {
	numbers := map[[2]string]int{}
	at := func(p place) *pair {
		key := [2]string{p.callee, p.holder}
		if _, known := numbers[key]; !known {
			numbers[key], pairs = len(pairs), append(pairs, pair{})
		}
		return &pairs[numbers[key]]
	}
	for _, i := range together.old {
		p := at(old[i])
		p.old = append(p.old, i)
	}
	for _, j := range together.now {
		p := at(now[j])
		p.now = append(p.now, j)
	}
	if together.old != nil && together.now != nil && slices.ContainsFunc(pairs, func(p pair) bool { return p.old == nil || p.now == nil }) {
		return []pair{together}
	}
	return pairs
}

// merged is the first of some rows with the others added to it, or nil if there is none.
func merged[Row any](rows []Row, indexes []int, add func(sum, other *Row)) *Row {
	if len(indexes) == 0 {
		return nil
	}
	indexes = slices.Sorted(slices.Values(indexes))
	sum := rows[indexes[0]]
	for _, i := range indexes[1:] {
		add(&sum, &rows[i])
	}
	return &sum
}

func placesOf[Row any](rows []Row, of func(*Row) place) []place {
	places := make([]place, len(rows))
	for i := range rows {
		places[i] = of(&rows[i])
	}
	return places
}
