package analysis

import (
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// mostRounds bounds how far a what-if looks behind its obstacle.
const mostRounds = 6

// Resolvable returns the obstacle with an id, if it can be taken away.
func (a *Analysis) Resolvable(id string) (*explain.Obstacle, error) {
	number := a.ObstacleNumber(id)
	if number == explain.NoObstacle {
		return nil, BadRequest("there is no obstacle %q with these options; the summary lists them", id)
	}
	if why := tune.WhyUnresolvable(a.Findings, &a.Obstacles[number]); why != "" {
		return nil, BadRequest("%s cannot be taken as resolved, because %s; the summary marks the obstacles that can", id, why)
	}
	return &a.Obstacles[number], nil
}

// WhyNoWhatIf is empty if an obstacle can be taken away. That of a build can only be tried in its prediction.
// Otherwise it gives the reason, and the most that could be won.
func (a *Analysis) WhyNoWhatIf(o *explain.Obstacle) string {
	why := "the prediction from the objects does not have this obstacle"
	if a.Prediction == nil {
		why = tune.WhyUnresolvable(a.Findings, o)
	} else if number := a.Prediction.ObstacleNumber(a.ID(o.Place)); number != explain.NoObstacle {
		why = tune.WhyUnresolvable(a.Prediction.Findings, &a.Prediction.Obstacles[number])
	}
	if why == "" {
		return ""
	}
	text := "There is no what-if, because " + why + "."
	atStake := view.Tally{Contexts: o.Missed.Contexts + o.AtRisk.Contexts, Bytes: o.Missed.Bytes + o.AtRisk.Bytes}
	if atStake.Contexts > 0 {
		text += " At most " + a.Measure().Amount(atStake) + " can be won here."
	}
	return text
}

// Without analyses again with some obstacles resolved.
func (a *Analysis) Without(obstacles ...*explain.Obstacle) (*Analysis, error) {
	p := a.Premises
	p.resolved = slices.Clip(p.resolved)
	for _, obstacle := range obstacles {
		p.resolved = append(p.resolved, a.ID(obstacle.Place))
	}
	next, err := p.run(tune.Resolve(a.Findings, obstacles...))
	if err == nil && a.isLive {
		next = next.ByLiveBytes()
	}
	return next, err
}

// WhatIf is what resolving one obstacle gains.
type WhatIf struct {
	Obstacle *explain.Obstacle
	Effect   view.Effect
	// Behind are the obstacles that stop its contexts next.
	Behind []view.Obstacle
	// WithBehind is nil if none of those can be resolved.
	WithBehind *view.Further

	// stopped are the cold contexts that it stops.
	stopped []replay.FateID
	// further counts the obstacles that were resolved behind it.
	further int
}

// batch has at most one what-if for each of the program's independent parts, so they can share a run of the pass.
type batch map[int32]*WhatIf

// Describer makes the rows of obstacles, so that the analysis which has them need not be kept.
type Describer func(*Analysis, []explain.Obstacle) []view.Obstacle

// WhatIfs tries each of some obstacles alone.
func (a *Analysis) WhatIfs(obstacleIDs []string, describe Describer) ([]WhatIf, error) {
	whatIfs := make([]WhatIf, len(obstacleIDs))
	var batches []batch
	taken := map[int32]int{}
	for i, id := range obstacleIDs {
		obstacle, err := a.Resolvable(id)
		if err != nil {
			return nil, err
		}
		part := a.partOf(obstacle.Heaviest)
		if taken[part] == len(batches) {
			batches = append(batches, batch{})
		}
		whatIfs[i].Obstacle = obstacle
		batches[taken[part]][part] = &whatIfs[i]
		taken[part]++
	}
	for _, b := range batches {
		if err := a.try(b, describe); err != nil {
			return nil, err
		}
	}
	return whatIfs, nil
}

func (a *Analysis) partOf(call ccg.CallID) int32 { return a.Parts()[a.Program.Calls[call].Func] }

func (a *Analysis) try(b batch, describe Describer) error {
	for _, id := range a.Counted() {
		w, number := b[a.partOf(a.Fates[id].Alloc)], a.ObstacleOf(id)
		if w != nil && number != explain.NoObstacle && &a.Obstacles[number] == w.Obstacle && a.Fates[id].Kind == ccg.Cold {
			w.stopped = append(w.stopped, id)
		}
	}
	var obstacles []*explain.Obstacle
	for _, part := range slices.Sorted(maps.Keys(b)) {
		obstacles = append(obstacles, b[part].Obstacle)
	}
	next, err := a.Without(obstacles...)
	if err != nil {
		return err
	}
	effects := next.effectsSince(a)
	for part, w := range b {
		w.Effect, w.Behind = effects(part), describe(next, next.ObstaclesAmong(w.stopped))
	}
	last, err := next.withoutThoseBehind(b)
	if err != nil || last == next {
		return err
	}
	effects = last.effectsSince(a)
	for part, w := range b {
		if w.further > 0 {
			w.WithBehind = &view.Further{Obstacles: w.further, Effect: effects(part)}
		}
	}
	return nil
}

// withoutThoseBehind goes on resolving whatever stops the batch's contexts. One
// remedy, such as a PGO profile, usually takes away a whole row of obstacles.
func (a *Analysis) withoutThoseBehind(b batch) (last *Analysis, err error) {
	last = a
	tried := map[string]bool{}
	for range mostRounds {
		for _, id := range last.resolved {
			tried[id] = true
		}
		var behind []*explain.Obstacle
		for _, part := range slices.Sorted(maps.Keys(b)) {
			for _, share := range last.ObstaclesAmong(b[part].stopped) {
				obstacle := &last.Obstacles[last.ObstacleOf(share.Example)]
				if tune.Resolvable(last.Findings, obstacle) && !tried[last.ID(obstacle.Place)] {
					behind = append(behind, obstacle)
					b[part].further++
				}
			}
		}
		if len(behind) == 0 {
			break
		}
		if last, err = last.Without(behind...); err != nil {
			return nil, err
		}
	}
	return last, nil
}

// effectsSince gives, for each part of an earlier program, what its changes alone do to the whole.
func (a *Analysis) effectsSince(earlier *Analysis) func(part int32) view.Effect {
	type sides struct {
		replay.Change
		before, after replay.Totals
	}
	parts, changes := a.PartsLike(earlier.Findings), map[int32]*sides{}
	of := func(function ccg.FuncID) *sides {
		if changes[parts[function]] == nil {
			changes[parts[function]] = &sides{}
		}
		return changes[parts[function]]
	}
	for _, id := range earlier.Counted() {
		of(earlier.Program.Calls[earlier.Fates[id].Alloc].Func).before.Add(&earlier.Fates[id])
	}
	for _, id := range a.Counted() {
		fate := &a.Fates[id]
		changed := of(a.Program.Calls[fate.Alloc].Func)
		changed.after.Add(fate)
		if !fate.Repeat {
			changed.Count(&earlier.Fates[id], fate)
		}
	}
	for _, clone := range earlier.Plan.Clones {
		of(clone.Func).before.FunctionClones++
	}
	for _, clone := range a.Plan.Clones {
		of(clone.Func).after.FunctionClones++
	}
	return func(part int32) view.Effect {
		c := changes[part]
		return view.Effect{
			Change: changeFrom(earlier.Totals, c.Change), After: earlier.Totals.Replacing(c.before, c.after),
			ClonesAdded: c.after.FunctionClones - c.before.FunctionClones,
		}
	}
}
