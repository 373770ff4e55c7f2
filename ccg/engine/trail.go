package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Trail returns one stack of an allocation, and for each frame the memory that comes through the same callers.
func (a *Study) Trail(request view.TrailRequest) (view.Trail, error) {
	if request.Function != nil {
		id, found := a.weightiestThrough(*request.Function)
		if !found {
			return view.Trail{}, nil
		}
		request = view.TrailRequest{Allocation: a.Fates[id].Alloc, Context: int(id) + 1}
	}
	if _, err := a.allocation(request.Allocation); err != nil {
		return view.Trail{}, err
	}
	fates := a.FatesOf(request.Allocation)
	if len(fates) == 0 {
		own := a.locations(request.Allocation)
		return view.Trail{Depth: len(own), Frames: rowsOf(own, func(at ccg.Location) view.TrailFrame {
			return trailFrame(view.StackFrame{Site: a.names.site(at), Library: a.names.isLibrary(at)}, &fateSummary{})
		})}, nil
	}
	id := replay.FateID(request.Context - 1)
	if !slices.Contains(fates, id) {
		among := fates
		if obstacle := a.ObstacleNumber(request.Obstacle); obstacle != explain.NoObstacle {
			among = preferring(among, func(id replay.FateID) bool { return a.ObstacleOf(id) == obstacle })
		}
		among = preferring(among, func(id replay.FateID) bool { return a.Fates[id].Outcome().String() == string(request.Outcome) })
		id = a.weightiest(among)
	}

	callers := a.Callers(id)
	sharing := a.sharingCallers(callers, fates)
	rows, depth := a.stackRows(id), len(a.locations(a.Fates[id].Alloc))+len(callers)
	trail := view.Trail{Depth: depth, Outcome: view.Outcome(a.Fates[id].Outcome().String())}
	own := depth - len(callers)
	for i, row := range rows {
		trail.Frames = append(trail.Frames, trailFrame(row, &sharing[min(max(0, i+1-own), len(callers))]))
	}
	if number := a.ObstacleOf(id); number != explain.NoObstacle {
		trail.Why = new(a.obstacleRow(a.Obstacles[number]))
	}
	return trail, nil
}

// preferring keeps the fates that pass a test, or all if none does.
func preferring(fates []replay.FateID, passes func(replay.FateID) bool) []replay.FateID {
	if !slices.ContainsFunc(fates, passes) {
		return fates
	}
	return slices.DeleteFunc(slices.Clone(fates), func(id replay.FateID) bool { return !passes(id) })
}

// weightiestThrough is among the contexts that have a call in a function.
func (a *Study) weightiestThrough(function ccg.FuncID) (best replay.FateID, found bool) {
	isWithin := func(hop replay.Hop) bool { return hop.Call != ccg.NoCall && a.Program.Calls[hop.Call].Func == function }
	for id := range replay.FateID(len(a.Fates)) {
		wouldWin := !found || a.weightier(best, id) == id
		if wouldWin && slices.ContainsFunc(a.Climber.Route(id), isWithin) {
			best, found = id, true
		}
	}
	return best, found
}

func trailFrame(frame view.StackFrame, sum *fateSummary) view.TrailFrame {
	parts := append([]view.OutcomePart{}, sum.parts()...)
	return view.TrailFrame{StackFrame: frame, Parts: parts}
}

// sharingCallers sums, for each n, the contexts that start with the first n of the callers.
func (a *Study) sharingCallers(callers []ccg.Frame, fates []replay.FateID) []fateSummary {
	sums := make([]fateSummary, len(callers)+1)
	var others []ccg.Frame
	for _, id := range fates {
		others = a.AppendCallers(others[:0], id)
		shared := contexts.Shared(callers, others)
		sums[shared].outcomes[a.Fates[id].Outcome()].Add(a.Fates[id].Tally)
	}
	for n := len(callers); n > 0; n-- {
		for outcome, tally := range sums[n].outcomes {
			sums[n-1].outcomes[outcome].Add(tally)
		}
	}
	return sums
}
