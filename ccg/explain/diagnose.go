package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/contexts"
	"ccgview/ccg/internal/cores"
	"ccgview/ccg/replay"
)

// diagnosis finds the innermost thing that sends a context the wrong way.
// Whatever stands further out shows once that is resolved.
type diagnosis struct {
	*Findings
	*passFacts
	// climber follows contexts as they run, and the other two as they would without one of the backend's faults.
	climber, unfolded, unshadowed *replay.Climber
	hasStaleCopies                bool
	training                      *training
	// tracker stands at the context that is being judged.
	tracker replay.Tracker
	rivals  *rivals
	latest  walk
	// seen is a mark for each frame, and false between uses.
	seen []bool
	// read is how many callers the latest verdict looked at.
	read int
}

// verdict is why one context is amiss, and where.
type verdict struct {
	place Place
	node  ccg.NodeID
	// below is the function that the context enters at the place, or NoFunc.
	below ccg.FuncID
}

// diagnose returns a verdict for each of the contexts, which are in the order of their allocations.
func (f *Findings) diagnose(ids []replay.FateID) []verdict {
	if len(ids) == 0 {
		return nil
	}
	facts, verdicts := newPassFacts(f), make([]verdict, len(ids))
	training := f.newTraining()
	unfolded, unshadowed := f.Options, f.Options
	unfolded.Unfolded, unshadowed.Unshadowed = true, true
	cores.Deal(len(ids), func() func(from, to int) {
		d := &diagnosis{
			Findings: f, passFacts: facts, training: training, seen: make([]bool, len(f.Program.StackIDs)),
			climber: f.NewClimber(f.Options), unfolded: f.NewClimber(unfolded), unshadowed: f.NewClimber(unshadowed),
		}
		d.tracker.Climber, d.hasStaleCopies = d.climber, d.climber.HasStaleCopies()
		return func(from, to int) { d.judgeAll(ids[from:to], verdicts[from:to]) }
	})
	return verdicts
}

func (d *diagnosis) judgeAll(ids []replay.FateID, verdicts []verdict) {
	for i, id := range ids {
		if i > 0 && d.isAlike(ids[i-1], id) {
			verdicts[i] = verdicts[i-1]
		} else {
			d.read = 0
			d.tracker.MoveTo(id)
			verdicts[i] = d.judge(id)
		}
	}
}

// isAlike reports whether a measured context has all that the verdict on an earlier one went by.
// Taking that verdict over saves 8% of a summary of cppcheck.
func (d *diagnosis) isAlike(earlier, id replay.FateID) bool {
	before, fate := &d.Fates[earlier], &d.Fates[id]
	sameFate := before.Alloc == fate.Alloc && before.Trimmed == fate.Trimmed && before.End == fate.End && before.Kind == fate.Kind
	if !sameFate || fate.Repeat {
		return false
	}
	if d.has(id, contexts.Withheld) || d.has(id, contexts.Loose) || d.has(earlier, contexts.Loose) {
		return false
	}
	return d.Contexts.Shared(int(earlier), int(id)) >= d.read && !d.has(id, contexts.Disputed)
}

func (d *diagnosis) has(id replay.FateID, trait contexts.Trait) bool {
	return d.Contexts.Has(d.ContextOf(id), trait)
}

func (d *diagnosis) at(reason Reason, call ccg.CallID) verdict {
	return verdict{Place{Reason: reason, Call: call}, d.nodeOf[call], ccg.NoFunc}
}

func (d *diagnosis) judge(id replay.FateID) verdict {
	if v, found := d.judgeByRuns(id); found {
		return v
	}
	if d.built != nil {
		return d.judgeBuilt(id)
	}
	fate := &d.Fates[id]
	if rule, _ := backend.FixedHint(&d.Program.Calls[fate.Alloc]); rule == backend.OwnHint {
		return d.at(OwnHint, fate.Alloc)
	}
	if !fate.Repeat && d.has(id, contexts.CompiledAsOtherKind) {
		d.read = unshared
		return d.at(OtherThresholds, fate.Alloc)
	}
	if v, found := d.partedTwins(id); found {
		return v
	}
	if fate.Kind != ccg.Cold {
		return d.judgeWrongHint(id)
	}
	if d.has(id, contexts.Withheld) {
		d.read = unshared
		return d.at(Withheld, fate.Alloc)
	}
	if d.planned != nil {
		return d.judgeBest(id)
	}
	if v, found := d.faultOfAllocation(id); found {
		return v
	}
	if fate.Trimmed == ccg.NoContext {
		return d.at(SameStack, fate.Alloc)
	}
	context := &d.Program.Contexts[fate.Trimmed]
	// Matching and inlining call a stack with a cold context not cold only if it has both kinds.
	if context.Kind != ccg.Cold || context.Alloc != fate.Alloc {
		return d.at(SameStack, fate.Alloc)
	}
	d.findRivals(fate.Alloc)
	// Only the frames up to the one that sets the context apart need cloning.
	needed := d.rivals.framesNeeded(context.Callers)
	if needed > len(context.Callers) {
		if v, found := d.recursionOnStack(d.walk(id, len(context.Callers)+1)); found {
			return v
		}
		return d.at(SameStack, fate.Alloc)
	}
	w := d.walk(id, len(context.Callers))
	if v, found := d.innermostFault(w, needed); found {
		return v
	}
	if v, found := d.faultOfBackend(id, ccg.Cold); found {
		return v
	}
	if v, found := d.slipOn(w); found {
		return v
	}
	return d.judgeChoices(w, context, needed)
}

