package fit

import (
	"sort"
	"strconv"

	"ccgview/ccg/profile"
)

// Suggest returns round thresholds that suit the length and the pace of this
// run. Cold then means living for about half of the run, and being among the
// least accessed quarter of such contexts, both by count and by bytes.
func Suggest(m *profile.Model) profile.Thresholds {
	t := profile.DefaultThresholds()
	most := min(float64(t.AveLifetimeColdThreshold), float64(LongestLife(m))/1000/2)
	t.AveLifetimeColdThreshold = 0
	for _, seconds := range roundNumbers(0) {
		if seconds <= most {
			t.AveLifetimeColdThreshold = uint(seconds)
		}
	}

	// added has the contexts that are cold from each round density on.
	type amount struct{ contexts, bytes float64 }
	densities := roundNumbers(-2)
	added, all := make([]amount, len(densities)+1), amount{}
	for i := range m.Len() {
		if c := m.Measure(i); c.Count > 0 && t.LivesLong(c) {
			at := sort.Search(len(densities), func(i int) bool { return c.Density < float32(densities[i]) })
			added[at] = amount{added[at].contexts + 1, added[at].bytes + float64(c.Bytes)}
			all = amount{all.contexts + 1, all.bytes + float64(c.Bytes)}
		}
	}
	var cold amount
	for i, density := range densities {
		cold = amount{cold.contexts + added[i].contexts, cold.bytes + added[i].bytes}
		if 4*cold.contexts >= all.contexts && 4*cold.bytes >= all.bytes {
			t.LifetimeAccessDensityColdThreshold = max(t.LifetimeAccessDensityColdThreshold, density)
			break
		}
	}
	return t
}

// LongestLife is the highest average lifetime of any context, in milliseconds.
func LongestLife(m *profile.Model) (longest float32) {
	for i := range m.Len() {
		longest = max(longest, m.Measure(i).Milliseconds)
	}
	return longest
}

// roundNumbers lists 1, 2 and 5 times each power of ten, from the given one up to float32's range.
func roundNumbers(exponent int) (numbers []float64) {
	for ; exponent < 38; exponent++ {
		for _, digit := range []string{"1e", "2e", "5e"} {
			// Parsing gives the number that prints as it reads; multiplying does not.
			round, _ := strconv.ParseFloat(digit+strconv.Itoa(exponent), 64)
			numbers = append(numbers, round)
		}
	}
	return numbers
}
