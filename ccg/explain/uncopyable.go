package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/replay"
)

// findUncopyable gives, for each cold context that needs a clone of a function that cannot be copied, the call there.
func (f *Findings) findUncopyable() map[int]ccg.CallID {
	if !f.Contexts.IsTrimmed() {
		return f.Measured.Uncopyable()
	}
	found, calls := map[int]ccg.CallID{}, backend.FindUncopyableCalls(f.Program)
	for i := 0; calls != nil && i < len(f.Program.Contexts); i++ {
		// A trimmed context ends at the first frame that tells its kind.
		if c := &f.Program.Contexts[i]; c.Kind == ccg.Cold {
			if call := calls.Among(c.Alloc, c.Callers, len(c.Callers)-1); call != ccg.NoCall {
				found[i] = call
			}
		}
	}
	return found
}

// markUncopyable overrules other verdicts, since advice on those would lead to the clone.
func (f *Findings) markUncopyable(ids []replay.FateID, verdicts []verdict) {
	uncopyable := f.findUncopyable()
	for i := 0; i < len(ids) && len(uncopyable) > 0; i++ {
		if call, found := uncopyable[int(ids[i])]; found && f.Fates[ids[i]].Outcome() != replay.Unknown {
			verdicts[i] = verdict{place: Place{Reason: Uncopyable, Call: call}, below: ccg.NoFunc}
		}
	}
}

// IsNearUncopyable reports whether resolving an obstacle may also free contexts that need such a clone.
func (f *Findings) IsNearUncopyable(o *Obstacle) bool {
	partOf := func(o *Obstacle) int32 { return f.Parts()[f.Program.Calls[o.Heaviest].Func] }
	return slices.ContainsFunc(f.uncopyable(), func(other Obstacle) bool { return partOf(&other) == partOf(o) })
}

func (f *Findings) uncopyableObstacles() (found []Obstacle) {
	for i := range f.Obstacles {
		if f.Obstacles[i].Reason == Uncopyable {
			found = append(found, f.Obstacles[i])
		}
	}
	return found
}
