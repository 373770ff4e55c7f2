package ccg

import (
	"cmp"
	"slices"

	"ccgview/ccg/internal/group"
)

// A claim is a call's bid for the contexts that run through all of its frames. LLVM's name is CallContextInfo.
type claim struct {
	call CallID
	// frames are the call's, up to the first that no context has.
	frames []Frame
	// twins are other calls of the same function with the same frames.
	twins []CallID
	ids   IDSet
	table sizedTable
	// duplicate says, for each of ids, which of its duplicates the claim gets.
	// It is nil if the claim gets the ids themselves.
	duplicate []ID
}

// matcher gives nodes their calls. A frame with a single plain call takes it;
// every other call gets a node of its own, in place of its chain of frames.
type matcher struct {
	*pass
	claims  group.Table[claim] // by outermost frame
	visited marks
	along   IDSet // buffer
}

// matchCalls is LLVM's updateStackNodes. It first shares out the ids among the claims, and only then changes the
// graph. Claims that end at one frame never share an id: where two need the same context, one gets a duplicate.
func matchCalls(p *pass) {
	m := &matcher{pass: p, claims: group.By(len(p.frameNode), p.eachClaim)}
	contested := make(map[Frame][]*claim)
	for frame, n := range p.frameNode {
		if claims := m.claims.Of(frame); len(claims) > 0 && !isPlain(claims) && p.Node(n).Block != Recursive {
			if found := m.divide(n, claims); len(found) > 0 {
				contested[Frame(frame)] = found
			}
		}
	}
	if len(contested) > 0 {
		m.renumber(m.duplicate(contested))
	}
	p.chooseImportantContexts()
	for _, allocation := range p.Allocations {
		m.visit(allocation.Node)
	}
}

// eachClaim yields the calls that have a frame in the graph, with the outermost such frame. LLVM finds those
// frames with getStackIdsWithContextNodes.
func (p *pass) eachClaim(yield func(int, claim) bool) {
	for _, id := range p.callsOf.Values {
		call := &p.Program.Calls[id]
		known := 0
		for known < len(call.Stack) && p.frameNode[call.Stack[known]] != 0 {
			known++
		}
		isAllocation := p.callNode[id] != 0
		// A summary has no record of an indirect call, only of its promoted targets.
		isUnseen := call.Callee == NoFunc && p.isThinLink()
		if known == 0 || isAllocation || isUnseen {
			continue
		}
		if !yield(int(call.Stack[known-1]), claim{call: id, frames: call.Stack[:known]}) {
			return
		}
	}
}

func isPlain(claims []claim) bool { return len(claims) == 1 && len(claims[0].frames) == 1 }

// divide shares out the contexts through the outermost node, the longest claims first. It returns the claims that
// must get duplicates, because a later one in another function is for the same frames. This is the main loop of
// LLVM's updateStackNodes.
func (m *matcher) divide(outermost NodeID, claims []claim) (contested []*claim) {
	m.sortClaims(claims)
	// No ids have moved yet, so all that enter a frame leave it for a callee.
	unclaimed, all := m.union(m.Callees(outermost)), m.tableAt(outermost)
	all.size = unclaimed.Len()
	var continuing IDSet
	for i := 0; i < len(claims) && len(unclaimed) > 0; i++ {
		c := &claims[i]
		c.table = all
		ids := m.idsAlong(c, unclaimed)
		if stack := m.Program.Calls[c.call].Stack; c.frames[len(c.frames)-1] != stack[len(stack)-1] {
			// The call goes on to a frame that no context has, so it fits only those that end here.
			if continuing == nil {
				continuing = m.union(m.Callers(outermost))
			}
			if m.hasLinearTables() && ids.Len() > ids.Intersect(continuing).Len()+1 {
				m.eraseCallers(&c.table, ids, outermost)
			}
			ids = ids.remove(ids.Intersect(continuing)).compact()
		}
		if len(ids) == 0 {
			continue
		}
		c.ids = slices.Clone(ids)
		m.history.intersect(&c.table, ids)
		sameFrames := func(j int) bool { return j < len(claims) && slices.Equal(claims[j].frames, c.frames) }
		for ; sameFrames(i+1) && m.funcOf(claims[i+1].call) == m.funcOf(c.call); i++ {
			c.twins = append(c.twins, claims[i+1].call)
		}
		if sameFrames(i + 1) {
			contested = append(contested, c)
		} else {
			unclaimed = unclaimed.remove(ids)
			m.eraseFrom(&all, ids)
		}
	}
	return contested
}

