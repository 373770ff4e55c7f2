package engine

import (
	"cmp"
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// mostRounds bounds how far a what-if looks behind its obstacle.
const mostRounds = 6

// WhatIf says what resolving an obstacle would really gain. The current analysis stays.
func (e *Engine) WhatIf(obstacleID string) (view.WhatIf, error) {
	whatIfs, err := e.WhatIfs([]string{obstacleID})
	if err != nil {
		return view.WhatIf{}, err
	}
	return whatIfs[0], nil
}

// WhatIfs is WhatIf for each of the obstacles alone. Those in parts of the program
// that have nothing to do with each other share one run of the pass.
func (e *Engine) WhatIfs(obstacleIDs []string) ([]view.WhatIf, error) {
	a, err := e.analysed()
	if err != nil || len(obstacleIDs) == 0 {
		return nil, err
	}
	a = cmp.Or(a.prediction, a)
	whatIfs, parts := make([]view.WhatIf, len(obstacleIDs)), a.Parts()
	var batches []map[int32]*trial // by part
	taken := map[int32]int{}
	for i, id := range obstacleIDs {
		obstacle, err := a.resolvable(id)
		if err != nil {
			return nil, err
		}
		part := parts[a.program.Calls[obstacle.Heaviest].Func]
		if taken[part]++; taken[part] > len(batches) {
			batches = append(batches, map[int32]*trial{})
		}
		batches[taken[part]-1][part] = &trial{WhatIf: &whatIfs[i], obstacle: obstacle}
	}
	for _, batch := range batches {
		if err := e.try(a, batch); err != nil {
			return nil, err
		}
	}
	return whatIfs, nil
}

// trial is a what-if in the making.
type trial struct {
	*view.WhatIf
	obstacle *explain.Obstacle
	// stopped are the cold contexts that it stops.
	stopped []replay.FateID
	// further counts the obstacles that were resolved behind it.
	further int
}

func (e *Engine) try(a *study, batch map[int32]*trial) error {
	parts := a.Parts()
	for _, id := range a.Counted() {
		t, number := batch[parts[a.program.Calls[a.Fates[id].Alloc].Func]], a.ObstacleOf(id)
		if t != nil && number != explain.NoObstacle && &a.Obstacles[number] == t.obstacle && a.Fates[id].Kind == ccg.Cold {
			t.stopped = append(t.stopped, id)
		}
	}
	var obstacles []*explain.Obstacle
	for _, part := range sortedKeys(batch) {
		obstacles = append(obstacles, batch[part].obstacle)
	}
	next, err := e.resolving(a, obstacles...)
	if err != nil {
		return err
	}
	effects := next.effectsSince(a.analysis)
	for part, t := range batch {
		t.Obstacle, t.Effect, t.Behind = a.rows.obstacleRow(*t.obstacle), effects(part), rowsOf(next.ObstaclesAmong(t.stopped), next.rows.obstacleRow)
	}
	last, err := e.withoutThoseBehind(next, batch)
	if err != nil || last == next {
		return err
	}
	effects = last.effectsSince(a.analysis)
	for part, t := range batch {
		if t.further > 0 {
			t.WithBehind = &view.Further{Obstacles: t.further, Effect: effects(part)}
		}
	}
	return nil
}

func sortedKeys[Value any](m map[int32]Value) []int32 { return slices.Sorted(maps.Keys(m)) }

// withoutThoseBehind goes on resolving whatever stops the trials' contexts. One
// remedy, such as a PGO profile, usually takes away a whole row of obstacles.
func (e *Engine) withoutThoseBehind(a *study, batch map[int32]*trial) (_ *study, err error) {
	tried := map[string]bool{}
	for range mostRounds {
		for _, o := range a.assumed {
			tried[o.ID] = true
		}
		var behind []*explain.Obstacle
		for _, part := range sortedKeys(batch) {
			for _, share := range a.ObstaclesAmong(batch[part].stopped) {
				if obstacle := &a.Obstacles[a.ObstacleOf(share.Example)]; tune.Resolvable(a.Findings, obstacle) && !tried[a.ID(obstacle.Place)] {
					behind = append(behind, obstacle)
					batch[part].further++
				}
			}
		}
		if len(behind) == 0 {
			break
		}
		if a, err = e.resolving(a, behind...); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// effectsSince gives, for each part of an earlier program, what its changes alone do to the whole.
func (a *analysis) effectsSince(earlier *analysis) func(part int32) view.Effect {
	type sides struct {
		replay.Change
		before, after replay.Totals
	}
	parts, changes := a.PartsLike(earlier.Findings), map[int32]*sides{}
	of := func(function ccg.FuncID) *sides {
		return remember(changes, parts[function], func(int32) *sides { return &sides{} })
	}
	for _, id := range earlier.Counted() {
		of(earlier.program.Calls[earlier.Fates[id].Alloc].Func).before.Add(&earlier.Fates[id])
	}
	for _, id := range a.Counted() {
		fate := &a.Fates[id]
		changed := of(a.program.Calls[fate.Alloc].Func)
		changed.after.Add(fate)
		if !fate.Repeat {
			changed.Count(&earlier.Fates[id], fate)
		}
	}
	for _, clone := range earlier.Plan.Clones {
		of(clone.Func).before.FunctionClones++
	}
	for _, clone := range a.Plan.Clones {
		of(clone.Func).after.FunctionClones++
	}
	return func(part int32) view.Effect {
		c := changes[part]
		return view.Effect{
			Change: changeFrom(earlier.Totals, c.Change), After: earlier.Totals.Replacing(c.before, c.after),
			ClonesAdded: c.after.FunctionClones - c.before.FunctionClones,
		}
	}
}

func (a *analysis) resolvable(obstacleID string) (*explain.Obstacle, error) {
	obstacle, err := a.obstacle(obstacleID)
	if err == nil && !tune.Resolvable(a.Findings, obstacle) {
		return nil, badRequest("%s cannot be taken as resolved; the summary marks the obstacles that can", obstacleID)
	}
	return obstacle, err
}

// without analyses again with one obstacle resolved.
func (e *Engine) without(a *study, obstacleID string) (*study, error) {
	obstacle, err := a.resolvable(obstacleID)
	if err != nil {
		return nil, err
	}
	return e.resolving(a, obstacle)
}

func (e *Engine) resolving(a *study, obstacles ...*explain.Obstacle) (*study, error) {
	next := &analysis{source: a.source, options: a.options, evidence: a.evidence, fitted: a.fitted, fixes: a.fixes, assumed: slices.Clip(a.assumed)}
	next.program, next.measured = tune.Resolve(a.Findings, obstacles...)
	for _, obstacle := range obstacles {
		next.assumed = append(next.assumed, a.rows.obstacleRow(*obstacle))
	}
	return e.run(next)
}
