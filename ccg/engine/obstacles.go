package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/explain"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// ObstaclePage lists the places that block cold bytes, by default the heaviest first.
func (a *Study) ObstaclePage(q view.ListQuery) view.Page[view.Obstacle] {
	list := a.lists.obstacles.get(whole(q), func() []explain.Obstacle {
		list := a.matchingObstacles(q)
		if q.Sort == "name" {
			sortByName(list, func(o explain.Obstacle) string { return a.obstacleSite(&o).Name })
		}
		return list
	})
	if a.compared != nil {
		return a.compared.obstaclePage(list, q)
	}
	return pageOf(list, q.Window, a.obstacleRow)
}

func (a *Study) matchingObstacles(q view.ListQuery) []explain.Obstacle {
	matches := a.names.matcher(q.Search)
	return slices.DeleteFunc(slices.Clone(a.Obstacles), func(o explain.Obstacle) bool {
		if q.Filter != "" && q.Filter != o.Reason.String() && q.Filter != string(stageOf(&o)) {
			return true
		}
		if q.Search == "" {
			return false
		}
		site := a.obstacleSite(&o)
		if near := a.nearestOwn(&o); near != nil && matches(near.Location()) {
			return false
		}
		return !matches(site.Location()) && (site.Symbol != "" || !matches(ccg.Location{Function: site.Function}))
	})
}

func (a *Study) obstacleRow(o explain.Obstacle) view.Obstacle {
	site := a.obstacleSite(&o)
	row := view.Obstacle{
		ID: a.ID(o.Place), Reason: o.Reason.String(), Title: o.Reason.Title(), Stage: stageOf(&o), Site: site,
		What: o.What(site.Name), Advice: a.adviceAt(&o),
		ColdContexts: o.Missed.Contexts, ColdBytes: o.Missed.Bytes, ColdUsage: o.Missed.Usage,
		AtRisk: o.AtRisk, Wrong: o.Wrong, MaybeWrong: o.MaybeWrong, Unknown: o.Unknown,
		Allocations: o.Allocations, Allocation: o.Heaviest, AllocationKey: a.Keys().Call(o.Heaviest).String(),
		Node: draw.NodeAt(a.Findings, &o), NoWhatIf: a.WhyNoWhatIf(&o),
	}
	row.Resolvable = row.NoWhatIf == ""
	row.Near, row.Distinction = a.nearestOwn(&o), a.alike.ofObstacle(o.Place)
	if o.Call == ccg.NoCall {
		row.StackID = a.stackID(o.Frame)
	} else if stack := a.Program.Calls[o.Call].Frames(); len(stack) > 0 {
		row.StackID = a.stackID(stack[0])
	}
	return row
}

// adviceAt offers no remedy that the evidence cannot tell from a useless one.
func (a *Study) adviceAt(o *explain.Obstacle) string {
	if o.Reason == explain.InvokeOfNew && a.Program.Origin == ccg.FromBinary {
		return "The remedy depends on whether this is a new-expression or a direct call of the operator, " +
			"which look alike in machine code. " + tune.Advice(explain.PlainNew, 0)
	}
	return tune.AdviceAt(a.Findings, o, 0, a.libraryCode(o))
}
