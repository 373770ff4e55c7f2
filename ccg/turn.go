package ccg

import (
	"iter"

	"ccgview/ccg/internal/group"
)

// turn is the part of the graph that one allocation's contexts run through. It
// lets a node with 50,000 callees be cloned by looking at the few that matter.
type turn struct {
	g *Graph
	// edgesOf lists each allocation's edges. Ids move only in their own
	// allocation's turn, so the lists hold until then.
	edgesOf group.Table[EdgeID]
	number  int32 // from 1; entries with another number are stale
	// members are the original nodes that the ids pass through.
	members []NodeID
	nodes   []turnNode
	chain   []turnEdge
}

type turnNode struct {
	number      int32
	first, last int32 // in chain
}

type turnEdge struct {
	edge EdgeID
	next int32
}

func newTurn(g *Graph, owners *owners) *turn {
	// An edge has on average fewer than two.
	allocations, edges := make([]int32, 0, 2*g.edges.length), make([]EdgeID, 0, 2*g.edges.length)
	for e := range g.Edges() {
		for allocations = owners.appendAmong(allocations, g.Edge(e).IDs()); len(edges) < len(allocations); {
			edges = append(edges, e)
		}
	}
	edgesOf := group.Positions[EdgeID](len(g.Allocations), allocations)
	for i, position := range edgesOf.Values {
		edgesOf.Values[i] = edges[position]
	}
	return &turn{g: g, edgesOf: edgesOf, nodes: make([]turnNode, g.nodes.length)}
}

func (t *turn) begin(allocation int) {
	t.number++
	t.chain, t.members = append(t.chain[:0], turnEdge{}), t.members[:0]
	for _, e := range t.edgesOf.Of(allocation) {
		t.join(t.g.Edge(e).Caller)
		t.join(t.g.Edge(e).Callee)
		t.include(e)
	}
}

func (t *turn) join(n NodeID) {
	if t.nodes[n].number != t.number {
		t.nodes[n], t.members = turnNode{number: t.number}, append(t.members, n)
	}
}

// include records that e has some of the allocation's ids.
func (t *turn) include(e EdgeID) {
	edge := t.g.Edge(e)
	if edge.turn == t.number {
		return
	}
	edge.turn = t.number
	caller := edge.Caller
	if int(caller) >= len(t.nodes) {
		return // a clone, and those are not cloned again
	}
	at, node := int32(len(t.chain)), &t.nodes[caller]
	t.chain = append(t.chain, turnEdge{edge: e})
	if node.first == 0 {
		node.first = at
	} else {
		t.chain[node.last].next = at
	}
	node.last = at
}

// mayHave is false for an edge that has none of the allocation's ids.
func (t *turn) mayHave(edge *Edge) bool { return edge.turn == t.number }

// callees yields the edges by which the allocation's ids leave an original node.
func (t *turn) callees(n NodeID) iter.Seq[EdgeID] {
	return func(yield func(EdgeID) bool) {
		if t.nodes[n].number != t.number {
			return
		}
		for at := t.nodes[n].first; at != 0; at = t.chain[at].next {
			if e := t.chain[at].edge; !t.g.Edge(e).removed() && !yield(e) {
				return
			}
		}
	}
}
