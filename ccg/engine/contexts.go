package engine

import (
	"cmp"
	"slices"
	"strconv"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/report"
)

// maxStackRows keeps the answer small for a context that is thousands of frames deep.
const maxStackRows = 500

// contextFilter is a ContextQuery that can be compared.
type contextFilter struct {
	allocation        ccg.CallID
	anyCopy           bool
	copyNumber        int32
	obstacle, outcome string
}

// Contexts lists the fates of one allocation's contexts.
func (e *Engine) Contexts(q ContextQuery) (Page[report.Context], error) {
	a, err := e.analysed()
	if err != nil {
		return Page[report.Context]{}, err
	}
	if _, err := a.allocation(q.Allocation); err != nil {
		return Page[report.Context]{}, err
	}
	filter := contextFilter{allocation: q.Allocation, anyCopy: q.Copy == nil, obstacle: q.Obstacle, outcome: q.Outcome}
	if q.Copy != nil {
		filter.copyNumber = *q.Copy
	}
	list := a.lists.contexts.get(filter, func() []explain.FateID { return a.contextsOf(filter) })
	places := make(map[int32]string)
	return pageOf(list, q.Window, func(id explain.FateID) report.Context { return a.contextRow(id, places) }), nil
}

func (a *analysis) contextsOf(filter contextFilter) (list []explain.FateID) {
	obstacle := a.obstacleNumber(filter.obstacle)
	for _, id := range a.FatesOf(filter.allocation) {
		if fate := &a.Fates[id]; (filter.anyCopy || fate.Copy == filter.copyNumber) &&
			(filter.obstacle == "" || (fate.Obstacle == obstacle && obstacle != explain.NoObstacle)) &&
			(filter.outcome == "" || fate.Outcome().String() == filter.outcome) {
			list = append(list, id)
		}
	}
	slices.SortFunc(list, func(i, j explain.FateID) int {
		x, y := &a.Fates[i], &a.Fates[j]
		return cmp.Or(cmp.Compare(x.Outcome(), y.Outcome()), y.Tally.Compare(x.Tally), cmp.Compare(i, j))
	})
	return list
}

// contextRow takes the names of the obstacles' places that earlier rows have looked up.
func (a *analysis) contextRow(id explain.FateID, places map[int32]string) report.Context {
	fate := &a.Fates[id]
	row := report.Context{
		ID: int(id) + 1, GraphID: int(fate.Trimmed) + 1, Allocation: fate.Alloc, Kind: fate.Kind, Tally: fate.Tally,
		Outcome: fate.Outcome().String(), Copy: fate.Copy, From: a.tellingCaller(id),
	}
	if fate.Obstacle != explain.NoObstacle {
		obstacle := &a.Obstacles[fate.Obstacle]
		row.Obstacle, row.Reason = obstacle.ID(), obstacle.Reason.String()
		row.Place = remember(places, fate.Obstacle, func(int32) string { return a.obstacleSite(obstacle).Name })
	}
	return row
}

// tellingCaller is the outermost frame that the graph has of a context. For
// one that is not in the graph, it is the nearest caller in the user's code.
func (a *analysis) tellingCaller(id explain.FateID) report.Site {
	fate := &a.Fates[id]
	if fate.Trimmed != ccg.NoContext {
		context := &a.program.Contexts[fate.Trimmed]
		if steps := slices.Collect(a.Steps(context.Alloc, context.Callers)); len(steps) > 0 {
			return a.stepSite(context.Alloc, context.Callers, steps, len(steps)-1, len(context.Callers)-1)
		}
		return a.callSite(fate.Alloc)
	}
	for step := range a.Steps(fate.Alloc, a.Callers(id)) {
		if at := a.callLocation(step.Call); !a.source.names.isLibrary(at) {
			return a.source.names.site(at)
		}
	}
	return a.callSite(fate.Alloc)
}

// stepSite names the frame at a position of the callers, which steps[i] covers.
func (a *analysis) stepSite(allocation ccg.CallID, callers []ccg.Frame, steps []explain.Step, i, position int) report.Site {
	if step := steps[i]; step.Call != ccg.NoCall {
		return a.source.names.site(a.frameLocation(step.Call, position-step.First))
	}
	below := allocation
	if i > 0 {
		below = steps[i-1].Call
	}
	if below == ccg.NoCall {
		return a.callessSite(callers[position], ccg.NoFunc)
	}
	return a.callessSite(callers[position], a.program.Calls[below].Func)
}

// Context returns a context with its stack.
func (e *Engine) Context(id int) (report.ContextDetail, error) {
	a, err := e.analysed()
	if err != nil {
		return report.ContextDetail{}, err
	}
	if id < 1 || id > len(a.Fates) {
		return report.ContextDetail{}, badRequest("there is no context %d; they run from 1 to %d", id, len(a.Fates))
	}
	fateID := explain.FateID(id - 1)
	detail := report.ContextDetail{Context: a.contextRow(fateID, map[int32]string{}), Hashes: []string{}}
	detail.Stack, detail.Depth = a.stackRows(fateID)
	if number := a.Fates[fateID].Obstacle; number != explain.NoObstacle {
		detail.Why = new(a.obstacleRow(a.Obstacles[number]))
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

func (a *analysis) stackRows(id explain.FateID) (rows []report.StackFrame, depth int) {
	fate, callers := &a.Fates[id], a.Callers(id)
	allocation, kept := fate.Alloc, 0
	if fate.Trimmed != ccg.NoContext {
		allocation, kept = a.program.Contexts[fate.Trimmed].Alloc, len(a.program.Contexts[fate.Trimmed].Callers)
	}
	place := explain.Place{Call: ccg.NoCall}
	blocked := fate.Obstacle != explain.NoObstacle
	if blocked {
		place = a.Obstacles[fate.Obstacle].Place
	}

	own, stack := a.locations(allocation), a.program.Calls[allocation].Stack
	for i, at := range own {
		row := report.StackFrame{Site: a.source.names.site(at), Inlined: i+1 < len(own), Blocks: place.Call == allocation && i == 0}
		if len(own) == len(stack) {
			row.StackID = a.stackID(stack[i])
		}
		rows = append(rows, row)
	}
	shown := callers[:min(len(callers), maxStackRows)]
	steps := slices.Collect(a.Steps(allocation, shown))
	for i, step := range steps {
		for position := step.First; position < step.End; position++ {
			isPlace := blocked && step.Call == place.Call && (step.Call != ccg.NoCall || shown[position] == place.Frame)
			rows = append(rows, report.StackFrame{
				Site: a.stepSite(allocation, shown, steps, i, position), StackID: a.stackID(shown[position]),
				Inlined: position+1 < step.End, Trimmed: position >= kept, Blocks: isPlace && position == step.First && position < kept,
			})
		}
	}
	return rows, len(own) + len(callers)
}
