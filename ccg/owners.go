package ccg

import "math/bits"

// owners finds the allocation that an id belongs to. Its tables are small
// enough to stay in the processor's cache, which one entry for each id is not.
type owners struct {
	firstID []ID    // by allocation, and one more at the end
	byWord  []int32 // the allocation of each word's lowest id
}

func newOwners(g *Graph) owners {
	var o owners
	for i, allocation := range g.Allocations {
		o.firstID = append(o.firstID, g.firstID[allocation.First])
		for ID(len(o.byWord)*wordSize) < g.firstID[allocation.End] {
			o.byWord = append(o.byWord, int32(i))
		}
	}
	o.firstID = append(o.firstID, ID(g.IDCount()))
	return o
}

// appendAmong appends, in order, the allocations that have some of the ids.
func (o *owners) appendAmong(allocations []int32, ids IDSet) []int32 {
	var end ID
	for _, w := range ids {
		start := ID(w.index * wordSize)
		for allocation := o.byWord[w.index]; end < start+wordSize; {
			first := max(start, end)
			rest := w.bits >> (first - start)
			if rest == 0 {
				break
			}
			for id := first + ID(bits.TrailingZeros32(rest)); o.firstID[allocation+1] <= id; {
				allocation++
			}
			allocations, end = append(allocations, allocation), o.firstID[allocation+1]
		}
	}
	return allocations
}
