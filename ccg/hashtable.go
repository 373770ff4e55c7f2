package ccg

import (
	"math/bits"
	"slices"
)

// hashTable puts keys into the slots that LLVM's hash tables put them in. A key is its own hash. The slot depends
// on the table's size, on what was there first, and on what has left. Those are DenseMap and DenseSet.
type hashTable[Key uint32 | uint64] struct {
	slots          []Key
	count, vacated int
	// from is a slot that no key is below.
	from int
	// linear is LLVM 23's probing: a search goes from one slot to the next, and a vacated slot is closed up at once.
	linear bool
}

// A slot is unused, vacated, or holds a key. A search passes over vacated ones.
const unusedSlot, vacatedSlot = 0, 1

// leastSlots is the size of every table that has grown. Only one that starts with a key is smaller.
const leastSlots, slotsForOneKey = 64, 4

// idKey is the key of the context id that LLVM knows by a label. Keys compare as their labels do.
func idKey(label uint32) uint32 { return label * 37 }

func labelOfKey(key uint32) uint32 { return key / 37 }

// frameKey has the hash of a frame's stack id in its lower half, which is all that a table looks at.
func frameKey(frame Frame, stackID uint64) uint64 {
	product := stackID * 0xbf58476d1ce4e5b9
	return uint64(frame+1)<<32 | uint64(uint32(product^product>>31))
}

func frameOfKey(key uint64) Frame { return Frame(key>>32 - 1) }

// slotsReservedFor is the size of a table that is told ahead how many keys will come.
func slotsReservedFor(keys int) int { return max(leastSlots, 1<<bits.Len(uint(keys*4/3+1))) }

// reset empties the table, and gives it a size.
func (t *hashTable[Key]) reset(size int) {
	*t = hashTable[Key]{slots: slices.Grow(t.slots[:0], size)[:size], from: size, linear: t.linear}
	clear(t.slots)
}

// find returns the slot that has the key, or else the one that it would get.
func (t *hashTable[Key]) find(key Key) int {
	slots, free, widening := t.slots, -1, t.widening()
	mask := len(slots) - 1
	at := int(key) & mask
	for stride := 1; slots[at] != key; at, stride = (at+stride)&mask, stride+widening {
		if slots[at] <= vacatedSlot && free < 0 {
			free = at
		}
		if slots[at] == unusedSlot {
			return free
		}
	}
	return at
}

// widening is how much longer each stride of a search is than the one before.
func (t *hashTable[Key]) widening() int {
	if t.linear {
		return 0
	}
	return 1
}

func (t *hashTable[Key]) has(key Key) bool { return t.count > 0 && t.slots[t.find(key)] == key }

func (t *hashTable[Key]) insert(keys ...Key) {
	for _, key := range keys {
		size := len(t.slots)
		switch isFull := 4*(t.count+1) >= 3*size; {
		case !isFull && size-(t.count+1+t.vacated) > size/8:
		case t.has(key):
			continue
		case isFull:
			t.rehash(2 * size)
		default:
			t.rehash(size)
		}
		at := t.find(key)
		if t.slots[at] == vacatedSlot {
			t.vacated--
		}
		if t.slots[at] != key {
			t.put(at, key)
		}
	}
}

func (t *hashTable[Key]) put(at int, key Key) {
	t.slots[at], t.from = key, min(t.from, at)
	t.count++
}

func (t *hashTable[Key]) rehash(size int) {
	keys := t.keys()
	t.reset(max(size, leastSlots))
	t.insert(keys...)
}

func (t *hashTable[Key]) erase(key Key) {
	if t.count == 0 {
		return
	}
	at := t.find(key)
	if t.slots[at] != key {
		return
	}
	t.count--
	if !t.linear {
		t.slots[at] = vacatedSlot
		t.vacated++
		return
	}
	// The keys that follow without a gap look for their slots again.
	t.slots[at] = unusedSlot
	for mask := len(t.slots) - 1; t.slots[(at+1)&mask] != unusedSlot; {
		at = (at + 1) & mask
		key, t.slots[at] = t.slots[at], unusedSlot
		t.count--
		t.put(t.find(key), key)
	}
}

func (t *hashTable[Key]) hasDisplacedKey() bool {
	for at, key := range t.slots {
		if key > vacatedSlot && int(key)&(len(t.slots)-1) != at {
			return true
		}
	}
	return false
}

// first is the key in the lowest slot. The table must have one.
func (t *hashTable[Key]) first() Key {
	for t.slots[t.from] <= vacatedSlot {
		t.from++
	}
	return t.slots[t.from]
}

// keys lists them in the order of their slots.
func (t *hashTable[Key]) keys() []Key {
	keys := make([]Key, 0, t.count)
	for at := t.from; len(keys) < t.count; at++ {
		if t.slots[at] > vacatedSlot {
			keys = append(keys, t.slots[at])
		}
	}
	return keys
}
