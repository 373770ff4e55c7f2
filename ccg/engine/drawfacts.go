package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/explain"
	"ccgview/ccg/report"
)

// facts tells the drawings the names of nodes and the fates of contexts.
type facts struct {
	a     *analysis
	sites map[ccg.NodeID]draw.Site
	// fates has, for each context of the graph, the largest cold one that it stands for.
	fates  []*explain.Fate
	splits map[ccg.CallID][]explain.Copy
	// obstacleAt has the heaviest obstacle of a node.
	obstacleAt map[ccg.NodeID]*explain.Obstacle
	// callWith has, for each frame, one more than the id of a call that has it.
	callWith []ccg.CallID
}

func (a *analysis) facts() *facts {
	if a.drawings.facts != nil {
		return a.drawings.facts
	}
	f := &facts{
		a: a, sites: map[ccg.NodeID]draw.Site{}, splits: map[ccg.CallID][]explain.Copy{},
		obstacleAt: map[ccg.NodeID]*explain.Obstacle{},
		fates:      make([]*explain.Fate, len(a.program.Contexts)), callWith: make([]ccg.CallID, len(a.program.StackIDs)),
	}
	for i := range a.Fates {
		fate := &a.Fates[i]
		if fate.Kind != ccg.Cold || fate.Trimmed == ccg.NoContext || a.program.Contexts[fate.Trimmed].Kind != ccg.Cold {
			continue
		}
		if largest := f.fates[fate.Trimmed]; largest == nil || fate.Tally.Compare(largest.Tally) > 0 {
			f.fates[fate.Trimmed] = fate
		}
	}
	for i := range slices.Backward(a.Obstacles) {
		f.obstacleAt[a.Obstacles[i].Node] = &a.Obstacles[i]
	}
	for call := range slices.Backward(a.program.Calls) {
		for _, frame := range a.program.Calls[call].Stack {
			f.callWith[frame] = ccg.CallID(call) + 1
		}
	}
	a.drawings.facts = f
	return f
}

func (f *facts) Fate(context ccg.ContextID) draw.Fate {
	switch fate := f.fates[context]; {
	case fate == nil:
		return draw.Fate{}
	case fate.Obstacle == explain.NoObstacle:
		return draw.Fate{Hinted: fate.Behaviour == ccg.Cold}
	default:
		obstacle := &f.a.Obstacles[fate.Obstacle]
		blocked := draw.Fate{AtRisk: fate.Behaviour == ccg.Mixed, Obstacle: obstacle.Node, Reason: obstacle.Reason.String()}
		if obstacle.Call != ccg.NoCall {
			blocked.Frames = f.a.program.Calls[obstacle.Call].Stack
		}
		return blocked
	}
}

func (f *facts) NotColdAt(n ccg.NodeID) draw.Load {
	for _, c := range remember(f.splits, f.a.Graph.Calls(n)[0], f.a.Split) {
		if c.Number == f.a.Graph.Node(n).Copy {
			return draw.Load{Contexts: c.NotCold.Contexts, Bytes: c.NotCold.Bytes}
		}
	}
	return draw.Load{}
}

func (f *facts) Site(n ccg.NodeID) draw.Site {
	return remember(f.sites, f.a.Graph.Node(n).Original, func(n ccg.NodeID) draw.Site {
		if calls := f.a.Graph.Calls(n); len(calls) > 0 {
			return f.callSite(calls[0])
		}
		at, name := f.callessPlace(n)
		site := f.siteAt(at)
		site.Name = name
		return site
	})
}

// callSite names a call after the function that holds it, since that is what gets cloned.
func (f *facts) callSite(call ccg.CallID) draw.Site {
	locations, own := f.a.locations(call), f.a.callLocation(call)
	holder := locations[len(locations)-1]
	site := f.siteAt(holder)
	switch {
	case own.Function == holder.Function:
	case site.Library:
		within := site.Name
		site = f.siteAt(own)
		site.Within = within
	default:
		site.Inlined = f.a.source.names.shortName(own.Function)
	}
	return site
}

func (f *facts) siteAt(at ccg.Location) draw.Site {
	n := f.a.source.names
	return draw.Site{Name: n.shortName(at.Function), Line: at.Line, Relative: at.Relative, Library: n.isLibrary(at)}
}

// callessPlace names a node without a call: as the lists name its obstacle, or
// by some call that has its frame.
func (f *facts) callessPlace(n ccg.NodeID) (at ccg.Location, name string) {
	a, frame := f.a, f.a.Graph.Node(n).Frame
	var site report.Site
	switch call := f.callWith[frame] - 1; {
	case f.obstacleAt[n] != nil:
		site = a.obstacleSite(f.obstacleAt[n])
	case call != ccg.NoCall:
		at = a.frameLocation(call, slices.Index(a.program.Calls[call].Stack, frame))
		return at, a.source.names.shortName(at.Function)
	default:
		site = a.nodeSite(n)
	}
	return ccg.Location{Function: site.Symbol, File: site.File, Line: site.Line, Column: site.Column, Relative: site.RelativeLine}, site.Name
}

// nodeLocations returns where a node is, innermost frame first. There is at least one.
func (f *facts) nodeLocations(n ccg.NodeID) []ccg.Location {
	if calls := f.a.Graph.Calls(n); len(calls) > 0 {
		return f.a.locations(calls[0])
	}
	at, _ := f.callessPlace(n)
	return []ccg.Location{at}
}

// nodesOf lists the nodes of a stage that are in a function. Before calls are
// matched, a node is in the function if one of its calls has the node's frame.
func (f *facts) nodesOf(g *ccg.Graph, function ccg.FuncID) (nodes []ccg.NodeID) {
	frames := map[ccg.Frame]bool{}
	for i := range f.a.program.Calls {
		if call := &f.a.program.Calls[i]; call.Func == function && len(call.Stack) > 0 && g.Stage == ccg.Built {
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
