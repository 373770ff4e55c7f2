package ccg

import (
	"iter"
	"slices"
	"sort"
)

type (
	// NodeID numbers nodes from 1 in the order of their creation, as LLVM
	// does. An id is never reused, and means the same at every stage.
	NodeID int32
	// EdgeID numbers edges from 1. Across stages, know an edge by its two ends.
	EdgeID int32
)

// Role says why a node was made. A clone has the role of its original.
type Role uint8

const (
	// AllocationRole is an allocation call.
	AllocationRole Role = iota
	// FrameRole is one stack frame.
	FrameRole
	// MatchedRole is a call that took contexts from the nodes of its frames,
	// because it is inlined or shares its location with others.
	MatchedRole
	// TailCallRole is a tail call whose frame is missing from the contexts.
	TailCallRole
)

// Block says why a node has no call that could be redirected. Cloning stops at such a node.
type Block uint8

const (
	// Unblocked nodes have a call.
	Unblocked Block = iota
	// Unmatched means that no call took the frame's contexts.
	Unmatched
	// Indirect means that the call goes through a pointer.
	Indirect
	// CalleeMismatch means that the call names another function than the contexts do.
	CalleeMismatch
	// AmbiguousTailCalls means that several chains of tail calls lead to the profiled callee.
	AmbiguousTailCalls
	// Recursive means that the frame repeats in a context, and the options forbid cloning it.
	Recursive
)

// Node is a call, or a stack frame that has none. LLVM's name is ContextNode.
type Node struct {
	// Original is the node that this one is a clone of, or its own id.
	Original NodeID
	// Func holds the call. It is NoFunc for a frame that no call was matched to.
	Func FuncID
	// Copy is the copy of Func that holds the node; 0 until functions are assigned.
	Copy int32
	// Frame is the innermost frame, for FrameRole and MatchedRole.
	Frame Frame
	Role  Role
	Block Block
	// Believed is the kind by which LLVM decides. It can lag behind [Graph.Kind].
	Believed Kind
	// bare is the kind of an allocation's contexts that have no callers, and so no edge.
	bare Kind

	edges     [2]edgeList
	nextClone NodeID
}

// family is what an original and its clones share.
type family struct {
	firstCall, callCount int32 // in Graph.calls
	lastClone            NodeID
}

// Allocation is an allocation call that has contexts.
type Allocation struct {
	Call CallID
	Node NodeID
	// Its contexts run from First up to, but not including, End. First is also
	// LLVM's id of the allocation.
	First, End ContextID
}

// Graph is the callsite context graph at one stage. What its methods return belongs to the graph, and must not be
// changed. LLVM's name is CallsiteContextGraph.
type Graph struct {
	Program *Program
	Options Options
	// Stage is the last one that was completed.
	Stage       Stage
	Allocations []Allocation
	numbering

	nodes    table[Node] // entry 0 is unused
	edges    table[Edge] // entry 0 stands for a missing edge
	families []family    // by original, and all originals come before the first clone
	calls    []CallID
	twinCopy map[NodeID]int32
	lost     marks
}

// NodeCount is the highest node id.
func (g *Graph) NodeCount() int { return g.nodes.length - 1 }

// Node returns a node.
func (g *Graph) Node(n NodeID) *Node { return g.nodes.at(int32(n)) }

// Edge returns an edge.
func (g *Graph) Edge(e EdgeID) *Edge { return g.edges.at(int32(e)) }

// Nodes yields the nodes that some context passes through, in order.
func (g *Graph) Nodes() iter.Seq[NodeID] {
	return func(yield func(NodeID) bool) {
		for n := NodeID(1); int(n) < g.nodes.length; n++ {
			if g.Kind(n) != None && !yield(n) {
				return
			}
		}
	}
}

// Edges yields all edges.
func (g *Graph) Edges() iter.Seq[EdgeID] {
	return func(yield func(EdgeID) bool) {
		for e := EdgeID(1); int(e) < g.edges.length; e++ {
			if !g.Edge(e).removed() && !yield(e) {
				return
			}
		}
	}
}

// Callers yields the edges that lead into n.
func (g *Graph) Callers(n NodeID) iter.Seq[EdgeID] { return g.incident(n, callerSide) }

