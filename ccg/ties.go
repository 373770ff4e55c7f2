package ccg

import (
	"math/bits"
	"slices"
)

type idTable = hashTable[uint32]

// ties makes the tables of a [history] as they are asked for.
type ties struct {
	*pass
	// seed is 0 for LLVM's own order, and else picks another.
	seed uint64
	// kept are the tables that would be dear to make again. A table moves on with its history.
	kept  []*idTable
	spare []*idTable
	// work counts the steps that were followed, and the keys that they put in.
	work int
	// These are stacks, since making one table may need others.
	keys    []uint32
	pending []version
	// These are buffers for sorting.
	bySlot []uint64
	placed idTable
}

// firstKey stands for the id by which LLVM sorts an edge among its like. It is 0 for an empty edge.
func (t *ties) firstKey(e EdgeID) uint32 {
	switch edge := t.Edge(e); {
	case edge.size() == 0:
		return 0
	case edge.size() == 1:
		return idKey(t.Label(edge.lowest()))
	case t.seed != 0:
		return idKey(t.Label(t.eitherEnd(e)))
	}
	known := t.history.tableOf(e)
	if known.first == 0 {
		t.with(known.version, func(table *idTable) { known.first = table.first() })
	}
	return known.first
}

// labelsInOrder returns the labels of a version's ids, as its table lists them. They are good until the next call.
func (t *ties) labelsInOrder(v version) []uint32 {
	t.pushInOrder(v)
	labels := t.keys
	for i, key := range labels {
		labels[i] = labelOfKey(key)
	}
	t.keys = t.keys[:0]
	return labels
}

// with lends out the table of a version.
func (t *ties) with(v version, use func(*idTable)) {
	const worthKeeping = 24
	s, before := t.history.step(v), t.work
	if s.kept != 0 {
		use(t.kept[s.kept-1])
		return
	}
	table, place := t.tableFor(v)
	use(table)
	if place == 0 && len(table.slots) <= leastSlots && t.work-before < worthKeeping {
		t.spare = append(t.spare, table)
		return
	}
	if place == 0 {
		t.kept = append(t.kept, table)
		place = int32(len(t.kept))
	}
	s.kept = place
}

// tableFor follows the steps from the latest table that is at hand. If that was a kept one, it also returns its place.
func (t *ties) tableFor(v version) (table *idTable, place int32) {
	t.descend()
	start, s := len(t.pending), t.history.step(v)
	for ; v != 0 && s.kept == 0; v, s = s.base, t.history.step(s.base) {
		t.pending = append(t.pending, v)
		if s.action == picked || s.action == refilled || s.action == intersected {
			break
		}
	}
	switch {
	case s.kept == 0:
		table = t.emptyTable()
	case s.action == picked || s.action == intersected:
		// Other tables may be picked from this one yet.
		table = t.emptyTable()
		buffer := table.slots
		*table = *t.kept[s.kept-1]
		table.slots = slices.Insert(buffer, 0, table.slots...)
	default:
		table, place, s.kept = t.kept[s.kept-1], s.kept, 0
	}
	for i := len(t.pending) - 1; i >= start; i-- {
		t.follow(t.history.step(t.pending[i]), table)
	}
	t.pending = t.pending[:start]
	t.ascend()
	return table, place
}

func (t *ties) emptyTable() *idTable {
	if len(t.spare) == 0 {
		return &idTable{linear: t.hasLinearTables()}
	}
	table := t.spare[len(t.spare)-1]
	t.spare = t.spare[:len(t.spare)-1]
	table.reset(0)
	return table
}

func (t *ties) follow(s *step, table *idTable) {
	t.work++
	start := len(t.keys)
	switch s.action {
	case built:
		table.reset(slotsForOneKey)
		t.pushKeys(s)
	case reserved:
		table.reset(slotsReservedFor(s.number()))
	case picked:
		t.pushKeys(s)
		if !t.sortByOwnSlot(t.keys[start:]) {
			t.sortAsIn(s.base, start)
		}
	case intersected:
		t.pushKeys(s)
		table.reset(t.sortAsIn(s.base, start))
	case joined:
		t.pushInOrder(s.other)
	case erased:
		t.pushKeys(t.history.step(s.other))
		for _, key := range t.keys[start:] {
			table.erase(key)
		}
		t.keys = t.keys[:start]
	case refilled:
		t.refill(s, table)
	case duplicated:
		t.pushDuplicates(table)
	}
	t.pour(start, table)
}

// pour pops keys into a table.
func (t *ties) pour(start int, table *idTable) {
	table.insert(t.keys[start:]...)
	t.work += len(t.keys) - start
	t.keys = t.keys[:start]
}

