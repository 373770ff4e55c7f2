package tune

import (
	"maps"
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/profile"
)

// This file has the remedies that give calls their metadata back, or change their flags or contexts.

// restore gives their metadata to the calls that lack it and pass a test, and returns those.
func (d *Draft) restore(model *profile.Model, test func(*ccg.Call) bool) (restored []*ccg.Call) {
	wanted := make([]bool, len(d.Program.Calls))
	for id := range ccg.CallID(len(d.Program.Calls)) {
		call := &d.Program.Calls[id]
		hasGap := func(frame ccg.Frame) bool { return model.Frames().Gap(frame) != contexts.NoGap }
		lacksMetadata := len(call.Stack) < len(call.Frames()) && call.Flags&ccg.Promoted == 0 && !model.IsStandIn(id)
		if lacksMetadata && !slices.ContainsFunc(call.Frames(), hasGap) && test(call) {
			call.Stack, wanted[id] = call.Frames(), true
			restored = append(restored, call)
		}
	}
	if len(restored) > 0 || model != d.Model {
		d.Matched = d.Rematch(model, wanted)
	}
	return restored
}

// isUnwound reports whether inlining would take a call's metadata again.
func isUnwound(call *ccg.Call) bool {
	return call.Flags&ccg.Unwound != 0 || len(call.Frames()) > 1 && len(call.Stack) == 0 && call.Flags&(ccg.Invoke|ccg.Ambiguous) != 0
}

func matchLines(d *Draft, _ *Remedy) bool {
	model, frames := profile.MatchLines(d.Model)
	if len(frames) == 0 {
		return false
	}
	d.lines = profile.Moves{}
	for _, frame := range frames {
		place, _ := model.Frames().Place(frame)
		d.lines[place] = place.Matchable()
	}
	hadNoLine := func(frame ccg.Frame) bool { return d.Model.Frames().Gap(frame) == contexts.NoLine }
	d.restore(model, func(call *ccg.Call) bool { return !isUnwound(call) && slices.ContainsFunc(call.Frames(), hadNoLine) })
	return true
}

func listInlined(d *Draft, _ *Remedy) bool {
	if d.build.IsForecast() || d.InlinesAtLink {
		return false
	}
	wasCalled := d.Model.Frames().NotInlined()
	for _, call := range d.restore(d.Model, func(call *ccg.Call) bool {
		frames := call.Frames()
		// Nothing shows whether the call of a static function would be rebuilt, and lose its metadata again.
		staysListed := !isUnwound(call) && (d.keepsArguments || !d.callsStatic(call))
		return staysListed && slices.ContainsFunc(frames[:len(frames)-1], func(frame ccg.Frame) bool { return wasCalled[frame] })
	}) {
		d.listsStaticCall = d.listsStaticCall || d.callsStatic(call)
		d.list(call.Frames(), call.Flags&ccg.New != 0)
	}
	return len(d.inlined) > 0
}

// list has a call matched in every function that it is inlined through.
func (d *Draft) list(frames []ccg.Frame, allocates bool) {
	listed := inlinedCall{allocates: allocates}
	for _, frame := range frames {
		place, known := d.Model.Frames().Place(frame)
		if !known {
			return
		}
		listed.places = append(listed.places, place)
	}
	d.inlined = append(d.inlined, listed)
}

// listAsIfInlined prepares the profile for some functions to be inlined before it is matched, if they are small.
func (d *Draft) listAsIfInlined(functions map[ccg.FuncID]bool) {
	const smallEnough = 150
	own := map[ccg.FuncID][]*ccg.Call{}
	for i := range d.Program.Calls {
		call := &d.Program.Calls[i]
		if functions[call.Func] && len(call.Frames()) > 0 && d.build.Outlook.IsWithin(d.guidOf(call.Func), smallEnough) {
			own[call.Func] = append(own[call.Func], call)
		}
	}
	for i := range d.Program.Calls {
		caller := &d.Program.Calls[i]
		for _, call := range own[caller.Callee] {
			if len(caller.Frames()) > 0 && caller.Func != call.Func {
				d.list(slices.Concat(call.Frames(), caller.Frames()), call.Flags&ccg.New != 0)
			}
		}
	}
}

func inlineLate(d *Draft, r *Remedy) bool {
	if d.build.InlinesAtLink || !d.InlinesAtLink {
		return false
	}
	d.remember(r, func() {
		d.Matched = profile.Uninline(d.Model, d.Program, d.build.Outlook).Match(d.Thresholds, false)
		if !d.build.Compiler.isBefore(firstWithDisable) {
			d.restoreStaticCalls()
		}
	})
	return true
}

