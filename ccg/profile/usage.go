package profile

import (
	"cmp"
	"math"

	"ccgview/ccg/contexts"
)

// This file estimates live bytes and accesses. docs/worth.md has the method and its limits.

// Runs has the length of each run in milliseconds, by its number. A profile does not
// record that, so the longest average lifetime stands for it. That of UnknownRun is the longest of all.
type Runs []float64

// Runs has the lengths of the model's runs.
func (m *Model) Runs() Runs { return m.usages().runs }

// usages are worked out once for all replays of a model, since the search for remedies makes many.
type usages struct {
	runs      Runs
	byContext []contexts.Usage
	doubtful  uint64
}

// measureUsages goes through the contexts in the order of the profile, which saves 9% of a summary of cppcheck.
func (m *Model) measureUsages() *usages {
	all := m.profile.Contexts
	u := &usages{runs: Runs{0}, byContext: make([]contexts.Usage, m.Len())}
	// The profile has more contexts: those from before the program's own code, whose lifetimes are up to a second too long.
	isKept := make([]bool, len(all))
	for i := range m.contexts {
		isKept[m.Identity(i)] = true
	}
	for i := range all {
		if isKept[i] {
			u.runs.include(&all[i])
		}
	}
	for _, repeats := range m.repeats {
		for _, repeat := range repeats {
			u.runs.include(&all[repeat.context])
		}
	}

	byIdentity := make([]contexts.Usage, len(all))
	for i := range all {
		if !isKept[i] {
			continue
		}
		byIdentity[i] = u.runs.usage(&all[i])
		if u.runs.isDoubtful(&all[i]) {
			u.doubtful += byIdentity[i].Accesses
		}
	}
	for kept, repeats := range m.repeats {
		equals := []*Context{&all[kept]}
		for _, repeat := range repeats {
			equals = append(equals, &all[repeat.context])
		}
		byIdentity[kept] = u.runs.usageOfLargestRun(equals)
	}
	for i := range u.byContext {
		u.byContext[i] = byIdentity[m.Identity(i)]
	}
	return u
}

func (r *Runs) include(c *Context) {
	for int(c.Run) >= len(*r) {
		*r = append(*r, 0)
	}
	runs, run, lifetime := *r, max(c.Run, UnknownRun), c.averageLifetime()
	runs[run], runs[UnknownRun] = max(runs[run], lifetime), max(runs[UnknownRun], lifetime)
}

// Seconds is the length of the longest run.
func (r Runs) Seconds() float64 { return r[UnknownRun] / 1000 }

// AreTooShort reports whether the profiler's clock, which counts milliseconds, is too coarse to tell live bytes.
func (r Runs) AreTooShort() bool { return r.Seconds() < ShortestRun }

// ShortestRun is the seconds from which one tick of the clock is at most a hundredth of the run.
const ShortestRun = 0.1

func (c *Counters) averageLifetime() float64 { return float64(c.Lifetime) / float64(max(c.Count, 1)) }

func (r Runs) usage(c *Context) contexts.Usage {
	usage := contexts.Usage{Accesses: c.accesses()}
	if length := r[max(c.Run, UnknownRun)]; length > 0 {
		usage.Live = rounded(float64(c.Bytes) * c.averageLifetime() / length)
	}
	return usage
}

// accesses are worked back from the density, unless the profile has their count.
func (c *Counters) accesses() uint64 {
	if c.Accesses > 0 {
		return c.Accesses
	}
	density := float64(c.Density&^withheldMark) / float64(max(c.Count, 1)) / 100
	seconds := max(c.averageLifetime(), 1) / 1000 // The profiler divides by at least a millisecond.
	return rounded(density * float64(c.Bytes) * seconds)
}

// rounded caps a figure far above any that was measured, so that thousands of them can still be added.
func rounded(figure float64) uint64 { return uint64(min(math.Round(figure), 1<<52)) }

// usageOfLargestRun adds up those of some contexts with equal stacks that are from the run with the most bytes.
func (r Runs) usageOfLargestRun(equals []*Context) contexts.Usage {
	type total struct {
		bytes uint64
		contexts.Usage
	}
	var largest total
	byRun := map[int32]total{}
	for _, c := range equals {
		sum := total{byRun[c.Run].bytes + c.Bytes, byRun[c.Run].Plus(r.usage(c))}
		if c.IsOfOneRun() {
			byRun[c.Run] = sum
		}
		byUsage := cmp.Or(cmp.Compare(sum.Live, largest.Live), cmp.Compare(sum.Accesses, largest.Accesses))
		if cmp.Or(cmp.Compare(sum.bytes, largest.bytes), byUsage) > 0 {
			largest = sum
		}
	}
	return largest.Usage
}

// Usage is that of all that one run allocated at the stack of context i, of either kind.
func (m *Model) Usage(i int) contexts.Usage { return m.usages().byContext[i] }

// DoubtfulAccesses are those that were worked back from a context whose blocks may differ much in their lifetimes.
// The density of its short-lived blocks then meets the lifetime of the others, and the product is too high.
func (r *Matched) DoubtfulAccesses() uint64 { return r.Model.usages().doubtful }

func (r Runs) isDoubtful(c *Context) bool {
	const tick, nearlyAll = 1, 0.9
	lifetime := c.averageLifetime()
	return c.Accesses == 0 && c.Count > 1 && lifetime > tick && lifetime < nearlyAll*r[max(c.Run, UnknownRun)]
}
