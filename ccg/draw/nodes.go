package draw

import (
	"cmp"
	"sort"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
)

// Node is one copy of a call, or a frame that no call has.
type Node struct {
	// Original is the node that this one is a copy of, or its own id.
	Original ccg.NodeID
	// Call is NoCall for a frame, and Frame is 0 for a call.
	Call  ccg.CallID
	Frame ccg.Frame
	// Copy is that of the call's function, or replay.SeveralCopies.
	Copy int32
	// Role tells only allocations and restored tail calls from the rest.
	Role  ccg.Role
	Block ccg.Block
}

// use is a call in one of its two parts. A call into a library is the allocation of the stacks that
// start at it, and a mere caller in those that go on below it, so each part has nodes of its own.
type use int32

func useOf(call ccg.CallID, allocates bool) use {
	if allocates {
		return use(2*call + 1)
	}
	return use(2 * call)
}

func (u use) call() ccg.CallID { return ccg.CallID(u / 2) }
func (u use) allocates() bool  { return u%2 == 1 }

// Nodes numbers all that a context can run through. A call or frame that has a node in LLVM's graph keeps
// that id, so that a selection holds in its stages too. The other calls follow, then frames, then copies.
type Nodes struct {
	*explain.Findings
	ofUse   []ccg.NodeID
	ofFrame map[ccg.Frame]ccg.NodeID
	// firstCopy has, for a use in a cloned function, the node for SeveralCopies. That of copy n is n further.
	firstCopy []ccg.NodeID
	// runs are the nodes from the first copy on, up to end. A table of those could have billions of entries.
	runs []run
	end  ccg.NodeID
	// late has the copies for which there were not enough ids. Each gets one when it is first met.
	late map[copyOfUse]ccg.NodeID
	// These are the first ids after the graph's, the calls' and the frames'.
	calls, frames, copies ccg.NodeID
}

// copyOfUse has the number 0 for SeveralCopies.
type copyOfUse struct {
	use
	number int32
}

// run is nodes with consecutive ids, for consecutive copies of a use.
type run struct {
	first ccg.NodeID
	copyOfUse
}

// lastRegular leaves half of all ids to the copies that are numbered late.
const lastRegular = 1 << 30

// NewNodes numbers the program of the findings, whether or not they have a graph.
func NewNodes(f *explain.Findings) *Nodes {
	program := f.Program
	n := &Nodes{
		Findings: f, ofUse: make([]ccg.NodeID, 2*len(program.Calls)), ofFrame: map[ccg.Frame]ccg.NodeID{},
		firstCopy: make([]ccg.NodeID, 2*len(program.Calls)), late: map[copyOfUse]ccg.NodeID{},
	}
	n.calls, n.frames, n.copies = firstNodes(f)
	for id := n.calls - 1; id > 0; id-- {
		node, calls := f.Graph.Node(id), f.Graph.Calls(id)
		if node.Original != id {
			continue
		}
		if len(calls) == 0 {
			n.ofFrame[node.Frame] = id
		}
		for _, call := range calls {
			if program.Calls[call].Func == program.Calls[calls[0]].Func {
				n.ofUse[useOf(call, node.Role == ccg.AllocationRole)] = id
			}
		}
	}
	n.end = n.copies
	for u := range use(len(n.ofUse)) {
		if n.ofUse[u] == 0 {
			n.ofUse[u] = n.calls + ccg.NodeID(u)
		}
		if copies := n.copiesOf(u); copies > 1 && ccg.NodeID(copies) < lastRegular-n.end {
			n.firstCopy[u] = n.addRun(copyOfUse{use: u}, copies)
		}
	}
	return n
}

// copiesOf is 1 for the part that a call never plays.
func (n *Nodes) copiesOf(u use) int32 {
	copies := n.Plan.Copies(n.Program.Calls[u.call()].Func)
	if copies > 1 && u.allocates() && !n.InGraph(n.ofUse[u]) && n.AllocationAt(u.call()) == nil {
		return 1
	}
	return copies
}

func (n *Nodes) addRun(start copyOfUse, length int32) (first ccg.NodeID) {
	first = n.end
	n.runs = append(n.runs, run{first, start})
	n.end += ccg.NodeID(length)
	return first
}

// copyAt is for a node from the first copy on.
func (n *Nodes) copyAt(id ccg.NodeID) copyOfUse {
	r := n.runs[sort.Search(len(n.runs), func(i int) bool { return n.runs[i].first > id })-1]
	return copyOfUse{r.use, r.number + int32(id-r.first)}
}

