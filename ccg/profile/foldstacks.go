package profile

import (
	"slices"

	"ccgview/ccg"
)

// FoldStacks returns a function that combines the frames of the stack of context i, from the outermost inward,
// starting from 0. Like [Model.Passing], it reads the outer parts that stacks share only once.
func (m *Model) FoldStacks(combine func(outer uint64, frame ccg.Frame) uint64) func(i int) uint64 {
	s := m.spliced
	known := make([]uint64, len(s.tree.Nodes))
	var pending []position
	return func(i int) (value uint64) {
		pending = pending[:0]
		for at := s.atFrame(s.innermost(m.contexts[i].context)); at.node != NoNode; at = s.atFrame(at) {
			if value = known[at.node]; value != 0 {
				break
			}
			pending = append(pending, at)
			at.node = s.tree.Nodes[at.node].Caller
		}
		for _, at := range slices.Backward(pending) {
			value = combine(value, m.frameOf[s.tree.Nodes[at.node].Frame])
			if at.outer == 0 { // In a list of calls, a node does not determine the frames above it.
				known[at.node] = value
			}
		}
		return value
	}
}
