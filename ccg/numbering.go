package ccg

import "math/bits"

// numbering relates a graph's ids to the program's contexts. It is replaced,
// never changed, so snapshots share it.
type numbering struct {
	contextOf []ContextID // by ID
	labels    []uint32    // LLVM's id, by ID
	firstID   []ID        // by ContextID, and one more at the end
	coldBits  []uint32    // a dense bitmap of the cold ids
}

// newNumbering gives each context an id, and after it one for each of its
// duplicates, which are listed in the order in which they were made.
func newNumbering(contexts []Context, duplicates []ContextID) numbering {
	total := len(contexts) + len(duplicates)
	n := numbering{
		contextOf: make([]ContextID, total),
		labels:    make([]uint32, total),
		firstID:   make([]ID, len(contexts)+1),
		coldBits:  make([]uint32, total/wordSize+1),
	}
	for _, context := range duplicates {
		n.firstID[context+1]++
	}
	for i := range contexts {
		n.firstID[i+1] += n.firstID[i] + 1
		n.labels[n.firstID[i]] = uint32(i + 1)
		for id := n.firstID[i]; id < n.firstID[i+1]; id++ {
			n.contextOf[id] = ContextID(i)
			if contexts[i].Kind == Cold {
				w := wordOf(id)
				n.coldBits[w.index] |= w.bits
			}
		}
	}
	made := make(map[ContextID]ID)
	for i, context := range duplicates {
		made[context]++
		n.labels[n.firstID[context]+made[context]] = uint32(len(contexts) + i + 1)
	}
	return n
}

// IDCount is the number of ids, duplicates included.
func (n *numbering) IDCount() int { return len(n.contextOf) }

// Context is the context that id stands for. Duplicates share one, and are neighbours.
func (n *numbering) Context(id ID) ContextID { return n.contextOf[id] }

// Label is the context id that LLVM prints for id.
func (n *numbering) Label(id ID) uint32 { return n.labels[id] }

// IDsOf returns the ids of the contexts from lo up to, but not including, hi.
func (n *numbering) IDsOf(lo, hi ContextID) IDSet { return IDRange(n.firstID[lo], n.firstID[hi]) }

// KindOf is the union of the kinds of the ids. LLVM's name is computeAllocType.
func (n *numbering) KindOf(ids IDSet) Kind { return n.count(ids).kind() }

// kindCounts counts things by kind: the ids of an edge, or the edges on one side of a node.
type kindCounts struct{ cold, notCold int32 }

func (c kindCounts) kind() Kind {
	kind := None
	if c.cold > 0 {
		kind |= Cold
	}
	if c.notCold > 0 {
		kind |= NotCold
	}
	return kind
}

func (c kindCounts) plus(d kindCounts) kindCounts {
	return kindCounts{c.cold + d.cold, c.notCold + d.notCold}
}
func (c kindCounts) minus(d kindCounts) kindCounts {
	return kindCounts{c.cold - d.cold, c.notCold - d.notCold}
}

// asCounts counts one thing of this kind.
func (k Kind) asCounts() kindCounts { return kindCounts{int32(k & Cold >> 1), int32(k & NotCold)} }

func (n *numbering) countIn(w word) kindCounts {
	cold := w.bits & n.coldBits[w.index]
	return kindCounts{int32(bits.OnesCount32(cold)), int32(bits.OnesCount32(w.bits ^ cold))}
}

func (n *numbering) count(ids IDSet) (c kindCounts) {
	for _, w := range ids {
		c = c.plus(n.countIn(w))
	}
	return c
}

// countCommon counts the ids that are in both sets. For their kind, LLVM has intersectAllocTypes.
func (n *numbering) countCommon(s, t IDSet) (c kindCounts) {
	for _, w := range commonWords(s, t) {
		c = c.plus(n.countIn(w))
	}
	return c
}
