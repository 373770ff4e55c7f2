package profile_test

import (
	"testing"

	"ccgview/ccg/contexts"
	"ccgview/ccg/profile"
)

func TestOnlyMeasuredContextsHaveFacts(t *testing.T) {
	// Two blocks live for 450 s on average, with 0.02 accesses per byte and second.
	counters := profile.Counters{Count: 2, Bytes: 1000, Lifetime: 900_000, Density: 4}
	matched := model(sample{"f:1 a:1", counters.Withheld()}, cold("f:1 b:1", 10)).Match(profile.DefaultThresholds(), false)

	measured := matched.Contexts()
	if measured.Len() != 2 || !measured.TellsLiveBytes() || measured.IsAsCompiled() {
		t.Fatal("want two contexts of a long run, which no compiler has matched")
	}
	for i := range measured.Len() {
		isWithheld, wantLifetime, wantDensity := false, float32(200), float32(0)
		if measured.At(i).Bytes == 1000 {
			isWithheld, wantLifetime, wantDensity = true, 450, 0.02
		}
		if lifetime, density := measured.Averages(i); *lifetime != wantLifetime || *density != wantDensity {
			t.Errorf("context %d has %v s and a density of %v, want %v and %v", i, *lifetime, *density, wantLifetime, wantDensity)
		}
		if measured.Has(i, contexts.Withheld) != isWithheld || measured.Has(i, contexts.Loose) {
			t.Errorf("context %d: want withheld to be %v, and that it is not loose", i, isWithheld)
		}
	}

	trimmed := contexts.NewTrimmed(contexts.NewIndex(matched.Program, 0))
	if trimmed.Len() != 2 || trimmed.TellsLiveBytes() {
		t.Fatal("want two trimmed contexts without live bytes")
	}
	for i := range trimmed.Len() {
		if lifetime, density := trimmed.Averages(i); lifetime != nil || density != nil || trimmed.Has(i, contexts.Withheld) {
			t.Errorf("trimmed context %d tells what only a profile knows", i)
		}
	}
}
