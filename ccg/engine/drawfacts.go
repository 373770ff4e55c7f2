package engine

import (
	"slices"
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// facts tells the drawings the names of nodes and the fates of contexts.
type facts struct {
	d     *drawer
	nodes *draw.Nodes
	index func() *draw.Index
	sites map[ccg.NodeID]draw.Site
	// largest has, for each cold context of an allocation in the graph, the largest that it stands for.
	largest map[ccg.CallID]map[ccg.ContextID]replay.FateID
	// live has the live bytes of each context in the graph, once they are asked for.
	live []uint64
	// obstacleAt has the heaviest obstacle of a node.
	obstacleAt map[ccg.NodeID]*explain.Obstacle
}

func (d *drawer) facts() *facts {
	if d.known == nil {
		d.known = &facts{
			d: d, nodes: draw.NewNodes(d.Findings), index: sync.OnceValue(func() *draw.Index { return draw.NewIndex(d.Pass.Graph) }),
			sites: map[ccg.NodeID]draw.Site{}, largest: map[ccg.CallID]map[ccg.ContextID]replay.FateID{},
		}
	}
	return d.known
}

func (f *facts) largestFates(allocation ccg.CallID) map[ccg.ContextID]replay.FateID {
	largest := map[ccg.ContextID]replay.FateID{}
	for _, id := range f.d.FatesOf(allocation) {
		fate := &f.d.Fates[id]
		if fate.Kind != ccg.Cold || fate.Trimmed == ccg.NoContext || f.d.Program.Contexts[fate.Trimmed].Kind != ccg.Cold {
			continue
		}
		if other, known := largest[fate.Trimmed]; !known || fate.Tally.Compare(f.d.Fates[other].Tally) > 0 {
			largest[fate.Trimmed] = id
		}
	}
	return largest
}

func (f *facts) Largest(context ccg.ContextID) (replay.FateID, bool) {
	id, found := remember(f.largest, f.d.Program.Contexts[context].Alloc, f.largestFates)[context]
	return id, found
}

func (f *facts) Bytes(context ccg.ContextID) uint64 {
	if f.d.allocated == f.d.Study {
		return f.d.Program.Contexts[context].Bytes()
	}
	if f.live == nil {
		f.live = make([]uint64, len(f.d.Program.Contexts))
		for i := range f.d.Fates {
			if fate := &f.d.Fates[i]; fate.Trimmed != ccg.NoContext && !fate.Repeat {
				f.live[fate.Trimmed] += fate.Tally.Live
			}
		}
	}
	return f.live[context]
}

func (f *facts) Site(n ccg.NodeID) draw.Site {
	return remember(f.sites, n, func(n ccg.NodeID) draw.Site {
		if call := f.nodes.Node(n).Call; call != ccg.NoCall {
			return f.callSite(call)
		}
		at, name := f.callessPlace(n)
		site := f.siteAt(at)
		site.Name = name
		return site
	})
}

func (f *facts) ObstacleSite(n ccg.NodeID, o *explain.Obstacle) draw.Site {
	call := f.nodes.Node(n).Call
	if call == ccg.NoCall || !draw.IsAt(f.d.Program, o, call) {
		return f.Site(n)
	}
	place, locations := f.d.obstacleSite(o), f.d.locations(call)
	holder := locations[len(locations)-1]
	if place.Symbol == holder.Function {
		return f.siteAt(place.Location())
	}
	return draw.Site{
		Name: place.Name, Within: f.d.source.names.shortName(holder.Function), Line: place.Line, Relative: place.RelativeLine,
		Library: f.Site(n).Library,
	}
}

func (f *facts) IsLibrary(n ccg.NodeID) bool {
	call := f.nodes.Node(n).Call
	if call == ccg.NoCall {
		return f.Site(n).Library
	}
	locations := f.d.locations(call)
	return f.d.source.names.isLibrary(locations[len(locations)-1]) && f.callSite(call).Library
}

// callSite names a call after the function that holds it, since that is what gets cloned.
func (f *facts) callSite(call ccg.CallID) draw.Site {
	locations, own := f.d.locations(call), f.d.callLocation(call)
	holder := locations[len(locations)-1]
	site := f.siteAt(holder)
	switch {
	case own.Function == holder.Function:
	case site.Library:
		within := site.Name
		site = f.siteAt(own)
		site.Within = within
	default:
		site.Inlined = f.d.source.names.shortName(own.Function)
	}
	return site
}

func (f *facts) siteAt(at ccg.Location) draw.Site {
	n := f.d.source.names
	return draw.Site{Name: n.shortName(at.Function), Line: at.Line, Relative: at.Relative, Library: n.isLibrary(at)}
}

// callessPlace names a node without a call: as the lists name its obstacle, or
// by some call that has its frame.
func (f *facts) callessPlace(n ccg.NodeID) (at ccg.Location, name string) {
	d, frame := f.d, f.nodes.Node(n).Frame
	if f.obstacleAt == nil {
		f.indexCalless()
	}
	var site view.Site
	switch {
	case f.obstacleAt[n] != nil:
		site = d.obstacleSite(f.obstacleAt[n])
	case d.frames.call(frame) != ccg.NoCall:
		site = d.source.names.site(d.frames.location(frame))
	case f.nodes.InGraph(n):
		site = d.nodeSite(n)
	default:
		site = d.callessSite(frame, ccg.NoFunc)
	}
	return site.Location(), site.Name
}

// indexCalless makes the table that only nodes without a call need.
func (f *facts) indexCalless() {
	d := f.d
	f.obstacleAt = map[ccg.NodeID]*explain.Obstacle{}
	for i := range slices.Backward(d.Obstacles) {
		if n := draw.NodeAt(d.Findings, &d.Obstacles[i]); f.nodes.Node(n).Call == ccg.NoCall {
			f.obstacleAt[n] = &d.Obstacles[i]
		}
	}
}

// nodeLocations returns where a node is, innermost frame first. There is at least one.
func (f *facts) nodeLocations(n ccg.NodeID) []ccg.Location {
	if call := f.nodes.Node(n).Call; call != ccg.NoCall {
		return f.d.locations(call)
	}
	at, _ := f.callessPlace(n)
	return []ccg.Location{at}
}

// nodesOf lists the nodes of a stage that are in a function. Before calls are
// matched, a node is in the function if one of its calls has the node's frame.
func (f *facts) nodesOf(g *ccg.Graph, function ccg.FuncID) (nodes []ccg.NodeID) {
	frames := map[ccg.Frame]bool{}
	for i := range f.d.Program.Calls {
		if call := &f.d.Program.Calls[i]; call.Func == function && len(call.Stack) > 0 && g.Stage == ccg.Built {
			frames[call.Stack[len(call.Stack)-1]] = true
		}
	}
	for n := range g.Nodes() {
		if node := g.Node(n); node.Func == function || node.Role == ccg.FrameRole && frames[node.Frame] {
			nodes = append(nodes, n)
		}
	}
	return nodes
}
