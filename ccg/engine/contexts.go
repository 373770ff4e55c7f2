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

// contextFilter is a ContextQuery that can be compared.
type contextFilter struct {
	allocation ccg.CallID
	anyCopy    bool
	copyNumber int32
	obstacle   string
	outcome    view.Outcome
}

// Contexts lists the fates of one allocation's contexts.
func (e *Engine) Contexts(q view.ContextQuery) (view.Page[view.Context], error) {
	a, err := e.analysed()
	if err != nil {
		return view.Page[view.Context]{}, err
	}
	if _, err := a.allocation(q.Allocation); err != nil {
		return view.Page[view.Context]{}, err
	}
	filter := contextFilter{allocation: q.Allocation, anyCopy: q.Copy == nil, obstacle: q.Obstacle, outcome: q.Outcome}
	if q.Copy != nil {
		filter.copyNumber = *q.Copy
	}
	list := a.lists.contexts.get(filter, func() []replay.FateID { return a.lists.contextsOf(filter) })
	places := make(map[int32]string)
	return pageOf(list, q.Window, func(id replay.FateID) view.Context { return a.rows.contextRow(id, places) }), nil
}

func (l *lister) contextsOf(filter contextFilter) (list []replay.FateID) {
	obstacle := l.ObstacleNumber(filter.obstacle)
	for _, id := range l.FatesOf(filter.allocation) {
		if fate := &l.Fates[id]; (filter.anyCopy || fate.Copy == filter.copyNumber) &&
			(filter.obstacle == "" || (l.ObstacleOf(id) == obstacle && obstacle != explain.NoObstacle)) &&
			(filter.outcome == "" || view.Outcome(fate.Outcome().String()) == filter.outcome) {
			list = append(list, id)
		}
	}
	slices.SortFunc(list, func(i, j replay.FateID) int {
		x, y := &l.Fates[i], &l.Fates[j]
		return cmp.Or(cmp.Compare(x.Outcome(), y.Outcome()), y.Tally.Compare(x.Tally), cmp.Compare(i, j))
	})
	return list
}

// contextRow takes the names of the obstacles' places that earlier rows have looked up.
func (r *rowMaker) contextRow(id replay.FateID, places map[int32]string) view.Context {
	fate := &r.Fates[id]
	row := view.Context{
		ID: int(id) + 1, Key: r.ContextKey(id).String(), Hint: view.Hint(fate.Hint.String()), GraphID: int(fate.Trimmed) + 1,
		Allocation: fate.Alloc, Kind: fate.Kind, Tally: fate.Tally,
		Outcome: view.Outcome(fate.Outcome().String()), Copy: fate.Copy, From: r.places.tellingCaller(id),
	}
	own := len(r.places.locations(fate.Alloc))
	row.Depth, row.Kept, row.Complete = own+len(r.Callers(id)), own+r.keptCallers(id), r.Evidence.HasProfile
	if r.Evidence.HasProfile && !fate.Repeat {
		measure := r.Measured.Model.Measure(int(id))
		row.Lifetime, row.Density = &measure.Lifetime, &measure.Density
	}
	if number := r.ObstacleOf(id); number != explain.NoObstacle {
		obstacle := &r.Obstacles[number]
		row.Obstacle, row.Reason, row.Title = r.ID(obstacle.Place), obstacle.Reason.String(), obstacle.Reason.Title()
		row.Place = remember(places, number, func(int32) string { return r.places.obstacleSite(obstacle).Name })
	}
	return row
}

// tellingCaller is the outermost frame that matters of a context. Where all of an
// allocation's contexts are of one kind, it is the nearest caller in the user's code.
func (p *namer) tellingCaller(id replay.FateID) view.Site {
	fate := &p.Fates[id]
	if !p.Evidence.HasProfile || fate.Trimmed != ccg.NoContext || isMixed(&p.AllocationAt(fate.Alloc).Totals) {
		depth := p.Climber.Depth(id)
		steps, callers := p.Climber.Steps(id, depth)
		if len(steps) == 0 {
			return p.callSite(fate.Alloc)
		}
		return p.stepSite(fate.Alloc, callers, steps, len(steps)-1, min(depth, len(callers))-1)
	}
	const usuallyEnough = 32
	steps, callers := p.Climber.Steps(id, usuallyEnough)
	for i, step := range steps {
		if step.Call == ccg.NoCall {
			return p.stepSite(fate.Alloc, callers, steps, i, step.First)
		}
		if at := p.callLocation(step.Call); p.source.names.isOwn(at) {
			return p.source.names.site(at)
		}
	}
	return p.callSite(fate.Alloc)
}

func isMixed(t *replay.Totals) bool { return t.ColdContexts > 0 && t.ColdContexts < t.Contexts }

// keptCallers is how many of a context's callers survived trimming.
func (a *study) keptCallers(id replay.FateID) int {
	switch trimmed := a.Fates[id].Trimmed; {
	case !a.Evidence.HasProfile:
		return len(a.Callers(id))
	case trimmed == ccg.NoContext:
		return 0
	default:
		return len(a.Program.Contexts[trimmed].Callers)
	}
}

// stepSite names the frame at a position of the callers, which steps[i] covers.
func (p *namer) stepSite(allocation ccg.CallID, callers []ccg.Frame, steps []replay.Step, i, position int) view.Site {
	if step := steps[i]; step.Call != ccg.NoCall {
		frames, depth := p.Program.Calls[step.Call].Frames(), position-step.First
		if step.End-step.First > len(frames) {
			depth = slices.Index(frames, callers[position]) // the others are loops
		}
		if depth >= 0 {
			return p.source.names.site(p.frameLocation(step.Call, depth))
		}
	}
	below := allocation
	if i > 0 {
		below = steps[i-1].Call
	}
	if below == ccg.NoCall {
		return p.callessSite(callers[position], ccg.NoFunc)
	}
	return p.callessSite(callers[position], p.Program.Calls[below].Func)
}

// Context returns a context with its stack.
func (e *Engine) Context(id int) (view.ContextDetail, error) {
	a, err := e.analysed()
	if err != nil {
		return view.ContextDetail{}, err
	}
	fateID, err := a.fate(id)
	if err != nil {
		return view.ContextDetail{}, err
	}
	detail := view.ContextDetail{Context: a.rows.contextRow(fateID, map[int32]string{}), Hashes: []string{}}
	detail.Stack, detail.Trimming = a.rows.stackRows(fateID), a.trimming(&detail.Context)
	if number := a.ObstacleOf(fateID); number != explain.NoObstacle {
		detail.Why = new(a.rows.obstacleRow(a.Obstacles[number]))
	}
	if a.Evidence.HasProfile {
		detail.Hashes = append(detail.Hashes, strconv.FormatUint(a.Measured.Model.Hash(a.ContextOf(fateID)), 10))
		return detail, nil
	}
	for _, size := range a.Program.Contexts[fateID].Sizes {
		if size.Hash != 0 && len(detail.Hashes) < maxStackRows {
			detail.Hashes = append(detail.Hashes, strconv.FormatUint(size.Hash, 10))
		}
	}
	return detail, nil
}
