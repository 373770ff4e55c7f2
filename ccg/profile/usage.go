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

func (m *Model) measureRuns() Runs {
	runs := Runs{0}
	include := func(measured *measured) {
		c := &m.profile.Contexts[measured.context]
		for int(c.Run) >= len(runs) {
			runs = append(runs, 0)
		}
		run, lifetime := max(c.Run, UnknownRun), c.averageLifetime()
		runs[run], runs[UnknownRun] = max(runs[run], lifetime), max(runs[UnknownRun], lifetime)
	}
	// The profile has more contexts: those from before the program's own code, whose lifetimes are up to a second too long.
	for i := range m.contexts {
		include(&m.contexts[i])
	}
	for _, repeats := range m.repeats {
		for i := range repeats {
			include(&repeats[i])
		}
	}
	return runs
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

func (m *Model) measureUsage(i int, runs Runs) contexts.Usage {
	kept := m.contexts[i].context
	if !m.contexts[i].isRepeated {
		return runs.usage(&m.profile.Contexts[kept])
	}
	equals := []*Context{&m.profile.Contexts[kept]}
	for _, repeat := range m.repeats[kept] {
		equals = append(equals, &m.profile.Contexts[repeat.context])
	}
	return runs.usageOfLargestRun(equals)
}

// DoubtfulAccesses are those that were worked back from a context whose blocks may differ much in their lifetimes.
// The density of its short-lived blocks then meets the lifetime of the others, and the product is too high.
func (r *Matched) DoubtfulAccesses() (accesses uint64) {
	const tick, nearlyAll = 1, 0.9
	m, runs := r.Model, r.Model.Runs()
	for i := range m.contexts {
		c := &m.profile.Contexts[m.contexts[i].context]
		lifetime := c.averageLifetime()
		if c.Accesses == 0 && c.Count > 1 && lifetime > tick && lifetime < nearlyAll*runs[max(c.Run, UnknownRun)] {
			accesses += c.accesses()
		}
	}
	return accesses
}