// sortClaims keeps the calls of a function together among claims for equal frames, as they came.
func (m *matcher) sortClaims(claims []claim) {
	byStackID := func(a, b Frame) int { return cmp.Compare(m.Program.StackIDs[a], m.Program.StackIDs[b]) }
	slices.SortStableFunc(claims, func(a, b claim) int {
		if len(a.frames) != len(b.frames) {
			return len(b.frames) - len(a.frames)
		}
		return slices.CompareFunc(a.frames, b.frames, byStackID)
	})
}

func (p *pass) funcOf(call CallID) FuncID { return p.Program.Calls[call].Func }

// idsAlong returns those ids that take every edge between the frames of a claim, and leaves its table only those.
// The result is good until the next call.
func (m *matcher) idsAlong(c *claim, ids IDSet) IDSet {
	frames := c.frames
	if len(frames) == 1 {
		m.along = append(m.along[:0], ids...).compact()
		return m.along
	}
	for i := len(frames) - 1; i > 0 && len(ids) > 0; i-- {
		callee := m.frameNode[frames[i-1]]
		if m.Node(callee).Block == Recursive {
			return nil
		}
		// Edge 0 stands for a missing one, and has no ids.
		m.along = appendCommon(m.along[:0], ids, m.Edge(m.EdgeBetween(m.frameNode[frames[i]], callee)).IDs())
		ids = m.along
		if m.hasLinearTables() {
			m.history.intersect(&c.table, ids)
		}
	}
	return ids
}

// duplicate lists the contexts that get a duplicate, in the order in which LLVM numbers those. It goes through one
// hash table of frames, and one of ids for each. LLVM makes them in duplicateContextIds.
func (m *matcher) duplicate(contested map[Frame][]*claim) (duplicates []ContextID) {
	frames := hashTable[uint64]{linear: m.hasLinearTables()}
	for frame := range m.eachClaim {
		frames.insert(frameKey(Frame(frame), m.Program.StackIDs[frame]^m.ties.seed))
	}
	made := make([]ID, m.IDCount())
	for _, key := range frames.keys() {
		for _, c := range contested[frameOfKey(key)] {
			for id := range c.ids.All() {
				made[id]++
				c.duplicate = append(c.duplicate, made[id])
			}
			for _, id := range m.ties.keysInOrder(c.table.version) {
				duplicates = append(duplicates, ContextID(labelOfKey(id)-1))
			}
		}
	}
	return duplicates
}

// renumber makes room for the duplicates, and puts each wherever its original is. LLVM does the latter in
// propagateDuplicateContextIds.
func (m *matcher) renumber(duplicates []ContextID) {
	m.numbering, m.history.renumbered = newNumbering(m.Program.Contexts, duplicates), true
	var ids IDSet
	for e := range m.Edges() {
		edge := m.Edge(e)
		ids = ids[:0]
		for old := range edge.ids.All() {
			ids = ids.pushRange(m.firstID[old], m.firstID[old+1])
		}
		if ids.Len() > edge.size() {
			m.history.change(edge, duplicated, 0)
		}
		m.setIDs(edge, ids)
	}
	for i := range m.claims.Values {
		c := &m.claims.Values[i]
		ids = ids[:0]
		getsDuplicates := c.duplicate != nil
		for old := range c.ids.All() {
			id := m.firstID[old]
			if getsDuplicates {
				id, c.duplicate = id+c.duplicate[0], c.duplicate[1:]
			}
			ids = ids.push(id)
		}
		c.ids = append(c.ids[:0], ids...)
		if getsDuplicates {
			c.table.version = m.history.noteWithIDs(picked, 0, ids)
		}
	}
}

