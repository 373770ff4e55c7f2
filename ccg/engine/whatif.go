package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// mostRounds bounds how far a what-if looks behind its obstacle.
const mostRounds = 6

// WhatIf says what resolving an obstacle would really gain. The current analysis stays.
func (e *Engine) WhatIf(obstacleID string) (view.WhatIf, error) {
	a, err := e.analysed()
	if err != nil {
		return view.WhatIf{}, err
	}
	next, err := e.without(a, obstacleID)
	if err != nil {
		return view.WhatIf{}, err
	}
	var stopped []replay.FateID
	number := a.obstacleNumber(obstacleID)
	for _, id := range a.Counted() {
		if a.ObstacleOf(id) == number && a.Fates[id].Kind == ccg.Cold {
			stopped = append(stopped, id)
		}
	}
	whatIf := view.WhatIf{
		Obstacle: next.assumed[len(next.assumed)-1], Effect: next.effectSince(a.analysis),
		Behind: rowsOf(next.ObstaclesAmong(stopped), next.rows.obstacleRow),
	}
	last, err := e.withoutThoseBehind(next, stopped)
	if err == nil && last != next {
		whatIf.WithBehind = &view.Further{Obstacles: len(last.assumed) - len(next.assumed), Effect: last.effectSince(a.analysis)}
	}
	return whatIf, err
}

// withoutThoseBehind goes on resolving whatever stops some contexts. One remedy,
// such as a PGO profile, usually takes away a whole row of obstacles.
func (e *Engine) withoutThoseBehind(a *study, stopped []replay.FateID) (_ *study, err error) {
	for range mostRounds {
		var behind []*explain.Obstacle
		for _, share := range a.ObstaclesAmong(stopped) {
			obstacle := &a.Obstacles[a.ObstacleOf(share.Example)]
			tried := func(o view.Obstacle) bool { return o.ID == a.ID(obstacle.Place) }
			if a.Resolvable(obstacle) && !slices.ContainsFunc(a.assumed, tried) {
				behind = append(behind, obstacle)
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

func (a *analysis) effectSince(earlier *analysis) view.Effect {
	return view.Effect{Change: *a.changeSince(earlier), After: a.Totals, ClonesAdded: a.Totals.FunctionClones - earlier.Totals.FunctionClones}
}

// without analyses again with one obstacle resolved.
func (e *Engine) without(a *study, obstacleID string) (*study, error) {
	obstacle, err := a.obstacle(obstacleID)
	if err != nil {
		return nil, err
	}
	if !a.Resolvable(obstacle) {
		return nil, badRequest("%s cannot be taken as resolved; the summary marks the obstacles that can", obstacleID)
	}
	return e.resolving(a, obstacle)
}

func (e *Engine) resolving(a *study, obstacles ...*explain.Obstacle) (*study, error) {
	next := &analysis{source: a.source, options: a.options, evidence: a.evidence, fitted: a.fitted, assumed: slices.Clip(a.assumed)}
	next.program, next.measured = a.Resolve(obstacles...)
	for _, obstacle := range obstacles {
		next.assumed = append(next.assumed, a.rows.obstacleRow(*obstacle))
	}
	return e.run(next)
}
