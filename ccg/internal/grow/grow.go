// Package grow lengthens lists that become very long.
package grow

// Append doubles a full list, where the built-in append adds only a quarter and so copies far more. That saves
// 3% of a summary of a module with 100,000 functions, and 200 MB of what the planner allocates for 1.4 million paths.
func Append[Item any](list []Item, item Item) []Item {
	if len(list) == cap(list) {
		list = append(make([]Item, 0, 2*len(list)), list...)
	}
	return append(list, item)
}
