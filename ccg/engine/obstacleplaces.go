package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// obstacleSite is the place that the text, the drawings, the stacks and the sources all mark.
func (p *namer) obstacleSite(o *explain.Obstacle) view.Site {
	if o.Call != ccg.NoCall {
		return p.callSite(o.Call)
	}
	if at := p.frames.location(o.Frame); at.Function != "" {
		return p.source.names.site(at)
	}
	// The node is where LLVM stopped, which can be at a frame that is inlined in the obstacle's.
	if o.Node == 0 || p.Pass == nil || p.Pass.Graph.Node(o.Node).Frame != o.Frame {
		return p.callessSite(o.Frame, ccg.NoFunc)
	}
	return p.nodeSite(o.Node)
}

// nearestOwn is the first line of the user's on the way out from an obstacle, along its largest context.
// It is nil if the obstacle is itself in the user's code, or if the stack has none.
func (p *namer) nearestOwn(o *explain.Obstacle) *view.Site {
	if site := p.obstacleSite(o); p.source.names.isOwn(site.Location()) {
		return nil
	}
	stack, place := p.frames.appendStack(nil, o.Example), []ccg.Frame{o.Frame}
	if o.Call != ccg.NoCall {
		place = p.Program.Calls[o.Call].Frames()
	}
	from := slices.IndexFunc(stack, func(frame ccg.Frame) bool { return slices.Contains(place, frame) })
	outward := stack[max(0, from):]
	if own := slices.IndexFunc(outward, p.frames.isOwn); own >= 0 {
		return new(p.source.names.site(p.frames.location(outward[own])))
	}
	return nil
}

// libraryCode says which of the code at an obstacle is not the user's to edit.
func (p *namer) libraryCode(o *explain.Obstacle) (code tune.Code) {
	n, site := p.source.names, p.obstacleSite(o)
	if n.isLibrary(site.Location()) {
		code |= tune.TheFunction | tune.TheCall
	}
	callees := o.Below
	if o.Call != ccg.NoCall {
		if n.isLibrary(p.locations(o.Call)[0]) {
			code |= tune.TheCall
		}
		if callee := p.Program.Calls[o.Call].Callee; callee != ccg.NoFunc {
			callees = []ccg.FuncID{callee}
		}
	}
	if slices.ContainsFunc(callees, func(f ccg.FuncID) bool { return n.isLibrary(p.functionLocation(f)) }) {
		code |= tune.TheCallee
	}
	return code
}
