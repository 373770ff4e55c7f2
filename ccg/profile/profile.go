// Package profile holds measured allocation contexts, and turns them into a
// [ccg.Program] as LLVM's profile matcher would: classify, deduplicate, trim.
//
// A [Profile] is what a reader found in a file. A [Model] is that profile with
// all work done that no threshold changes, and [Model.Match] does the rest.
package profile

import (
	"fmt"
	"slices"

	"ccgview/ccg/load/fault"
)

// Profile is the contexts of one or more runs, with their stacks as a tree.
// Equal stacks may appear several times, and need not share nodes.
type Profile struct {
	Frames   []Frame
	Nodes    []Node
	Contexts []Context
}

// Frame is a place in a function's text.
type Frame struct {
	// Function is a GUID.
	Function uint64
	// LineOffset counts from the function's first line.
	LineOffset, Column uint32
	// Inline says that the function was inlined into the next frame's.
	Inline bool
}

// Node is a frame together with all the frames above it.
type Node struct {
	// Frame indexes Profile.Frames.
	Frame uint32
	// Caller is the index of an earlier node, or NoNode.
	Caller int32
}

// NoNode is the caller of an outermost frame.
const NoNode int32 = -1

// Context is what was measured for one stack.
type Context struct {
	// Stack is the node of the innermost frame.
	Stack int32
	Counters
}

// Counters are the sums over a context's allocations that decide its kind.
type Counters struct {
	Count, Bytes uint64
	// Lifetime is in milliseconds.
	Lifetime uint64
	// Density is in hundredths of an access per byte and second.
	Density uint64
}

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

// Validate checks that the indexes are in range and the stacks within the limits.
func (p *Profile) Validate() error {
	type extent struct{ depth, inlined int32 }
	extents := make([]extent, len(p.Nodes))
	inlined := int64(0)
	for i, node := range p.Nodes {
		if node.Frame >= uint32(len(p.Frames)) || node.Caller < NoNode || int(node.Caller) >= i {
			return &fault.Error{Problem: "a call stack refers to a frame that does not exist", Next: "Make the file again."}
		}
		var above extent
		if node.Caller != NoNode {
			above = extents[node.Caller]
		}
		extents[i].depth = above.depth + 1
		if p.Frames[node.Frame].Inline {
			extents[i].inlined = above.inlined + 1
		} else {
			inlined += int64(above.inlined)
		}
	}
	frames := int64(0)
	for _, context := range p.Contexts {
		if context.Stack < 0 || int(context.Stack) >= len(p.Nodes) {
			return &fault.Error{Problem: "an allocation has no call stack", Next: "Make the file again."}
		}
		leaf := extents[context.Stack]
		if leaf.depth > MaxDepth {
			return tooDeep(fmt.Sprintf("a call stack has %d frames, and the limit is %d", leaf.depth, MaxDepth))
		}
		frames += int64(leaf.depth)
		inlined += int64(leaf.inlined)
	}
	if frames > MaxFrames {
		return tooDeep(fmt.Sprintf("the call stacks have %d frames in all, and the limit is %d", frames, MaxFrames))
	}
	if limit := maxInlined + 16*int64(len(p.Nodes)+len(p.Contexts)); inlined > limit {
		return tooDeep(fmt.Sprintf("the calls are inlined through %d frames in all, and the limit is %d", inlined, limit))
	}
	return nil
}

func tooDeep(problem string) error {
	return &fault.Error{Problem: problem, Next: "Profile again with a smaller MEMPROF_OPTIONS=malloc_context_size."}
}

// Functions returns the distinct GUIDs in the frames, sorted.
func (p *Profile) Functions() []uint64 {
	guids := make([]uint64, len(p.Frames))
	for i, frame := range p.Frames {
		guids[i] = frame.Function
	}
	slices.Sort(guids)
	return slices.Compact(guids)
}

// Merge joins runs as llvm-profdata does: it keeps all their contexts and adds
// no counters up. Of equal stacks, a Model then counts the largest.
func Merge(profiles ...*Profile) (*Profile, error) {
	if len(profiles) == 1 {
		return profiles[0], nil
	}
	var b Builder
	for _, p := range profiles {
		b.AddMapped(p, func(frame Frame) []Frame { return []Frame{frame} })
	}
	return b.Profile()
}
