package profile

import (
	"slices"

	"ccgview/ccg/internal/lookup"
	"ccgview/ccg/load/fault"
)

// EndOfStack follows the outermost call of a stack.
const EndOfStack int32 = -1

// Splice makes a profile of stacks, which are lists of indexes in calls,
// innermost first, and must not change afterwards. The Stack of a context says
// where its list starts. A call is a frame after those that were inlined into
// it, or no frame at all, and a context without any frame is left out.
func Splice(calls [][]Frame, stacks []int32, contexts []Context) (*Spliced, error) {
	p := splicer{
		Spliced: &Spliced{calls: make([]int32, len(calls)), stacks: stacks, outer: make([]int32, 0, len(contexts))},
		facts:   make([]callFacts, len(calls)), known: lookup.New(len(calls)),
		size: extent{inlinedLimit: maxInlined + 16*int64(len(stacks))},
	}
	p.addCalls(calls)
	p.tree.Contexts = make([]Context, 0, len(contexts))
	for i := range contexts {
		if !p.addContext(&contexts[i]) {
			return nil, &fault.Error{Problem: "a call stack refers to a call that does not exist", Next: remake}
		}
		if p.size.frames > MaxFrames {
			break
		}
	}
	if err := p.size.check(); err != nil {
		return nil, err
	}
	return p.Spliced, nil
}

// callStep is a call in some stack, with the outermost frame of the call below it.
type callStep struct {
	call  int32
	frame uint32
}

// splicer learns all that is needed of the stacks in one pass, since they are most of a raw profile.
type splicer struct {
	*Spliced
	facts []callFacts
	// outermost has that frame of each call.
	outermost []uint32
	// known has the call and the kind of each of the steps.
	known lookup.Table
	size  extent
}

type callFacts struct {
	frames uint32
	// kind is that of a step to this call, and last that of the latest step from it.
	kind, last stepKind
}

func (p *splicer) addCalls(calls [][]Frame) {
	var b Builder
	p.outermost = make([]uint32, len(calls))
	for i, frames := range calls {
		node := NoNode
		for _, frame := range slices.Backward(frames) {
			frame.Inline = node != NoNode
			index := b.Frame(frame)
			if node = b.Extend(index, node); !frame.Inline {
				p.outermost[i] = index
			}
		}
		p.calls[i] = node
		p.size.inlined += int64(len(frames))
	}
	p.tree = b.Draft()
	kinds := stepKinds(p.tree.Frames)
	for i, frames := range calls {
		if len(frames) > 0 {
			p.facts[i] = callFacts{frames: uint32(len(frames)), kind: kinds[p.outermost[i]], last: noStep}
		}
	}
}

// addContext reports whether the context's list is well formed.
func (p *splicer) addContext(c *Context) bool {
	stacks, facts := p.stacks, p.facts
	depth, innermost := int64(0), 0
	callee, kind := int32(0), noStep
	at := int(c.Stack)
	for ; uint(at) < uint(len(stacks)) && uint(stacks[at]) < uint(len(facts)); at++ {
		call := stacks[at]
		f := &facts[call]
		if f.frames == 0 {
			continue
		}
		if depth == 0 {
			innermost = at
		} else if f.last != kind {
			f.last = kind
			p.addStep(call, callee)
		}
		depth, callee, kind = depth+int64(f.frames), call, f.kind
	}
	if depth > 0 {
		p.size.addStack(depth)
		p.tree.Contexts = append(p.tree.Contexts, Context{p.calls[stacks[innermost]], c.Counters})
		p.outer = append(p.outer, int32(innermost+1))
	}
	return uint(at) < uint(len(stacks)) && stacks[at] == EndOfStack
}

func (p *splicer) addStep(call, callee int32) {
	if key := lookup.Pair(uint32(call), uint32(p.facts[callee].kind)); p.known.Get(key) == lookup.Absent {
		p.known.Put(key, 0)
		p.steps = append(p.steps, callStep{call, p.outermost[callee]})
	}
}
