package engine

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/lookup"
	"ccgview/ccg/replay"
)

// stackTree groups contexts by their stacks. A node is a range of one list,
// and is divided among its children only when somebody looks below it.
type stackTree struct {
	*Study
	upward bool
	// callers are by fate.
	callers [][]ccg.Frame
	root    *stackNode
	byKey   map[uint64]*stackNode

	// The rest is room for divide. childAt is by link, and is 0 between calls.
	childAt []int32
	homes   []int32
	moved   []replay.FateID
}

// link is one element of a stack: a frame, or after all frames, an allocation call.
type link uint32

type stackNode struct {
	parent *stackNode
	link   link
	key    uint64
	// depth is the number of links that its contexts share.
	depth int
	fates []replay.FateID
	tally replay.Tally
	// children are the heaviest first, and nil until it is divided.
	children []*stackNode
	// summary is nil until the node is shown.
	summary *fateSummary
}

// readCallers lays out the stacks that no earlier tree has read, since a tree reads them from either end.
func (t *stackTree) readCallers(unfolded bool) {
	var callers []ccg.Frame
	for _, id := range t.root.fates {
		if t.callers[id] != nil {
			continue
		}
		callers = t.AppendCallers(callers[:0], id)
		if !unfolded {
			callers = t.frames.appendFolded(callers[:0], callers)
		}
		t.callers[id] = slices.Clone(callers)
	}
}

// treeKind is the part of a request that a tree depends on.
type treeKind struct{ upward, onlyCold, unfolded bool }

func (a *Study) newStackTree(kind treeKind) *stackTree {
	root := &stackNode{}
	for _, id := range a.Counted() {
		// The totals leave repeats out too.
		if fate := &a.Fates[id]; !fate.Repeat && (!kind.onlyCold || fate.Kind == ccg.Cold) {
			root.fates = append(root.fates, id)
			root.tally.Add(fate.Tally)
		}
	}
	callers := remember(a.icicles.callers, kind.unfolded, func(bool) [][]ccg.Frame { return make([][]ccg.Frame, len(a.Fates)) })
	t := &stackTree{
		Study: a, upward: kind.upward, callers: callers, root: root, byKey: map[uint64]*stackNode{},
		childAt: make([]int32, len(a.Program.StackIDs)+len(a.Program.Calls)),
		homes:   make([]int32, len(root.fates)), moved: make([]replay.FateID, len(root.fates)),
	}
	t.readCallers(kind.unfolded)
	return t
}

// callerAt is the position among a context's callers of the link at a depth. It is -1 for the allocation.
func (t *stackTree) callerAt(id replay.FateID, depth int) int {
	if t.upward {
		return depth - 1
	}
	return len(t.callers[id]) - 1 - depth
}

// linkAt is false past the end of the stack.
func (t *stackTree) linkAt(id replay.FateID, depth int) (link, bool) {
	callers := t.callers[id]
	if depth > len(callers) {
		return 0, false
	}
	if position := t.callerAt(id, depth); position >= 0 {
		return link(callers[position]), true
	}
	return link(len(t.Program.StackIDs) + int(t.Fates[id].Alloc)), true
}

// keyAfter extends the key of a node by a link. Links to the page hold these keys.
func (t *stackTree) keyAfter(key uint64, l link) uint64 {
	if call := int(l) - len(t.Program.StackIDs); call >= 0 {
		return lookup.Mix(key + uint64(t.Keys().Call(ccg.CallID(call))))
	}
	return lookup.Mix(key + t.Program.StackIDs[l])
}

func (t *stackTree) childrenOf(n *stackNode) []*stackNode {
	if n.children == nil {
		t.divide(n)
	}
	return n.children
}

// divide sorts a node's contexts by their next link. Those that have none go last.
// Sorting in place, and reading the stacks into large blocks, save a fifth of the time of cppcheck's icicle.
func (t *stackTree) divide(n *stackNode) {
	n.children = []*stackNode{}
	sizes := []int{0} // by home: 0 is no child, and the others are one more than a child's index
	for i, id := range n.fates {
		t.homes[i] = 0
		if l, more := t.linkAt(id, n.depth); more {
			if t.childAt[l] == 0 {
				n.children = append(n.children, &stackNode{parent: n, link: l, key: t.keyAfter(n.key, l), depth: n.depth + 1})
				sizes = append(sizes, 0)
				t.childAt[l] = int32(len(n.children))
			}
			t.homes[i] = t.childAt[l]
		}
		sizes[t.homes[i]]++
	}
	start := 0
	for i, child := range n.children {
		t.childAt[child.link], t.byKey[child.key] = 0, child
		child.fates = n.fates[start:start]
		start += sizes[i+1]
	}
	if len(n.children) == 1 && sizes[0] == 0 {
		n.children[0].fates, n.children[0].tally, n.children[0].summary = n.fates, n.tally, n.summary
		return
	}
	for i, id := range t.moved[:copy(t.moved, n.fates)] {
		if t.homes[i] == 0 {
			n.fates[start] = id
			start++
			continue
		}
		child := n.children[t.homes[i]-1]
		child.fates = append(child.fates, id)
		child.tally.Add(t.Fates[id].Tally)
	}
	slices.SortFunc(n.children, func(x, y *stackNode) int { return cmp.Or(y.tally.Compare(x.tally), cmp.Compare(x.key, y.key)) })
}

// find returns the node with a key at a depth, or nil.
func (t *stackTree) find(key uint64, depth int) *stackNode {
	if n := t.byKey[key]; n != nil {
		return n
	}
	at := slices.IndexFunc(t.root.fates, func(id replay.FateID) bool {
		if depth > len(t.callers[id])+1 {
			return false
		}
		var reached uint64
		for d := range depth {
			l, _ := t.linkAt(id, d)
			reached = t.keyAfter(reached, l)
		}
		return reached == key
	})
	if at < 0 {
		return nil
	}
	n, id := t.root, t.root.fates[at]
	for n.depth < depth {
		l, _ := t.linkAt(id, n.depth)
		t.childrenOf(n)
		n = t.byKey[t.keyAfter(n.key, l)]
	}
	return n
}
