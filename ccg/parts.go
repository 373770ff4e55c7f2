package ccg

// part is a node that takes over the edges into one function, or into all that no call names.
type part struct {
	node NodeID
	// ids are those of all the edges that it gets.
	ids IDSet
}

// moveToParts leaves n only its edges into one function.
func (r *resolver) moveToParts(n NodeID, kept FuncID, calls byCallee) {
	parts := map[FuncID]*part{}
	type handover struct {
		edge EdgeID
		to   *part
	}
	var handovers []handover
	for e := range r.Callees(n) {
		callee := r.Edge(e).Callee
		f := r.Node(callee).Func
		if !r.hasCall(callee) || f == kept {
			continue
		}
		named := calls.naming(f)
		if len(named) == 0 {
			f = NoFunc
		}
		if parts[f] == nil {
			parts[f] = &part{node: r.addPart(n, named)}
		}
		parts[f].ids = append(parts[f].ids, r.Edge(e).IDs()...)
		handovers = append(handovers, handover{e, parts[f]})
	}
	for _, to := range parts {
		to.ids = normalize(to.ids)
	}
	for _, h := range handovers {
		r.moveToPart(h.edge, h.to)
	}
	for _, to := range parts {
		r.sweep(to.node, callerSide)
	}
}

// addPart adds a node at the place of n for the named calls, or a blocked one if there are none.
func (r *resolver) addPart(n NodeID, named []CallID) NodeID {
	added := r.addNode(Node{Role: MatchedRole, Frame: r.Node(n).Frame})
	if len(named) == 0 {
		r.setCalls(added, r.Calls(n)...)
		r.Node(added).Block = r.mismatch(r.Calls(n))
	} else {
		r.setCalls(added, named...)
		r.sites = append(r.sites, added)
	}
	return added
}

// moveToPart hands a callee edge to another node, with the callers that its contexts come from. LLVM's name is
// moveCalleeEdgeToNewCaller.
func (r *resolver) moveToPart(e EdgeID, to *part) {
	edge := r.Edge(e)
	n := edge.Caller
	r.handOver(e, to.node)
	r.Node(to.node).Believed |= edge.Believed
	if edge.Callee == n {
		// These contexts leave n by another edge too, and their callers go with that one.
		r.redirectTable(e, to.node, r.Edge(e).table.version)
	} else {
		r.shareCallers(n, to, edge.IDs(), r.tableOn(e))
	}
	r.refreshNode(n)
}

// shareCallers moves ids from n's callers to a part. Those whose ids will follow get their edge now, so that it has n's order.
func (r *resolver) shareCallers(n NodeID, to *part, ids IDSet, table sizedTable) {
	newest := r.newestEdge()
	for e := range r.Callers(n) {
		above := r.Edge(e)
		if above.Caller == n {
			continue
		}
		if above.IDs().Intersects(to.ids) {
			shared := r.connect(above.Caller, to.node)
			if r.takeCommon(e, ids, table) {
				r.carryTaken(shared, newest)
			}
		}
		r.refreshEdge(above)
	}
}
