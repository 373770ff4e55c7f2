package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// The exported methods of a drawer are the [draw.Facts]: the names of nodes, and the fates of contexts.

func (d *drawer) largestFates(allocation ccg.CallID) map[ccg.ContextID]replay.FateID {
	largest := map[ccg.ContextID]replay.FateID{}
	for _, id := range d.FatesOf(allocation) {
		fate := &d.Fates[id]
		if fate.Kind != ccg.Cold || fate.Trimmed == ccg.NoContext || d.Program.Contexts[fate.Trimmed].Kind != ccg.Cold {
			continue
		}
		if other, known := largest[fate.Trimmed]; !known || fate.Tally.Compare(d.Fates[other].Tally) > 0 {
			largest[fate.Trimmed] = id
		}
	}
	return largest
}

func (d *drawer) Largest(context ccg.ContextID) (replay.FateID, bool) {
	id, found := remember(d.largest, d.Program.Contexts[context].Alloc, d.largestFates)[context]
	return id, found
}

func (d *drawer) Bytes(context ccg.ContextID) uint64 {
	if d.allocated == d.Study {
		return d.Program.Contexts[context].Bytes()
	}
	if d.live == nil {
		d.live = make([]uint64, len(d.Program.Contexts))
		for i := range d.Fates {
			if fate := &d.Fates[i]; fate.Trimmed != ccg.NoContext && !fate.Repeat {
				d.live[fate.Trimmed] += fate.Tally.Live
			}
		}
	}
	return d.live[context]
}

func (d *drawer) Site(n ccg.NodeID) draw.Site {
	return remember(d.sites, n, func(n ccg.NodeID) draw.Site {
		if call := d.nodes.Node(n).Call; call != ccg.NoCall {
			return d.callSite(call)
		}
		at, name := d.callessPlace(n)
		site := d.siteAt(at)
		site.Name = name
		return site
	})
}

func (d *drawer) ObstacleSite(n ccg.NodeID, o *explain.Obstacle) draw.Site {
	call := d.nodes.Node(n).Call
	if call == ccg.NoCall || !draw.IsAt(d.Program, o, call) {
		return d.Site(n)
	}
	place, locations := d.obstacleSite(o), d.locations(call)
	holder := locations[len(locations)-1]
	if place.Symbol == holder.Function {
		return d.siteAt(place.Location())
	}
	return draw.Site{
		Name: place.Name, Within: d.names.shortName(holder.Function), Line: place.Line, Relative: place.RelativeLine,
		Library: d.Site(n).Library,
	}
}

func (d *drawer) IsLibrary(n ccg.NodeID) bool {
	call := d.nodes.Node(n).Call
	if call == ccg.NoCall {
		return d.Site(n).Library
	}
	locations := d.locations(call)
	return d.names.isLibrary(locations[len(locations)-1]) && d.callSite(call).Library
}

// callSite names a call after the function that holds it, since that is what gets cloned.
func (d *drawer) callSite(call ccg.CallID) draw.Site {
	locations, own := d.locations(call), d.callLocation(call)
	holder := locations[len(locations)-1]
	site := d.siteAt(holder)
	switch {
	case own.Function == holder.Function:
	case site.Library:
		within := site.Name
		site = d.siteAt(own)
		site.Within = within
	default:
		site.Inlined = d.names.shortName(own.Function)
	}
	return site
}

func (d *drawer) siteAt(at ccg.Location) draw.Site {
	n := d.names
	return draw.Site{Name: n.shortName(at.Function), Line: at.Line, Relative: at.Relative, Library: n.isLibrary(at)}
}

// callessPlace names a node without a call: as the lists name its obstacle, or
// by some call that has its frame.
func (d *drawer) callessPlace(n ccg.NodeID) (at ccg.Location, name string) {
	frame := d.nodes.Node(n).Frame
	if d.obstacleAt == nil {
		d.indexCalless()
	}
	var site view.Site
	switch {
	case d.obstacleAt[n] != nil:
		site = d.obstacleSite(d.obstacleAt[n])
	case d.frames.call(frame) != ccg.NoCall:
		site = d.names.site(d.frames.location(frame))
	case d.nodes.InGraph(n):
		site = d.nodeSite(n)
	default:
		site = d.callessSite(frame, ccg.NoFunc)
	}
	return site.Location(), site.Name
}

// indexCalless makes the table that only nodes without a call need.
func (d *drawer) indexCalless() {
	d.obstacleAt = map[ccg.NodeID]*explain.Obstacle{}
	for i := range slices.Backward(d.Obstacles) {
		if n := draw.NodeAt(d.Findings, &d.Obstacles[i]); d.nodes.Node(n).Call == ccg.NoCall {
			d.obstacleAt[n] = &d.Obstacles[i]
		}
	}
}

// nodeLocations returns where a node is, innermost frame first. There is at least one.
func (d *drawer) nodeLocations(n ccg.NodeID) []ccg.Location {
	if call := d.nodes.Node(n).Call; call != ccg.NoCall {
		return d.locations(call)
	}
	at, _ := d.callessPlace(n)
	return []ccg.Location{at}
}

// nodesOf lists the nodes of a stage that are in a function. Before calls are
// matched, a node is in the function if one of its calls has the node's frame.
func (d *drawer) nodesOf(g *ccg.Graph, function ccg.FuncID) (nodes []ccg.NodeID) {
	frames := map[ccg.Frame]bool{}
	for i := range d.Program.Calls {
		if call := &d.Program.Calls[i]; call.Func == function && len(call.Stack) > 0 && g.Stage == ccg.Built {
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
