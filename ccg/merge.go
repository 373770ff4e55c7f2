package ccg

import (
	"cmp"
	"slices"
)

// merger makes every node call a single member of each family. Cloning for
// different allocations can leave it with edges to several, but its call can
// reach only one copy of the callee.
type merger struct {
	*pass
	visited marks
	merges  int
}

// mergeClones has the same name in LLVM.
func mergeClones(p *pass) {
	if !p.Options.MergeClones {
		return
	}
	m := &merger{pass: p, visited: make(marks, p.nodes.length)}
	for _, allocation := range p.Allocations {
		m.visit(allocation.Node)
		for _, n := range slices.Collect(p.Family(allocation.Node)) {
			m.visit(n)
		}
	}
}

// visit merges below n's callers first, since that can give n more callees. It is LLVM's recursive mergeClones.
func (m *merger) visit(n NodeID) {
	if !m.visited.mark(n) {
		return
	}
	m.descend()
	for again := true; again; {
		callers, merges := m.hold(n, callerSide), m.merges
		for _, e := range callers {
			if edge := m.Edge(e); edge.Callee == n && !m.visited.has(edge.Caller) {
				m.visit(edge.Caller)
			}
		}
		m.release(callers)
		again = m.Options.MergeIteration && m.merges > merges
	}
	m.ascend()
	if m.degree(n, calleeSide) > 1 && m.carriesIDs(n) {
		for _, edges := range m.calleesByFamily(n) {
			m.merge(n, edges)
		}
	}
}

// calleesByFamily groups the edges that leave n by the original of their callee, in the order of each group's first.
func (m *merger) calleesByFamily(n NodeID) (families [][]EdgeID) {
	positions := map[NodeID]int{}
	for e := range m.Callees(n) {
		original := m.Node(m.Edge(e).Callee).Original
		if _, isKnown := positions[original]; !isKnown {
			positions[original] = len(families)
			families = append(families, nil)
		}
		at := positions[original]
		families[at] = append(families[at], e)
	}
	return families
}

// merge brings n's edges, and those of the callers that can share, to one callee. LLVM's mergeNodeCalleeClones
// does this for each family.
func (m *merger) merge(n NodeID, edges []EdgeID) {
	// In a cycle, merging one family can take away the edges to the next.
	edges = slices.DeleteFunc(edges, func(e EdgeID) bool { return m.Edge(e).removed() })
	if len(edges) < 2 {
		return
	}
	m.merges++
	slices.SortStableFunc(edges, m.leastSharedFirst)
	sharers := m.sharers(n, edges)

	var merged NodeID
	// A callee that only these callers reach can become the merged node as it is.
	if first := m.Edge(edges[0]).Callee; int(m.degree(first, callerSide)) == len(sharers)+1 {
		merged, edges = first, edges[1:]
	}
	for _, e := range edges {
		if edge := m.Edge(e); edge.removed() || edge.Callee == merged {
			continue
		}
		if merged == 0 {
			merged = m.newCloneFor(e)
		}
		if len(sharers) == 0 {
			m.moveEdge(e, merged)
		} else {
			m.moveWithSharers(e, sharers, merged)
		}
	}
}

// moveWithSharers moves e, and then the sharers' edges to its callee. The merged node gets
// both its new callers and its new callees in the order that the callee had them in.
func (m *merger) moveWithSharers(e EdgeID, sharers []NodeID, merged NodeID) {
	callee := m.Edge(e).Callee
	shared := m.edgesFrom(sharers, callee)
	all := m.union(slices.Values(append(shared, e)))
	m.moveWholeCaller(e, merged)
	for below := range m.Callees(callee) {
		if next, ok := m.move.counterpart(m.Edge(below).Callee); ok && m.Edge(below).IDs().Intersects(all) {
			m.connect(merged, next)
		}
	}
	m.moveAllCallees()
	for _, e := range shared {
		if m.Edge(e).Callee == callee {
			m.moveEdge(e, merged)
		}
	}
	m.sweep(merged, calleeSide)
}

// edgesFrom returns the edges from some callers to a callee, in the callee's order.
func (m *merger) edgesFrom(callers []NodeID, callee NodeID) (edges []EdgeID) {
	if len(callers) == 1 {
		return []EdgeID{m.EdgeBetween(callers[0], callee)}
	}
	for e := range m.Callers(callee) {
		if _, found := slices.BinarySearch(callers, m.Edge(e).Caller); found {
			edges = append(edges, e)
			if len(edges) == len(callers) {
				break
			}
		}
	}
	return edges
}

// leastSharedFirst puts the callee that is cheapest to take over first; an original is dearer. LLVM's name is
// CalleeCallerEdgeLessThan.
func (m *merger) leastSharedFirst(a, b EdgeID) int {
	x, y := m.Edge(a), m.Edge(b)
	if order := cmp.Compare(m.degree(x.Callee, callerSide), m.degree(y.Callee, callerSide)); order != 0 {
		return order
	}
	switch {
	case !m.isClone(x.Callee):
		return 1
	case !m.isClone(y.Callee):
		return -1
	}
	return cmp.Compare(m.ties.firstKey(a), m.ties.firstKey(b))
}

// sharers are the other callers that can use n's merged callee: they call all the same clones, each for no
// allocation that n does not call it for. They are sorted. LLVM's name is findOtherCallersToShareMerge.
func (m *merger) sharers(n NodeID, edges []EdgeID) (sharers []NodeID) {
	for e := range m.Callers(m.Edge(edges[0]).Callee) {
		if caller := m.Edge(e).Caller; caller != n {
			sharers = append(sharers, caller)
		}
	}
	for _, e := range edges {
		if len(sharers) == 0 {
			break
		}
		served := slices.Collect(m.allocationsAmong(m.Edge(e).ids))
		sharers = slices.DeleteFunc(sharers, func(caller NodeID) bool {
			theirs := m.Edge(m.EdgeBetween(caller, m.Edge(e).Callee))
			for allocation := range m.allocationsAmong(theirs.ids) {
				if _, isServed := slices.BinarySearch(served, allocation); !isServed {
					return true
				}
			}
			return theirs.removed()
		})
	}
	slices.Sort(sharers)
	return sharers
}
