// Package group keeps a list of values for each small integer key, in two flat arrays.
// Against a slice for each key, that saves 3% of the time of a summary of cppcheck, and 8% of its memory.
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

// Indexes groups the numbers below count by their keys, and asks for each key once. A negative key leaves a number out.
func Indexes[Index ~int32](keys, count int, keyOf func(Index) int) Table[Index] {
	keyAt := make([]int32, count)
	for i := range Index(count) {
		keyAt[i] = int32(keyOf(i))
	}
	return By(keys, func(yield func(int, Index) bool) {
		for i, key := range keyAt {
			if key >= 0 && !yield(int(key), Index(i)) {
				return
			}
		}
	})
}

// Of returns a key's values.
func (t Table[Value]) Of(key int) []Value { return t.Values[t.starts[key]:t.starts[key+1]] }
