package code

// slab hands out small slices from large arrays, which saves 3 to 4% of a summary of a large module.
type slab[T any] struct {
	items []T
	start int // of the slice being filled
}

func (s *slab[T]) add(item T) {
	if len(s.items) == cap(s.items) {
		const least, most = 64, 1 << 15
		open := s.items[s.start:]
		size := max(least, min(2*cap(s.items), most), 2*len(open))
		s.items, s.start = append(make([]T, 0, size), open...), 0
	}
	s.items = append(s.items, item)
}

// take returns what was added since the last take, or nil.
func (s *slab[T]) take() []T {
	start, end := s.start, len(s.items)
	s.start = end
	if start == end {
		return nil
	}
	return s.items[start:end:end]
}
