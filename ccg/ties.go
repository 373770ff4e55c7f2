package ccg

import "slices"

type idTable = hashTable[uint32]

// ties makes the tables of a [history] as they are asked for.
type ties struct {
	*pass
	// seed is 0 for LLVM's own order, and else picks another.
	seed uint64
	// kept are the tables that would be dear to make again, until they move on with their history.
	// That saves 6% of the time of a summary of a large module.
	kept map[version]*idTable
	// spare are the others, whose memory is used again. That saves a tenth of what such a summary allocates.
	spare []*idTable
	// work counts the steps that were followed.
	work int
	// These are buffers.
	ids  IDSet
	keys []uint32
}

// firstKey stands for the id by which LLVM sorts an edge among its like. It is 0 for an empty edge.
func (t *ties) firstKey(e EdgeID) uint32 {
	edge := t.Edge(e)
	switch {
	case edge.size() == 0:
		return 0
	case edge.size() == 1:
		return idKey(t.Label(edge.lowest()))
	case t.seed != 0:
		return idKey(t.Label(t.eitherEnd(e)))
	}
	known := &edge.table
	if known.first == 0 {
		known.first = t.table(known.version).first()
	}
	return known.first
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

// table follows the steps from the latest table that is at hand. The result is good until the next call.
func (t *ties) table(v version) *idTable {
	if t.history.step(v).isKept {
		return t.kept[v]
	}
	pending, start := make([]*step, 0, 16), v
	for start != 0 && !t.history.step(start).isKept {
		s := t.history.step(start)
		pending, start = append(pending, s), s.base
		if s.action.startsAfresh() {
			start = 0
		}
	}
	table, before := t.resume(start), t.work
	t.descend()
	for _, s := range slices.Backward(pending) {
		t.follow(s, table)
	}
	t.ascend()
	const worthKeeping = 8
	if start == 0 && len(table.slots) <= leastSlots && t.work-before < worthKeeping {
		t.spare = append(t.spare, table)
	} else {
		t.kept[v], t.history.step(v).isKept = table, true
	}
	return table
}

// resume returns the table of version 0 or of a kept one, for the caller to change.
func (t *ties) resume(v version) *idTable {
	if v == 0 {
		return t.emptyTable()
	}
	table := *t.kept[v]
	if s := t.history.step(v); s.action == picked || s.action == intersected {
		table.slots = slices.Clone(table.slots) // Other tables may be picked from this one yet.
	} else {
		delete(t.kept, v)
		s.isKept = false
	}
	return &table
}

func (t *ties) follow(s *step, table *idTable) {
	t.work++
	switch s.action {
	case built:
		table.reset(slotsForOneKey)
		table.insert(t.keysOf(s)...)
	case reserved:
		table.reset(slotsReservedFor(s.number()))
	case picked:
		// Unless two keys want one slot, their order does not matter. That spares making the base's table.
		table.insert(t.keysOf(s)...)
		if table.hasDisplacedKey() {
			keys, _ := t.keysInOrderOfBase(s)
			table.reset(0)
			table.insert(keys...)
		}
	case intersected:
		keys, size := t.keysInOrderOfBase(s)
		table.reset(size)
		table.insert(keys...)
	case joined:
		table.insert(t.keysInOrder(s.other)...)
	case erased:
		for _, key := range t.keysOf(t.history.step(s.other)) {
			table.erase(key)
		}
	case refilled:
		t.refill(s, table)
	case duplicated:
		table.insert(t.duplicatesOf(table)...)
	}
}

// keysOf returns the keys of the ids that a step has. They are good until the next call.
func (t *ties) keysOf(s *step) []uint32 {
	t.ids, t.keys = t.history.appendIDs(t.ids[:0], s), t.keys[:0]
	for id := range t.ids.All() {
		if s.contexts {
			t.keys = append(t.keys, idKey(uint32(id)+1))
		} else {
			t.keys = append(t.keys, idKey(t.Label(id)))
		}
	}
	return t.keys
}

// keysInOrder returns the keys of a version, as its table lists them.
func (t *ties) keysInOrder(v version) []uint32 {
	if s := t.history.step(v); t.keepsOrder(s) {
		keys, _ := t.keysInOrderOfBase(s)
		return keys
	}
	return t.table(v).keys()
}

// keepsOrder reports whether a step only takes keys out of its base, and moves none of the others.
func (t *ties) keepsOrder(s *step) bool { return s.action == intersected && !t.hasLinearTables() }

// keysInOrderOfBase returns the keys of a step as its base lists them, and the size of that table.
func (t *ties) keysInOrderOfBase(s *step) (keys []uint32, size int) {
	keys, base := slices.Clone(t.keysOf(s)), s.base
	for t.keepsOrder(t.history.step(base)) {
		base = t.history.step(base).base
	}
	if base == 0 || len(keys) == 1 {
		slices.Sort(keys)
		return keys, leastSlots
	}
	table := t.table(base)
	bySlot := make([]uint64, len(keys))
	for i, key := range keys {
		bySlot[i] = uint64(table.find(key))<<32 | uint64(key)
	}
	slices.Sort(bySlot)
	for i, entry := range bySlot {
		keys[i] = uint32(entry)
	}
	return keys, len(table.slots)
}

func (t *ties) refill(s *step, table *idTable) {
	gone := t.emptyTable()
	gone.insert(t.keysOf(t.history.step(s.other))...)
	keys := slices.DeleteFunc(t.keysInOrder(s.base), gone.has)

	// The order soon repeats, at once or after every second time.
	var before, beforeThat []uint32
	for left := s.number(); left > 0; left-- {
		if slices.Equal(keys, beforeThat) {
			left = 2 - left%2
		}
		table.reset(0)
		table.insert(keys...)
		keys, before, beforeThat = table.keys(), keys, before
	}
}

// duplicatesOf returns the duplicates of a table's ids, in the order in which LLVM adds them to it.
func (t *ties) duplicatesOf(table *idTable) []uint32 {
	all, ofOne := t.emptyTable(), t.emptyTable()
	for _, key := range table.keys() {
		context := labelOfKey(key) - 1
		ofOne.reset(0)
		for id := t.firstID[context] + 1; id < t.firstID[context+1]; id++ {
			ofOne.insert(idKey(t.Label(id)))
		}
		all.insert(ofOne.keys()...)
	}
	return all.keys()
}
