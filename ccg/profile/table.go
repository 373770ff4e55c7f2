package profile

// table numbers distinct values in the order in which they come. It is here
// because a map takes several times the time and memory for millions of nodes.
type table[T comparable] struct {
	values []T
	slots  []slot
	used   int
}

type slot struct {
	hash uint32
	// number is one more than the index in values, or 0 in a free slot.
	number int32
}

// index finds or adds a value. Equal values must come with equal keys.
func (t *table[T]) index(value T, key uint64) (index int32, added bool) {
	if 4*t.used >= 3*len(t.slots) {
		t.grow()
	}
	hash := uint32(mix(key) >> 32)
	mask := uint32(len(t.slots) - 1)
	for at := hash & mask; ; at = (at + 1) & mask {
		s := &t.slots[at]
		if s.number == 0 {
			t.used++
			*s = slot{hash, t.append(value) + 1}
			return s.number - 1, true
		}
		if s.hash == hash && t.values[s.number-1] == value {
			return s.number - 1, false
		}
	}
}

// append adds a value that index will not find.
func (t *table[T]) append(value T) int32 {
	if len(t.values) == cap(t.values) {
		// Doubling leaves less garbage than append's small steps.
		t.values = append(make([]T, 0, 2*len(t.values)+16), t.values...)
	}
	t.values = append(t.values, value)
	return int32(len(t.values) - 1)
}

func (t *table[T]) grow() {
	old := t.slots
	t.slots = make([]slot, max(64, 2*len(old)))
	mask := uint32(len(t.slots) - 1)
	for _, s := range old {
		if s.number == 0 {
			continue
		}
		at := s.hash & mask
		for t.slots[at].number != 0 {
			at = (at + 1) & mask
		}
		t.slots[at] = s
	}
}

// mix spreads every bit of x over the upper half of the result.
func mix(x uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	x *= golden
	return (x ^ x>>32) * golden
}

func pair(high, low uint32) uint64 { return uint64(high)<<32 | uint64(low) }
