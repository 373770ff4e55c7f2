package draw

import (
	"slices"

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

// Nodes numbers all that a context can run through. A call or frame that has a node in LLVM's graph keeps
// that id, so that a selection holds in its stages too. The other calls follow, then frames, then copies.
type Nodes struct {
	*explain.Findings
	ofCall  []ccg.NodeID
	ofFrame map[ccg.Frame]ccg.NodeID
	// firstCopy has, for a call in a cloned function, the node for SeveralCopies. That of copy n is n further.
	firstCopy []ccg.NodeID
	// copied has the call of each node from the first copy on.
	copied []ccg.CallID
	// These are the first ids after the graph's, the calls' and the frames'.
	calls, frames, copies ccg.NodeID
}

// NewNodes numbers the program of the findings, whether or not they have a graph.
func NewNodes(f *explain.Findings) *Nodes {
	program := f.Program
	n := &Nodes{
		Findings: f, ofCall: make([]ccg.NodeID, len(program.Calls)), ofFrame: map[ccg.Frame]ccg.NodeID{},
		firstCopy: make([]ccg.NodeID, len(program.Calls)),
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
				n.ofCall[call] = id
			}
		}
	}
	for call := range ccg.CallID(len(program.Calls)) {
		if n.ofCall[call] == 0 {
			n.ofCall[call] = n.calls + ccg.NodeID(call)
		}
		if copies := f.Plan.Copies(program.Calls[call].Func); copies > 1 {
			n.firstCopy[call] = n.copies + ccg.NodeID(len(n.copied))
			n.copied = append(n.copied, slices.Repeat([]ccg.CallID{call}, int(copies))...)
		}
	}
	return n
}

func firstNodes(f *explain.Findings) (calls, frames, copies ccg.NodeID) {
	if calls = 1; f.Graph != nil {
		calls += ccg.NodeID(f.Graph.NodeCount())
	}
	frames = calls + ccg.NodeID(len(f.Program.Calls))
	return calls, frames, frames + ccg.NodeID(len(f.Program.StackIDs))
}

// NodeAt is the original node at an obstacle's place. It needs none of the tables of [Nodes].
func NodeAt(f *explain.Findings, o *explain.Obstacle) ccg.NodeID {
	switch calls, frames, _ := firstNodes(f); {
	case o.Node != 0:
		return o.Node
	case o.Call != ccg.NoCall:
		return calls + ccg.NodeID(o.Call)
	default:
		return frames + ccg.NodeID(o.Frame)
	}
}

// Of is the node of a hop, before cloning and after.
func (n *Nodes) Of(hop replay.Hop) (original, copied ccg.NodeID) {
	if hop.Call == ccg.NoCall {
		if original = n.ofFrame[hop.Frame]; original == 0 {
			original = n.frames + ccg.NodeID(hop.Frame)
		}
		return original, original
	}
	if original = n.ofCall[hop.Call]; hop.Copy == 0 || n.firstCopy[hop.Call] == 0 {
		return original, original
	}
	return original, n.firstCopy[n.callOf(original)] + ccg.NodeID(max(0, hop.Copy))
}

// InGraph reports whether LLVM's graph has a node.
func (n *Nodes) InGraph(id ccg.NodeID) bool { return id < n.calls }

func (n *Nodes) has(id ccg.NodeID) bool { return id > 0 && int(id) < int(n.copies)+len(n.copied) }

// original is the node that this one is a copy of. Markers stand for themselves.
func (n *Nodes) original(id ccg.NodeID) ccg.NodeID {
	switch {
	case id >= n.copies:
		return n.ofCall[n.copied[id-n.copies]]
	case id > 0 && id < n.calls:
		return n.Graph.Node(id).Original
	}
	return id
}

func (n *Nodes) callOf(id ccg.NodeID) ccg.CallID {
	switch {
	case id >= n.copies:
		return n.copied[id-n.copies]
	case id >= n.frames:
		return ccg.NoCall
	case id >= n.calls:
		return ccg.CallID(id - n.calls)
	}
	return nodeIn(n.Graph, id).Call
}

// Node describes a node as the replay meets it.
func (n *Nodes) Node(id ccg.NodeID) Node {
	node := Node{Original: n.original(id), Call: n.callOf(id), Role: ccg.MatchedRole}
	switch {
	case n.InGraph(node.Original):
		node = nodeIn(n.Graph, node.Original)
	case node.Call == ccg.NoCall:
		node.Frame, node.Block = ccg.Frame(id-n.frames), ccg.Unmatched
	case n.AllocationAt(node.Call) != nil:
		node.Role = ccg.AllocationRole
	case n.Program.Calls[node.Call].Callee == ccg.NoFunc:
		node.Block = ccg.Indirect
	case len(n.Program.Calls[node.Call].Frames()) == 0:
		node.Role = ccg.TailCallRole
	}
	if node.Copy = 0; id >= n.copies {
		if node.Copy = int32(id - n.firstCopy[n.callOf(id)]); node.Copy == 0 {
			node.Copy = replay.SeveralCopies
		}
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
