package ccg

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func setOf(ids map[ID]bool) (set IDSet) {
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		set = set.push(id)
	}
	return set
}

func TestIDSetAgreesWithAMap(t *testing.T) {
	someIDs := rapid.MapOf(rapid.Map(rapid.IntRange(0, 400), func(i int) ID { return ID(i) }), rapid.Just(true))
	rapid.Check(t, func(t *rapid.T) {
		var set IDSet
		want := map[ID]bool{}
		for range 12 {
			other := someIDs.Draw(t, "other")
			common := maps.Clone(other)
			maps.DeleteFunc(common, func(id ID, _ bool) bool { return !want[id] })
			if got := set.Intersect(setOf(other)); !slices.Equal(got, setOf(common)) || set.Intersects(setOf(other)) != (len(common) > 0) {
				t.Fatalf("intersection is %v, want %v", got, setOf(common))
			}
			if rapid.Bool().Draw(t, "add") {
				set = set.add(setOf(other))
				maps.Copy(want, other)
			} else {
				set = set.remove(setOf(other))
				maps.DeleteFunc(want, func(id ID, _ bool) bool { return other[id] })
			}
			if got := slices.Collect(set.All()); !slices.Equal(got, slices.Sorted(maps.Keys(want))) || set.Len() != len(want) {
				t.Fatalf("set is %v, want %v", got, want)
			}
			for id := range ID(401) {
				if has := set.Intersects(IDSet{wordOf(id)}); has != want[id] {
					t.Fatalf("the set has %d: %v", id, has)
				}
			}
		}
	})
}

func TestIDRange(t *testing.T) {
	for _, bounds := range [][2]ID{{0, 0}, {0, 32}, {5, 6}, {31, 33}, {7, 130}} {
		var want []ID
		for id := bounds[0]; id < bounds[1]; id++ {
			want = append(want, id)
		}
		if got := slices.Collect(IDRange(bounds[0], bounds[1]).All()); !slices.Equal(got, want) {
			t.Errorf("IDRange%v is %v", bounds, got)
		}
	}
}
