package profile

import (
	"math"
	"slices"
)

// Spliced is a profile whose stacks are lists of calls, each of which stands for
// its frames. That is what a raw profile records, and making one tree of its
// frames takes longer than all that a [Model] does with them.
type Spliced struct {
	// tree has the contexts. If there are stacks, it has only each call's own
	// frames, and leaves has the node of each context's innermost call, or NoNode if it has none.
	tree   *Profile
	leaves []int32
	// calls has the node of each call's innermost frame, or NoNode if it has none.
	calls []int32
	// stacks is lists of indexes in calls, and outer has where each context's goes on after its innermost call.
	stacks, outer []int32
	// steps has enough of the neighbours in the stacks to stand for all.
	steps []callStep
}

// Spliced returns the same profile, with nothing left to splice.
func (p *Profile) Spliced() *Spliced { return &Spliced{tree: p} }

// MergeSpliced is [Merge] for spliced profiles.
func MergeSpliced(all ...*Spliced) (*Spliced, error) {
	if len(all) == 1 {
		return all[0], nil
	}
	profiles := make([]*Profile, len(all))
	for i, s := range all {
		profiles[i] = s.Profile()
	}
	merged, err := Merge(profiles...)
	if err != nil {
		return nil, err
	}
	return merged.Spliced(), nil
}

// Len is the number of contexts, of which several may have equal stacks.
func (s *Spliced) Len() int {
	count := len(s.tree.Contexts)
	for _, leaf := range s.leaves {
		if leaf == NoNode {
			count--
		}
	}
	return count
}

// Frames lists the frames that the stacks are made of.
func (s *Spliced) Frames() []Frame { return s.tree.Frames }

// Functions returns the distinct GUIDs in the frames, sorted.
func (s *Spliced) Functions() []uint64 { return s.tree.Functions() }

// Profile joins the stacks into one tree of frames.
func (s *Spliced) Profile() *Profile {
	if s.stacks == nil {
		return s.tree
	}
	// A tree of calls has fewer nodes to look up, so that comes first.
	var calls Builder
	var stack []uint32
	for i, c := range s.tree.Contexts {
		if s.leaves[i] == NoNode {
			continue
		}
		stack = stack[:0]
		for at := s.outer[i] - 1; s.stacks[at] != EndOfStack; at++ {
			if call := s.stacks[at]; s.calls[call] != NoNode {
				stack = append(stack, uint32(call))
			}
		}
		calls.contexts.append(Context{calls.Stack(stack), c.Run, c.Counters})
	}
	return s.withFrames(calls.Draft())
}

// withFrames replaces each node of a tree of calls by those of the call's frames.
func (s *Spliced) withFrames(calls *Profile) *Profile {
	framesOf, count := make([][]uint32, len(s.calls)), 0
	for call, node := range s.calls {
		for ; node != NoNode; node = s.tree.Nodes[node].Caller {
			framesOf[call] = append(framesOf[call], s.tree.Nodes[node].Frame)
		}
	}
	for _, call := range calls.Nodes {
		count += len(framesOf[call.Frame])
	}
	p := &Profile{Frames: s.tree.Frames, Nodes: make([]Node, 0, count), Contexts: calls.Contexts, Instructions: s.tree.Instructions}
	innermost := make([]int32, len(calls.Nodes))
	for i, call := range calls.Nodes {
		innermost[i] = NoNode
		if call.Caller != NoNode {
			innermost[i] = innermost[call.Caller]
		}
		for _, frame := range slices.Backward(framesOf[call.Frame]) {
			p.Nodes = append(p.Nodes, Node{frame, innermost[i]})
			innermost[i] = int32(len(p.Nodes) - 1)
		}
	}
	for i := range p.Contexts {
		p.Contexts[i].Stack = innermost[p.Contexts[i].Stack]
	}
	return p
}

// position is a frame of a stack together with all the frames above it.
type position struct {
	// node has the first of them, unless it is NoNode.
	node int32
	// outer is where the list of calls goes on after the node's frames, or 0 if there is no list.
	outer int32
}

// innermost returns the start of a context's stack.
func (s *Spliced) innermost(context int32) position {
	if s.stacks != nil {
		return position{s.leaves[context], s.outer[context]}
	}
	return position{node: s.tree.Contexts[context].Stack}
}

// above passes over so many of the innermost frames of a context.
func (s *Spliced) above(context int32, frames int) position {
	at := s.innermost(context)
	for range frames {
		_, at = s.next(at)
	}
	return at
}

// noFrame is what next returns past the outermost frame.
const noFrame = math.MaxUint32

// atFrame gives a position a node, unless it is past the outermost frame.
func (s *Spliced) atFrame(at position) position {
	for at.node == NoNode && at.outer != 0 && s.stacks[at.outer] != EndOfStack {
		at = position{s.calls[s.stacks[at.outer]], at.outer + 1}
	}
	return at
}

// next returns the frame at a position, and the position of its caller.
func (s *Spliced) next(at position) (frame uint32, caller position) {
	if at = s.atFrame(at); at.node == NoNode {
		return noFrame, at
	}
	node := s.tree.Nodes[at.node]
	return node.Frame, position{node.Caller, at.outer}
}
