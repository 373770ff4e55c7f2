package explain

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// Place is a reason and where it applies.
type Place struct {
	Reason Reason
	// Call is the call or allocation there, or NoCall for a frame without one.
	Call ccg.CallID
	// Frame is that frame, and 0 if there is a call.
	Frame ccg.Frame
}

// ID is the key of a place, after its reason.
func (f *Findings) ID(p Place) string {
	if p.Call == ccg.NoCall {
		return p.Reason.String() + ":" + f.Keys().Frame(p.Frame).String()
	}
	return p.Reason.String() + ":" + f.Keys().Call(p.Call).String()
}

// Obstacle is a place with the contexts that it sends the wrong way.
type Obstacle struct {
	Place
	// Node is the place's original node in the graph, or 0.
	Node ccg.NodeID
	// Missed contexts lose their hint always, and AtRisk ones from some callers.
	Missed, AtRisk replay.Tally
	// Wrong contexts are not cold and get a cold hint, and MaybeWrong ones may.
	Wrong, MaybeWrong replay.Tally
	// Unknown contexts, of both kinds, cannot be followed through a build.
	Unknown replay.Tally
	// Allocations counts those that it affects, and Heaviest is the most affected.
	Allocations int
	Heaviest    ccg.CallID
	// Example is the largest of the contexts.
	Example replay.FateID
	// Below are the functions that its contexts enter there, as far as they are known.
	Below []ccg.FuncID
}

// Cost is all the contexts that it affects.
func (o *Obstacle) Cost() replay.Tally {
	cost := o.Missed
	cost.Add(o.AtRisk)
	cost.Add(o.Wrong)
	cost.Add(o.MaybeWrong)
	cost.Add(o.Unknown)
	return cost
}

func (o *Obstacle) add(id replay.FateID, fates []replay.Fate) {
	if o.Cost().Contexts == 0 || fates[id].Tally.Compare(fates[o.Example].Tally) > 0 {
		o.Example = id
	}
	parts := [...]*replay.Tally{
		replay.Missed: &o.Missed, replay.CallerDependent: &o.AtRisk, replay.WronglyHinted: &o.Wrong,
		replay.MaybeWronglyHinted: &o.MaybeWrong, replay.Unknown: &o.Unknown,
	}
	parts[fates[id].Outcome()].Add(fates[id].Tally)
}

// heaviestFirst is the order in which obstacles are ranked.
func heaviestFirst(a, b Obstacle) int {
	// What is known to be lost comes before what may be fine.
	if unknown := min(a.Unknown.Contexts, 1) - min(b.Unknown.Contexts, 1); unknown != 0 {
		return unknown
	}
	return cmp.Or(b.Cost().Compare(a.Cost()), b.Missed.Compare(a.Missed), cmp.Compare(a.Example, b.Example))
}

// findObstacles gives a place to every context that is amiss, and ranks the places.
func (f *Findings) findObstacles() {
	var amiss []replay.FateID
	for _, id := range f.Counted() {
		if f.Fates[id].Outcome().IsAmiss() {
			amiss = append(amiss, id)
		}
	}
	f.obstacleOf = slices.Repeat([]int32{NoObstacle}, len(f.Fates))
	verdicts := f.diagnose(amiss)
	f.markUncopyable(amiss, verdicts)
	numbers := map[Place]int32{}
	for i, v := range verdicts {
		number, known := numbers[v.place]
		if !known {
			number = int32(len(numbers))
			numbers[v.place] = number
		}
		f.obstacleOf[amiss[i]] = number
	}
	f.Obstacles = slices.Grow(f.Obstacles, len(numbers))[:len(numbers)]
	for i, v := range verdicts {
		obstacle := &f.Obstacles[f.obstacleOf[amiss[i]]]
		if obstacle.Cost().Contexts == 0 {
			obstacle.Place, obstacle.Node = v.place, v.node
		}
		obstacle.add(amiss[i], f.Fates)
		if last := len(obstacle.Below) - 1; v.below != ccg.NoFunc && (last < 0 || obstacle.Below[last] != v.below) {
			obstacle.Below = append(obstacle.Below, v.below)
		}
	}
	f.rankObstacles(amiss)
	f.countAllocations(amiss)
}

// rankObstacles sorts them, and gives the contexts their new numbers.
func (f *Findings) rankObstacles(amiss []replay.FateID) {
	slices.SortFunc(f.Obstacles, heaviestFirst)
	ranks := make([]int32, len(f.Obstacles))
	for rank := range f.Obstacles {
		ranks[f.obstacleOf[f.Obstacles[rank].Example]] = int32(rank)
	}
	for _, id := range amiss {
		f.obstacleOf[id] = ranks[f.obstacleOf[id]]
	}
}

// countAllocations finds how many allocations each obstacle affects, and which one most.
func (f *Findings) countAllocations(amiss []replay.FateID) {
	type share struct {
		allocation      ccg.CallID
		tally, heaviest replay.Tally
	}
	shares := slices.Repeat([]share{{allocation: ccg.NoCall}}, len(f.Obstacles))
	for _, id := range amiss {
		fate, obstacle, s := &f.Fates[id], &f.Obstacles[f.obstacleOf[id]], &shares[f.obstacleOf[id]]
		if s.allocation != fate.Alloc {
			s.allocation, s.tally = fate.Alloc, replay.Tally{}
			obstacle.Allocations++
		}
		s.tally.Add(fate.Tally)
		if s.tally.Compare(s.heaviest) > 0 {
			s.heaviest, obstacle.Heaviest = s.tally, fate.Alloc
		}
	}
}

// ObstaclesOf ranks the obstacles of one allocation, counting only its contexts.
func (f *Findings) ObstaclesOf(allocation ccg.CallID) []Obstacle {
	return f.ObstaclesAmong(f.FatesOf(allocation))
}

// ObstaclesAmong ranks the obstacles of some contexts, counting only those.
func (f *Findings) ObstaclesAmong(fates []replay.FateID) (obstacles []Obstacle) {
	positions := make(map[int32]int)
	for _, id := range fates {
		number := f.obstacleOf[id]
		if number == NoObstacle {
			continue
		}
		if _, known := positions[number]; !known {
			positions[number] = len(obstacles)
			o := &f.Obstacles[number]
			uncounted := Obstacle{Place: o.Place, Node: o.Node, Allocations: o.Allocations, Heaviest: o.Heaviest, Below: o.Below}
			obstacles = append(obstacles, uncounted)
		}
		obstacles[positions[number]].add(id, f.Fates)
	}
	slices.SortFunc(obstacles, heaviestFirst)
	return obstacles
}
