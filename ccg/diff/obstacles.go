package diff

import (
	"cmp"
	"slices"

	"ccgview/ccg/view"
)

// Obstacles returns those that came, went or now cost something else, the largest change
// first. ByID finds the change of each obstacle that has one, those of the old side under [view.OldPrefix].
func Obstacles(old, now []view.Obstacle, m view.Measure) (changes []view.ObstacleChange, byID map[string]view.ObstacleChange) {
	where := func(o *view.Obstacle) place { return placeOf(o.ID, o.Reason, o.Site) }
	changes, byID = []view.ObstacleChange{}, map[string]view.ObstacleChange{}
	for _, p := range pairPlaces(placesOf(old, where), placesOf(now, where)) {
		change := view.ObstacleChange{Status: view.Stayed, Old: merged(old, p.old, addCost), New: merged(now, p.now, addCost)}
		before, after := change.Costs()
		switch {
		case change.Old == nil:
			change.Status = view.Came
		case change.New == nil:
			change.Status = view.Went
		case m.Weight(before) == m.Weight(after):
			continue
		}
		change.Text, change.Worse = m.Difference(before, after), m.Weight(after) > m.Weight(before)
		changes = append(changes, change)
		for _, i := range p.now {
			byID[now[i].ID] = change
		}
		for _, i := range p.old {
			byID[view.OldPrefix+old[i].ID] = change
		}
	}
	slices.SortStableFunc(changes, func(a, b view.ObstacleChange) int {
		return cmp.Compare(ObstacleSize(b, m), ObstacleSize(a, m))
	})
	return changes, byID
}

// ObstacleSize is how much its cost has changed.
func ObstacleSize(change view.ObstacleChange, m view.Measure) uint64 {
	return m.Weight(distance(change.Costs()))
}

func addCost(sum, other *view.Obstacle) {
	sum.ColdContexts, sum.ColdBytes = sum.ColdContexts+other.ColdContexts, sum.ColdBytes+other.ColdBytes
	sum.AtRisk.Add(other.AtRisk)
	sum.Wrong.Add(other.Wrong)
	sum.MaybeWrong.Add(other.MaybeWrong)
	sum.Unknown.Add(other.Unknown)
}
