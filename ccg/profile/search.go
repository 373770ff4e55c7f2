package profile

// Passing returns a test for whether the stack of context i has one of some frames of
// the model's program. Stacks share their outer parts, and it reads each of those once.
func (s Stacks) Passing(frames []bool) func(i int) bool {
	const unknown, lacks, has = 0, 1, 2
	m, spliced := s.model, s.model.spliced
	known := make([]uint8, len(spliced.tree.Nodes))
	passes := func(start int32) bool {
		end, found := start, uint8(lacks)
		for ; end != NoNode && known[end] == unknown; end = spliced.tree.Nodes[end].Caller {
			if frames[m.frameOf[spliced.tree.Nodes[end].Frame]] {
				known[end] = has
				break
			}
		}
		if end != NoNode {
			found = known[end]
		}
		for node := start; node != end; node = spliced.tree.Nodes[node].Caller {
			known[node] = found
		}
		return found == has
	}
	return func(i int) bool {
		at := spliced.innermost(m.contexts[i].context)
		for ; !passes(at.node); at.outer++ {
			if at.outer == 0 || spliced.stacks[at.outer] == EndOfStack {
				return false
			}
			at.node = spliced.calls[spliced.stacks[at.outer]]
		}
		return true
	}
}
