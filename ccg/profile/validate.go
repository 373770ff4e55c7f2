package profile

import (
	"fmt"

	"ccgview/ccg/load/fault"
)

// The limits keep a small file whose stacks share their frames from asking for
// unbounded time or memory.
const (
	// MaxDepth is the most frames in one stack.
	MaxDepth = 1_000_000
	// MaxFrames is the most frames in all stacks together.
	MaxFrames = 1_000_000_000
	// maxInlined is how many frames the inlined calls may have, beyond a few for each node.
	maxInlined = 10_000_000
)

const remake = "Make the file again."

// Validate checks that the indexes are in range and the stacks within the limits.
func (p *Profile) Validate() error { return p.ValidateNodes()(p.Contexts) }

// ValidateNodes does the part of [Profile.Validate] that needs no contexts, and returns the rest.
func (p *Profile) ValidateNodes() (finish func([]Context) error) {
	// Each node has so many frames in its stack, and starts with so many inlined ones.
	type lengths struct{ depth, inlined int32 }
	ofNode := make([]lengths, len(p.Nodes))
	var size extent
	for i, node := range p.Nodes {
		if node.Frame >= uint32(len(p.Frames)) || node.Caller < NoNode || int(node.Caller) >= i {
			return func([]Context) error {
				return &fault.Error{Problem: "a call stack refers to a frame that does not exist", Next: remake}
			}
		}
		var above lengths
		if node.Caller != NoNode {
			above = ofNode[node.Caller]
		}
		ofNode[i].depth = above.depth + 1
		if p.Frames[node.Frame].Inline {
			ofNode[i].inlined = above.inlined + 1
		} else {
			size.inlined += int64(above.inlined)
		}
	}
	return func(contexts []Context) error {
		size.inlinedLimit = maxInlined + 16*int64(len(ofNode)+len(contexts))
		for _, context := range contexts {
			if context.Stack < 0 || int(context.Stack) >= len(ofNode) {
				return &fault.Error{Problem: "an allocation has no call stack", Next: remake}
			}
			leaf := ofNode[context.Stack]
			size.addStack(int64(leaf.depth))
			size.inlined += int64(leaf.inlined)
		}
		return size.check()
	}
}

// extent is what the limits apply to.
type extent struct{ deepest, frames, inlined, inlinedLimit int64 }

func (e *extent) addStack(depth int64) { e.deepest, e.frames = max(e.deepest, depth), e.frames+depth }

func (e *extent) check() error {
	var problem string
	switch {
	case e.deepest > MaxDepth:
		problem = fmt.Sprintf("a call stack has %d frames, and the limit is %d", e.deepest, MaxDepth)
	case e.frames > MaxFrames:
		problem = fmt.Sprintf("the call stacks have %d frames in all, and the limit is %d", e.frames, MaxFrames)
	case e.inlined > e.inlinedLimit:
		problem = fmt.Sprintf("the calls are inlined through %d frames in all, and the limit is %d", e.inlined, e.inlinedLimit)
	default:
		return nil
	}
	return &fault.Error{Problem: problem, Next: "Profile again with a smaller MEMPROF_OPTIONS=malloc_context_size."}
}
