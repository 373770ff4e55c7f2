package ccg

import "slices"

// shelf says which copies of a function hold a member of the family in hand.
// Nothing it does takes longer because the function has many copies.
type shelf struct {
	// All copies below free are held, and so are those that are marked.
	free  int32
	holds []bool
	taken []int32
}

func (s *shelf) clear() {
	for _, copyNumber := range s.taken {
		s.holds[copyNumber] = false
	}
	s.free, s.taken = 0, s.taken[:0]
}

func (s *shelf) isHeld(copyNumber int32) bool {
	return copyNumber < s.free || (int(copyNumber) < len(s.holds) && s.holds[copyNumber])
}

func (s *shelf) take(copyNumber int32) {
	s.holds, s.taken = covering(s.holds, copyNumber), append(s.taken, copyNumber)
	s.holds[copyNumber] = true
}

func (s *shelf) firstFree() int32 {
	for s.isHeld(s.free) {
		s.free++
	}
	return s.free
}

// takeFirst takes a number of the lowest free copies.
func (s *shelf) takeFirst(count int32) {
	start := s.free
	s.free += count
	slices.Sort(s.taken)
	for _, copyNumber := range s.taken {
		if start <= copyNumber && copyNumber < s.free {
			s.free++
		}
	}
}
