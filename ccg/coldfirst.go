package ccg

import "slices"

// holdColdFirst sorts n's callers so that the not-cold ones stay on the original, which is what
// every caller that the profile doesn't know will reach. It holds them, and says if any has moved.
func (c *cloner) holdColdFirst(n NodeID) (callers []EdgeID, reordered bool) {
	// A key is the rank, the lowest id and the position, which keeps the sort stable.
	const positionBits = 30
	callers, keys := c.hold(n, callerSide), c.keys[:0]
	for i, e := range callers {
		edge := c.Edge(e)
		keys = append(keys, (rank(edge)<<32|uint64(edge.lowest()))<<positionBits|uint64(i))
		reordered = reordered || i > 0 && keys[i] < keys[i-1]
	}
	if c.keys = keys; reordered {
		slices.Sort(keys)
		for i, key := range keys {
			keys[i] = uint64(callers[key%(1<<positionBits)])
		}
		for i, e := range keys {
			callers[i] = EdgeID(e)
		}
		c.reorderCallers(n, callers)
	}
	return callers, reordered
}

var rankOf = [...]uint64{Cold: 0, Mixed: 1, NotCold: 2}

func rank(e *Edge) uint64 {
	if e.size() == 0 {
		return 3
	}
	return rankOf[e.Believed]
}
