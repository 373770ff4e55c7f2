package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/profile"
)

// resolvedFlags are the flags that a call loses when the obstacle at it is resolved.
var resolvedFlags = map[Reason]ccg.CallFlags{
	InvokeOfNew: ccg.Invoke, LostInInlining: ccg.Invoke | ccg.Unwound, NoBuiltinNew: ccg.NoBuiltin, NotOptimized: ccg.Unoptimized, NotPromoted: ccg.Unpromotable,
	RewrittenEarly: ccg.RewrittenEarly,
}

// Resolvable reports whether [Findings.Resolve] can take an obstacle away.
func (f *Findings) Resolvable(o *Obstacle) bool {
	switch {
	case f.pass == nil || o.Missed.Contexts+o.AtRisk.Contexts == 0:
		return false
	case o.Reason == IndirectCall:
		return o.Node != 0 || len(o.below) > 0
	case o.Reason == LibraryBoundary:
		// The profile shows the callee only if the library was given.
		return f.Program.Calls[o.Call].Callee == ccg.NoFunc && len(o.below) > 0
	case o.Reason == MissingCall:
		return o.Node != 0 && o.Call == ccg.NoCall
	case o.Reason == LostInInlining, o.Reason == InlinedEarly, o.Reason == NoMetadata:
		// Only the profile has the contexts that an allocation has lost.
		return f.Measured != nil || f.Program.Calls[o.Call].Flags&ccg.New == 0
	}
	return resolvedFlags[o.Reason] != 0
}

// restoresContexts reports whether an obstacle is an allocation that has lost its metadata.
func (f *Findings) restoresContexts(o *Obstacle) bool {
	return (o.Reason == LostInInlining || o.Reason == InlinedEarly || o.Reason == NoMetadata) && f.Program.Calls[o.Call].Flags&ccg.New != 0
}

// Resolve returns a program in which some resolvable obstacles are gone, and the
// measured contexts for it, if any. Every id keeps its meaning.
//
// An indirect call is promoted to each target that its contexts show. A frame
// without a call gets a stand-in function, which the calls above it then reach.
// A call that lost its metadata gets it back, and one that cannot be rewritten can.
func (f *Findings) Resolve(obstacles ...*Obstacle) (*ccg.Program, *profile.Matched) {
	program := *f.Program
	program.Calls, program.Functions = slices.Clone(program.Calls), slices.Clip(program.Functions)
	r := resolver{f, &program}
	var restored []ccg.CallID
	for _, o := range obstacles {
		switch o.Reason {
		case IndirectCall, LibraryBoundary:
			r.promoteAll(program.Calls[o.Call], slices.Concat(o.below, f.FunctionsBelow(o.Node)))
		case MissingCall:
			r.addStandIn(o)
		case LostInInlining, InlinedEarly, NoMetadata:
			if f.restoresContexts(o) {
				restored = append(restored, o.Call)
			}
			program.Calls[o.Call].Stack = program.Calls[o.Call].Frames()
			fallthrough
		default:
			program.Calls[o.Call].Flags &^= resolvedFlags[o.Reason]
		}
	}
	if f.Measured == nil {
		return &program, nil
	}
	measured := f.Measured.Onto(&program, restored)
	return measured.Program, measured
}

type resolver struct {
	*Findings
	program *ccg.Program
}

func (r resolver) promoteAll(call ccg.Call, targets []ccg.FuncID) {
	slices.Sort(targets)
	for _, target := range slices.Compact(targets) {
		call.Callee, call.Alias, call.Stack = target, 0, call.Frames()
		call.Flags = call.Flags&^(ccg.Tail|ccg.Unpromotable|ccg.Imported) | ccg.Promoted
		r.program.Calls = append(r.program.Calls, call)
	}
}

func (r resolver) addStandIn(o *Obstacle) {
	below := r.FunctionsBelow(o.Node)
	call := ccg.Call{Func: ccg.FuncID(len(r.program.Functions)), Stack: []ccg.Frame{o.Frame}}
	function := ccg.Function{Name: "an unknown function"}
	if len(below) > 0 {
		function.Name = "a caller of " + cxxname.Short(r.program.Functions[below[0]].Symbol())
	}
	if r.Measured != nil {
		if at, known := r.Measured.Model.Location(o.Frame); known {
			function.Name, call.Source = at.Function, []ccg.Location{at}
		}
	}
	r.program.Functions = append(r.program.Functions, function)
	for _, above := range r.callsAbove(o.Node) {
		if r.program.Calls[above].Callee != ccg.NoFunc {
			r.promoteAll(r.program.Calls[above], []ccg.FuncID{call.Func})
		}
	}
	r.promoteAll(call, below)
}

// callsAbove returns a call of each node that calls n.
func (f *Findings) callsAbove(n ccg.NodeID) (calls []ccg.CallID) {
	for e := range f.Graph.Callers(n) {
		if above := f.Graph.Calls(f.Graph.Edge(e).Caller); len(above) > 0 {
			calls = append(calls, above[0])
		}
	}
	slices.Sort(calls)
	return slices.Compact(calls)
}

// FunctionsBelow returns the functions that the contexts through n enter.
func (f *Findings) FunctionsBelow(n ccg.NodeID) (functions []ccg.FuncID) {
	if n == 0 {
		return nil
	}
	for e := range f.Graph.Callees(n) {
		if below := f.Graph.Node(f.Graph.Edge(e).Callee).Func; below != ccg.NoFunc {
			functions = append(functions, below)
		}
	}
	slices.Sort(functions)
	return slices.Compact(functions)
}
