package profile

import "ccgview/ccg"

// Moves gives some places of a profile the places that their calls have in an edited source.
type Moves map[Frame]Frame

// Of is the frame at its new place, or as it was.
func (m Moves) Of(frame Frame) Frame {
	moved, found := m[frame.Place()]
	if !found {
		return frame
	}
	moved.Inline = frame.Inline
	return moved
}

// noCall is added to the column of a frame whose call is gone. The compiler keeps 16 bits of a column, so nothing matches it.
const noCall = 1 << 16

// Unplaced is the frame at a place that no call can have.
func (f Frame) Unplaced() Frame {
	f.Column |= noCall
	return f
}

// IsUnplaced reports whether the frame is a result of [Frame.Unplaced].
func (f Frame) IsUnplaced() bool { return f.Column&noCall != 0 }

// Moved returns the profile as if the edited source had been profiled.
func (s *Spliced) Moved(moves Moves) *Spliced {
	moved, tree := *s, *s.tree
	moved.tree, tree.Frames = &tree, make([]Frame, len(s.tree.Frames))
	for i, frame := range s.tree.Frames {
		tree.Frames[i] = moves.Of(frame)
	}
	if len(tree.Instructions) == 0 {
		return &moved
	}
	tree.Instructions = nil
	before, seen := s.tree.placesOfNodes(), map[Place]bool{}
	for node, place := range tree.placesOfNodes() {
		if seen[place] {
			continue
		}
		seen[place] = true
		for _, instruction := range s.tree.Instructions.at(before[node]) {
			instruction.Place = place
			tree.Instructions = append(tree.Instructions, instruction)
		}
	}
	tree.Instructions = SortInstructions(tree.Instructions)
	return &moved
}

// placesOfNodes has, for each node, the place of the call that has its frame as the innermost.
func (p *Profile) placesOfNodes() []Place {
	places := make([]Place, len(p.Nodes))
	for i, node := range p.Nodes {
		frame := p.Frames[node.Frame]
		if frame.Inline && node.Caller != NoNode {
			places[i] = places[node.Caller]
		}
		places[i] = places[i].inward(frame)
	}
	return places
}

// HasFirstLine reports whether it is known where the function of a profiled frame starts.
func (f Frames) HasFirstLine(frame ccg.Frame) bool { return f.model.frames[frame].symbol.Line != 0 }
