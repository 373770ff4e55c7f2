package draw

import (
	"slices"

	"ccgview/ccg"
)

// hop is an edge, in the direction of a route.
type hop struct{ callee, caller ccg.NodeID }

// hopsByID lists the edges that each of the ids takes, in order.
func hopsByID(g *ccg.Graph, ids ccg.IDSet) map[ccg.ID][]hop {
	hops := map[ccg.ID][]hop{}
	for e := range g.Edges() {
		edge := g.Edge(e)
		for id := range edge.IDs().Intersect(ids).All() {
			hops[id] = append(hops[id], hop{edge.Callee, edge.Caller})
		}
	}
	return hops
}

// trails takes each hop once, and of those from one node the earliest first. Trails start at the
// allocation, or else at a node of an earlier trail, wherever that is possible.
func trails(g *ccg.Graph, hops []hop) (nodes []ccg.NodeID) {
	unused := map[ccg.NodeID][]ccg.NodeID{} // by callee
	for _, h := range hops {
		unused[h.callee] = append(unused[h.callee], h.caller)
	}
	follow := func(from ccg.NodeID) {
		for len(unused[from]) > 0 {
			if len(nodes) > 0 {
				nodes = append(nodes, jump)
			}
			nodes = append(nodes, from)
			for node := from; len(unused[node]) > 0; nodes = append(nodes, node) {
				callers := unused[node]
				unused[node] = callers[1:]
				node = callers[0]
			}
		}
	}
	for _, h := range slices.Backward(hops) {
		if g.Node(h.callee).Role == ccg.AllocationRole {
			follow(h.callee)
		}
	}
	seen := 0
	for _, h := range slices.Backward(hops) {
		for ; seen < len(nodes); seen++ {
			follow(nodes[seen])
		}
		follow(h.callee)
	}
	return nodes
}
