package engine

import (
	"cmp"
	"slices"
	"strconv"

	"ccgview/ccg"
	"ccgview/ccg/explain"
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
	list := a.lists.contexts.get(filter, func() []explain.FateID { return a.lists.contextsOf(filter) })
	places := make(map[int32]string)
	return pageOf(list, q.Window, func(id explain.FateID) view.Context { return a.rows.contextRow(id, places) }), nil
}

func (l *lister) contextsOf(filter contextFilter) (list []explain.FateID) {
	obstacle := l.obstacleNumber(filter.obstacle)
	for _, id := range l.FatesOf(filter.allocation) {
		if fate := &l.Fates[id]; (filter.anyCopy || fate.Copy == filter.copyNumber) &&
			(filter.obstacle == "" || (fate.Obstacle == obstacle && obstacle != explain.NoObstacle)) &&
			(filter.outcome == "" || view.Outcome(fate.Outcome().String()) == filter.outcome) {
			list = append(list, id)
		}
	}
	slices.SortFunc(list, func(i, j explain.FateID) int {
		x, y := &l.Fates[i], &l.Fates[j]
		return cmp.Or(cmp.Compare(x.Outcome(), y.Outcome()), y.Tally.Compare(x.Tally), cmp.Compare(i, j))
	})
	return list
}

// contextRow takes the names of the obstacles' places that earlier rows have looked up.
func (r *rowMaker) contextRow(id explain.FateID, places map[int32]string) view.Context {
	fate := &r.Fates[id]
	row := view.Context{
		ID: int(id) + 1, GraphID: int(fate.Trimmed) + 1, Allocation: fate.Alloc, Kind: fate.Kind, Tally: fate.Tally,
		Outcome: view.Outcome(fate.Outcome().String()), Copy: fate.Copy, From: r.places.tellingCaller(id),
	}
	if fate.Obstacle != explain.NoObstacle {
		obstacle := &r.Obstacles[fate.Obstacle]
		row.Obstacle, row.Reason = obstacle.ID(), obstacle.Reason.String()
		row.Place = remember(places, fate.Obstacle, func(int32) string { return r.places.obstacleSite(obstacle).Name })
	}
	return row
}

// tellingCaller is the outermost frame that the graph has of a context. For
// one that is not in the graph, it is the nearest caller in the user's code.
func (p *namer) tellingCaller(id explain.FateID) view.Site {
	fate := &p.Fates[id]
	if fate.Trimmed != ccg.NoContext {
		context := &p.program.Contexts[fate.Trimmed]
		if steps := slices.Collect(p.Steps(context.Alloc, context.Callers)); len(steps) > 0 {
			return p.stepSite(context.Alloc, context.Callers, steps, len(steps)-1, len(context.Callers)-1)
		}
		return p.callSite(fate.Alloc)
	}
	for step := range p.Steps(fate.Alloc, p.Callers(id)) {
		if at := p.callLocation(step.Call); !p.source.names.isLibrary(at) {
			return p.source.names.site(at)
		}
	}
	return p.callSite(fate.Alloc)
}

// stepSite names the frame at a position of the callers, which steps[i] covers.
func (p *namer) stepSite(allocation ccg.CallID, callers []ccg.Frame, steps []explain.Step, i, position int) view.Site {
	if step := steps[i]; step.Call != ccg.NoCall {
		return p.source.names.site(p.frameLocation(step.Call, position-step.First))
	}
	below := allocation
	if i > 0 {
		below = steps[i-1].Call
	}
	if below == ccg.NoCall {
		return p.callessSite(callers[position], ccg.NoFunc)
	}
	return p.callessSite(callers[position], p.program.Calls[below].Func)
}

// Context returns a context with its stack.
func (e *Engine) Context(id int) (view.ContextDetail, error) {
	a, err := e.analysed()
	if err != nil {
		return view.ContextDetail{}, err
	}
	if id < 1 || id > len(a.Fates) {
		return view.ContextDetail{}, badRequest("there is no context %d; they run from 1 to %d", id, len(a.Fates))
	}
	fateID := explain.FateID(id - 1)
	detail := view.ContextDetail{Context: a.rows.contextRow(fateID, map[int32]string{}), Hashes: []string{}}
	detail.Stack, detail.Depth = a.rows.stackRows(fateID)
	if number := a.Fates[fateID].Obstacle; number != explain.NoObstacle {
		detail.Why = new(a.rows.obstacleRow(a.Obstacles[number]))
	}
	if a.measured != nil {
		measure := a.measured.Model.Measure(id - 1)
		detail.Lifetime, detail.Density = &measure.Lifetime, &measure.Density
		detail.Hashes = append(detail.Hashes, strconv.FormatUint(a.measured.Model.Hash(id-1), 10))
		return detail, nil
	}
	for _, size := range a.program.Contexts[fateID].Sizes {
		if size.Hash != 0 && len(detail.Hashes) < maxStackRows {
			detail.Hashes = append(detail.Hashes, strconv.FormatUint(size.Hash, 10))
		}
	}
	return detail, nil
}

func (r *rowMaker) stackRows(id explain.FateID) (rows []view.StackFrame, depth int) {
	fate, callers := &r.Fates[id], r.Callers(id)
	allocation, kept := fate.Alloc, 0
	if fate.Trimmed != ccg.NoContext {
		allocation, kept = r.program.Contexts[fate.Trimmed].Alloc, len(r.program.Contexts[fate.Trimmed].Callers)
	}
	place := explain.Place{Call: ccg.NoCall}
	blocked := fate.Obstacle != explain.NoObstacle
	if blocked {
		place = r.Obstacles[fate.Obstacle].Place
	}

	own, stack := r.places.locations(allocation), r.program.Calls[allocation].Stack
	for i, at := range own {
		row := view.StackFrame{Site: r.source.names.site(at), Inlined: i+1 < len(own), Blocks: place.Call == allocation && i == 0}
		if len(own) == len(stack) {
			row.StackID = r.stackID(stack[i])
		}
		rows = append(rows, row)
	}
	shown := callers[:min(len(callers), maxStackRows)]
	steps := slices.Collect(r.Steps(allocation, shown))
	for i, step := range steps {
		for position := step.First; position < step.End; position++ {
			isPlace := blocked && step.Call == place.Call && (step.Call != ccg.NoCall || shown[position] == place.Frame)
			rows = append(rows, view.StackFrame{
				Site: r.places.stepSite(allocation, shown, steps, i, position), StackID: r.stackID(shown[position]),
				Inlined: position+1 < step.End, Trimmed: position >= kept, Blocks: isPlace && position == step.First && position < kept,
			})
		}
	}
	return rows, len(own) + len(callers)
}
