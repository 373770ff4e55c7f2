package edits

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/profile"
)

// written has a call for each letter, of the function that it names. A bar starts a line, and a capital is a call that was not profiled.
func written(source string, onlyProfiled bool) *text {
	t := &text{sites: map[[2]uint32]*site{}}
	for line, calls := range strings.Split(source, "|") {
		for column, callee := range strings.ToLower(calls) {
			if callee != ' ' && (!onlyProfiled || rune(calls[column]) == callee) {
				t.add(profile.Frame{LineOffset: uint32(line), Column: uint32(column + 1)}, true, []uint64{uint64(callee)})
			}
		}
	}
	return t
}

// linesAfter has the new line of each profiled call, or -1 if it has no place.
func linesAfter(before, after string) (lines []int) {
	old, now := written(before, true), written(after, false)
	var moves profile.Moves
	if isEdited(old, now) {
		moves = follow(0, old, now).Moves
	}
	for _, spot := range old.spots(0) {
		if place := moves.Of(old.at(spot).place); place.IsUnplaced() {
			lines = append(lines, -1)
		} else {
			lines = append(lines, int(place.LineOffset))
		}
	}
	return lines
}

func TestACallMovesOnlyToASurePlace(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		want          []int
	}{
		"each lands where the next one was":      {"|a|a|a", "||a|a|a", []int{2, 3, 4}},
		"another call takes its place":           {"|a", "|x|a", []int{2}},
		"a like call is added somewhere":         {"|a|a", "||a|a|a", []int{-1, -1}},
		"a like call is added in another column": {"|a|a", "| a|a|a", []int{2, 3}},
		"one of two like calls is removed":       {"|a|a|b", "||||a|b", []int{-1, -1, 5}},
		"its neighbours tell it from its like":   {"|b|A|a|c", "||b|a|a|c", []int{2, 4, 5}},
		"like calls above the edit stay":         {"|A|a|b|c", "|a|a|b||c", []int{2, 3, 5}},
		"a block is indented":                    {"|a| a", "||  a|   a", []int{2, 3}},
		"two calls change places":                {"|a| a", "|| a|a", []int{3, 2}},
		"a call is replaced by one elsewhere":    {"|a| a|b", "||   a| a|b", []int{-1, 3, 4}},
		"a call is removed":                      {"|a|b|c", "|a|c", []int{1, -1, 2}},
		"the optimizer has dropped a call":       {"|a|b| A|c", "||b| a|c", []int{1, 2, 4}},
	} {
		if got := linesAfter(c.before, c.after); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAddedLinesAndCallsNeverPutAFrameOnAnotherCall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anyOf := func(lines ...string) string { return lines[random.IntN(len(lines))] }
	var placed, all int
	for range 5000 {
		before, after := []string{""}, []string{"", ""}
		var want []int
		for range 1 + random.IntN(8) {
			if random.IntN(4) == 0 {
				after = append(after, anyOf("", "a", " a", "b", "x"))
			}
			line := anyOf("a", " a", "b", "c", " d", "A", "B", "")
			if line != "" && line == strings.ToLower(line) {
				want = append(want, len(after))
			}
			before, after = append(before, line), append(after, line)
		}
		old, now := strings.Join(before, "|"), strings.Join(after, "|")
		if !isEdited(written(old, true), written(now, false)) {
			continue // Each call has a like one in its place, so nothing shows the edit.
		}
		for i, line := range linesAfter(old, now) {
			all++
			if line == want[i] {
				placed++
			} else if line != -1 {
				t.Fatalf("from %q to %q, call %d moves to line %d", old, now, i, line)
			}
		}
	}
	if all < 5000 || 4*placed < 3*all {
		t.Errorf("%d of %d calls find their place", placed, all)
	}
}
