package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// markUncopyable overrules other verdicts, since advice on those would lead to the clone.
func (f *Findings) markUncopyable(ids []replay.FateID, verdicts []verdict) {
	uncopyable := f.Contexts.Uncopyable()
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
