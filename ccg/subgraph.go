package ccg

import (
	"iter"

	"ccgview/ccg/internal/group"
)

// subgraph is the part of the graph that one allocation's contexts run through. It lets a node with 50,000 callees
// be cloned by looking at the few that matter: with 5,000, a summary takes a sixth of the time. LLVM has no such
// thing, and intersects the allocation's ids with every edge.
//
// An epoch is the cloning for one allocation. Every edge that has one of its ids is stamped with the epoch, and is
// listed under its caller if that is an original. An edge that loses the ids stays stamped and listed.
type subgraph struct {
	g *Graph
	// edgesOf lists each allocation's edges. Ids move only in their own
	// allocation's epoch, so the lists hold until then.
	edgesOf group.Table[EdgeID]
	epoch   int32 // from 1; entries with another epoch are stale
	// members are the original nodes that the ids pass through.
	members []NodeID
	nodes   []subgraphNode
	chain   []subgraphEdge
}

type subgraphNode struct {
	epoch       int32
	first, last int32 // in chain
}

type subgraphEdge struct {
	edge EdgeID
	next int32
}

func newSubgraph(p *pass) *subgraph {
	edgesOf := group.By(len(p.Allocations), func(yield func(int, EdgeID) bool) {
		for e := range p.Edges() {
			for allocation := range p.allocationsAmong(p.Edge(e).ids) {
				if !yield(int(allocation), e) {
					return
				}
			}
		}
	})
	return &subgraph{g: p.Graph, edgesOf: edgesOf, nodes: make([]subgraphNode, p.nodes.length)}
}

func (s *subgraph) begin(allocation int) {
	s.epoch++
	s.chain, s.members = append(s.chain[:0], subgraphEdge{}), s.members[:0]
	for _, e := range s.edgesOf.Of(allocation) {
		s.join(s.g.Edge(e).Caller)
		s.join(s.g.Edge(e).Callee)
		s.include(e)
	}
}

func (s *subgraph) join(n NodeID) {
	if s.nodes[n].epoch != s.epoch {
		s.nodes[n] = subgraphNode{epoch: s.epoch}
		s.members = append(s.members, n)
	}
}

// include records that e has some of the allocation's ids.
func (s *subgraph) include(e EdgeID) {
	edge := s.g.Edge(e)
	if edge.epoch == s.epoch {
		return
	}
	edge.epoch = s.epoch
	caller := edge.Caller
	if int(caller) >= len(s.nodes) {
		return // a clone, and those are not cloned again
	}
	at, node := int32(len(s.chain)), &s.nodes[caller]
	s.chain = append(s.chain, subgraphEdge{edge: e})
	if node.first == 0 {
		node.first = at
	} else {
		s.chain[node.last].next = at
	}
	node.last = at
}

// mayHave is false for an edge that has none of the allocation's ids.
func (s *subgraph) mayHave(edge *Edge) bool { return edge.epoch == s.epoch }

// callees yields the edges by which the allocation's ids leave an original node.
func (s *subgraph) callees(n NodeID) iter.Seq[EdgeID] {
	return func(yield func(EdgeID) bool) {
		if s.nodes[n].epoch != s.epoch {
			return
		}
		for at := s.nodes[n].first; at != 0; at = s.chain[at].next {
			if e := s.chain[at].edge; !s.g.Edge(e).removed() && !yield(e) {
				return
			}
		}
	}
}
