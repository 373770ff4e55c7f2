package ccg

// postorder lists nodes after their clones and their callers. It walks a compact
// copy of those relations, since a walk of the graph waits for memory at every step.
type postorder struct {
	*walk
	// The nodes to visit before n are before[starts[n]:starts[n+1]].
	starts  []int32
	before  []NodeID
	visited marks
	listed  []NodeID
}

// newPostorder also notes which nodes are in use and which are strays, since it passes all edges anyway.
func newPostorder(p *pass) *postorder {
	count := p.nodes.length
	o := &postorder{walk: &p.walk, starts: make([]int32, count+1), before: make([]NodeID, 0, 3*count), visited: make(marks, count)}
	p.inUse, p.strays = make(marks, count), make(marks, count)
	type link struct {
		caller NodeID
		next   EdgeID
		hasIDs bool
	}
	links := make([]link, p.edges.length)
	for e := range links {
		edge := p.Edge(EdgeID(e))
		links[e] = link{edge.Caller, edge.links[callerSide].next, edge.size() > 0}
		p.inUse[edge.Caller] = p.inUse[edge.Caller] || links[e].hasIDs
	}
	for n := NodeID(1); int(n) < count; n++ {
		node := p.Node(n)
		for clone := node.nextClone; node.Original == n && clone != 0; clone = p.Node(clone).nextClone {
			o.before = append(o.before, clone)
		}
		for e := node.edges[callerSide].first; e != 0; e = links[e].next {
			caller := links[e].caller
			o.before = append(o.before, caller)
			p.inUse[n] = p.inUse[n] || links[e].hasIDs && p.countsCallers(node)
			if entered := p.calleeCopy[caller]; entered != unassigned && entered != node.Copy {
				p.strays[n] = true
			}
		}
		o.starts[n+1] = int32(len(o.before))
	}
	return o
}

// from lists the nodes that n leads to and no earlier start did. The list is good until the next call.
func (o *postorder) from(n NodeID) []NodeID {
	o.listed = o.listed[:0]
	o.visit(n)
	return o.listed
}

func (o *postorder) visit(n NodeID) {
	if !o.visited.mark(n) {
		return
	}
	o.descend()
	for _, other := range o.before[o.starts[n]:o.starts[n+1]] {
		o.visit(other)
	}
	o.ascend()
	o.listed = append(o.listed, n)
}
