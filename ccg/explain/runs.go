package explain

import (
	"slices"
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/replay"
)

// This file has the reasons that arise between runs: the code is compiled with the profile of one, and judged by another.

// training is what the code shows of the profile that it was compiled with.
type training struct {
	// isOtherRun says that this is not the profile of the measured contexts.
	isOtherRun bool
	// kinds has the full context hashes that the code lists, which it does only together with their sizes.
	kinds func() map[uint64]ccg.Kind
	// shared is [profile.Matched.SharedWithNotCold].
	shared func() []int
}

// newTraining returns nil without both profile and code.
func (f *Findings) newTraining() *training {
	if !f.Contexts.IsAsCompiled() {
		return nil
	}
	listedKinds := func() map[uint64]ccg.Kind {
		kinds := map[uint64]ccg.Kind{}
		for _, context := range f.Program.Contexts {
			for _, size := range context.Sizes {
				kinds[size.Hash] |= context.Kind
			}
		}
		delete(kinds, 0)
		return kinds
	}
	return &training{f.Measured.Model.IsAnotherRun(), sync.OnceValue(listedKinds), sync.OnceValue(f.Measured.SharedWithNotCold)}
}

// mayBeUnseen is false for a context that the training profile is taken to have had.
func (d *diagnosis) mayBeUnseen(id replay.FateID) bool {
	fate := &d.Fates[id]
	if d.training == nil || fate.Repeat || fate.Hint == ccg.UnknownHint || d.has(id, contexts.Withheld) {
		return false
	}
	// Trimming drops no cold context.
	isDropped := fate.Kind == ccg.Cold && fate.Trimmed == ccg.NoContext && len(d.contextsOf[fate.Alloc]) > 0
	return d.training.isOtherRun || isDropped && !d.has(id, contexts.Loose)
}

// judgeByRuns finds a context that some other run had otherwise, or lacked.
func (d *diagnosis) judgeByRuns(id replay.FateID) (verdict, bool) {
	fate := &d.Fates[id]
	if d.has(id, contexts.Disputed) {
		d.read = unshared
		return d.at(RunsDisagree, fate.Alloc), true
	}
	if !d.mayBeUnseen(id) {
		return verdict{}, false
	}
	d.read = unshared
	trained := d.trainedKind(id)
	if trained&fate.Kind != 0 && !d.beatsPrediction() {
		return verdict{}, false
	}
	if v, found := d.obstacleInAnyRun(id); found {
		return v, true
	}
	switch {
	case trained == ccg.None && !d.training.isOtherRun && d.Measured.ContradictsCode(), trained != ccg.None && trained&fate.Kind == 0:
		return d.at(OtherThresholds, fate.Alloc), true
	case trained != ccg.None && len(d.training.kinds()) > 0:
		return verdict{}, false
	}
	return d.at(UnseenContext, fate.Alloc), true
}

// trainedKind is what the code has a context as, or None. Without hashes, any stack that starts alike passes for it.
func (d *diagnosis) trainedKind(id replay.FateID) ccg.Kind {
	model, allocation := d.Measured.Model, d.Fates[id].Alloc
	if kinds := d.training.kinds(); len(kinds) > 0 && len(d.contextsOf[allocation]) > 0 {
		return kinds[model.Stacks().Hash(int(id))]
	}
	call := &d.Program.Calls[allocation]
	if call.Flags&ccg.Ambiguous != 0 && len(d.contextsOf[allocation]) == 0 {
		return ccg.Mixed
	}
	return model.Record(int(id)).Listed | call.Hint
}

// beatsPrediction reports whether the build has a better plan than LLVM's, for which LLVM's reasons do not hold.
func (d *diagnosis) beatsPrediction() bool {
	return d.Predicted() != nil && d.Totals.HintedColdBytes > d.Predicted().Totals.HintedColdBytes
}

// A call that the training profile lacked looks as if it had one of these faults.
var faultsOfUnseenCalls = []Reason{StaleProfile, MissingCall, NoMetadata, InlinedEarly, SameStack}

// obstacleInAnyRun finds what would block a cold context under any plan, even if it had been profiled.
func (d *diagnosis) obstacleInAnyRun(id replay.FateID) (verdict, bool) {
	if d.Fates[id].Kind != ccg.Cold {
		return verdict{}, false
	}
	v, found := d.faultOfAllocation(id)
	if !found {
		w := d.walk(id, d.training.shared()[id]+1)
		for i := 0; i < len(w.steps) && !found; i++ {
			v, found = d.faultOfStep(w, i)
		}
	}
	return v, found && !slices.Contains(faultsOfUnseenCalls, v.place.Reason)
}
