package view

import (
	"fmt"

	"ccgview/ccg/internal/wording"
)

// Figure is an amount in a table, where nothing is a dash.
func (m Measure) Figure(t Tally) string {
	switch {
	case m.Weight(t) == 0:
		return "–"
	case m.Sized:
		return wording.Bytes(t.Bytes)
	}
	return wording.Number(t.Contexts)
}

// Difference is a change with its sign, or empty if there is none.
func (m Measure) Difference(old, now Tally) string {
	switch before, after := m.Weight(old), m.Weight(now); {
	case after > before:
		return "+" + m.Figure(Tally{Contexts: now.Contexts - old.Contexts, Bytes: after - before})
	case after < before:
		return "−" + m.Figure(Tally{Contexts: old.Contexts - now.Contexts, Bytes: before - after})
	}
	return ""
}

// ChangeOfHinted is the headline of a comparison.
func (m Measure) ChangeOfHinted(old, now Totals) string {
	from, to := OutcomesOf(old).Hinted, OutcomesOf(now).Hinted
	before, after := m.Weight(from), m.Weight(to)
	switch {
	case after > before:
		return fmt.Sprintf("Hinted cold memory rose by %s, from %s to %s.",
			m.Amount(Tally{Contexts: to.Contexts - from.Contexts, Bytes: after - before}), m.Amount(from), m.Amount(to))
	case after < before:
		return fmt.Sprintf("Hinted cold memory fell by %s (%s), from %s to %s.",
			m.Amount(Tally{Contexts: from.Contexts - to.Contexts, Bytes: before - after}), wording.Percent(before-after, before), m.Amount(from), m.Amount(to))
	}
	return fmt.Sprintf("Hinted cold memory stays at %s.", m.Amount(to))
}