// pushKeys pushes the keys of the ids that a step has.
func (t *ties) pushKeys(s *step) {
	if !s.severalWords {
		t.pushWord(s.ids, s.contexts)
		return
	}
	for i := s.ids.index; i < s.ids.bits; i++ {
		t.pushWord(*t.history.words.at(int32(i)), s.contexts)
	}
}

func (t *ties) pushWord(w word, areContexts bool) {
	keys := t.keys
	for rest := w.bits; rest != 0; rest &= rest - 1 {
		id := w.index*wordSize + uint32(bits.TrailingZeros32(rest))
		if areContexts {
			keys = append(keys, idKey(id+1))
		} else {
			keys = append(keys, idKey(t.labels[id]))
		}
	}
	t.keys = keys
}

// pushInOrder pushes the keys of a version, as its table lists them.
func (t *ties) pushInOrder(v version) {
	s, start := t.history.step(v), len(t.keys)
	switch {
	case s.action == intersected && !t.hasLinearTables():
		t.pushKeys(s)
		t.sortAsIn(s.base, start)
		return
	case s.action == picked && s.kept == 0:
		t.pushKeys(s)
		if t.sortByOwnSlot(t.keys[start:]) {
			return
		}
		t.keys = t.keys[:start]
	}
	t.with(v, func(table *idTable) { t.keys = table.appendKeys(t.keys) })
}

// sortByOwnSlot reports whether the keys all want different slots in a new table. Then
// it does not matter in which order they come, which spares making the table that they come from.
func (t *ties) sortByOwnSlot(keys []uint32) bool {
	if len(keys) == 1 {
		return true
	}
	placed := &t.placed
	placed.reset(slotsAfter(len(keys)))
	for _, key := range keys {
		at := int(key) & (len(placed.slots) - 1)
		if placed.slots[at] != unusedSlot {
			return false
		}
		placed.put(at, key)
	}
	placed.appendKeys(keys[:0])
	return true
}

// sortAsIn puts the keys from start on into the order that a version has them in, and returns the size of its table.
func (t *ties) sortAsIn(v version, start int) (size int) {
	for t.history.step(v).action == intersected && !t.hasLinearTables() {
		v = t.history.step(v).base
	}
	if v == 0 || len(t.keys) == start+1 {
		slices.Sort(t.keys[start:])
		return leastSlots
	}
	t.with(v, func(table *idTable) {
		t.sortBySlot(t.keys[start:], table)
		size = len(table.slots)
	})
	return size
}

func (t *ties) sortBySlot(keys []uint32, table *idTable) {
	// For many of its keys, a walk through the table is quicker than comparing them.
	if 32*len(keys) > len(table.slots) {
		t.placed.reset(len(table.slots))
		for _, key := range keys {
			t.placed.put(table.find(key), key)
		}
		t.placed.appendKeys(keys[:0])
		return
	}
	t.bySlot = t.bySlot[:0]
	for _, key := range keys {
		t.bySlot = append(t.bySlot, uint64(table.find(key))<<32|uint64(key))
	}
	slices.Sort(t.bySlot)
	for i, entry := range t.bySlot {
		keys[i] = uint32(entry)
	}
}

func (t *ties) refill(s *step, table *idTable) {
	gone := t.emptyTable()
	start := len(t.keys)
	t.pushKeys(t.history.step(s.other))
	t.pour(start, gone)
	t.pushInOrder(s.base)
	keys := slices.DeleteFunc(t.keys[start:], gone.has)
	t.spare = append(t.spare, gone)

	// The order soon repeats, at once or after every second time.
	var before, beforeThat []uint32
	for left := s.number(); left > 0; left-- {
		if slices.Equal(keys, beforeThat) {
			left = 2 - left%2
		}
		before, beforeThat = beforeThat, before
		before = append(before[:0], keys...)
		table.reset(0)
		table.insert(keys...)
		keys = table.appendKeys(keys[:0])
	}
	t.keys = t.keys[:start]
}

// pushDuplicates pushes the duplicates of a table's ids, in the order in which LLVM adds them to it.
func (t *ties) pushDuplicates(table *idTable) {
	all, ofOne := t.emptyTable(), t.emptyTable()
	start := len(t.keys)
	t.keys = table.appendKeys(t.keys)
	end := len(t.keys)
	for i := start; i < end; i++ {
		context := labelOfKey(t.keys[i]) - 1
		labels := t.labels[t.firstID[context]+1 : t.firstID[context+1]]
		from := len(t.keys)
		for _, label := range labels {
			t.keys = append(t.keys, idKey(label))
		}
		if len(labels) > 1 {
			ofOne.reset(0)
			t.pour(from, ofOne)
			t.keys = ofOne.appendKeys(t.keys)
		}
	}
	t.pour(end, all)
	t.keys = all.appendKeys(t.keys[:start])
	t.spare = append(t.spare, all, ofOne)
}
