package profile

import (
	"cmp"
	"slices"
	"strconv"

	"ccgview/ccg"
)

// Thresholds are LLVM's options for matching a profile. The JSON names are
// LLVM's without "memprof-". Start from [DefaultThresholds].
type Thresholds struct {
	AveLifetimeColdThreshold           uint    `json:"ave-lifetime-cold-threshold" help:"average lifetime in seconds from which a context can be cold"`
	LifetimeAccessDensityColdThreshold float64 `json:"lifetime-access-density-cold-threshold" help:"accesses per byte and second under which a context can be cold"`
	MatchingColdThreshold              uint    `json:"matching-cold-threshold" help:"percent of cold bytes from which an allocation is hinted cold without cloning"`
	CallsiteColdThreshold              uint    `json:"callsite-cold-threshold" help:"percent of cold bytes through a call from which its not-cold contexts are discarded"`
	KeepAllNotColdContexts             bool    `json:"keep-all-not-cold-contexts" help:"keep the not-cold contexts that no cold one needs"`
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

func (t *Thresholds) livesLong(c *measured) bool {
	return c.milliseconds >= float32(float64(t.AveLifetimeColdThreshold)*1000)
}

func (t *Thresholds) classify(c *measured) ccg.Kind {
	if c.density < float32(t.LifetimeAccessDensityColdThreshold) && t.livesLong(c) {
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

// Suggest returns round thresholds that suit the length and the pace of this
// run. Cold then means living for about half of the run, and being among the
// least accessed quarter of such contexts, both by count and by bytes.
func (m *Model) Suggest() Thresholds {
	t := DefaultThresholds()
	longest := float32(0)
	for i := range m.contexts {
		longest = max(longest, m.contexts[i].milliseconds)
	}
	seconds := 0.0
	for round := range roundNumbers(0) {
		if round > min(float64(t.AveLifetimeColdThreshold), float64(longest)/1000/2) {
			break
		}
		seconds = round
	}
	t.AveLifetimeColdThreshold = uint(seconds)

	var candidates []*measured
	var bytes float64
	for i := range m.contexts {
		if c := &m.contexts[i]; c.count > 0 && t.livesLong(c) {
			candidates = append(candidates, c)
			bytes += float64(c.bytes)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *measured) int { return cmp.Compare(a.density, b.density) })
	var density float32
	var coldBytes float64
	for i, c := range candidates {
		density = c.density
		coldBytes += float64(c.bytes)
		if 4*(i+1) >= len(candidates) && 4*coldBytes >= bytes {
			break
		}
	}
	for round := range roundNumbers(-2) {
		if float32(round) > density {
			t.LifetimeAccessDensityColdThreshold = max(t.LifetimeAccessDensityColdThreshold, round)
			break
		}
	}
	return t
}

// roundNumbers yields 1, 2 and 5 times each power of ten, from the given one up to float32's range.
func roundNumbers(exponent int) func(yield func(float64) bool) {
	return func(yield func(float64) bool) {
		for ; exponent < 38; exponent++ {
			for _, digit := range []string{"1e", "2e", "5e"} {
				// Parsing gives the number that prints as it reads; multiplying does not.
				if round, _ := strconv.ParseFloat(digit+strconv.Itoa(exponent), 64); !yield(round) {
					return
				}
			}
		}
	}
}
