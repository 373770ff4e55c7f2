package contexts

import (
	"math"

	"ccgview/ccg"
)

// Next is the step at a position of a stack, above a function or NoFunc. It looks
// ahead only where there is a choice, so a reader can go on from any earlier step.
func (x *Index) Next(below ccg.FuncID, s *Stack, position int) Step {
	if call := x.Plain(s.Frames[position], below); call != ccg.NoCall {
		return Step{call, position, position + 1, true}
	}
	var buffer [4]Step
	choices := x.appendChoices(buffer[:0], below, s, position)
	switch len(choices) {
	case 0:
		return x.anyStep(s, position)
	case 1:
		return choices[0]
	}
	const callsAhead = 4
	best, furthest := choices[0], -1
	for _, step := range choices {
		if reach := x.reach(step, s, callsAhead); reach > furthest || reach == furthest && step.End > best.End {
			best, furthest = step, reach
		}
	}
	return best
}

// appendChoices lists the calls at a position that lead into a function, the shortest first, and one for each holder.
func (x *Index) appendChoices(choices []Step, below ccg.FuncID, s *Stack, position int) []Step {
	if below == ccg.NoFunc {
		return choices
	}
	for calls, end := range x.Matching(s, position) {
		holder := ccg.NoFunc
		for call := range x.Entering(calls, below) {
			if x.Call(call).Func != holder {
				choices, holder = append(choices, Step{call, position, end, true}), x.Call(call).Func
			}
		}
	}
	return choices
}

// reach is the position up to which a chain of calls goes on from a step, or
// MaxInt if it gets to the end of the stack or through so many calls.
func (x *Index) reach(step Step, s *Stack, calls int) int {
	if calls == 0 || !s.Has(step.End) {
		return math.MaxInt
	}
	var buffer [4]Step
	choices, furthest := x.appendChoices(buffer[:0], x.Call(step.Call).Func, s, step.End), step.End
	for i := len(choices) - 1; i >= 0 && furthest < math.MaxInt; i-- {
		furthest = max(furthest, x.reach(choices[i], s, calls-1))
	}
	return furthest
}
