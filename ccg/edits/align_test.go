package edits

import (
	"slices"
	"testing"
)

// calls has a call on each line from first on, each of the function that its letter names.
func calls(first int, callees string) (spots []Spot) {
	for i, callee := range callees {
		line := uint32(first + i)
		spots = append(spots, Spot{Line: line, Column: 3, ID: uint64(line), Callees: []uint64{uint64(callee)}})
	}
	return spots
}

func TestCallsArePairedInTheirOrder(t *testing.T) {
	for name, c := range map[string]struct {
		old, now []Spot
		want     []int
	}{
		"each lands where the next one was": {calls(1, "aaa"), calls(2, "aaa"), []int{0, 1, 2}},
		"one is added":                      {calls(1, "abc"), calls(1, "axbc"), []int{0, 2, 3}},
		"one is removed":                    {calls(1, "abc"), calls(1, "ac"), []int{0, -1, 1}},
		"one of another function is none":   {calls(1, "ab"), calls(5, "ax"), []int{0, -1}},
		"of equal calls, those that stay":   {calls(2, "aa"), calls(1, "aaaa"), []int{1, 2}},
		"all are gone":                      {calls(1, "ab"), nil, []int{-1, -1}},
	} {
		if got := Align(c.old, c.now); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestALongFunctionIsPairedThroughout(t *testing.T) {
	var callees []rune
	for i := range rune(20 * widestShift) {
		callees = append(callees, 1000+i)
	}
	const added = "xxxxxxxxxx"
	for i, partner := range Align(calls(1, string(callees)), calls(1, added+string(callees))) {
		if partner != i+len(added) {
			t.Fatalf("call %d has the partner %d", i, partner)
		}
	}
}
