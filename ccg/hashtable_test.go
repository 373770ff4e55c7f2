package ccg

import (
	"slices"
	"testing"
)

// In 64 slots, ids 1, 65 and 129 want slot 37, id 46 wants 38, id 27 wants 39, and ids 19 and 83 want the last.
func TestWhereAHashTablePutsIDs(t *testing.T) {
	for name, c := range map[string]struct {
		// A negative id is erased.
		changes, widening, linear []int
	}{
		"by hash":            {[]int{1, 2, 3}, []int{2, 1, 3}, []int{2, 1, 3}},
		"first come":         {[]int{65, 1}, []int{65, 1}, []int{65, 1}},
		"a longer search":    {[]int{1, 65, 129, 27}, []int{1, 65, 27, 129}, []int{1, 65, 129, 27}},
		"around the end":     {[]int{19, 2, 83}, []int{83, 2, 19}, []int{83, 2, 19}},
		"after an id's left": {[]int{1, 46, 65, -1}, []int{46, 65}, []int{65, 46}},
		"in a vacated slot":  {[]int{1, 65, -1, 129, 65}, []int{129, 65}, []int{65, 129}},
	} {
		for linear, want := range map[bool][]int{false: c.widening, true: c.linear} {
			table := idTable{linear: linear}
			for _, label := range c.changes {
				if label > 0 {
					table.insert(idKey(uint32(label)))
				} else {
					table.erase(idKey(uint32(-label)))
				}
			}
			var got []int
			for _, key := range table.keys() {
				got = append(got, int(labelOfKey(key)))
			}
			if !slices.Equal(got, want) || int(labelOfKey(table.first())) != want[0] {
				t.Errorf("%s, linear %v: got %v, want %v", name, linear, got, want)
			}
		}
	}
}

func TestAHashTableGrowsWhenThreeQuartersAreFull(t *testing.T) {
	var table idTable
	for count := 1; count < 400; count++ {
		table.insert(idKey(uint32(count)))
		want := 64
		for 4*count >= 3*want {
			want *= 2
		}
		if len(table.slots) != want {
			t.Fatalf("%d ids have %d slots, want %d", count, len(table.slots), want)
		}
	}
}
