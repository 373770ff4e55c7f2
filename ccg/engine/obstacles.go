package engine

import (
	"slices"
	"strconv"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/report"
)

// Obstacles lists the places that block cold bytes, by default the heaviest first.
func (e *Engine) Obstacles(q ListQuery) (Page[report.Obstacle], error) {
	a, err := e.analysed()
	if err != nil {
		return Page[report.Obstacle]{}, err
	}
	list := a.lists.obstacles.get(q.whole(), func() []explain.Obstacle {
		matches := a.source.names.matcher(q.Search)
		list := slices.DeleteFunc(slices.Clone(a.Obstacles), func(o explain.Obstacle) bool {
			if q.Filter != "" && q.Filter != o.Reason.String() {
				return true
			}
			if q.Search == "" {
				return false
			}
			site := a.obstacleSite(&o)
			return !matches(ccg.Location{Function: site.Symbol, File: site.File}) && !matches(ccg.Location{Function: site.Function})
		})
		if q.Sort == "name" {
			sortByName(list, func(o explain.Obstacle) string { return a.obstacleSite(&o).Name })
		}
		return list
	})
	return pageOf(list, q.Window, a.obstacleRow), nil
}

// obstacleNumber is the rank of the obstacle with an id, or explain.NoObstacle.
func (a *analysis) obstacleNumber(id string) int32 {
	return int32(slices.IndexFunc(a.Obstacles, func(o explain.Obstacle) bool { return o.ID() == id }))
}

func (a *analysis) obstacle(id string) (*explain.Obstacle, error) {
	number := a.obstacleNumber(id)
	if number == explain.NoObstacle {
		return nil, badRequest("there is no obstacle %q with these options; the summary lists them", id)
	}
	return &a.Obstacles[number], nil
}

func (a *analysis) obstacleSite(o *explain.Obstacle) report.Site {
	switch {
	case o.Call == ccg.NoCall:
		return a.nodeSite(o.Node)
	case o.Reason == explain.SameStack:
		site, _ := a.allocationSite(o.Call)
		return site
	}
	return a.callSite(o.Call)
}

func (a *analysis) obstacleRow(o explain.Obstacle) report.Obstacle {
	site := a.obstacleSite(&o)
	row := report.Obstacle{
		ID: o.ID(), Reason: o.Reason.String(), Title: o.Reason.Title(), Site: site,
		What: o.Reason.What(site.Name), Advice: o.Reason.Advice(),
		ColdContexts: o.Missed.Contexts, ColdBytes: o.Missed.Bytes, AtRisk: o.AtRisk,
		Allocations: o.Allocations, Allocation: o.Heaviest, Node: o.Node, Resolvable: o.Resolvable(),
	}
	if o.Call == ccg.NoCall {
		row.StackID = a.stackID(o.Frame)
	} else if stack := a.program.Calls[o.Call].Stack; len(stack) > 0 {
		row.StackID = a.stackID(stack[0])
	}
	return row
}

// stackID is a string because a JavaScript number cannot hold it.
func (a *analysis) stackID(frame ccg.Frame) string {
	return strconv.FormatUint(a.program.StackIDs[frame], 10)
}
