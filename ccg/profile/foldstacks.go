package profile

import (
	"math"
	"slices"

	"ccgview/ccg"
)

// Fold combines the frames of each context's stack, from the outermost inward, starting from 0.
// In a tree of frames, the outer parts that stacks share are combined only once.
func (s Stacks) Fold(combine func(outer uint64, frame ccg.Frame) uint64) []uint64 {
	m := s.model
	folded := make([]uint64, m.Len())
	if len(m.program.StackIDs) == 0 {
		return folded // The tree may still have nodes, but no frame stands for them.
	}
	if m.spliced.stacks != nil {
		var frames []ccg.Frame
		for i := range folded {
			stack := s.Whole(i)
			frames = stack.Append(frames[:0], math.MaxInt)
			for _, frame := range slices.Backward(frames) {
				folded[i] = combine(folded[i], frame)
			}
		}
		return folded
	}
	nodes := m.spliced.tree.Nodes
	byNode := make([]uint64, 1+len(nodes)) // The first is for NoNode.
	for n, node := range nodes {
		byNode[1+n] = combine(byNode[1+node.Caller], m.frameOf[node.Frame])
	}
	for i := range folded {
		folded[i] = byNode[1+m.spliced.innermost(m.contexts[i].context).node]
	}
	return folded
}
