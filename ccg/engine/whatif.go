package engine

import (
	"slices"

	"ccgview/ccg/explain"
	"ccgview/ccg/view"
)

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
	var stopped []explain.FateID
	number := a.obstacleNumber(obstacleID)
	for id := range a.Fates {
		if a.Fates[id].Obstacle == number {
			stopped = append(stopped, explain.FateID(id))
		}
	}
	return view.WhatIf{
		Obstacle: next.assumed[len(next.assumed)-1], Change: *next.changeSince(a.analysis), After: next.Totals,
		ClonesAdded: next.Totals.FunctionClones - a.Totals.FunctionClones,
		Behind:      rowsOf(next.ObstaclesAmong(stopped), next.rows.obstacleRow),
	}, nil
}

// without analyses again with one obstacle resolved.
func (e *Engine) without(a *study, obstacleID string) (*study, error) {
	obstacle, err := a.obstacle(obstacleID)
	if err != nil {
		return nil, err
	}
	if !obstacle.Resolvable() {
		return nil, badRequest("only an indirect call or a frame without a call can be taken as resolved, and %s is neither", obstacleID)
	}
	return e.run(&analysis{
		source: a.source, options: a.options, program: a.Resolve(obstacle), measured: a.measured,
		assumed: append(slices.Clip(a.assumed), a.rows.obstacleRow(*obstacle)),
	})
}
