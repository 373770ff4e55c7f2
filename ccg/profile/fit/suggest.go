package fit

import "ccgview/ccg/profile"

// UsualBudget is the percent of the accesses that cold memory may take, unless the user says otherwise.
const UsualBudget = 1.0

// Suggest returns the thresholds of the usual budget.
func Suggest(m *profile.Model) profile.Thresholds {
	return ToBudget(m, profile.DefaultThresholds(), UsualBudget, true)
}

// ToBudget sets the density, and the lifetime if that is free, so that the most live memory is cold
// within some percent of the accesses. If none fits, the density is 0, at which nothing is cold.
func ToBudget(m *profile.Model, t profile.Thresholds, percent float64, isLifetimeFree bool) profile.Thresholds {
	given := &t.AveLifetimeColdThreshold
	if isLifetimeFree {
		given = nil
	}
	point, found := NewCurve(m, given).Within(percent)
	var lifetime uint
	t.LifetimeAccessDensityColdThreshold = 0
	if found {
		lifetime, t.LifetimeAccessDensityColdThreshold = point.Thresholds()
	}
	if isLifetimeFree {
		t.AveLifetimeColdThreshold = lifetime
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
