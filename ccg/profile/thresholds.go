package profile

import "ccgview/ccg"

// Thresholds are LLVM's options for matching a profile. The JSON names are
// LLVM's without "memprof-". Start from [DefaultThresholds].
type Thresholds struct {
	AveLifetimeColdThreshold uint `json:"ave-lifetime-cold-threshold" help:"average lifetime in seconds from which a context can be cold"`

	LifetimeAccessDensityColdThreshold float64 `json:"lifetime-access-density-cold-threshold" help:"limit of accesses per byte and second"`

	MatchingColdThreshold uint `json:"matching-cold-threshold" help:"percent of cold bytes from which a whole allocation is hinted cold"`
	CallsiteColdThreshold uint `json:"callsite-cold-threshold" help:"percent of cold bytes from which a call loses its not-cold contexts"`

	KeepAllNotColdContexts bool `json:"keep-all-not-cold-contexts" help:"keep the not-cold contexts that no cold one needs"`
}

// DefaultThresholds are those of LLVM 22.
func DefaultThresholds() Thresholds {
	return Thresholds{
		AveLifetimeColdThreshold:           200,
		LifetimeAccessDensityColdThreshold: 0.05,
		MatchingColdThreshold:              100,
		CallsiteColdThreshold:              100,
	}
}

// IsCold classifies a context as LLVM's getAllocType does.
func (t *Thresholds) IsCold(m Measure) bool {
	livesLong := m.Milliseconds >= float32(float64(t.AveLifetimeColdThreshold)*1000)
	return livesLong && m.Density < float32(t.LifetimeAccessDensityColdThreshold)
}

func (t *Thresholds) classify(c *measured) ccg.Kind {
	if t.IsCold(Measure{Milliseconds: c.milliseconds, Density: c.density}) {
		return ccg.Cold
	}
	return ccg.NotCold
}

// share is the bytes of some contexts.
type share struct{ cold, all uint64 }

func (s *share) add(other share) {
	s.cold += other.cold
	s.all += other.all
}

// reaches applies a percent threshold, which 100 turns off.
func (s share) reaches(percent uint) bool {
	return percent < 100 && s.cold*100 >= uint64(percent)*s.all
}
