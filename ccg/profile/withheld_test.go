package profile_test

import (
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

func TestAWithheldContextIsColdOnlyForUs(t *testing.T) {
	cold := profile.Counters{Count: 2, Bytes: 1000, Lifetime: 900_000, Density: 4}
	p := &profile.Profile{
		Frames:   []profile.Frame{{Function: 1, LineOffset: 1, Column: 1}},
		Nodes:    []profile.Node{{Caller: profile.NoNode}},
		Contexts: []profile.Context{{Counters: cold.Withheld()}},
	}
	thresholds := profile.DefaultThresholds()
	matched := p.Spliced().Model(nil).Match(thresholds, false)
	if matched.Kinds[0] != ccg.Cold || !matched.Model.IsWithheld(0) || matched.Model.Measure(0).Density != 0.02 {
		t.Errorf("it is %v, with %+v", matched.Kinds[0], matched.Model.Measure(0))
	}
	if hint := matched.Program.Calls[0].Hint; hint != ccg.NotCold || thresholds.KindOf(cold.Withheld()) != ccg.NotCold {
		t.Errorf("the compiler would hint it %v", hint)
	}
}
