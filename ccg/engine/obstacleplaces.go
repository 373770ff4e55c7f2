package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// obstacleSite is the place that the text, the drawings, the stacks and the sources all mark.
func (a *Study) obstacleSite(o *explain.Obstacle) view.Site {
	if o.Call != ccg.NoCall {
		return a.callSite(o.Call)
	}
	if at := a.frames.location(o.Frame); at.Function != "" {
		return a.names.site(at)
	}
	// The node is where LLVM stopped, which can be at a frame that is inlined in the obstacle's.
	if o.Node == 0 || a.Pass == nil || a.Pass.Graph.Node(o.Node).Frame != o.Frame {
		return a.callessSite(o.Frame, ccg.NoFunc)
	}
	return a.nodeSite(o.Node)
}

// nearestOwn is the first line of the user's on the way out from an obstacle, along its largest context.
// It is nil if the obstacle is itself in the user's code, or if the stack has none.
func (a *Study) nearestOwn(o *explain.Obstacle) *view.Site {
	if site := a.obstacleSite(o); a.names.isOwn(site.Location()) {
		return nil
	}
	stack, place := a.frames.appendStack(nil, o.Example), []ccg.Frame{o.Frame}
	if o.Call != ccg.NoCall {
		place = a.Program.Calls[o.Call].Frames()
	}
	from := slices.IndexFunc(stack, func(frame ccg.Frame) bool { return slices.Contains(place, frame) })
	outward := stack[max(0, from):]
	if own := slices.IndexFunc(outward, a.frames.isOwn); own >= 0 {
		return new(a.names.site(a.frames.location(outward[own])))
	}
	return nil
}

// libraryCode says which of the code at an obstacle is not the user's to edit.
func (a *Study) libraryCode(o *explain.Obstacle) (code tune.Code) {
	n, site := a.names, a.obstacleSite(o)
	if n.isLibrary(site.Location()) {
		code |= tune.TheFunction | tune.TheCall
	}
	callees := o.Below
	if o.Call != ccg.NoCall {
		if n.isLibrary(a.locations(o.Call)[0]) {
			code |= tune.TheCall
		}
		if callee := a.Program.Calls[o.Call].Callee; callee != ccg.NoFunc {
			callees = []ccg.FuncID{callee}
		}
	}
	if slices.ContainsFunc(callees, func(f ccg.FuncID) bool { return n.isLibrary(a.functionLocation(f)) }) {
		code |= tune.TheCallee
	}
	return code
}
