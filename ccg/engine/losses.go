package engine

import (
	"slices"

	"ccgview/ccg/explain"
	"ccgview/ccg/view"
)

func stageOf(o *explain.Obstacle) view.BuildStage { return view.BuildStage(o.Reason.Stage().String()) }

// losses follows the cold memory through the build.
func (a *Study) losses() []view.Loss {
	losses := []view.Loss{{Stage: view.Matching}, {Stage: view.Inlining}, {Stage: view.Cloning}, {Stage: view.Backend}}
	steps, all := len(losses), view.OutcomesOf(a.Totals)
	// Whatever no known step accounts for stays here, so that the steps always end at the headline.
	rest := view.Loss{
		Stage: view.UnknownStage, Missed: all.Missed, AtRisk: all.Dependent,
		Unknown: view.Without(all.Cold, all.Hinted, all.Missed, all.Dependent), Obstacles: len(a.Obstacles),
	}
	for i := range a.Obstacles {
		o := &a.Obstacles[i]
		if stageOf(o) == rest.Stage {
			continue
		}
		at := slices.IndexFunc(losses, func(l view.Loss) bool { return l.Stage == stageOf(o) })
		if at < 0 {
			at, losses = len(losses), append(losses, view.Loss{Stage: stageOf(o)})
		}
		losses[at].Missed.Add(o.Missed)
		losses[at].AtRisk.Add(o.AtRisk)
		losses[at].Obstacles++
		rest.Missed, rest.AtRisk = view.Without(rest.Missed, o.Missed), view.Without(rest.AtRisk, o.AtRisk)
		rest.Obstacles--
	}
	if rest.Lost().Contexts > 0 {
		losses = append(losses, rest)
	}
	left := all.Cold
	for i := range losses {
		left = view.Without(left, losses[i].Lost())
		losses[i].Left = left
		// A loss without a step may belong to any.
		losses[i].Unseen = slices.Contains(a.Evidence.Unseen, losses[i].Stage) || i < steps && len(losses) > steps
	}
	return losses
}
