package engine

import (
	"cmp"
	"slices"
	"strconv"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// maxStackRows keeps the answer small for a context that is thousands of frames deep.
const maxStackRows = 500

// ContextPage lists the fates of one allocation's contexts.
func (a *Study) ContextPage(q view.ContextQuery) (view.Page[view.Context], error) {
	if _, err := a.allocation(q.Allocation); err != nil {
		return view.Page[view.Context]{}, err
	}
	window := q.Window
	q.Window = view.Window{}
	list := a.lists.contexts.get(q, func() []replay.FateID { return a.contextsMatching(q) })
	places := make(map[int32]string)
	return pageOf(list, window, func(id replay.FateID) view.Context { return a.contextRow(id, places) }), nil
}

func (a *Study) contextsMatching(q view.ContextQuery) (list []replay.FateID) {
	obstacle := a.ObstacleNumber(q.Obstacle)
	for _, id := range a.FatesOf(q.Allocation) {
		if fate := &a.Fates[id]; (q.Copy == nil || fate.Copy == *q.Copy) &&
			(q.Obstacle == "" || (a.ObstacleOf(id) == obstacle && obstacle != explain.NoObstacle)) &&
			(q.Outcome == "" || view.Outcome(fate.Outcome().String()) == q.Outcome) {
			list = append(list, id)
		}
	}
	slices.SortFunc(list, func(i, j replay.FateID) int {
		x, y := &a.Fates[i], &a.Fates[j]
		return cmp.Or(cmp.Compare(x.Outcome(), y.Outcome()), y.Tally.Compare(x.Tally), cmp.Compare(i, j))
	})
	return list
}

// contextRow takes the names of the obstacles' places that earlier rows have looked up.
func (a *Study) contextRow(id replay.FateID, places map[int32]string) view.Context {
	fate := &a.Fates[id]
	row := view.Context{
		ID: int(id) + 1, Key: a.ContextKey(id).String(), Hint: view.Hint(fate.Hint.String()), GraphID: int(fate.Trimmed) + 1,
		Allocation: fate.Alloc, Kind: fate.Kind, Tally: fate.Tally,
		Outcome: view.Outcome(fate.Outcome().String()), Copy: fate.Copy, From: a.tellingCaller(id),
	}
	own := len(a.locations(fate.Alloc))
	row.Depth, row.Kept, row.Complete = own+len(a.Callers(id)), own+a.Contexts.Kept(a.ContextOf(id)), !a.Contexts.IsTrimmed()
	if !fate.Repeat {
		row.Lifetime, row.Density = a.Contexts.Averages(int(id))
	}
	if number := a.ObstacleOf(id); number != explain.NoObstacle {
		obstacle := &a.Obstacles[number]
		row.Obstacle, row.Reason, row.Title = a.ID(obstacle.Place), obstacle.Reason.String(), obstacle.Reason.Title()
		row.Place = remember(places, number, func(int32) string { return a.obstacleSite(obstacle).Name })
	}
	return row
}

// tellingCaller is the outermost frame that matters of a context. Where all of an
// allocation's contexts are of one kind, it is the nearest caller in the user's code.
func (a *Study) tellingCaller(id replay.FateID) view.Site {
	fate := &a.Fates[id]
	totals := &a.AllocationAt(fate.Alloc).Totals
	isMixed := totals.ColdContexts > 0 && totals.ColdContexts < totals.Contexts
	if fate.Trimmed != ccg.NoContext || isMixed {
		depth := a.Climber.Depth(id)
		steps, callers := a.Climber.Steps(id, depth)
		if len(steps) == 0 {
			return a.callSite(fate.Alloc)
		}
		return a.stepSite(fate.Alloc, callers, steps, len(steps)-1, min(depth, len(callers))-1)
	}
	const usuallyEnough = 32
	steps, callers := a.Climber.Steps(id, usuallyEnough)
	for i, step := range steps {
		if step.Call == ccg.NoCall {
			return a.stepSite(fate.Alloc, callers, steps, i, step.First)
		}
		if at := a.callLocation(step.Call); a.names.isOwn(at) {
			return a.names.site(at)
		}
	}
	return a.callSite(fate.Alloc)
}

// stepSite names the frame at a position of the callers, which steps[i] covers.
func (a *Study) stepSite(allocation ccg.CallID, callers []ccg.Frame, steps []replay.Step, i, position int) view.Site {
	if step := steps[i]; step.Call != ccg.NoCall {
		frames, depth := a.Program.Calls[step.Call].Frames(), position-step.First
		if step.End-step.First > len(frames) {
			depth = slices.Index(frames, callers[position]) // the others are loops
		}
		if depth >= 0 {
			return a.names.site(a.frameLocation(step.Call, depth))
		}
	}
	below := allocation
	if i > 0 {
		below = steps[i-1].Call
	}
	if below == ccg.NoCall {
		return a.callessSite(callers[position], ccg.NoFunc)
	}
	return a.callessSite(callers[position], a.Program.Calls[below].Func)
}

// Context returns a context with its stack.
func (a *Study) Context(id int) (view.ContextDetail, error) {
	fateID, err := a.fate(id)
	if err != nil {
		return view.ContextDetail{}, err
	}
	detail := view.ContextDetail{Context: a.contextRow(fateID, map[int32]string{}), Hashes: []string{}}
	detail.Stack, detail.Trimming = a.stackRows(fateID), a.trimming(&detail.Context)
	if number := a.ObstacleOf(fateID); number != explain.NoObstacle {
		detail.Why = new(a.obstacleRow(a.Obstacles[number]))
	}
	for _, hash := range view.FirstRows(a.Contexts.Hashes(a.ContextOf(fateID)), maxStackRows) {
		detail.Hashes = append(detail.Hashes, strconv.FormatUint(hash, 10))
	}
	return detail, nil
}
