package profile_test

import (
	"testing"

	"ccgview/ccg/contexts"
	"ccgview/ccg/profile"
)

func TestUsage(t *testing.T) {
	m := model(
		sample{"f whole", profile.Counters{Count: 1, Bytes: 1000, Lifetime: 10_000, Density: 50}},
		sample{"f quarter", profile.Counters{Count: 4, Bytes: 2000, Lifetime: 10_000, Density: 800}},
		sample{"f counted", profile.Counters{Count: 1, Bytes: 3000, Lifetime: 5000, Density: 50, Accesses: 7777}},
		sample{"f brief", profile.Counters{Count: 2, Bytes: 4000, Density: 200_000}},
		sample{"f withheld", profile.Counters{Count: 1, Bytes: 5000, Lifetime: 10_000, Density: 1}.Withheld()})
	want := map[uint64]contexts.Usage{
		1000: {Live: 1000, Accesses: 5000},
		2000: {Live: 500, Accesses: 10_000},
		3000: {Live: 1500, Accesses: 7777},
		4000: {Accesses: 4000}, // 1,000 for each byte and second, in the millisecond that the profiler assumes
		5000: {Live: 5000, Accesses: 500},
	}
	set := m.Match(profile.DefaultThresholds(), false).Contexts()
	for i := range set.Len() {
		if c := set.At(i); c.Usage != want[c.Bytes] {
			t.Errorf("the context of %d bytes has %+v, want %+v", c.Bytes, c.Usage, want[c.Bytes])
		}
	}
	doubtful := m.Match(profile.DefaultThresholds(), false).DoubtfulAccesses()
	if runs := m.Runs(); set.Len() != len(want) || runs.Seconds() != 10 || doubtful != 10_000 {
		t.Errorf("%d contexts in %v s, with %d doubtful accesses", set.Len(), runs.Seconds(), doubtful)
	}
}

func TestEachRunHasItsOwnLength(t *testing.T) {
	var b profile.Builder
	for run, milliseconds := range []uint64{1000, 100_000} {
		stack := b.Stack([]uint32{b.Frame(profile.Frame{Function: milliseconds, LineOffset: 1})})
		b.Add(
			profile.Context{
				Stack:    stack,
				Run:      profile.FirstRun + int32(run),
				Counters: profile.Counters{Count: 1, Bytes: 64, Lifetime: milliseconds},
			},
		)
	}
	m := b.Draft().Spliced().Model(nil)
	if first, second := m.Usage(0), m.Usage(1); first.Live != 64 || second.Live != 64 {
		t.Errorf("blocks that live through their runs have %d and %d live bytes, want 64", first.Live, second.Live)
	}
}

func TestEqualStacksAddTheirUsageButNotTheirDoubt(t *testing.T) {
	inOneRun := func(counters ...profile.Counters) *profile.Model {
		var b profile.Builder
		for i, c := range counters {
			stack := b.Stack([]uint32{b.Frame(profile.Frame{Function: 1, LineOffset: 1 + uint32(min(i, 1))})})
			b.Add(profile.Context{Stack: stack, Run: profile.FirstRun, Counters: c})
		}
		return b.Draft().Spliced().Model(nil)
	}
	// The run lasts 10 s. The other two share a stack, and their blocks live for a quarter of it, at 2 accesses per byte and second.
	m := inOneRun(
		profile.Counters{Count: 1, Bytes: 8, Lifetime: 10_000},
		profile.Counters{Count: 4, Bytes: 2000, Lifetime: 10_000, Density: 800},
		profile.Counters{Count: 4, Bytes: 400, Lifetime: 10_000, Density: 800})
	var total contexts.Usage
	for i := range m.Len() {
		total = total.Plus(m.Usage(i))
	}
	if want := (contexts.Usage{Live: 8 + 500 + 100, Accesses: 10_000 + 2000}); m.Len() != 2 || total != want {
		t.Errorf("%d contexts use %+v, want 2 and %+v", m.Len(), total, want)
	}
	if doubtful := m.Match(profile.DefaultThresholds(), false).DoubtfulAccesses(); doubtful != 10_000 {
		t.Errorf("%d accesses are doubtful, want the 10000 of the larger context", doubtful)
	}
}
