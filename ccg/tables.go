package ccg

// marks is a set of nodes that grows with the graph.
type marks []bool

func (m marks) has(n NodeID) bool { return int(n) < len(m) && m[n] }

// mark adds n, and reports whether it is new.
func (m *marks) mark(n NodeID) bool {
	if m.has(n) {
		return false
	}
	*m = covering(*m, n)
	(*m)[n] = true
	return true
}

func (m marks) unmark(n NodeID) {
	if m.has(n) {
		m[n] = false
	}
}

// covering lengthens a table with zero values until it has an entry for n.
func covering[Table ~[]Entry, Entry any, Index ~int32](table Table, n Index) Table {
	if missing := int(n) + 1 - len(table); missing > 0 {
		table = append(table, make(Table, missing)...)
	}
	return table
}

// table is a growing array in chunks. Its entries never move, so growth copies
// nothing and pointers to them stay good.
type table[Entry any] struct {
	chunks []*[chunkLength]Entry
	length int
}

const chunkLength = 1024

func (t *table[Entry]) at(i int32) *Entry {
	return &t.chunks[uint32(i)/chunkLength][uint32(i)%chunkLength]
}

// extend returns the index of a new entry, which is zero.
func (t *table[Entry]) extend() int32 {
	if t.length%chunkLength == 0 {
		t.chunks = append(t.chunks, new([chunkLength]Entry))
	}
	t.length++
	return int32(t.length - 1)
}

// add returns the index of the new entry.
func (t *table[Entry]) add(entry Entry) int32 {
	i := t.extend()
	*t.at(i) = entry
	return i
}

func (t *table[Entry]) clone() table[Entry] {
	chunks := make([]*[chunkLength]Entry, len(t.chunks))
	for i, chunk := range t.chunks {
		chunks[i] = new(*chunk)
	}
	return table[Entry]{chunks, t.length}
}
