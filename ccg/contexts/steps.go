package contexts

import (
	"slices"

	"ccgview/ccg"
)

// Lookahead is how many frames past those of interest a reading must hold.
// A wrong one, through a copy that was inlined elsewhere, ends within a few calls.
const Lookahead = 16

// AppendSteps cuts a stack above a function or NoFunc into calls, until they cover so many frames.
func (x *Index) AppendSteps(steps []Step, below ccg.FuncID, s *Stack, frames int) []Step {
	isFarEnough := func(r Reading[chain]) bool { return r.Position-Lookahead >= frames }
	for position := 0; position < frames && s.Has(position); {
		steps = x.appendBestReading(steps, s, Reading[chain]{position, below, chain{callsLeft: unlimited}}, isFarEnough)
		last := steps[len(steps)-1]
		position, below = last.End, x.Holder(last.Call)
	}
	for len(steps) > 0 && steps[len(steps)-1].First >= frames {
		steps = steps[:len(steps)-1]
	}
	return steps
}

// Next is the step at a position of a stack, above a function or NoFunc. It looks
// ahead only where there is a choice, so a reader can go on from any earlier step.
func (x *Index) Next(below ccg.FuncID, s *Stack, position int) Step {
	const callsAhead = 4
	isFarEnough := func(r Reading[chain]) bool {
		return r.State.callsLeft == 0 || r.Position > position && x.follower.IsUnambiguous()
	}
	var buffer [1 + callsAhead]Step
	return x.appendBestReading(buffer[:0], s, Reading[chain]{position, below, chain{callsLeft: len(buffer)}}, isFarEnough)[0]
}

// chain is the steps of a reading, by the last of their links, and how many more it may take.
type chain struct{ last, callsLeft int }

const unlimited = -1

// link is a step with the index of the link before it, which is always lower. Link 0 stands for the start.
type link struct {
	Step
	previous int
}

// appendBestReading adds at least one step. Of several readings it takes the one that
// leads furthest or far enough, and then the one with the longer call where they part.
func (x *Index) appendBestReading(steps []Step, s *Stack, start Reading[chain], isFarEnough func(Reading[chain]) bool) []Step {
	f := &x.follower
	x.links = append(x.links[:0], link{})
	f.Start(start)
	for start.Function != ccg.NoFunc && len(f.Open) > 0 {
		if isFarEnough(f.Open[0]) {
			f.Arrived = append(f.Arrived, f.pop())
			continue
		}
		f.Advance(s, func(from Reading[chain], step Step) {
			x.links = append(x.links, link{step, from.State.last})
			f.Add(step, chain{len(x.links) - 1, max(from.State.callsLeft-1, unlimited)})
		})
	}
	if len(x.links) == 1 {
		return append(steps, x.anyStep(s, start.Position))
	}
	ends := f.Arrived
	if len(ends) == 0 {
		ends = f.Stranded
	}
	best, first := ends[0].State.last, len(steps)
	for _, other := range ends[1:] {
		best = x.preferred(best, other.State.last)
	}
	for at := best; at > 0; at = x.links[at].previous {
		steps = append(steps, x.links[at].Step)
	}
	slices.Reverse(steps[first:])
	return steps
}

func (x *Index) mergeChains(into *chain, added chain) bool {
	if into.callsLeft != added.callsLeft {
		return false
	}
	into.last = x.preferred(into.last, added.last)
	return true
}

// preferred chooses between two chains by their last links: where they part, the longer call wins, or else the earlier.
func (x *Index) preferred(a, b int) int {
	i, j := a, b
	for x.links[i].previous != x.links[j].previous {
		if x.links[i].previous > x.links[j].previous {
			i = x.links[i].previous
		} else {
			j = x.links[j].previous
		}
	}
	if x.links[i].End > x.links[j].End || x.links[i].End == x.links[j].End && i < j {
		return a
	}
	return b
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
