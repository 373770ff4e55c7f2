//go:build parity

package parity_test

import (
	"testing"

	"ccgview/cmd/internal/truth"
)

// randomOfSeed profiles and links one random program.
func randomOfSeed(t *testing.T, seed uint64) linkedProgram {
	t.Helper()
	dir, p := t.TempDir(), linkedProgram{margin: 0.01}
	program, err := truth.Random(dir+"/sources", seed)
	if err == nil {
		p.Profiled, err = truth.Profile(dir, program)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p.rebuilt(t, truth.Variant{})
}

// Each of these programs has something that is easy to get wrong in the draft of its code, or in the link of the tuned objects.
func TestTuneIsTrueToProgramsThatAreHardToPredict(t *testing.T) {
	for name, seed := range map[string]uint64{
		"allocations come before the calls of a function": 334,
		"a call is inlined where its target is unknown":   413,
		"an allocation was an invoke for a while":         530,
		"a promoted call is not inlined":                  235,
		"a stale copy grows too large to be inlined":      522,
		"a merged call is apart in the tuned code":        438,
		"a merged call is inlined in the code":            342,
		"one copy of an indirect call has no metadata":    247,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := randomOfSeed(t, seed)
			p.summaryWith(t, p.Objects)
			p.tuned(t)
		})
	}
}
