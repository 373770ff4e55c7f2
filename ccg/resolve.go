package ccg

import (
	"cmp"
	"slices"
	"sort"
)

// resolver makes every node with a call lead into one function only, since a
// call can be redirected to the clones of just one.
type resolver struct {
	*pass
	tails    TailCalls
	tailNode map[CallID]NodeID
}

// resolveCallees is LLVM's handleCallsitesWithMultipleTargets.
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
		if !p.isThinLink() || p.Node(n).Role != TailCallRole {
			p.callNode[p.Calls(n)[0]] = n
		}
	}
}

// byCallee is some calls in the order of the functions that they name. An indirect call can have thousands of targets.
type byCallee struct {
	program *Program
	calls   []CallID
}

func (p *Program) sortByCallee(calls []CallID) byCallee {
	if len(calls) > 1 {
		order := func(a, b CallID) int { return cmp.Compare(p.calleeByGUID(a), p.calleeByGUID(b)) }
		calls = slices.SortedStableFunc(slices.Values(calls), order)
	}
	return byCallee{p, calls}
}

// naming returns the calls that name f.
func (b byCallee) naming(f FuncID) []CallID {
	from := func(f FuncID) int {
		return sort.Search(len(b.calls), func(i int) bool { return b.program.calleeByGUID(b.calls[i]) >= f })
	}
	return b.calls[from(f):from(f+1)]
}

// partition splits n by the functions that its contexts enter, if its calls name any of them. The first keeps n;
// the functions that no call names share a blocked node. LLVM's name is partitionCallsByCallee.
func (r *resolver) partition(n NodeID, calls []CallID) bool {
	var kept []CallID
	sorted := r.Program.sortByCallee(calls)
	for e := range r.Callees(n) {
		if callee := r.Edge(e).Callee; len(kept) == 0 && r.hasCall(callee) {
			kept = sorted.naming(r.Node(callee).Func)
		}
	}
	if len(kept) == 0 {
		return false
	}

	r.moveToParts(n, r.Program.calleeByGUID(kept[0]), sorted)
	r.sweep(n, callerSide)
	if len(kept) < len(calls) {
		r.setCalls(n, kept...)
	}
	return true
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
				r.setCalls(n, r.Program.sortByCallee(calls[i:]).naming(r.Program.calleeByGUID(call))...)
			}
			return
		}
		if ambiguous {
			block = AmbiguousTailCalls
		}
	}
	r.Node(n).Block = block
}

// restoreFrames puts the tail calls that lead on from target between n and its callees. It stops at the first
// callee that has no single chain. LLVM does this edge by edge, in calleesMatch.
func (r *resolver) restoreFrames(n NodeID, target FuncID) (restored, ambiguous bool) {
	for e := range r.Callees(n) {
		callee := r.Edge(e).Callee
		if !r.hasCall(callee) || r.Program.firstNamesake(r.Node(callee).Func) == r.Program.firstNamesake(target) {
			continue
		}
		chains := r.tails.Chains(target, r.Node(callee).Func)
		if len(chains) != 1 {
			return false, len(chains) > 1
		}
		ids, kind := r.batchOf(slices.Clone(r.Edge(e).IDs())), r.Edge(e).Believed
		for _, call := range slices.Backward(chains[0]) {
			caller := r.nodeForTailCall(call)
			newest := r.newestEdge()
			link := r.connect(caller, callee)
			r.carry(link, ids, kind)
			r.noteArrival(link, r.Edge(e).table.version, newest)
			r.Node(caller).Believed |= kind
			callee = caller
		}
		r.redirectTable(e, callee, r.Edge(e).table.version)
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
