package profile

// Passing returns a test for whether the stack of context i has one of some frames of
// the model's program. Stacks share their outer parts, and it reads each of those once.
func (m *Model) Passing(frames []bool) func(i int) bool {
	const unknown, lacks, has = 0, 1, 2
	s := m.spliced
	known := make([]uint8, len(s.tree.Nodes))
	passes := func(start int32) bool {
		end, found := start, uint8(lacks)
		for ; end != NoNode && known[end] == unknown; end = s.tree.Nodes[end].Caller {
			if frames[m.frameOf[s.tree.Nodes[end].Frame]] {
				known[end] = has
				break
			}
		}
		if end != NoNode {
			found = known[end]
		}
		for node := start; node != end; node = s.tree.Nodes[node].Caller {
			known[node] = found
		}
		return found == has
	}
	return func(i int) bool {
		at := s.innermost(m.contexts[i].context)
		for ; !passes(at.node); at.outer++ {
			if at.outer == 0 || s.stacks[at.outer] == EndOfStack {
				return false
			}
			at.node = s.calls[s.stacks[at.outer]]
		}
		return true
	}
}
