package draw

import (
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// mostOpenCopies is how many copies of one call get a box each, if there is room.
const mostOpenCopies = 3

// stacks puts the copies of a much-cloned call into one box for each kind of
// context, since recursion can give a call dozens of clones that look alike.
type stacks struct {
	nodes *Nodes
	// families are the original nodes whose copies are stacked.
	families nodeSet
	// box has the copy on top of each copy's stack, and top has it for each stack.
	box map[ccg.NodeID]ccg.NodeID
	top map[stackKey]ccg.NodeID
}

type stackKey struct {
	original ccg.NodeID
	kind     ccg.Kind
	hint     ccg.Hint
	// several keeps the box of the contexts whose copy is not known out of the count of copies.
	several bool
}

// lastCopy is a node that the subject's contexts pass at the end, with their kind.
type lastCopy struct {
	id   ccg.NodeID
	kind ccg.Kind
}

// lastCopies lists them in order, by their original.
func (f *flow) lastCopies() map[ccg.NodeID][]lastCopy {
	kinds, byOriginal := f.passed(), map[ccg.NodeID][]lastCopy{}
	for _, id := range slices.Sorted(maps.Keys(kinds)) {
		original := f.nodes.original(id)
		byOriginal[original] = append(byOriginal[original], lastCopy{id, kinds[id]})
	}
	return byOriginal
}

// stacksOf stacks the copies of each call that has more than the limit, unless it is opened.
func (s *Selection) stacksOf(limit int, opened nodeSet) *stacks {
	st := &stacks{nodes: s.subject.Nodes, box: map[ccg.NodeID]ccg.NodeID{}, top: map[stackKey]ccg.NodeID{}}
	for original, copies := range s.copies {
		if len(copies) <= limit || opened.has(original) {
			continue
		}
		st.families.add(original)
		for _, c := range copies {
			st.add(c.id, stackKey{original, c.kind, s.after.hint(c.id), s.after.node(c.id).Copy == replay.SeveralCopies})
		}
	}
	return st
}

func (st *stacks) add(node ccg.NodeID, key stackKey) {
	if st.top[key] == 0 {
		st.top[key] = node
	}
	st.box[node] = st.top[key]
}

// boxOf is the node whose box holds this one. A copy that is empty at the end
// joins the stack for the contexts that it is first seen with.
func (st *stacks) boxOf(node ccg.NodeID, kind ccg.Kind) ccg.NodeID {
	if st == nil {
		return node
	}
	original := st.nodes.original(node)
	if !st.families.has(original) {
		return node
	}
	if st.box[node] == 0 {
		if node == original {
			return node
		}
		st.add(node, stackKey{original: original, kind: kind})
	}
	return st.box[node]
}
