package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// DisagreementPage lists the contexts on which a build and the prediction from its objects disagree, the largest first.
func (a *Study) DisagreementPage(w view.Window) view.Page[view.Disagreement] {
	ids, places := a.Disagreements(), map[int32]string{}
	slices.SortStableFunc(ids, func(i, j replay.FateID) int { return a.Fates[j].Tally.Compare(a.Fates[i].Tally) })
	return pageOf(ids, w, func(id replay.FateID) view.Disagreement {
		allocation := a.Fates[id].Alloc
		site, _ := a.allocationSite(allocation)
		return view.Disagreement{
			Context: a.contextRow(id, places), Predicted: view.Hint(a.Predicted().Fates[id].Hint.String()),
			At: site, AllocationKey: a.Keys().Call(allocation).String(),
		}
	})
}

// prediction is nil unless a build is audited with its objects.
func (a *Study) prediction() *view.Prediction {
	if a.Predicted() == nil {
		return nil
	}
	p := &view.Prediction{Totals: a.Predicted().Totals}
	for _, id := range a.Disagreements() {
		// An outcome that depends on the caller lies between the other two.
		if fate := &a.Fates[id]; fate.Hint.Behaviour() == ccg.Cold || a.Predicted().Fates[id].Hint.Behaviour() == ccg.NotCold {
			p.OnlyBuilt.Add(fate.Tally)
		} else {
			p.OnlyPredicted.Add(fate.Tally)
		}
	}
	p.Text = a.Measure().Agreement(p, a.Totals.UnknownContexts)
	return p
}
