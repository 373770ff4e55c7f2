package ccg

import "slices"

// holdColdFirst sorts n's callers so that the not-cold ones stay on the original, which is what
// every caller that the profile doesn't know will reach. It holds them, and says if any has moved.
func (c *cloner) holdColdFirst(n NodeID) (callers []EdgeID, reordered bool) {
	// A key is the rank, what breaks ties and the position, which keeps the sort stable.
	const positionBits = 30
	callers, keys := c.hold(n, callerSide), c.keys[:0]
	var ofRank [4]int
	for _, e := range callers {
		keys = append(keys, rank(c.Edge(e)))
		ofRank[keys[len(keys)-1]]++
	}
	for i, e := range callers {
		var first uint32
		if ofRank[keys[i]] > 1 {
			first = c.ties.firstKey(e)
		}
		keys[i] = (keys[i]<<32|uint64(first))<<positionBits | uint64(i)
		reordered = reordered || i > 0 && keys[i] < keys[i-1]
	}
	c.keys = keys
	if reordered {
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
