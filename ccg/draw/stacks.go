package draw

import (
	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// mostOpenCopies is how many copies of one call get a box each, if there is room.
const mostOpenCopies = 3

// stacks puts the copies of a much-cloned call into one box for each kind of
// context, since recursion can give a call dozens of clones that look alike.
type stacks struct {
	after  *flow
	copies lastCopies
	// families are the original nodes whose copies are stacked, and filled those of them that have been drawn.
	families, filled nodeSet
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

// lastCopies are the nodes that the subject's contexts pass at the end.
type lastCopies struct {
	cold, notCold nodeSet
	// byOriginal has them in order.
	byOriginal map[ccg.NodeID][]ccg.NodeID
}

func (f *flow) lastCopies() lastCopies {
	c := lastCopies{f.passed(ccg.Cold), f.passed(ccg.NotCold), map[ccg.NodeID][]ccg.NodeID{}}
	for id := range c.cold.union(c.notCold).all() {
		original := f.nodes.original(id)
		c.byOriginal[original] = append(c.byOriginal[original], id)
	}
	return c
}

// stacksOf stacks the copies of each call that has more than the limit, unless it is opened.
func (s *Selection) stacksOf(limit int, opened nodeSet) *stacks {
	st := &stacks{after: s.after, copies: s.copies, box: map[ccg.NodeID]ccg.NodeID{}, top: map[stackKey]ccg.NodeID{}}
	for original, copies := range s.copies.byOriginal {
		if len(copies) > limit && !opened.has(original) {
			st.families.add(original)
		}
	}
	return st
}

// fill puts the copies of a call into its stacks.
func (st *stacks) fill(original ccg.NodeID) {
	st.filled.add(original)
	for _, id := range st.copies.byOriginal[original] {
		kind := ccg.Mixed
		if !st.copies.cold.has(id) {
			kind = ccg.NotCold
		} else if !st.copies.notCold.has(id) {
			kind = ccg.Cold
		}
		st.add(id, stackKey{original, kind, st.after.hint(id), st.after.node(id).Copy == replay.SeveralCopies})
	}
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
	original := st.after.nodes.original(node)
	if !st.families.has(original) {
		return node
	}
	if !st.filled.has(original) {
		st.fill(original)
	}
	if st.box[node] == 0 {
		if node == original {
			return node
		}
		st.add(node, stackKey{original: original, kind: kind})
	}
	return st.box[node]
}
