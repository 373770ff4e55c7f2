package fit_test

import (
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/fit"
)

func TestCluesMoveOnlyFreeThresholdsAndNoFurtherThanNeeded(t *testing.T) {
	// Two contexts that are never accessed live for 30 and for 3 seconds.
	var b profile.Builder
	for line, seconds := range []uint64{30, 3} {
		frame := b.Frame(profile.Frame{Function: 1, LineOffset: uint32(line + 1), Column: 5})
		b.Add(profile.Context{Stack: b.Stack([]uint32{frame}), Counters: profile.Counters{Count: 1, Bytes: 8, Lifetime: 1000 * seconds}})
	}
	m := b.Draft().Spliced().Model(nil)
	const long, short = 0, 1
	if m.Measure(long).Lifetime != 30 || fit.LongestLife(m) != 30_000 {
		t.Fatalf("the first context is %+v", m.Measure(long))
	}
	both := fit.Free{Lifetime: true, Density: true}
	for name, c := range map[string]struct {
		free    fit.Free
		kinds   [2]ccg.Kind
		seconds uint
	}{
		"the defaults fit":      {both, [2]ccg.Kind{long: ccg.NotCold, short: ccg.NotCold}, 200},
		"the older one is cold": {both, [2]ccg.Kind{long: ccg.Cold, short: ccg.NotCold}, 20},
		"both are cold":         {both, [2]ccg.Kind{long: ccg.Cold, short: ccg.Cold}, 2},
		"the user has set it":   {fit.Free{Density: true}, [2]ccg.Kind{long: ccg.Cold, short: ccg.Cold}, 200},
	} {
		var clues []fit.Clue
		for i, kind := range c.kinds {
			clues = append(clues, fit.Clue{Contexts: []int32{int32(i)}, Kind: kind, Each: true})
		}
		want := profile.DefaultThresholds()
		want.AveLifetimeColdThreshold = c.seconds
		if got := fit.ToClues(m, profile.DefaultThresholds(), c.free, clues); got != want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
