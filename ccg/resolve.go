package ccg

import "slices"

// resolver makes every node with a call lead into one function only, since a
// call can be redirected to the clones of just one.
type resolver struct {
	*pass
	tails    TailCalls
	tailNode map[CallID]NodeID
}

func resolveCallees(p *pass) {
	r := &resolver{pass: p, tails: NewTailCalls(p.Program, p.Options), tailNode: make(map[CallID]NodeID)}
	p.restoredTails = make(map[FuncID][]NodeID)
	for _, n := range p.sites { // the nodes that are added meanwhile need no resolving
		calls := p.Calls(n)
		p.callNode[calls[0]] = 0
		if !r.partition(n, calls) {
			r.followTailCalls(n, calls)
		}
	}
	p.sites = slices.DeleteFunc(p.sites, func(n NodeID) bool { return !p.hasCall(n) })
	for _, n := range p.sites {
		// In a module, the node of a restored tail call displaces one that the call has for its frame.
		if call := p.Calls(n)[0]; !p.isThinLink() || p.Node(n).Role != TailCallRole {
			p.callNode[call] = n
		}
	}
}

// callsTo returns those of the calls that name f.
func (r *resolver) callsTo(f FuncID, calls []CallID) []CallID {
	namesOther := func(call CallID) bool { return r.Program.Calls[call].Callee != f }
	switch {
	case !slices.ContainsFunc(calls, namesOther):
		return calls
	case len(calls) == 1:
		return nil
	}
	return slices.DeleteFunc(slices.Clone(calls), namesOther)
}

// partition splits n by the functions that its contexts enter, if its calls
// name any of them. The first keeps n; the functions that no call names share
// a blocked node.
func (r *resolver) partition(n NodeID, calls []CallID) bool {
	var kept []CallID
	for e := range r.Callees(n) {
		if callee := r.Edge(e).Callee; len(kept) == 0 && r.hasCall(callee) {
			kept = r.callsTo(r.Node(callee).Func, calls)
		}
	}
	if len(kept) == 0 {
		return false
	}

	var parts map[FuncID]NodeID // NoFunc stands for all that no call names
	for e := range r.Callees(n) {
		callee := r.Edge(e).Callee
		f := r.Node(callee).Func
		if !r.hasCall(callee) || f == r.Program.Calls[kept[0]].Callee {
			continue
		}
		named := r.callsTo(f, calls)
		if len(named) == 0 {
			f = NoFunc
		}
		if parts == nil {
			parts = map[FuncID]NodeID{}
		}
		if parts[f] == 0 {
			parts[f] = r.addPart(n, named, calls)
		}
		r.moveToPart(e, parts[f])
	}
	for _, part := range parts {
		r.sweep(part, callerSide)
	}
	r.sweep(n, callerSide)
	if len(kept) < len(calls) {
		r.setCalls(n, kept...)
	}
	return true
}

// addPart adds a node at the place of n for the named calls, or a blocked one if there are none.
func (r *resolver) addPart(n NodeID, named, all []CallID) NodeID {
	part := r.addNode(Node{Role: MatchedRole, Frame: r.Node(n).Frame})
	if len(named) == 0 {
		r.setCalls(part, all...)
		r.Node(part).Block = r.mismatch(all)
	} else {
		r.setCalls(part, named...)
		r.sites = append(r.sites, part)
	}
	return part
}

// moveToPart hands a callee edge to another node, with the callers that its contexts come from.
func (r *resolver) moveToPart(e EdgeID, part NodeID) {
	edge := r.Edge(e)
	n := edge.Caller
	r.handOver(e, part)
	r.Node(part).Believed |= edge.Believed
	if edge.Callee == n {
		// These contexts leave n by another edge too, and their callers go with that one.
		r.redirect(e, part)
	} else {
		r.shareCallers(n, part, edge.IDs())
	}
	r.refreshNode(n)
}

// shareCallers gives a part an edge from each of n's callers, if only an empty one, and moves the ids to those.
func (r *resolver) shareCallers(n, part NodeID, ids IDSet) {
	for e := range r.Callers(n) {
		if above := r.Edge(e); above.Caller != n {
			r.takeIDs(above, ids, &r.taken)
			r.refreshEdge(above)
			r.carry(r.connect(above.Caller, part), &r.taken, r.taken.kind())
		}
	}
}

// mismatch says why none of the calls leads where some context goes.
func (r *resolver) mismatch(calls []CallID) Block {
	for _, id := range calls {
		if call := &r.Program.Calls[id]; call.Callee == NoFunc || call.Flags&Promoted != 0 {
			return Indirect
		}
	}
	return CalleeMismatch
}

// followTailCalls keeps the first of n's calls that reaches all of its callees
// through tail calls, or blocks n.
func (r *resolver) followTailCalls(n NodeID, calls []CallID) {
	block := r.mismatch(calls)
	for i, call := range calls {
		target := r.Program.Calls[call].Callee
		restored, ambiguous := r.restoreFrames(n, target)
		if restored {
			if target == NoFunc {
				r.setCalls(n, call)
			} else {
				r.setCalls(n, r.callsTo(target, calls[i:])...)
			}
			return
		}
		if ambiguous {
			block = AmbiguousTailCalls
		}
	}
	r.Node(n).Block = block
}

// restoreFrames puts the tail calls that lead on from target between n and its
// callees. It stops at the first callee that has no single chain.
func (r *resolver) restoreFrames(n NodeID, target FuncID) (restored, ambiguous bool) {
	for e := range r.Callees(n) {
		callee := r.Edge(e).Callee
		if !r.hasCall(callee) || r.Node(callee).Func == target {
			continue
		}
		chains := r.tails.Chains(target, r.Node(callee).Func)
		if len(chains) != 1 {
			return false, len(chains) > 1
		}
		ids, kind := r.batchOf(slices.Clone(r.Edge(e).IDs())), r.Edge(e).Believed
		for _, call := range slices.Backward(chains[0]) {
			caller := r.nodeForTailCall(call)
			r.carry(r.connect(caller, callee), ids, kind)
			r.Node(caller).Believed |= kind
			callee = caller
		}
		r.redirect(e, callee)
	}
	return true, false
}

func (r *resolver) nodeForTailCall(call CallID) NodeID {
	if r.tailNode[call] == 0 {
		n := r.addNode(Node{Role: TailCallRole})
		r.setCalls(n, call)
		r.tailNode[call] = n
		r.sites = append(r.sites, n)
		f := r.funcOf(call)
		if len(r.callsOf.Of(int(f)))+len(r.restoredTails[f]) == 0 {
			r.tailOnly = append(r.tailOnly, f)
		}
		r.restoredTails[f] = append(r.restoredTails[f], n)
	}
	return r.tailNode[call]
}
