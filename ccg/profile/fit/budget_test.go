package fit_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"ccgview/ccg/contexts"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/fit"
)

func modelOf(all ...profile.Counters) *profile.Model {
	var b profile.Builder
	for i, counters := range all {
		stack := b.Stack([]uint32{b.Frame(profile.Frame{Function: 1, LineOffset: uint32(i + 1)})})
		b.Add(profile.Context{Stack: stack, Counters: counters})
	}
	return b.Draft().Spliced().Model(nil)
}

func block(bytes uint64, seconds, density float64) profile.Counters {
	return profile.Counters{Count: 1, Bytes: bytes, Lifetime: uint64(1000 * seconds), Density: uint64(100 * density)}
}

func coldAt(m *profile.Model, t profile.Thresholds) (cold, heap contexts.Usage) {
	for i := range m.Len() {
		heap = heap.Plus(m.Usage(i))
		if t.IsCold(m.Measure(i)) {
			cold = cold.Plus(m.Usage(i))
		}
	}
	return cold, heap
}

func TestABudgetLeavesRoomOnBothSides(t *testing.T) {
	// The last one would fit too, but it is tiny and next to the busy memory.
	m := modelOf(block(1e6, 100, 0.1), block(1e6, 100, 1), block(1e6, 100, 400), block(1e4, 1.5, 0.1), block(10, 100, 390))
	got := fit.Suggest(m)
	if density := got.LifetimeAccessDensityColdThreshold; density < 3 || density > 130 {
		t.Errorf("the density is %v, want one well between 1 and 390", density)
	}
	if lifetime := got.AveLifetimeColdThreshold; lifetime < 4 || lifetime > 50 {
		t.Errorf("the lifetime is %v, want one well between 1.5 and 100", lifetime)
	}
}

func TestBudgetsAtTheEdges(t *testing.T) {
	if got := fit.Suggest(modelOf(block(8, 10, 5), block(8, 10, 6))); got.LifetimeAccessDensityColdThreshold != 0 {
		t.Errorf("nothing fits, yet got %+v", got)
	}
	instant := modelOf(block(100, 0, 0), block(100, 0, 5000))
	if got := fit.Suggest(instant); got.IsCold(instant.Measure(0)) == got.IsCold(instant.Measure(1)) {
		t.Errorf("in a run of no length, %+v does not part untouched from busy memory", got)
	}
	given := profile.Thresholds{AveLifetimeColdThreshold: 50}
	m := modelOf(block(1000, 10, 0), block(100, 100, 0), block(100, 100, 900))
	if cold, _ := coldAt(m, fit.ToBudget(m, given, 1, false)); cold.Live != 100 {
		t.Errorf("from 50 s on, %d live bytes are cold, want 100", cold.Live)
	}
}

func TestNoThresholdsBeatThoseOfABudget(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var all []profile.Counters
		for range 12 {
			all = append(all, block(1000+random.Uint64N(1e6), 15*random.Float64(), math.Floor(math.Pow(1.3, float64(random.IntN(30))))-1))
		}
		m, percent := modelOf(all...), []float64{0, 0.1, 1, 10, 100}[random.IntN(5)]
		fits := func(cold, heap contexts.Usage) bool {
			return 100*float64(cold.Accesses) <= percent*float64(heap.Accesses)
		}
		got, heap := coldAt(m, fit.ToBudget(m, profile.DefaultThresholds(), percent, true))
		if !fits(got, heap) {
			t.Fatalf("%v at %v%%: %+v of %+v is cold", all, percent, got, heap)
		}
		for seconds := range uint(16) {
			for _, c := range all {
				other := profile.Thresholds{AveLifetimeColdThreshold: seconds, LifetimeAccessDensityColdThreshold: float64(c.Density)/100 + 0.5}
				if cold, _ := coldAt(m, other); fits(cold, heap) && float64(got.Live) < 0.995*float64(cold.Live) {
					t.Fatalf("%v at %v%%: %d live bytes are cold, and %d at %+v", all, percent, got.Live, cold.Live, other)
				}
			}
		}
	}
}
