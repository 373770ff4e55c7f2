package tune

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/profile"
)

// remedyAt is the first remedy for an obstacle that a what-if can apply at its place alone, or nil.
func remedyAt(o *explain.Obstacle) *Remedy {
	for _, r := range table {
		if slices.Contains(r.Reasons, o.Reason) && (r.edit != onlyFlags || r.clears != 0) {
			return r
		}
	}
	return nil
}

// Resolvable reports whether [Resolve] can take an obstacle away.
func Resolvable(f *explain.Findings, o *explain.Obstacle) bool { return WhyUnresolvable(f, o) == "" }

// WhyUnresolvable is a clause that follows "because", or empty if [Resolve] can take the obstacle away.
func WhyUnresolvable(f *explain.Findings, o *explain.Obstacle) string {
	r := remedyAt(o)
	switch {
	case o.Missed.Contexts+o.AtRisk.Contexts == 0:
		return "it keeps no cold memory from its hint"
	case f.Graph == nil:
		return "a what-if runs LLVM's pass on the objects, and this result has another plan"
	case r == nil:
		return whyNotAtOnePlace(o.Reason)
	case f.Contexts.IsTrimmed() && f.IsNearUncopyable(o):
		return "only the profile can keep LLVM from the clones that would break the program here"
	}
	switch r.edit {
	case promotes:
		knowsCallee := o.Node != 0 || len(o.Below) > 0
		if o.Reason == explain.LibraryBoundary {
			// The profile shows the callee only if the library was given.
			knowsCallee = f.Program.Calls[o.Call].Callee == ccg.NoFunc && len(o.Below) > 0
		}
		if !knowsCallee {
			return "the inputs lack the code that this call leads to"
		}
	case standsIn:
		if o.Node == 0 || o.Call != ccg.NoCall {
			return "the inputs lack the code that would have to be hinted or cloned"
		}
	case restores:
		if o.Reason == explain.TrimmedInlining {
			return whyNotAtOnePlace(o.Reason)
		}
		if f.Contexts.IsTrimmed() && f.HasLostContexts(o) {
			return "only the profile has the contexts that this allocation has lost"
		}
	case onlyFlags:
	}
	return ""
}

// whyNotAtOnePlace says where to find the gain of a remedy that a what-if cannot apply.
func whyNotAtOnePlace(reason explain.Reason) string {
	helps := func(r *Remedy) bool { return slices.Contains(r.Reasons, reason) }
	switch {
	case helps(replanning):
		return "it comes from LLVM's plan as a whole; the best plan shows what a different plan would gain"
	case All.Where(func(r *Remedy) bool { return helps(r) && !r.withholds() }) != 0:
		return "its remedy acts on the whole build; ccgview tune shows what that gains"
	}
	return "its remedy changes the source, the build or the profile in a way that ccgview cannot foresee"
}

// withholds is true of the remedies that give cold memory up, and so win none back.
func (r *Remedy) withholds() bool { return r.ID == withholdID || r.ID == uncopyableID }

// Resolve returns a program in which some resolvable obstacles are gone, and the
// measured contexts for it, if any. Every id keeps its meaning.
//
// An indirect call is promoted to each target that its contexts show. A frame
// without a call gets a stand-in function, which the calls above it then reach.
// A call that lost its metadata gets it back, and one that cannot be rewritten can.
func Resolve(f *explain.Findings, obstacles ...*explain.Obstacle) (*ccg.Program, *profile.Matched) {
	program := *f.Program
	program.Calls, program.Functions = slices.Clone(program.Calls), slices.Clip(program.Functions)
	r := resolver{f, &program}
	var restored []ccg.CallID
	for _, o := range obstacles {
		remedy := remedyAt(o)
		switch remedy.edit {
		case promotes:
			r.promoteAll(program.Calls[o.Call], slices.Concat(o.Below, f.FunctionsBelow(o.Node)))
		case standsIn:
			r.addStandIn(o)
		case restores:
			if f.HasLostContexts(o) {
				restored = append(restored, o.Call)
			}
			program.Calls[o.Call].Stack = program.Calls[o.Call].Frames()
			fallthrough
		case onlyFlags:
			program.Calls[o.Call].Flags &^= remedy.clears
		}
	}
	if f.Contexts.IsTrimmed() {
		return &program, nil
	}
	measured := f.Measured.Onto(&program, restored).WithoutUncopyable()
	return measured.Program, measured
}

type resolver struct {
	*explain.Findings
	program *ccg.Program
}

// promoted is the direct call that stands for one target of another.
func promoted(call ccg.Call, target ccg.FuncID) ccg.Call {
	call.Callee, call.Alias, call.Stack = target, 0, call.Frames()
	call.Flags = call.Flags&^(ccg.Tail|ccg.Unpromotable|ccg.Imported) | ccg.Promoted
	return call
}

func (r resolver) promoteAll(call ccg.Call, targets []ccg.FuncID) {
	slices.Sort(targets)
	for _, target := range slices.Compact(targets) {
		r.program.Calls = append(r.program.Calls, promoted(call, target))
	}
}

func (r resolver) addStandIn(o *explain.Obstacle) {
	below := r.FunctionsBelow(o.Node)
	call := ccg.Call{Func: ccg.FuncID(len(r.program.Functions)), Stack: []ccg.Frame{o.Frame}}
	function := ccg.Function{Name: "an unknown function"}
	if len(below) > 0 {
		function.Name = "a caller of " + cxxname.Short(r.program.Functions[below[0]].Symbol())
	}
	if at, known := r.Contexts.Location(o.Frame); known {
		function.Name, call.Source = at.Function, []ccg.Location{at}
	}
	r.program.Functions = append(r.program.Functions, function)
	for _, above := range r.CallsAbove(o.Node) {
		if r.program.Calls[above].Callee != ccg.NoFunc {
			r.promoteAll(r.program.Calls[above], []ccg.FuncID{call.Func})
		}
	}
	r.promoteAll(call, below)
}
