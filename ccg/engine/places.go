package engine

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// functionLocation is where a function starts.
func (a *Study) functionLocation(id ccg.FuncID) ccg.Location {
	f := &a.Program.Functions[id]
	return ccg.Location{Function: f.Symbol(), File: f.File, Line: f.Line}
}

// locations returns where a call is, innermost frame first. There is at least one.
// The profile gives the inlined frames that the code's debug info lacks.
func (a *Study) locations(id ccg.CallID) []ccg.Location {
	call := &a.Program.Calls[id]
	known := call.Source
	if len(known) == 0 {
		holder := a.functionLocation(call.Func)
		holder.Line = 0
		known = []ccg.Location{holder}
	}
	frames := call.Frames()
	if len(known) > 1 || len(frames) <= 1 {
		return known
	}
	var inlined []ccg.Location
	for _, frame := range frames[:len(frames)-1] {
		at, found := a.profiledLocation(frame)
		if !found {
			return known
		}
		inlined = append(inlined, at)
	}
	return append(inlined, known...)
}

// callLocation is a call's innermost frame in the user's code, or else its outermost.
func (a *Study) callLocation(id ccg.CallID) ccg.Location {
	locations := a.locations(id)
	if own := slices.IndexFunc(locations, a.names.isOwn); own >= 0 {
		return locations[own]
	}
	return locations[len(locations)-1]
}

func (a *Study) callSite(id ccg.CallID) view.Site {
	return a.names.site(a.callLocation(id))
}

// frameLocation is where one frame of a call is. It is empty for an inlined one that no input names.
func (a *Study) frameLocation(id ccg.CallID, frame int) ccg.Location {
	locations, frames := a.locations(id), a.Program.Calls[id].Frames()
	switch {
	case len(locations) == len(frames):
		return locations[frame]
	case len(locations) > len(frames) || frame == len(frames)-1:
		return locations[len(locations)-1]
	}
	if at, found := a.profiledLocation(frames[frame]); found {
		return at
	}
	return ccg.Location{}
}

// profiledLocation finds a frame in the profile, if one was loaded beside the code.
func (a *Study) profiledLocation(frame ccg.Frame) (ccg.Location, bool) {
	if a.Evidence.HasProfile {
		return a.Contexts.Location(frame)
	}
	n := a.names
	if n.profiled == nil && a.source.Spliced != nil {
		n.profiled = make(map[uint64]profile.Frame)
		for _, f := range a.source.Spliced.Frames() {
			n.profiled[profile.StackID(f.Function, f.LineOffset, f.Column)] = f
		}
	}
	f, found := n.profiled[a.Program.StackIDs[frame]]
	symbol, named := a.source.Symbols[f.Function]
	return profile.Locate(f, symbol), found && named
}

// callessSite names a frame that no call has: from the profile, or else by a
// function that it calls. What the call above names is no guide, as that is
// often another call at the same location.
func (a *Study) callessSite(frame ccg.Frame, below ccg.FuncID) view.Site {
	n := a.names
	if at, found := a.profiledLocation(frame); found {
		return n.site(at)
	}
	if below == ccg.NoFunc {
		return view.Site{Name: "an unknown function", Function: "an unknown function"}
	}
	symbol := a.Program.Functions[below].Symbol()
	return view.Site{Name: "a caller of " + n.shortName(symbol), Function: "a caller of " + n.fullName(symbol)}
}

// nodeSite names a node of the final graph.
func (a *Study) nodeSite(n ccg.NodeID) view.Site {
	if calls := a.Pass.Graph.Calls(n); len(calls) > 0 {
		return a.callSite(calls[0])
	}
	return a.callessSite(a.Pass.Graph.Node(n).Frame, append(a.FunctionsBelow(n), ccg.NoFunc)[0])
}

// allocationSite is the first frame of the user's own code on the way out from
// an allocation, along its weightiest context, and the library function that it calls.
func (a *Study) allocationSite(call ccg.CallID) (site view.Site, via string) {
	n := a.names
	firstOwn := func(call ccg.CallID) bool {
		for _, at := range a.locations(call) {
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
	if fates := a.FatesOf(call); len(fates) > 0 {
		steps, _ := a.Climber.Steps(a.weightiest(fates), maxStackRows)
		for _, step := range steps {
			if step.Call != ccg.NoCall && firstOwn(step.Call) {
				return site, via
			}
		}
	}
	return a.callSite(call), ""
}

// allocationName is the part of an allocation's row that names it.
func (a *Study) allocationName(call ccg.CallID) (row view.Allocation) {
	row.Site, row.Via = a.allocationSite(call)
	// A small helper is inlined in many places, which only their holders tell apart.
	locations := a.locations(call)
	if holder := locations[len(locations)-1]; holder.Function != row.Symbol && a.names.isOwn(holder) {
		row.InlinedInto = a.names.shortName(holder.Function)
	}
	for _, at := range locations {
		if row.Type == "" && a.names.isLibrary(at) {
			row.Type = remember(a.names.allocated, at.Function, cxxname.Allocated)
		}
	}
	return row
}

// weightiest is the largest of the cold contexts, or of all if none is cold.
func (a *Study) weightiest(fates []replay.FateID) replay.FateID {
	best := fates[0]
	for _, id := range fates {
		best = a.weightier(best, id)
	}
	return best
}

// weightier breaks ties by id, so that the order of asking does not matter.
func (a *Study) weightier(i, j replay.FateID) replay.FateID {
	x, y := &a.Fates[i], &a.Fates[j]
	if x.Kind > y.Kind || x.Kind == y.Kind && cmp.Or(x.Tally.Compare(y.Tally), cmp.Compare(j, i)) > 0 {
		return i
	}
	return j
}

func (a *Study) copyNames(f ccg.FuncID, copyNumber int32) (short, symbol string) {
	symbol = a.Program.Functions[f].Symbol()
	return ccg.CopyName(a.names.shortName(symbol), copyNumber), ccg.CopyName(symbol, copyNumber)
}

// callerSite names a call after the function copy that holds it.
func (a *Study) callerSite(d ccg.Decision) view.Site {
	locations := a.locations(d.Call)
	site := a.names.site(locations[len(locations)-1])
	site.Name, site.Symbol = a.copyNames(a.Program.Calls[d.Call].Func, d.Copy)
	return site
}
