package ccg

// markBackEdges marks the edges that close a cycle, seen from the calls that have no caller. A cycle that no such
// call reaches stays unmarked, as in LLVM. Its name there is markBackedges.
func markBackEdges(p *pass) {
	if !p.Options.CloneRecursiveContexts {
		return
	}
	const unseen, open, closed = 0, 1, 2
	state := make([]uint8, p.nodes.length)
	var visit func(NodeID)
	visit = func(n NodeID) {
		p.descend()
		state[n] = open
		for e := range p.Callees(n) {
			switch callee := p.Edge(e).Callee; state[callee] {
			case unseen:
				visit(callee)
			case open:
				p.Edge(e).Back = true
			}
		}
		state[n] = closed
		p.ascend()
	}
	for _, n := range p.sites {
		if p.degree(n, callerSide) == 0 && p.Node(n).Believed != None {
			visit(n)
		}
	}
}
