// Package group keeps a list of values for each small integer key, in two flat arrays.
package group

import "iter"

// Table is the lists. The keys run from 0.
type Table[Value any] struct {
	starts []int32
	// Values are all the lists, one after another.
	Values []Value
}

// By reads pairs twice, and keeps the order of each key's values.
func By[Value any](keys int, pairs iter.Seq2[int, Value]) Table[Value] {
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
	return Table[Value]{starts, values}
}

// ByKeys groups values by the keys that stand beside them. A negative key leaves one out.
func ByKeys[Value any](keys int, keyOf []int32, values []Value) Table[Value] {
	starts := make([]int32, keys+2)
	for _, key := range keyOf {
		starts[key+2]++
	}
	starts[1] = 0
	for key := range keys {
		starts[key+2] += starts[key+1]
	}
	grouped := make([]Value, starts[keys+1])
	for i, key := range keyOf {
		if key >= 0 {
			grouped[starts[key+1]] = values[i]
			starts[key+1]++
		}
	}
	return Table[Value]{starts, grouped}
}

// Indexes groups the numbers below count by their key, which it asks for once. A negative key leaves one out.
func Indexes[Index ~int32](keys, count int, keyOf func(Index) int) Table[Index] {
	all, indexes := make([]int32, count), make([]Index, count)
	for i := range Index(count) {
		all[i], indexes[i] = int32(max(keyOf(i), -1)), i
	}
	return ByKeys(keys, all, indexes)
}

// Of returns a key's values.
func (t Table[Value]) Of(key int) []Value { return t.Values[t.starts[key]:t.starts[key+1]] }
