package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/contexts"
	"ccgview/ccg/replay"
)

// This file has what the compiler does to a context before and after cloning.

var gapReasons = [...]Reason{
	contexts.NoLine: NoLine, contexts.Moved: StaleProfile, contexts.Absent: MissingCall, contexts.Looped: Recursion,
	contexts.Merged: MergedCall, contexts.InCoroutine: Coroutine,
}

func (d *diagnosis) atFrame(reason Reason, frame ccg.Frame) verdict {
	return verdict{Place{reason, ccg.NoCall, frame}, d.nodeWithoutCall[frame], ccg.NoFunc}
}

// gapAmong finds the first of the frames that the compiler could not match.
func (d *diagnosis) gapAmong(frames []ccg.Frame) (verdict, bool) {
	for _, frame := range frames {
		switch gap := d.Contexts.Gap(frame); {
		case gap == contexts.NoLine && d.Measured.Model.Frames().IsThunk(frame):
			return d.atFrame(Thunk, frame), true
		case gap != contexts.NoGap:
			return d.atFrame(gapReasons[gap], frame), true
		}
	}
	return verdict{}, false
}

// mergedAmong finds a frame whose call was merged in only some of the places that it is inlined at.
func (d *diagnosis) mergedAmong(frames []ccg.Frame) (verdict, bool) {
	if at := slices.IndexFunc(frames, d.Measured.Model.Frames().IsMergedSomewhere); at >= 0 {
		return d.atFrame(MergedCall, frames[at]), true
	}
	return verdict{}, false
}

// pastLoops leaves out the rounds of recursions that have become loops, with which some frames start.
func (d *diagnosis) pastLoops(frames []ccg.Frame) []ccg.Frame {
	for len(frames) > 1 && d.Contexts.Gap(frames[0]) == contexts.Looped {
		frames = frames[1:]
	}
	return frames
}

// loopAmong finds, among the frames that ran through a call, a round of a recursion that has become a loop there.
func (d *diagnosis) loopAmong(frames []ccg.Frame, call *ccg.Call) (verdict, bool) {
	for _, frame := range frames {
		startsHere := func(recursion []ccg.Frame) bool { return recursion[0] == frame }
		if !slices.Contains(call.Frames(), frame) && slices.ContainsFunc(d.Program.Recursions, startsHere) {
			return d.atFrame(Recursion, frame), true
		}
	}
	return verdict{}, false
}

// gapInAllocation is for a context whose own frames the compiler found no call for.
func (d *diagnosis) gapInAllocation(id replay.FateID) (verdict, bool) {
	allocation := d.Fates[id].Alloc
	if !d.has(id, contexts.Loose) {
		return d.gapAmong(d.Program.Calls[allocation].Frames())
	}
	own := d.Measured.Model.Stacks().Own(int(id))
	if v, found := d.gapAmong(own); found {
		return v, true
	}
	if v, found := d.mergedAmong(own); found {
		return v, true
	}
	if d.has(id, contexts.AtStandIn) {
		return d.at(MissingCall, allocation), true
	}
	if v, found := d.loopAmong(own, &d.Program.Calls[allocation]); found {
		return v, true
	}
	return d.at(NoLine, allocation), true
}

// faultOfAllocation finds what keeps every copy of a context's allocation from a cold hint.
func (d *diagnosis) faultOfAllocation(id replay.FateID) (verdict, bool) {
	allocation := d.Fates[id].Alloc
	call := &d.Program.Calls[allocation]
	annotated := call.Hint != ccg.None || len(d.contextsOf[allocation]) > 0
	if !annotated && call.Flags&ccg.New == 0 && !d.has(id, contexts.AtStandIn) {
		return d.at(NoHintedForm, allocation), true
	}
	if v, found := d.gapInAllocation(id); found && (!annotated || d.Fates[id].Trimmed == ccg.NoContext) {
		return v, true
	}
	rule, _ := backend.FixedHint(call)
	switch {
	case rule == backend.Invoke && len(call.Frames()) > 1 && len(d.contextsOf[allocation]) == 0 && !d.wasInvoked(call):
		return d.at(LostInInlining, allocation), true
	case !annotated && call.Flags&backend.NeverRewritten == 0:
		return d.at(withoutMetadata(call), allocation), true
	case rule != backend.NoRule:
		return d.at(ruleReasons[rule], allocation), true
	}
	return verdict{}, false
}

// wasInvoked reports whether an allocation is an invoke where it is written,
// and not only through inlining. A copy that is not inlined, or has kept its metadata, shows that.
func (d *diagnosis) wasInvoked(call *ccg.Call) bool { return d.invokedLeaves[call.Frames()[0]] }

// withoutMetadata is the reason for a call that the profile knows, and that the pass cannot see.
func withoutMetadata(call *ccg.Call) Reason {
	switch {
	case len(call.Frames()) == 1:
		return NoMetadata
	case call.Flags&(ccg.Invoke|ccg.Ambiguous) != 0 && len(call.Stack) == 0:
		return LostInInlining
	}
	return InlinedEarly
}

