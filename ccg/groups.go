package ccg

import "iter"

// groups is a list of values for each small key, in two flat arrays.
type groups[Value any] struct {
	starts []int32
	values []Value
}

// groupBy reads pairs twice, and keeps the order of each key's values.
func groupBy[Value any](keys int, pairs iter.Seq2[int, Value]) groups[Value] {
	starts := make([]int32, keys+2)
	for key := range pairs {
		starts[key+2]++
	}
	for key := range keys {
		starts[key+2] += starts[key+1]
	}
	values := make([]Value, starts[keys+1])
	for key, value := range pairs {
		values[starts[key+1]] = value
		starts[key+1]++
	}
	return groups[Value]{starts, values}
}

func (g groups[Value]) of(key int) []Value { return g.values[g.starts[key]:g.starts[key+1]] }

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
