package indexed

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// The functions of the tests are numbered 1 to 3, from the allocation outward.
func at(function uint64, line uint32) profile.Frame {
	return profile.Frame{Function: function, LineOffset: line, Column: 5}
}

var cold = profile.Counters{Count: 1, Bytes: 1000, Lifetime: 300_000}

// fileOf has a cold context for each stack, innermost first.
func fileOf(stacks ...[]profile.Frame) *File {
	var b profile.Builder
	for _, stack := range stacks {
		var frames []uint32
		for _, frame := range stack {
			frames = append(frames, b.Frame(frame))
		}
		b.Add(profile.Context{Stack: b.Stack(frames), Counters: cold})
	}
	f := &File{}
	f.AddMissing(b.Draft())
	return f
}

// wantEntries compares what the compiler would find under each function, once the file is written and read again.
func wantEntries(t *testing.T, edited *File, want ...string) {
	t.Helper()
	f, thresholds := &File{}, profile.DefaultThresholds()
	data := edited.Encode(0)
	if err := f.AddIndexed(bytes.NewReader(data), int64(len(data))); err != nil {
		t.Fatal(err)
	}
	spell := func(stack int32) (text string) {
		for frame := range f.frames(stack) {
			text += fmt.Sprintf(" %d:%d", frame.Function, frame.LineOffset)
			if frame.Inline {
				text += "*"
			}
		}
		return text
	}
	var got []string
	for _, r := range f.records {
		for _, a := range r.allocations {
			got = append(got, fmt.Sprintf("%d allocates %s at%s", r.function, thresholds.KindOf(f.schema.Counters([]byte(a.block))), spell(a.stack)))
		}
		for _, c := range r.calls {
			got = append(got, fmt.Sprintf("%d calls %v at%s", r.function, c.callees, spell(c.stack)))
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("got\n%q, want\n%q", got, want)
	}
}

func TestOnlyTheChosenLinesAboveAFunctionAreMatched(t *testing.T) {
	const twoAbove, oneAbove = 1<<32 - 2, 1<<32 - 1
	f := fileOf([]profile.Frame{at(1, 1), at(2, twoAbove)}, []profile.Frame{at(1, 1), at(3, oneAbove)})
	f.Move(profile.Moves{at(2, twoAbove): at(2, twoAbove).Matchable()})
	wantEntries(t, f,
		"1 allocates cold at 1:1 2:65534", "2 calls [] at 2:65534",
		"1 allocates cold at 1:1 3:4294967295", "3 calls [] at 3:4294967295")
}

func TestAnInlinedAllocationIsListedInItsHolderWithAllItsContexts(t *testing.T) {
	f := fileOf(
		[]profile.Frame{at(1, 1), at(2, 2), at(3, 3)},
		[]profile.Frame{at(1, 1), at(2, 2), at(3, 4)},
		[]profile.Frame{at(1, 1), at(3, 5)})
	for range 2 { // The second time adds nothing.
		f.ListInlined([]profile.Frame{at(1, 1), at(2, 2)}, true)
	}
	wantEntries(t, f,
		"1 allocates cold at 1:1 2:2 3:3", "1 allocates cold at 1:1 2:2 3:4", "1 allocates cold at 1:1 3:5",
		"2 allocates cold at 1:1 2:2 3:3", "2 allocates cold at 1:1 2:2 3:4",
		"2 calls [] at 2:2", "3 calls [] at 3:3", "3 calls [] at 3:4", "3 calls [] at 3:5")
}

func TestAnInlinedCallIsListedInEachFunctionThatMayHoldIt(t *testing.T) {
	f := fileOf([]profile.Frame{at(1, 1), at(2, 2), at(3, 3), at(4, 4)})
	for range 2 {
		f.ListInlined([]profile.Frame{at(2, 2), at(3, 3), at(4, 4)}, false)
	}
	wantEntries(t, f,
		"1 allocates cold at 1:1 2:2 3:3 4:4", "2 calls [] at 2:2",
		"3 calls [] at 3:3", "3 calls [] at 2:2* 3:3",
		"4 calls [] at 4:4", "4 calls [] at 2:2* 3:3* 4:4")
}

func TestCalleesAreSetOnlyWhereSomeAreGiven(t *testing.T) {
	f := fileOf([]profile.Frame{at(1, 1), at(2, 2), at(3, 3)})
	f.SetCallees(func(places []profile.Frame) []uint64 { return map[profile.Frame][]uint64{at(2, 2): {1, 7}}[places[0]] })
	wantEntries(t, f, "1 allocates cold at 1:1 2:2 3:3", "2 calls [1 7] at 2:2", "3 calls [] at 3:3")
}

func TestAWithheldContextIsNotColdAndKeepsItsFigures(t *testing.T) {
	chosen, other := []profile.Frame{at(1, 1), at(2, 2)}, []profile.Frame{at(1, 1), at(2, 3)}
	f := fileOf(chosen, other)
	f.Warm(map[ccg.Size]bool{
		{Hash: profile.HashOf(slices.Values(chosen)), Bytes: cold.Bytes}:    true,
		{Hash: profile.HashOf(slices.Values(other)), Bytes: cold.Bytes + 1}: true,
	})
	wantEntries(t, f, "1 allocates notcold at 1:1 2:2", "1 allocates cold at 1:1 2:3", "2 calls [] at 2:2", "2 calls [] at 2:3")
	p, _, err := Read(bytes.NewReader(f.Encode(0)))
	if err != nil {
		t.Fatal(err)
	}
	m := p.Spliced().Model(nil)
	if m.Len() != 2 || m.IsWithheld(0) == m.IsWithheld(1) || m.Measure(0) != m.Measure(1) {
		t.Errorf("of %d contexts, the first is read as %v, withheld: %v", m.Len(), m.Measure(0), m.IsWithheld(0))
	}
}
