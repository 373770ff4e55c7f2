package profile_test

import (
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

func TestRunsDisagreeOnlyIfAnotherRunHasTheStackAsNotCold(t *testing.T) {
	type file = []profile.Context
	cold := func(run int32, bytes uint64) profile.Context {
		return profile.Context{Run: run, Counters: profile.Counters{Count: 1, Bytes: bytes, Lifetime: 1e6}}
	}
	busy := func(run int32, bytes uint64) profile.Context {
		return profile.Context{Run: run, Counters: profile.Counters{Count: 1, Bytes: bytes, Density: 1e6}}
	}
	for name, c := range map[string]struct {
		files []file
		want  bool
	}{
		"two raw runs":             {[]file{{cold(1, 9), busy(2, 5)}}, true},
		"two raw files":            {[]file{{cold(1, 9)}, {busy(1, 5)}}, true},
		"two indexed files":        {[]file{{cold(0, 9)}, {busy(0, 5)}}, true},
		"the third file":           {[]file{{cold(0, 7)}, {cold(0, 9)}, {busy(0, 5)}}, true},
		"an unrolled loop":         {[]file{{cold(1, 9), busy(1, 5)}}, false},
		"one in each of two files": {[]file{{cold(0, 9), busy(0, 5)}, {cold(0, 8), busy(0, 4)}}, false},
		"not cold anyway":          {[]file{{cold(1, 5), busy(2, 9)}}, false},
	} {
		var profiles []*profile.Profile
		for _, contexts := range c.files {
			profiles = append(profiles, &profile.Profile{
				Frames: []profile.Frame{{Function: 1}}, Nodes: []profile.Node{{Caller: profile.NoNode}}, Contexts: contexts,
			})
		}
		merged, err := profile.Merge(profiles...)
		if err != nil {
			t.Fatal(err)
		}
		matched := merged.Spliced().Model(nil).Match(profile.DefaultThresholds(), false)
		if matched.RunsDisagree(0) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
		if without := matched.WithoutDisagreements(); c.want && without.Program.Calls[0].Hint != ccg.NotCold {
			t.Errorf("%s: the allocation gets the hint %s", name, without.Program.Calls[0].Hint)
		}
	}
}