func firstNodes(f *explain.Findings) (calls, frames, copies ccg.NodeID) {
	calls = 1
	if f.Graph != nil {
		calls += ccg.NodeID(f.Graph.NodeCount())
	}
	frames = calls + ccg.NodeID(2*len(f.Program.Calls))
	return calls, frames, frames + ccg.NodeID(len(f.Program.StackIDs))
}

// NodeAt is the original node at an obstacle's place. It needs none of the tables of [Nodes].
func NodeAt(f *explain.Findings, o *explain.Obstacle) ccg.NodeID {
	calls, frames, _ := firstNodes(f)
	switch {
	case o.Node != 0:
		return o.Node
	case o.Call != ccg.NoCall:
		return calls + ccg.NodeID(useOf(o.Call, f.AllocationAt(o.Call) != nil))
	default:
		return frames + ccg.NodeID(o.Frame)
	}
}

// Of is the node of a hop, before cloning and after. The first hop of a path allocates.
func (n *Nodes) Of(hop replay.Hop, allocates bool) (original, copied ccg.NodeID) {
	if hop.Call == ccg.NoCall {
		if original = n.ofFrame[hop.Frame]; original == 0 {
			original = n.frames + ccg.NodeID(hop.Frame)
		}
		return original, original
	}
	u := useOf(hop.Call, allocates)
	original = n.ofUse[u]
	if hop.Copy == 0 || n.copiesOf(u) == 1 {
		return original, original
	}
	wanted := copyOfUse{n.useAt(original), max(0, hop.Copy)}
	if first := n.firstCopy[wanted.use]; first != 0 {
		return original, first + ccg.NodeID(wanted.number)
	}
	if n.late[wanted] == 0 {
		n.late[wanted] = n.addRun(wanted, 1)
	}
	return original, n.late[wanted]
}

// InGraph reports whether LLVM's graph has a node.
func (n *Nodes) InGraph(id ccg.NodeID) bool { return id < n.calls }

func (n *Nodes) has(id ccg.NodeID) bool { return id > 0 && id < n.end }

// original is the node that this one is a copy of. Markers stand for themselves.
func (n *Nodes) original(id ccg.NodeID) ccg.NodeID {
	switch {
	case id >= n.copies:
		return n.ofUse[n.copyAt(id).use]
	case id > 0 && id < n.calls:
		return n.Graph.Node(id).Original
	}
	return id
}

// useAt is for a node that has a call.
func (n *Nodes) useAt(id ccg.NodeID) use {
	switch {
	case id >= n.copies:
		return n.copyAt(id).use
	case id >= n.calls:
		return use(id - n.calls)
	}
	node := nodeIn(n.Graph, id)
	return useOf(node.Call, node.Role == ccg.AllocationRole)
}

func (n *Nodes) callOf(id ccg.NodeID) ccg.CallID {
	switch {
	case id < n.calls:
		return nodeIn(n.Graph, id).Call
	case id >= n.frames && id < n.copies:
		return ccg.NoCall
	}
	return n.useAt(id).call()
}

// Node describes a node as the replay meets it.
func (n *Nodes) Node(id ccg.NodeID) Node {
	node := Node{Original: n.original(id), Call: n.callOf(id), Role: ccg.MatchedRole}
	switch {
	case n.InGraph(node.Original):
		node = nodeIn(n.Graph, node.Original)
	case node.Call == ccg.NoCall:
		node.Frame, node.Block = ccg.Frame(id-n.frames), ccg.Unmatched
	case n.useAt(id).allocates() && n.AllocationAt(node.Call) != nil:
		node.Role = ccg.AllocationRole
	case n.Program.Calls[node.Call].Callee == ccg.NoFunc:
		node.Block = ccg.Indirect
	case len(n.Program.Calls[node.Call].Frames()) == 0:
		node.Role = ccg.TailCallRole
	}
	node.Copy = 0
	if id >= n.copies {
		node.Copy = cmp.Or(n.copyAt(id).number, replay.SeveralCopies)
	}
	return node
}

// nodeIn describes a node as one stage of LLVM's graph has it.
func nodeIn(g *ccg.Graph, id ccg.NodeID) Node {
	node := g.Node(id)
	described := Node{Original: node.Original, Call: ccg.NoCall, Copy: node.Copy, Role: node.Role, Block: node.Block}
	if calls := g.Calls(id); len(calls) > 0 {
		described.Call = calls[0]
	} else {
		described.Frame = node.Frame
	}
	return described
}
