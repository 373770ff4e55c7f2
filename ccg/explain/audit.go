package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/audit"
	"ccgview/ccg/backend"
	"ccgview/ccg/replay"
)

// built is what is known of a build beyond its replay.
type built struct {
	// doubts are by measured context. A plan that was read has none.
	doubts []audit.Doubt
	// predicted is nil without the code that the build was made from.
	predicted *Findings
}

// AsBuilt finds the reasons for what a build does. They come from the
// prediction for the same contexts, if there is one, and else from what the build shows.
func AsBuilt(r *replay.Replay, doubts []audit.Doubt, predicted *Findings) *Findings {
	return explain(&Findings{Replay: r, built: &built{doubts, predicted}})
}

// Predicted is the analysis of the code that the build was made from, or nil.
func (f *Findings) Predicted() *Findings {
	if f.built == nil {
		return nil
	}
	return f.built.predicted
}

// Disagreements lists the contexts that get a cold hint in the build and not in the prediction, or the other way round.
func (f *Findings) Disagreements() (ids []replay.FateID) {
	if f.Predicted() == nil {
		return nil
	}
	for _, id := range f.Counted() {
		if fate := &f.Fates[id]; !fate.Repeat && fate.Hint != ccg.UnknownHint && f.disagrees(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (f *Findings) disagrees(id replay.FateID) bool {
	return f.Fates[id].Hint.Behaviour() != f.built.predicted.Fates[id].Hint.Behaviour()
}

var doubtReasons = [...]Reason{
	audit.NotInBuild: NotInBuild, audit.Computed: ComputedHint, audit.Alike: AlikeCalls,
	audit.LostTrack: LostTrack, audit.CutShort: CutShort,
}

// judgeByPrediction is for every context that needs no look at its stack.
func (f *Findings) judgeByPrediction(id replay.FateID) (v verdict, judged bool) {
	fate, predicted := &f.Fates[id], f.built.predicted
	v = verdict{place: Place{Call: fate.Alloc}, below: ccg.NoFunc}
	switch {
	case fate.Repeat:
		v.place.Reason = SameStack
	case fate.Hint == ccg.UnknownHint:
		doubt := f.built.doubts[id]
		v.place = Place{doubtReasons[doubt.Kind], ccg.NoCall, doubt.Frame}
	case predicted == nil:
		return v, false
	case f.disagrees(id):
		v.place.Reason = Unpredicted
	case predicted.ObstacleOf(id) == NoObstacle:
		v.place.Reason = OtherThresholds
	default:
		v.place = predicted.Obstacles[predicted.ObstacleOf(id)].Place
	}
	return v, true
}

// judgeBuilt names only what the machine code shows.
func (d *diagnosis) judgeBuilt(id replay.FateID) verdict {
	if v, judged := d.judgeByPrediction(id); judged {
		d.read = unshared
		return v
	}
	fate := &d.Fates[id]
	call := &d.Program.Calls[fate.Alloc]
	if rule, _ := backend.FixedHint(call); rule == backend.OwnHint {
		return d.at(OwnHint, fate.Alloc)
	}
	if call.Flags&ccg.New == 0 {
		return d.at(NoHintedForm, fate.Alloc)
	}
	if v, found := d.gapAmong(call.Frames()); found {
		return v
	}
	switch {
	case fate.Hint == ccg.NoHint && call.Flags&ccg.Invoke != 0:
		return d.at(InvokeOfNew, fate.Alloc)
	case fate.Hint == ccg.NoHint:
		return d.at(PlainNew, fate.Alloc)
	case len(d.contextsOf[fate.Alloc]) == 0 && fate.Hint != ccg.AmbiguousHint:
		return d.at(OtherThresholds, fate.Alloc)
	case len(d.contextsOf[fate.Alloc]) == 0:
		return d.at(NotSetApart, fate.Alloc)
	}
	d.findRivals(fate.Alloc)
	var needed int
	switch {
	case fate.Kind != ccg.Cold:
		needed = longestCommonStart(d.rivals.cold, d.Callers(id)) + 1
	case fate.Trimmed == ccg.NoContext || d.Program.Contexts[fate.Trimmed].Kind != ccg.Cold:
		return d.at(SameStack, fate.Alloc)
	default:
		needed = d.rivals.framesNeeded(d.Program.Contexts[fate.Trimmed].Callers)
	}
	w := d.walk(id, needed)
	for i, step := range w.steps {
		if step.Call == ccg.NoCall {
			continue
		}
		if v, found := d.faultOfStep(w, i); found && step.First < len(w.ran) {
			return v
		}
	}
	if v, found := d.recursionOnStack(w); found {
		return v
	}
	if position := slices.IndexFunc(w.frames, d.rivalsRepeat); position >= 0 {
		return d.at(Recursion, w.callAt(position))
	}
	return d.at(NotSetApart, w.callAt(needed-1))
}

// unshared is more frames than two contexts can have in common.
const unshared = 1 << 30