// faultOfStep finds what keeps one step of a walk from leading to a clone.
func (d *diagnosis) faultOfStep(w *walk, i int) (verdict, bool) {
	step := w.steps[i]
	if step.Call == ccg.NoCall || !step.Enters {
		if v, found, decided := d.faultOfFrames(step); decided {
			return v, found
		}
	}
	covered := w.ran[min(step.First, len(w.ran)):min(step.End, len(w.ran))]
	for _, frame := range covered {
		if _, isMerged := d.Program.MergedInto[frame]; isMerged {
			return d.atFrame(MergedCall, frame), true
		}
	}
	if d.staysIndirectWhenImported(step) {
		return d.at(NotPromoted, step.Call), true
	}
	call := &d.Program.Calls[step.Call]
	if step.End-step.First > len(call.Frames()) {
		if v, found := d.loopAmong(covered, call); found {
			return v, true
		}
	}
	v, found := d.faultOfCall(step)
	if below := w.callBelow(i); found && below != ccg.NoCall {
		v.below = d.Program.Calls[below].Func
	}
	return v, found
}

// faultOfFrames is for a step that has no call, or whose call does not enter the function below.
// Unless it has decided, the call is still to be looked at.
func (d *diagnosis) faultOfFrames(step replay.Step) (v verdict, found, decided bool) {
	// Without a profile, nothing is known of a frame but its call.
	if d.Contexts.IsTrimmed() {
		return verdict{}, false, step.Call == ccg.NoCall
	}
	// The frames before the one that has changed may be those of a function that is inlined in it.
	const inlined = 16
	read := d.tracker.Frames(step.First + inlined)
	ahead := d.pastLoops(read[step.First:])
	v, found = d.gapAmong(ahead)
	hasGap := found && v.place.Reason != Recursion
	if !hasGap && step.Call != ccg.NoCall {
		return verdict{}, false, false
	}
	d.read = max(d.read, len(read))
	if hasGap {
		return v, step.Call == ccg.NoCall || v.place.Reason != MissingCall, true
	}
	if v, found = d.mergedAmong(ahead); found {
		return v, true, true
	}
	return d.atFrame(MissingCall, ahead[0]), true, true
}

// faultOfCall finds what keeps the call of a step from going to a clone.
func (d *diagnosis) faultOfCall(step replay.Step) (verdict, bool) {
	call := &d.Program.Calls[step.Call]
	if v, found := d.gapAmong(call.Frames()); found {
		return v, true
	}
	rule, lacksMetadata := backend.FixedTarget(call), len(call.Stack) < len(call.Frames())
	// Promotion is tried only for a call with metadata, and matters only for the target that ran.
	if rule == backend.NotPromoted && (lacksMetadata || !step.Enters) {
		rule = backend.NoRule
	}
	switch {
	case rule != backend.NoRule:
		return d.at(ruleReasons[rule], step.Call), true
	case lacksMetadata:
		return d.at(withoutMetadata(call), step.Call), true
	}
	return verdict{}, false
}

// staysIndirectWhenImported reports whether a step is a promoted call, and the next one inlines it where its target is unknown.
func (d *diagnosis) staysIndirectWhenImported(step replay.Step) bool {
	if !step.Enters || d.Program.Calls[step.Call].Flags&ccg.Promoted == 0 {
		return false
	}
	hops, decided := d.tracker.Calls(step.End + 1)
	d.read = max(d.read, decided)
	return slices.ContainsFunc(hops, func(next replay.Hop) bool {
		return next.First == step.End && next.Enters && backend.UndoesPromotions(&d.Program.Calls[next.Call])
	})
}

// faultOfBackend is for a context that the plan gives the wanted behaviour, but not the code that is made from it.
func (d *diagnosis) faultOfBackend(id replay.FateID, wanted ccg.Kind) (verdict, bool) {
	if d.hasStaleCopies && d.unshadowed.Again(id).Hint.Behaviour() == wanted {
		route, inlining := d.route(id), backend.InliningOf(d.Options.InlineAtLink)
		shadowed := slices.IndexFunc(route, func(hop replay.Hop) bool {
			if hop.Call == ccg.NoCall || !inlining.RunsStaleCopy(&d.Program.Calls[hop.Call]) {
				return false
			}
			return hop.Copy < 0 || d.Plan.Decision(hop.Call, hop.Copy).Target == 0
		})
		if shadowed < 0 {
			// The stale copy is then the callee of an imported function, one hop below the call that imports it.
			shadowed = slices.IndexFunc(route, func(hop replay.Hop) bool {
				return hop.Call != ccg.NoCall && backend.ImportsAmongStaleCopies(&d.Program.Calls[hop.Call])
			}) - 1
		}
		return d.at(StaleCopy, route[max(0, shadowed)].Call), true
	}
	if !d.Plan.Folds() || d.unfolded.Again(id).Hint.Behaviour() != wanted {
		return verdict{}, false
	}
	// Everything below the outermost call that differs in a folded copy is only its consequence.
	call := d.Fates[id].Alloc
	for _, hop := range d.route(id) {
		if hop.Call != ccg.NoCall && d.differsWhenFolded(hop) {
			call = hop.Call
		}
	}
	return d.at(FoldedClone, call), true
}

func (d *diagnosis) differsWhenFolded(hop replay.Hop) bool {
	holder := d.Program.Calls[hop.Call].Func
	for copyNumber := range d.Plan.Copies(holder) {
		planned, run := d.Plan.Decision(hop.Call, copyNumber), d.Plan.Decision(hop.Call, d.Plan.Body(holder, copyNumber))
		if (d.Contexts.IsTrimmed() || copyNumber == hop.Called) && (planned.Target != run.Target || planned.Hint != run.Hint) {
			return true
		}
	}
	return false
}

// route reads a whole stack, so the verdict is for that stack alone.
func (d *diagnosis) route(id replay.FateID) []replay.Hop {
	route := d.climber.Route(id)
	d.read = max(d.read, route[len(route)-1].End+1)
	return route
}