// Callees yields the edges that leave n.
func (g *Graph) Callees(n NodeID) iter.Seq[EdgeID] { return g.incident(n, calleeSide) }

// EdgeBetween returns the edge from caller to callee, or 0.
func (g *Graph) EdgeBetween(caller, callee NodeID) EdgeID {
	list, side := &g.Node(caller).edges[calleeSide], calleeSide
	if other := &g.Node(callee).edges[callerSide]; other.length < list.length {
		list, side = other, callerSide
	}
	for e := list.first; e != 0; {
		edge := g.Edge(e)
		if edge.Caller == caller && edge.Callee == callee {
			return e
		}
		e = edge.links[side].next
	}
	return 0
}

// Calls returns the node's call, and then others at the same place that are
// treated alike. A blocked node keeps the calls that were found and given up.
func (g *Graph) Calls(n NodeID) []CallID {
	family := &g.families[g.Node(n).Original]
	return g.calls[family.firstCall : family.firstCall+family.callCount]
}

// TwinCopy is the copy that gets the decisions for all of n's calls but the first. It need not be n's own.
func (g *Graph) TwinCopy(n NodeID) int32 { return g.twinCopy[n] }

// IsLost reports whether n is a clone whose call LLVM fails to find.
func (g *Graph) IsLost(n NodeID) bool { return g.lost.has(n) }

// Family yields n's original and then its clones, in the order of their creation.
func (g *Graph) Family(n NodeID) iter.Seq[NodeID] {
	return func(yield func(NodeID) bool) {
		for member := g.Node(n).Original; member != 0 && yield(member); {
			member = g.Node(member).nextClone
		}
	}
}

// Kind is the union of the kinds of the contexts through n.
func (g *Graph) Kind(n NodeID) Kind {
	kind := g.Node(n).bare
	for e := range g.counted(n) {
		kind |= g.Edge(e).Kind()
		if kind == Mixed {
			break
		}
	}
	return kind
}

// IDs returns a new set of the ids on n's edges.
func (g *Graph) IDs(n NodeID) IDSet { return g.union(g.counted(n)) }

func (g *Graph) union(edges iter.Seq[EdgeID]) IDSet {
	words := []word{}
	for e := range edges {
		words = append(words, g.Edge(e).IDs()...)
	}
	return normalize(words)
}

// counted yields the edges whose ids belong to n.
func (g *Graph) counted(n NodeID) iter.Seq[EdgeID] {
	return func(yield func(EdgeID) bool) {
		node := g.Node(n)
		for e := node.edges[calleeSide].first; e != 0; e = g.Edge(e).links[calleeSide].next {
			if !yield(e) {
				return
			}
		}
		for e := node.edges[callerSide].first; e != 0 && g.countsCallers(node); e = g.Edge(e).links[callerSide].next {
			if !yield(e) {
				return
			}
		}
	}
}

// countsCallers reports whether ids that only enter the node belong to it, as happens at allocations and halfway
// through the cloning of a cycle. LLVM's name is useCallerEdgesForContextInfo.
func (g *Graph) countsCallers(node *Node) bool {
	return node.Role == AllocationRole || g.Options.CloneRecursiveContexts
}

// Snapshot returns a copy that later stages leave alone.
func (g *Graph) Snapshot() *Graph {
	snapshot := *g
	snapshot.nodes, snapshot.edges, snapshot.calls = g.nodes.clone(), g.edges.clone(), slices.Clip(g.calls)
	snapshot.families = slices.Clone(g.families)
	for e := range snapshot.Edges() {
		snapshot.Edge(e).ids = slices.Clone(g.Edge(e).ids)
	}
	return &snapshot
}

func (g *Graph) hasCall(n NodeID) bool { return g.Node(n).Block == Unblocked }
func (g *Graph) isClone(n NodeID) bool { return g.Node(n).Original != n }

// carriesIDs differs from a kind other than None only for an allocation whose contexts are all bare.
func (g *Graph) carriesIDs(n NodeID) bool {
	for e := range g.counted(n) {
		if g.Edge(e).Kind() != None {
			return true
		}
	}
	return false
}

// AllocationOf returns the allocation that a context leads to.
func (g *Graph) AllocationOf(context ContextID) Allocation {
	return g.Allocations[sort.Search(len(g.Allocations), func(i int) bool { return g.Allocations[i].End > context })]
}