func keepArguments(d *Draft, _ *Remedy) bool {
	if d.build.IsForecast() || d.InlinesAtLink {
		return false
	}
	return d.restoreStaticCalls() || d.listsStaticCall
}

// restoreStaticCalls restores the calls of static functions that were compiled with the profile.
func (d *Draft) restoreStaticCalls() bool {
	matched := map[ccg.FuncID]bool{}
	for i := range d.Program.Calls {
		if call := &d.Program.Calls[i]; len(call.Stack) > 0 || call.Hint != ccg.None {
			matched[call.Func] = true
		}
	}
	return len(d.restore(d.Model, func(call *ccg.Call) bool {
		return matched[call.Callee] && d.callsStatic(call) && len(call.Stack) == 0 && !isUnwound(call)
	})) > 0
}

// callsStatic goes by the summary, which hashes the name of a static function together with its file's.
func (d *Draft) callsStatic(call *ccg.Call) bool {
	if call.Callee == ccg.NoFunc {
		return false
	}
	f := &d.Program.Functions[call.Callee]
	return f.GUID != 0 && f.GUID != profile.GUID(f.Name)
}

// makeInfallible also saves an allocation's metadata, which inlining takes only from a call that may throw.
func makeInfallible(d *Draft, r *Remedy) bool {
	calls, lost := d.Program.Calls, map[*ccg.Call]bool{}
	shrunk := map[ccg.FuncID]bool{}
	for i := range calls {
		if call := &calls[i]; isInvokedNew(*call) {
			lost[call] = call.Flags&(ccg.Ambiguous|ccg.Unwound) != 0
			call.Flags, shrunk[call.Func] = call.Flags&^(r.clears|ccg.Unwound), true
			// Smaller code is inlined in other ways, which only late inlining rules out.
			mayBeInlined := len(call.Frames()) > 1 || d.build.Outlook.IsWithin(d.guidOf(call.Func), math.MaxUint32-1)
			d.isUnsure = d.isUnsure || mayBeInlined && !d.InlinesAtLink && len(d.Program.Contexts) > 0
		}
	}
	d.restore(d.Model, func(call *ccg.Call) bool { return lost[call] })
	if !d.InlinesAtLink {
		d.listAsIfInlined(shrunk) // They lose their code for exceptions.
	}
	return len(shrunk) > 0
}

func clearFlags(d *Draft, r *Remedy) bool {
	// Kinds has those of the calls that lose the flags, by where they are written.
	kinds := map[ccg.Frame]ccg.Kind{}
	found := false
	for i := range d.Program.Calls {
		call := &d.Program.Calls[i]
		if call.Flags&r.clears == 0 {
			continue
		}
		call.Flags, found = call.Flags&^r.clears, true
		if frames := call.Frames(); d.build.IsForecast() && len(frames) > 0 {
			kinds[frames[0]] |= call.Hint
			// A forecast does not show what the link makes of an allocation of both kinds.
			d.isUnsure = d.isUnsure || kinds[frames[0]] == ccg.Mixed || call.Flags&ccg.Ambiguous != 0
		}
	}
	return found
}

func keepNotCold(d *Draft, r *Remedy) bool {
	// The code has those contexts already, unless another remedy has made it anew.
	if d.build.InUse.Has(r) && d.Effective == 0 || len(d.Program.Contexts) == 0 {
		return false
	}
	d.remember(r, func() {
		listed := make([]bool, len(d.Program.Calls))
		for i := range d.Program.Contexts {
			listed[d.Program.Contexts[i].Alloc] = true
		}
		d.Thresholds.KeepAllNotColdContexts = true
		d.Matched = d.Rematch(d.Model, d.WithInlinedCopies(listed))
	})
	return true
}

func withhold(d *Draft, _ *Remedy) bool {
	if len(d.withheld) == 0 {
		return false
	}
	var rematched []bool
	d.Matched, rematched = d.Withholding(slices.Collect(maps.Keys(d.withheld)))
	for id := range ccg.CallID(len(d.Program.Calls)) {
		call := &d.Program.Calls[id]
		if rematched[id] && len(call.Frames()) > 1 && call.Flags&ccg.Ambiguous != 0 && !d.build.Compiler.isBefore(firstWithPruning) {
			// The compiler prunes not-cold contexts before it inlines, and the draft only afterwards.
			d.isUnsure = d.isUnsure || !d.Thresholds.KeepAllNotColdContexts
		}
	}
	return true
}
