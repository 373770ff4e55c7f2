package draw

import (
	"math/bits"

	"ccgview/ccg"
)

// nodeSet is a set of nodes, with a bit for each id. A map would add 4% to drawing cppcheck.
type nodeSet []uint64

const wordBits = 64

func (s nodeSet) has(node ccg.NodeID) bool {
	word := uint(node) / wordBits // A marker is negative, and so lies past the end.
	return word < uint(len(s)) && s[word]&(1<<(uint(node)%wordBits)) != 0
}

func (s *nodeSet) add(node ccg.NodeID) {
	if missing := int(node)/wordBits + 1 - len(*s); missing > 0 {
		*s = append(*s, make(nodeSet, missing)...)
	}
	(*s)[node/wordBits] |= 1 << (node % wordBits)
}

// with returns a copy that also has these nodes. It is never nil.
func (s nodeSet) with(nodes ...ccg.NodeID) nodeSet {
	result := append(nodeSet{}, s...)
	for _, node := range nodes {
		result.add(node)
	}
	return result
}

func (s nodeSet) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}
