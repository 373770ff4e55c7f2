package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// namer says where in the source a function, call, frame or obstacle is.
type namer struct{ *study }

// functionLocation is where a function starts.
func (p *namer) functionLocation(id ccg.FuncID) ccg.Location {
	f := &p.Program.Functions[id]
	return ccg.Location{Function: f.Symbol(), File: f.File, Line: f.Line}
}

// locations returns where a call is, innermost frame first. There is at least one.
// The profile gives the inlined frames that the code's debug info lacks.
func (p *namer) locations(id ccg.CallID) []ccg.Location {
	call := &p.Program.Calls[id]
	known := call.Source
	if len(known) == 0 {
		holder := p.functionLocation(call.Func)
		holder.Line = 0
		known = []ccg.Location{holder}
	}
	frames := call.Frames()
	if len(known) > 1 || len(frames) <= 1 {
		return known
	}
	var inlined []ccg.Location
	for _, frame := range frames[:len(frames)-1] {
		at, found := p.profiledLocation(frame)
		if !found {
			return known
		}
		inlined = append(inlined, at)
	}
	return append(inlined, known...)
}

// callLocation is a call's innermost frame in the user's code, or else its outermost.
func (p *namer) callLocation(id ccg.CallID) ccg.Location {
	locations := p.locations(id)
	if own := slices.IndexFunc(locations, p.source.names.isOwn); own >= 0 {
		return locations[own]
	}
	return locations[len(locations)-1]
}

func (p *namer) callSite(id ccg.CallID) view.Site {
	return p.source.names.site(p.callLocation(id))
}

// frameLocation is where one frame of a call is. It is empty for an inlined one that no input names.
func (p *namer) frameLocation(id ccg.CallID, frame int) ccg.Location {
	locations, frames := p.locations(id), p.Program.Calls[id].Frames()
	switch {
	case len(locations) == len(frames):
		return locations[frame]
	case len(locations) > len(frames) || frame == len(frames)-1:
		return locations[len(locations)-1]
	}
	if at, found := p.profiledLocation(frames[frame]); found {
		return at
	}
	return ccg.Location{}
}

// profiledLocation finds a frame in the profile, if one was loaded beside the code.
func (p *namer) profiledLocation(frame ccg.Frame) (ccg.Location, bool) {
	if p.Evidence.HasProfile {
		return p.Measured.Model.Frames().Location(frame)
	}
	n := p.source.names
	if n.profiled == nil && p.source.Spliced != nil {
		n.profiled = make(map[uint64]profile.Frame)
		for _, f := range p.source.Spliced.Frames() {
			n.profiled[profile.StackID(f.Function, f.LineOffset, f.Column)] = f
		}
	}
	f, found := n.profiled[p.Program.StackIDs[frame]]
	symbol, named := p.source.Symbols[f.Function]
	return profile.Locate(f, symbol), found && named
}

// callessSite names a frame that no call has: from the profile, or else by a
// function that it calls. What the call above names is no guide, as that is
// often another call at the same location.
func (p *namer) callessSite(frame ccg.Frame, below ccg.FuncID) view.Site {
	n := p.source.names
	if at, found := p.profiledLocation(frame); found {
		return n.site(at)
	}
	if below == ccg.NoFunc {
		return view.Site{Name: "an unknown function", Function: "an unknown function"}
	}
	symbol := p.Program.Functions[below].Symbol()
	return view.Site{Name: "a caller of " + n.shortName(symbol), Function: "a caller of " + n.fullName(symbol)}
}

// nodeSite names a node of the final graph.
func (p *namer) nodeSite(n ccg.NodeID) view.Site {
	if calls := p.Pass.Graph.Calls(n); len(calls) > 0 {
		return p.callSite(calls[0])
	}
	return p.callessSite(p.Pass.Graph.Node(n).Frame, append(p.FunctionsBelow(n), ccg.NoFunc)[0])
}

// allocationSite is the first frame of the user's own code on the way out from
// an allocation, along its weightiest context, and the library function that it calls.
func (p *namer) allocationSite(call ccg.CallID) (site view.Site, via string) {
	n := p.source.names
	firstOwn := func(call ccg.CallID) bool {
		for _, at := range p.locations(call) {
			if n.isOwn(at) {
				site = n.site(at)
				return true
			}
			if n.isLibrary(at) {
				via = n.shortName(at.Function)
			}
		}
		return false
	}
	if firstOwn(call) {
		return site, via
	}
	if fates := p.FatesOf(call); len(fates) > 0 {
		steps, _ := p.Climber.Steps(p.weightiest(fates), maxStackRows)
		for _, step := range steps {
			if step.Call != ccg.NoCall && firstOwn(step.Call) {
				return site, via
			}
		}
	}
	return p.callSite(call), ""
}

// allocationName is the part of an allocation's row that names it.
func (p *namer) allocationName(call ccg.CallID) (row view.Allocation) {
	row.Site, row.Via = p.allocationSite(call)
	// A small helper is inlined in many places, which only their holders tell apart.
	locations := p.locations(call)
	if holder := locations[len(locations)-1]; holder.Function != row.Symbol && p.source.names.isOwn(holder) {
		row.InlinedInto = p.source.names.shortName(holder.Function)
	}
	for _, at := range locations {
		if row.Type == "" && p.source.names.isLibrary(at) {
			row.Type = remember(p.source.names.allocated, at.Function, cxxname.Allocated)
		}
	}
	return row
}

// weightiest is the largest of the cold contexts, or of all if none is cold.
func (p *namer) weightiest(fates []replay.FateID) replay.FateID {
	best := fates[0]
	for _, id := range fates {
		if x, y := &p.Fates[id], &p.Fates[best]; x.Kind > y.Kind || (x.Kind == y.Kind && x.Tally.Compare(y.Tally) > 0) {
			best = id
		}
	}
	return best
}

func (p *namer) copyNames(f ccg.FuncID, copyNumber int32) (short, symbol string) {
	symbol = p.Program.Functions[f].Symbol()
	return ccg.CopyName(p.source.names.shortName(symbol), copyNumber), ccg.CopyName(symbol, copyNumber)
}

// callerSite names a call after the function copy that holds it.
func (p *namer) callerSite(d ccg.Decision) view.Site {
	locations := p.locations(d.Call)
	site := p.source.names.site(locations[len(locations)-1])
	site.Name, site.Symbol = p.copyNames(p.Program.Calls[d.Call].Func, d.Copy)
	return site
}
