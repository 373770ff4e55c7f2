// Package lookup is a hash table from numbers to indexes, for loops over
// millions of keys. Unlike a map's, its Get is inlined and makes no call, and
// calls are what takes the time in WebAssembly. Even natively it takes a tenth
// off a summary of a raw profile.
package lookup

import "math/bits"

// Absent is what Get returns for a key that was not put.
const Absent int32 = -1

// Table maps keys to indexes, which are not negative. Make one with [New].
type Table struct {
	slots []slot
	used  int
}

type slot struct {
	key uint64
	// number is one more than the index, or 0 in a free slot.
	number int32
}

// New returns a table with room for so many keys. It grows if more come.
func New(keys int) Table {
	return Table{slots: newSlots(1 << bits.Len(uint(keys+keys/2+8)))}
}

// newSlots writes to its memory, since a new page that is read first costs two page faults.
func newSlots(count int) []slot {
	slots := make([]slot, count)
	clear(slots)
	return slots
}

// Mix spreads every bit of x over the whole result. Different numbers stay different.
func Mix(x uint64) uint64 {
	x *= 0x9e3779b97f4a7c15
	return x ^ x>>32
}

// Pair makes one key of two numbers.
func Pair(high, low uint32) uint64 { return uint64(high)<<32 | uint64(low) }

// find returns the slot that has a key, or else the free one for it.
func (t *Table) find(key uint64) *slot {
	for at := Mix(key); ; at++ {
		if s := &t.slots[at&uint64(len(t.slots)-1)]; s.key == key || s.number == 0 {
			return s
		}
	}
}

// Get returns the index of a key, or Absent.
func (t *Table) Get(key uint64) int32 { return t.find(key).number - 1 }

// Put sets the index of a key.
func (t *Table) Put(key uint64, index int32) {
	s := t.find(key)
	if s.number == 0 {
		t.used++
	}
	*s = slot{key, index + 1}
	if 3*t.used > 2*len(t.slots) {
		old := t.slots
		t.slots = newSlots(2 * len(old))
		for _, s := range old {
			if s.number != 0 {
				*t.find(s.key) = s
			}
		}
	}
}
