package draw

import (
	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
)

// Markers that stand where a node would.
const (
	// jump separates two trails of a route.
	jump ccg.NodeID = -1 - iota
	// gap is any run of hidden nodes, in a sketch.
	gap
	// elsewhere is the far end of an arrow that leads only to hidden nodes.
	elsewhere
)

// flow is a subject's contexts as they run before cloning, after it, or through one stage of LLVM's graph.
type flow struct {
	nodes *Nodes
	// graph is nil for the replay, whose before counts as the resolved stage and after as the assigned one.
	graph  *ccg.Graph
	stage  ccg.Stage
	routes []route
	// hints are those that the replay's contexts get at each allocation's node.
	hints map[ccg.NodeID]ccg.Hint
}

func (f *flow) node(id ccg.NodeID) Node {
	if f.graph != nil {
		return nodeIn(f.graph, id)
	}
	return f.nodes.Node(id)
}

// hint is what an allocation passes in the end, and else 0.
func (f *flow) hint(id ccg.NodeID) ccg.Hint {
	if f.graph == nil {
		return f.hints[id]
	}
	if node := f.node(id); node.Role == ccg.AllocationRole && f.stage == ccg.Assigned {
		return f.nodes.HintAt(node.Call, node.Copy)
	}
	return 0
}

// route is the nodes that some contexts pass, from their allocation outward.
type route struct {
	// fates take it in the replay. In LLVM's graph there are none, and it is that of one id of a context.
	fates   []replay.FateID
	id      ccg.ID
	context ccg.ContextID
	// duplicate says that the route before it belongs to the same context.
	duplicate bool
	// load passes along it, and amiss is what its obstacle costs.
	load, amiss Load
	outcome     replay.Outcome
	obstacle    *explain.Obstacle
	// blocker is the original node on the route at which its obstacle is drawn, or 0.
	blocker ccg.NodeID
	// nodes are one trail. Recursion can make the edges of an id in LLVM's
	// graph branch, and then further trails follow, each after a jump.
	nodes []ccg.NodeID
}

// meet gives the route the outcome and the obstacle of a context.
func (r *route) meet(n *Nodes, id replay.FateID) {
	r.outcome = n.Fates[id].Outcome()
	if number := n.ObstacleOf(id); number != explain.NoObstacle {
		r.obstacle = &n.Obstacles[number]
	}
}

// passed has the kinds of the contexts that pass each node.
func (f *flow) passed() map[ccg.NodeID]ccg.Kind {
	kinds := map[ccg.NodeID]ccg.Kind{}
	for i := range f.routes {
		r := &f.routes[i]
		for _, node := range r.nodes {
			if node != jump && r.load.Contexts > 0 {
				kinds[node] |= r.load.Kind()
			}
		}
	}
	return kinds
}

func (f *flow) loadWhere(counts func(*route) bool) Load {
	var load Load
	for i := range f.routes {
		if r := &f.routes[i]; !r.duplicate && counts(r) {
			load = load.plus(r.load, 1)
		}
	}
	return load
}
