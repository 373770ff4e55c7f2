package engine

import (
	"math"

	"ccgview/ccg/profile/fit"
	"ccgview/ccg/view"
)

// Curve has the thresholds of budgets from a thousandth of a percent to all accesses.
func (a *Study) Curve() (view.Curve, error) {
	measured, err := a.Profile()
	if err != nil {
		return view.Curve{}, err
	}
	curve := view.Curve{Points: []view.CurvePoint{}}
	if !a.Contexts.TellsLiveBytes() {
		return curve, nil
	}
	all := fit.NewCurve(measured.Model, nil)
	curve.HeapBytes = all.Heap.Live
	const perDecade = 10
	var last view.CurvePoint
	for step := -3 * perDecade; step <= 2*perDecade; step++ {
		point, found := all.Within(math.Pow(10, float64(step)/perDecade))
		if !found || point.Live <= last.ColdBytes {
			continue
		}
		last = view.CurvePoint{ColdBytes: point.Live, ColdAccessPercent: view.PercentOf(point.Accesses, all.Heap.Accesses)}
		last.Lifetime, last.Density = point.Thresholds()
		last.Text = view.ColdText(last.ColdBytes, curve.HeapBytes, last.ColdAccessPercent)
		curve.Points = append(curve.Points, last)
	}
	return curve, nil
}
