package fit

import (
	"math"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// ProvenCold reports whether the code of a bound model proves that some of its contexts were cold when it
// was compiled. They are cold at the fitted thresholds, which [ToCode] made of the given ones.
//
// A hint alone proves nothing, since a percent threshold or another run can have caused it. The proof is the
// hashes and sizes that the code lists as cold. If this profile has them all, the compiler's thresholds
// took in those contexts, and so every other one that lives as long and is accessed as seldom.
func ProvenCold(m *profile.Model, contexts []int, given, fitted profile.Thresholds) bool {
	listed, isThisProfile := listedAsCold(m, fitted)
	if !isThisProfile {
		return false
	}
	shortest, densest := float32(math.MaxFloat32), float32(0)
	for _, c := range listed {
		shortest, densest = min(shortest, c.Milliseconds), max(densest, c.Density)
	}
	proven := fitted
	if fitted.AveLifetimeColdThreshold != given.AveLifetimeColdThreshold {
		proven.AveLifetimeColdThreshold = uint(shortest / 1000)
	}
	if fitted.LifetimeAccessDensityColdThreshold != given.LifetimeAccessDensityColdThreshold {
		proven.LifetimeAccessDensityColdThreshold = float64(math.Nextafter32(densest, math.MaxFloat32))
	}
	for _, i := range contexts {
		if !proven.IsCold(m.Measure(i)) {
			return false
		}
	}
	return true
}

// listedAsCold finds the measured contexts that the code lists as cold. It is complete if there
// are any, all of them are cold at the thresholds, and the profile has every size that the code lists.
func listedAsCold(m *profile.Model, t profile.Thresholds) (listed []profile.Measure, complete bool) {
	wanted := map[ccg.Size]ccg.Kind{}
	for _, context := range m.Program().Contexts {
		for _, size := range context.Sizes {
			wanted[size] |= context.Kind
		}
	}
	matched := m.Recorded(t)
	for i := range m.Len() {
		c := m.Measure(i)
		size := ccg.Size{Hash: m.Stacks().Hash(i), Bytes: c.Bytes}
		if wanted[size] == ccg.None {
			size.Bytes = matched.Bytes(i) // as a tuned profile has it
		}
		if wanted[size] == ccg.Cold {
			if !t.IsCold(c) {
				return nil, false
			}
			listed = append(listed, c)
		}
		delete(wanted, size)
	}
	return listed, len(listed) > 0 && len(wanted) == 0
}
