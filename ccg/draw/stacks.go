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
	hint     replay.Hint
	// several keeps the box of the contexts whose copy is not known out of the count of copies.
	several bool
}

// copyKind is a node of the last graph, and the stack that it would be in.
type copyKind struct {
	node ccg.NodeID
	stackKey
}

// copyKinds lists the nodes that the subject's contexts pass at the end, in order.
func (s *Selection) copyKinds() []copyKind {
	g, cold, notCold := s.after, s.after.passed(ccg.Cold), s.after.passed(ccg.NotCold)
	var copies []copyKind
	for id := range s.after.passed(ccg.Mixed).all() {
		kind := ccg.Mixed
		if !cold.has(id) {
			kind = ccg.NotCold
		} else if !notCold.has(id) {
			kind = ccg.Cold
		}
		copies = append(copies, copyKind{id, stackKey{g.nodes.original(id), kind, g.hint(id), g.node(id).Copy == replay.SeveralCopies}})
	}
	return copies
}

// stacksOf stacks the copies of each call that has more than the limit, unless it is opened.
func (s *Selection) stacksOf(limit int, opened nodeSet) *stacks {
	st := &stacks{nodes: s.subject.Nodes, box: map[ccg.NodeID]ccg.NodeID{}, top: map[stackKey]ccg.NodeID{}}
	counts := map[ccg.NodeID]int{}
	for _, c := range s.copies {
		if counts[c.original]++; counts[c.original] > limit && !opened.has(c.original) {
			st.families.add(c.original)
		}
	}
	for _, c := range s.copies {
		if st.families.has(c.original) {
			st.add(c.node, c.stackKey)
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