// visit settles claims from the outside in, so that a call inlined further takes its contexts before one that is
// inlined less. LLVM's name is assignStackNodesPostOrder.
func (m *matcher) visit(n NodeID) {
	if !m.visited.mark(n) {
		return
	}
	m.descend()
	callers := m.hold(n, callerSide)
	for _, e := range callers {
		if !m.Edge(e).removed() {
			m.visit(m.Edge(e).Caller)
		}
	}
	m.release(callers)
	m.ascend()

	node := m.Node(n)
	if node.Role != FrameRole || node.Block == Recursive {
		return
	}
	switch claims := m.claims.Of(int(node.Frame)); {
	case isPlain(claims):
		m.addSite(n, &claims[0])
		if m.important.frames[node.Frame] {
			m.noteImportantSite(n, claims[0].frames, m.IDs(n))
		}
	case len(claims) > 0:
		present := m.IDs(n)
		for i := range claims {
			c, hadIDs := &claims[i], len(claims[i].ids) > 0
			c.ids = appendCommon(c.ids[:0], c.ids, present)
			m.history.intersect(&c.table, c.ids)
			// LLVM makes the node of a single frame even if a cycle has taken all its ids meanwhile.
			if ids := m.idsAlong(c, c.ids); len(ids) > 0 || (len(c.frames) == 1 && hadIDs) {
				m.history.intersect(&c.table, ids)
				site := m.replaceChain(c.frames, ids, c.table.version)
				m.addSite(site, c)
				m.noteImportantSite(site, c.frames, ids)
			}
		}
	}
}

func (m *matcher) addSite(n NodeID, c *claim) {
	m.setCalls(n, append([]CallID{c.call}, c.twins...)...)
	m.callNode[c.call] = n
	m.sites = append(m.sites, n)
}

// replaceChain moves ids from the nodes of the frames to one new node.
func (m *matcher) replaceChain(frames []Frame, ids IDSet, order version) NodeID {
	n := m.addNode(Node{Role: MatchedRole, Frame: frames[0], Believed: m.KindOf(ids)})
	m.takeOver(n, frames[0], calleeSide, ids, order)
	m.takeOver(n, frames[len(frames)-1], callerSide, ids, order)
	for i, frame := range frames {
		link := m.frameNode[frame]
		if i > 0 {
			e := m.EdgeBetween(link, m.frameNode[frames[i-1]])
			if e == 0 {
				continue // in a cycle, it was taken over just now
			}
			m.takeInOrderOf(e, ids, order)
			m.removeIfEmpty(e)
		}
		m.refreshNode(link)
		if m.degree(link, calleeSide) == 0 {
			m.Node(link).Believed = None
		}
	}
	return n
}

// takeOver moves ids from the edges on one side of a frame's node to like edges of another node. LLVM's name is
// connectNewNode.
func (m *matcher) takeOver(to NodeID, frame Frame, s side, ids IDSet, order version) {
	from, newest := m.frameNode[frame], m.newestEdge()
	// After each edge LLVM puts the ids that are left into a new table, unless an id may come again.
	refills := !m.repeated[frame] || !m.hasIDTwice(from, s)
	var once IDSet
	if !refills && m.hasLinearTables() {
		once = m.withoutRecurring(ids, m.incident(from, s))
	}
	table, left := sizedTable{version: order}, step{action: refilled, base: order}
	for e := range m.incident(from, s) {
		edge := m.Edge(e)
		if edge.IDs().Intersects(ids) {
			if refills && left.number() > 0 {
				table.version = m.history.note(left)
			}
			m.takeInOrderOf(e, ids, table.version)
			m.eraseFrom(&table, once.Intersect(m.taken.ids))
			left = step{action: refilled, base: table.version, other: m.taken.version}

			caller, callee := to, edge.Callee
			if s == callerSide {
				caller, callee = edge.Caller, to
			}
			m.carryTaken(m.connect(caller, callee), newest)
			m.removeIfEmpty(e)
		}
		left.ids.index++
	}
}