// judgeChoices is for a cold context that nothing stops but the plan itself.
func (d *diagnosis) judgeChoices(w *walk, context *ccg.Context, needed int) verdict {
	fate := &d.Fates[w.id]
	if v, found := d.recursionOnStack(w); found {
		return v
	}
	if d.dependsOnCaller(fate) {
		return d.at(OtherClone, w.callAt(len(context.Callers)-1))
	}
	if position := slices.IndexFunc(context.Callers[:needed], d.rivalsRepeat); position >= 0 {
		return d.at(Recursion, w.callAt(position))
	}
	if fate.Copy != replay.SeveralCopies && d.Plan.Decision(fate.Alloc, fate.Copy).Hint == ccg.None {
		return d.at(UnhintedCopy, fate.Alloc)
	}
	if d.believesMixed(fate, ccg.Cold) {
		return d.at(StaleKind, fate.Alloc)
	}
	return d.at(MixedCopy, w.callAt(needed-2))
}

// judgeWrongHint is for a context that is not cold, and may reach a cold hint.
func (d *diagnosis) judgeWrongHint(id replay.FateID) verdict {
	fate := &d.Fates[id]
	if fate.Repeat {
		return d.at(SameStack, fate.Alloc)
	}
	if v, found := d.gapInAllocation(id); found {
		return v
	}
	isListedAsCold := fate.Trimmed != ccg.NoContext && d.Program.Contexts[fate.Trimmed].Kind == ccg.Cold
	if isListedAsCold || d.Program.Calls[fate.Alloc].Hint == ccg.Cold {
		return d.at(MostlyCold, fate.Alloc)
	}
	if v, found := d.faultOfBackend(id, ccg.NotCold); found {
		return v
	}
	d.findRivals(fate.Alloc)
	shared := d.sharedWithCold(id)
	w := d.walk(id, shared+1)
	if v, found := d.slipOn(w); found {
		return v
	}
	if d.believesMixed(fate, ccg.Mixed) {
		return d.at(MostlyCold, fate.Alloc)
	}
	if v, found := d.innermostFault(w, shared+1); found {
		return v
	}
	if v, found := d.recursionOnStack(w); found {
		return v
	}
	switch position := slices.IndexFunc(w.frames, d.rivalsRepeat); {
	case position >= 0:
		return d.at(Recursion, w.callAt(position))
	case fate.Trimmed == ccg.NoContext:
		return d.at(PrunedContext, w.callAt(shared))
	case d.dependsOnCaller(fate):
		return d.at(OtherClone, w.callAt(len(d.Program.Contexts[fate.Trimmed].Callers)-1))
	}
	return d.at(MixedCopy, w.callAt(shared-1))
}

// dependsOnCaller reports whether the trimmed stack reaches a cold hint from only some copies of its outermost function.
func (d *diagnosis) dependsOnCaller(fate *replay.Fate) bool {
	return d.climber.Trimmed(&d.Program.Contexts[fate.Trimmed]).Hint == ccg.Varies
}

// recursionOnStack looks, if the stack has a frame twice, for the first that repeats in it or in a rival.
func (d *diagnosis) recursionOnStack(w *walk) (verdict, bool) {
	repeated := d.repeatedIn(w.ran)
	if len(repeated) == 0 {
		return verdict{}, false
	}
	repeats := func(frame ccg.Frame) bool { return d.rivalsRepeat(frame) || slices.Contains(repeated, frame) }
	return d.at(Recursion, w.callAt(max(0, slices.IndexFunc(w.frames, repeats)))), true
}
