package profile

import (
	"slices"

	"ccgview/ccg/internal/cores"
	"ccgview/ccg/internal/lookup"
	"ccgview/ccg/load/fault"
)

// EndOfStack follows the outermost call of a stack.
const EndOfStack int32 = -1

// Splice makes a profile of stacks, which are lists of indexes in calls,
// innermost first. The Stack of a context says where its list starts, and neither
// may change afterwards. A call is a frame after those that were inlined into
// it, or no frame at all, and a context without any frame is left out.
func Splice(calls [][]Frame, stacks []int32, contexts []Context) (*Spliced, error) {
	s := &Spliced{calls: make([]int32, len(calls)), stacks: stacks, outer: make([]int32, len(contexts))}
	s.leaves = slices.Repeat([]int32{NoNode}, len(contexts))
	size := extent{inlinedLimit: maxInlined + 16*int64(len(stacks))}
	facts, outermost := s.addCalls(calls, &size)
	s.tree.Contexts = contexts
	for _, p := range cores.Gather(len(contexts), func(from, to int) *splicer {
		p := &splicer{Spliced: s, facts: slices.Clone(facts), outermost: outermost, known: lookup.New(len(calls))}
		for i := from; i < to && !p.malformed && p.size.frames <= MaxFrames; i++ {
			p.malformed = !p.addContext(i, &contexts[i])
		}
		return p
	}) {
		if p.malformed {
			return nil, &fault.Error{Problem: "a call stack refers to a call that does not exist", Next: remake}
		}
		s.steps, size.deepest, size.frames = append(s.steps, p.found...), max(size.deepest, p.size.deepest), size.frames+p.size.frames
	}
	if err := size.check(); err != nil {
		return nil, err
	}
	return s, nil
}

// callStep is a call in some stack, with the outermost frame of the call below it.
type callStep struct {
	call  int32
	frame uint32
}

// splicer learns all that is needed of some stacks in one pass, since they are most of a raw profile.
type splicer struct {
	*Spliced
	facts []callFacts
	// outermost has that frame of each call.
	outermost []uint32
	// known has the call and the kind of each of the steps that were found.
	known     lookup.Table
	found     []callStep
	size      extent
	malformed bool
}

type callFacts struct {
	frames uint32
	// kind is that of a step to this call, and last that of the latest step from it.
	kind, last stepKind
}

// addCalls makes the tree of the calls' own frames.
func (s *Spliced) addCalls(calls [][]Frame, size *extent) (facts []callFacts, outermost []uint32) {
	var b Builder
	facts, outermost = make([]callFacts, len(calls)), make([]uint32, len(calls))
	for i, frames := range calls {
		node := NoNode
		for _, frame := range slices.Backward(frames) {
			frame.Inline = node != NoNode
			index := b.Frame(frame)
			node = b.nodes.append(Node{index, node})
			if !frame.Inline {
				outermost[i] = index
			}
		}
		s.calls[i] = node
		size.inlined += int64(len(frames))
	}
	s.tree = b.Draft()
	kinds := stepKinds(s.tree.Frames)
	for i, frames := range calls {
		if len(frames) > 0 {
			facts[i] = callFacts{frames: uint32(len(frames)), kind: kinds[outermost[i]], last: noStep}
		}
	}
	return facts, outermost
}

// addContext reports whether the context's list is well formed.
func (p *splicer) addContext(i int, c *Context) bool {
	stacks, facts := p.stacks, p.facts
	isCall := func(at int) bool { return uint(at) < uint(len(stacks)) && uint(stacks[at]) < uint(len(facts)) }
	at := int(c.Stack)
	for isCall(at) && facts[stacks[at]].frames == 0 {
		at++
	}
	if isCall(at) {
		p.leaves[i], p.outer[i] = p.calls[stacks[at]], int32(at+1)
		at += p.addSteps(stacks[at:])
	}
	return uint(at) < uint(len(stacks)) && stacks[at] == EndOfStack
}

// addSteps goes through a list of calls, of which the first has frames, and returns its length.
func (p *splicer) addSteps(stack []int32) int {
	facts, callee, length := p.facts, stack[0], 1
	depth, kind := int64(facts[callee].frames), facts[callee].kind
	for ; length < len(stack) && uint(stack[length]) < uint(len(facts)); length++ {
		call := stack[length]
		if f := &facts[call]; f.frames != 0 {
			if f.last != kind {
				f.last = kind
				p.addStep(call, callee)
			}
			depth, callee, kind = depth+int64(f.frames), call, f.kind
		}
	}
	p.size.addStack(depth)
	return length
}

func (p *splicer) addStep(call, callee int32) {
	if key := lookup.Pair(uint32(call), uint32(p.facts[callee].kind)); p.known.Get(key) == lookup.Absent {
		p.known.Put(key, 0)
		p.found = append(p.found, callStep{call, p.outermost[callee]})
	}
}
