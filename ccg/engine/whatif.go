package engine

import (
	"cmp"

	"ccgview/ccg/analysis"
	"ccgview/ccg/explain"
	"ccgview/ccg/view"
)

// WhatIf says what resolving an obstacle would really gain. The current analysis stays.
func (a *Study) WhatIf(obstacleID string) (view.WhatIf, error) {
	whatIfs, err := a.WhatIfs([]string{obstacleID})
	if err != nil {
		return view.WhatIf{}, err
	}
	return whatIfs[0], nil
}

// WhatIfs is WhatIf for each of the obstacles alone, and faster than asking for each.
func (a *Study) WhatIfs(obstacleIDs []string) ([]view.WhatIf, error) {
	if len(obstacleIDs) == 0 {
		return nil, nil
	}
	a = a.source.study(cmp.Or(a.Prediction, a.Analysis))
	whatIfs, err := a.Analysis.WhatIfs(obstacleIDs, func(next *analysis.Analysis, behind []explain.Obstacle) []view.Obstacle {
		return rowsOf(behind, a.source.study(next).obstacleRow)
	})
	return rowsOf(whatIfs, func(w analysis.WhatIf) view.WhatIf {
		return view.WhatIf{Obstacle: a.obstacleRow(*w.Obstacle), Effect: w.Effect, Behind: w.Behind, WithBehind: w.WithBehind}
	}), err
}
