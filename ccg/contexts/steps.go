package contexts

import (
	"slices"

	"ccgview/ccg"
)

// Step is the part of a stack that one call covers.
type Step struct {
	// Call is NoCall for a frame that no call has.
	Call ccg.CallID
	// The step covers the frames from First up to, but not including, End.
	First, End int
	// Enters says that the call is known to lead into the function of the step before.
	Enters bool
}

// lookahead is how far past the frames that are asked for a reading must hold.
// A wrong one, through a copy that was inlined elsewhere, ends within a few calls.
const lookahead = 16

// AppendSteps cuts a stack above a function into calls, until they cover so many
// frames. Of several readings it takes the one that leads furthest, and then
// the one with the longest calls.
func (x *Index) AppendSteps(steps []Step, below ccg.FuncID, s *Stack, frames int) []Step {
	for position := 0; position < frames && s.Has(position); position = steps[len(steps)-1].End {
		before := len(steps)
		if below != ccg.NoFunc {
			steps = x.appendChain(steps, below, s, position, frames)
		}
		if len(steps) == before {
			steps = append(steps, x.anyStep(s, position))
		}
		below = ccg.NoFunc
		if steps[len(steps)-1].Call != ccg.NoCall {
			below = x.Call(steps[len(steps)-1].Call).Func
		}
	}
	s.Has(min(frames, len(s.Frames)) + lookahead)
	for len(steps) > 0 && steps[len(steps)-1].First >= frames {
		steps = steps[:len(steps)-1]
	}
	return steps
}

// anyStep is the longest call at a position, wherever it leads.
func (x *Index) anyStep(s *Stack, position int) Step {
	step := Step{Call: ccg.NoCall, First: position, End: position + 1}
	for calls, end := range x.Matching(s, position) {
		step.Call, step.End = calls[0], end
		// The promoted targets stand first, but it was none of them that ran.
		if i := slices.IndexFunc(calls, func(id ccg.CallID) bool { return x.Call(id).Callee == ccg.NoFunc }); i >= 0 {
			step.Call = calls[i]
		}
	}
	return step
}

// link is a step of a search, with the function that it arrives in and the link before.
type link struct {
	Step
	function ccg.FuncID
	previous int
}

// wasReached keeps a search from going on twice from one place. An earlier way there was found after the link that both start from.
func wasReached(links []link, added link) bool {
	return slices.ContainsFunc(links[added.previous+1:], func(l link) bool { return l.End == added.End && l.function == added.function })
}

// appendChain searches depth first for calls that each lead into the function of the one before.
func (x *Index) appendChain(steps []Step, below ccg.FuncID, s *Stack, start, frames int) []Step {
	links, todo, best := x.links[:0], x.todo[:0], 0
	links, todo = append(links, link{Step{End: start}, below, -1}), append(todo, 0)
	for len(todo) > 0 {
		at := todo[len(todo)-1]
		from := links[at]
		todo = todo[:len(todo)-1]
		if from.End > links[best].End {
			best = at
		}
		if from.End-lookahead >= frames || !s.Has(from.End) {
			break
		}
		for calls, end := range x.Matching(s, from.End) {
			first := len(todo)
			for call := range x.Entering(calls, from.function) {
				if added := (link{Step{call, from.End, end, true}, x.Call(call).Func, at}); !wasReached(links, added) {
					todo, links = append(todo, len(links)), append(links, added)
				}
			}
			slices.Reverse(todo[first:])
		}
	}
	x.links, x.todo = links, todo
	first := len(steps)
	for at := best; at > 0; at = links[at].previous {
		steps = append(steps, links[at].Step)
	}
	slices.Reverse(steps[first:])
	return steps
}
