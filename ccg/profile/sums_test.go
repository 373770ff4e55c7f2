package profile_test

import (
	"testing"

	"ccgview/ccg/profile"
)

func TestEqualStacksOfOneRunAddUp(t *testing.T) {
	cold := func(run int32, bytes uint64) profile.Context {
		return profile.Context{Run: run, Counters: profile.Counters{Count: 1, Bytes: bytes, Lifetime: 1e6}}
	}
	busy := func(run int32, bytes uint64) profile.Context {
		return profile.Context{Run: run, Counters: profile.Counters{Count: 1, Bytes: bytes, Density: 1e6}}
	}
	for name, c := range map[string]struct {
		contexts       []profile.Context
		bytes, leftOut uint64
		parts          int
	}{
		"one run":            {[]profile.Context{cold(1, 5), cold(1, 5), cold(1, 7)}, 17, 0, 3},
		"the larger run":     {[]profile.Context{cold(1, 5), cold(1, 5), cold(2, 7)}, 10, 0, 2},
		"unknown runs":       {[]profile.Context{cold(0, 5), cold(0, 5), cold(0, 7)}, 7, 10, 0},
		"raw beside indexed": {[]profile.Context{cold(0, 5), cold(0, 7), cold(1, 5), cold(1, 7)}, 12, 0, 2},
		"a smaller busy one": {[]profile.Context{cold(1, 5), busy(1, 3), cold(1, 7)}, 12, 0, 2},
		"a larger busy one":  {[]profile.Context{cold(1, 5), busy(1, 9)}, 14, 0, 2},
	} {
		p := &profile.Profile{Frames: []profile.Frame{{Function: 1}}, Nodes: []profile.Node{{Caller: profile.NoNode}}, Contexts: c.contexts}
		m := p.Spliced().Model(nil).Match(profile.DefaultThresholds(), false)
		if m.Bytes(0) != c.bytes || m.ColdLeftOut() != c.leftOut || len(m.SumOf(0).Parts) != c.parts {
			t.Errorf("%s: %d bytes, %d left out, and the sum %+v", name, m.Bytes(0), m.ColdLeftOut(), m.SumOf(0))
		}
	}
}
