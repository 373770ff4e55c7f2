package replay

import (
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// Step is the part of a stack that one call covers.
type Step = contexts.Step

// Steps cuts the first callers of a context into calls, from the allocation
// outward. It also returns the callers that it read, which may be more.
func (c *Climber) Steps(id FateID, frames int) ([]Step, []ccg.Frame) {
	s := new(contexts.Stack)
	c.Contexts.Open(c.ContextOf(id), s)
	steps := c.index.AppendSteps(nil, c.index.Call(c.Fates[id].Alloc).Func, s, frames)
	return steps, s.Frames
}

// Hop is a step, with the copy of its function that runs. A tail call that left no frame has an empty step.
type Hop struct {
	Step
	// Copy is the one whose code runs, and Called the one that its caller names, which may be an alias.
	// Both are SeveralCopies where that depends on unknown callers.
	Copy, Called int32
	// Frame is the first that the step covers.
	Frame ccg.Frame
}

// Route returns all that a context runs through: the allocation, and then each call outward.
func (c *Climber) Route(id FateID) []Hop {
	fate := &c.Fates[id]
	steps, frames := c.Steps(id, math.MaxInt)
	route := append(make([]Hop, 0, 1+len(steps)), Hop{Step: Step{Call: fate.Alloc}})
	for _, step := range steps {
		route = c.appendHop(route, step, frames)
	}
	c.descend(route, 0)
	if outermost := route[len(route)-1].Call; outermost != ccg.NoCall && c.mayBeCut(id) {
		c.enterAnyCopy(route, c.Plan.Copies(c.index.Call(outermost).Func), fate.End)
	}
	if !c.Plan.Hints(fate.Alloc) || c.IsObserved() {
		route[0].Copy = fate.Copy
	}
	return route
}

// mayBeCut reports whether a context can have callers beyond its stack.
func (r *Replay) mayBeCut(id FateID) bool {
	return !r.IsObserved() && !r.Contexts.IsWhole(r.ContextOf(id))
}

// appendHop adds a step, after the tail calls through which it enters the function below.
func (c *Climber) appendHop(route []Hop, step Step, frames []ccg.Frame) []Hop {
	if step.Enters {
		below := route[len(route)-1]
		for _, tail := range slices.Backward(c.tailCalls(step.Call, below.Call)) {
			route = append(route, Hop{Step: Step{Call: tail, First: step.First, End: step.First, Enters: true}})
		}
	}
	return append(route, Hop{Step: step, Frame: frames[step.First]})
}

// tailCalls returns those that lead from a call to the function of the one below it, if it takes any.
func (c *Climber) tailCalls(call, below ccg.CallID) []ccg.CallID {
	if callee, function := c.index.Call(call).Callee, c.index.Call(below).Func; callee != function {
		if chains := c.index.Tails.Chains(callee, function); len(chains) > 0 {
			return chains[0]
		}
	}
	return nil
}

// descend fills in the copies, given that of the outermost function.
func (c *Climber) descend(route []Hop, entered int32) {
	for i := len(route) - 1; i >= 0; i-- {
		route[i].Called = entered
		route[i].Copy, entered = c.enter(route[i].Step, entered)
	}
}

// enter returns the copy that runs where one copy of a step's function is called, and the copy that it calls in turn.
func (c *Climber) enter(step Step, called int32) (runs, calls int32) {
	if step.Call == ccg.NoCall {
		return called, 0
	}
	runs = c.body(c.index.Call(step.Call).Func, called)
	if !step.Enters {
		return runs, 0
	}
	return runs, c.target(step.Call, runs)
}

// enterAnyCopy settles the route of a trimmed context, whose outermost function may be entered in any copy.
func (c *Climber) enterAnyCopy(route []Hop, copies int32, end End) {
	if route[0].Copy == end.Copy {
		return
	}
	varying := len(route)
	for entered := int32(1); entered < copies && varying > 0; entered++ {
		alike, arrival := c.rejoin(route, entered)
		if end.Copy == SeveralCopies {
			varying = min(varying, alike)
		} else if arrival == end.Copy {
			c.descend(route, entered)
			return
		}
	}
	for i := varying; i < len(route); i++ {
		route[i].Copy, route[i].Called = SeveralCopies, SeveralCopies
	}
}

// rejoin enters a route's outermost function in another copy. It returns how many hops, from
// the allocation on, run in the same copies as before, and the copy of the allocation.
func (c *Climber) rejoin(route []Hop, entered int32) (alike int, arrival int32) {
	for i := len(route) - 1; i >= 0; i-- {
		arrival, entered = c.enter(route[i].Step, entered)
		if arrival == route[i].Copy {
			return i + 1, route[0].Copy
		}
	}
	return 0, arrival
}
