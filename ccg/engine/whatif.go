package engine

import (
	"cmp"

	"ccgview/ccg/analysis"
	"ccgview/ccg/explain"
	"ccgview/ccg/view"
)

// WhatIf says what resolving an obstacle would really gain. The current analysis stays.
func (e *Engine) WhatIf(obstacleID string) (view.WhatIf, error) {
	whatIfs, err := e.WhatIfs([]string{obstacleID})
	if err != nil {
		return view.WhatIf{}, err
	}
	return whatIfs[0], nil
}

// WhatIfs is WhatIf for each of the obstacles alone, and faster than asking for each.
func (e *Engine) WhatIfs(obstacleIDs []string) ([]view.WhatIf, error) {
	a, err := e.analysed()
	if err != nil || len(obstacleIDs) == 0 {
		return nil, err
	}
	a = a.source.study(cmp.Or(a.Prediction, a.Analysis))
	whatIfs, err := a.WhatIfs(obstacleIDs, func(next *analysis.Analysis, behind []explain.Obstacle) []view.Obstacle {
		return rowsOf(behind, a.source.study(next).rows.obstacleRow)
	})
	return rowsOf(whatIfs, func(w analysis.WhatIf) view.WhatIf {
		return view.WhatIf{Obstacle: a.rows.obstacleRow(*w.Obstacle), Effect: w.Effect, Behind: w.Behind, WithBehind: w.WithBehind}
	}), err
}
