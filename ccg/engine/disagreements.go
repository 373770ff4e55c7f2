package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Disagreements lists the contexts on which a build and the prediction from its objects disagree, the largest first.
func (e *Engine) Disagreements(w view.Window) (view.Page[view.Disagreement], error) {
	a, err := e.analysed()
	if err != nil {
		return view.Page[view.Disagreement]{}, err
	}
	return a.rows.disagreements(w), nil
}

func (r *rowMaker) disagreements(w view.Window) view.Page[view.Disagreement] {
	ids, places := r.Disagreements(), map[int32]string{}
	slices.SortStableFunc(ids, func(a, b replay.FateID) int { return r.Fates[b].Tally.Compare(r.Fates[a].Tally) })
	return pageOf(ids, w, func(id replay.FateID) view.Disagreement {
		allocation := r.Fates[id].Alloc
		site, _ := r.places.allocationSite(allocation)
		return view.Disagreement{
			Context: r.contextRow(id, places), Predicted: view.Hint(r.Predicted().Fates[id].Hint.String()),
			At: site, AllocationKey: r.Keys().Call(allocation).String(),
		}
	})
}

// comparison is nil unless a build is audited with its objects.
func (r *rowMaker) comparison() *view.Prediction {
	if r.Predicted() == nil {
		return nil
	}
	p := &view.Prediction{Totals: r.Predicted().Totals}
	for _, id := range r.Disagreements() {
		// An outcome that depends on the caller lies between the other two.
		if fate := &r.Fates[id]; fate.Hint.Behaviour() == ccg.Cold || r.Predicted().Fates[id].Hint.Behaviour() == ccg.NotCold {
			p.OnlyBuilt.Add(fate.Tally)
		} else {
			p.OnlyPredicted.Add(fate.Tally)
		}
	}
	p.Text = r.Measure().Agreement(p, r.Totals.UnknownContexts)
	return p
}
