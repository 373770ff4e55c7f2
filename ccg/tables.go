package ccg

import "slices"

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

// covering lengthens a table with zero values until it has an entry for n.
func covering[Table ~[]Entry, Entry any, Index ~int32](table Table, n Index) Table {
	if missing := int(n) + 1 - len(table); missing > 0 {
		table = append(table, make(Table, missing)...)
	}
	return table
}

// roomy doubles the capacity of a full table. Append alone would copy a large one five times over.
func roomy[Entry any](table []Entry) []Entry {
	if len(table) == cap(table) {
		return slices.Grow(table, len(table))
	}
	return table
}
