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

// Without is what is left of a tally when parts of it are taken away.
func Without(left Tally, parts ...Tally) Tally {
	for _, part := range parts {
		left = Tally{Contexts: left.Contexts - part.Contexts, Bytes: left.Bytes - part.Bytes, Usage: left.Minus(part.Usage)}
	}
	return left
}

// Difference is a change with its sign, or empty if there is none.
func (m Measure) Difference(old, now Tally) string {
	switch {
	case m.Weight(now) > m.Weight(old):
		return "+" + m.Figure(Without(now, old))
	case m.Weight(now) < m.Weight(old):
		return "−" + m.Figure(Without(old, now))
	}
	return ""
}

// ChangeOfHinted is the headline of a comparison.
func (m Measure) ChangeOfHinted(old, now Totals) string {
	from, to := OutcomesOf(old).Hinted, OutcomesOf(now).Hinted
	fromTo := fmt.Sprintf("from %s to %s", m.Amount(from), m.Amount(to))
	switch {
	case m.Weight(to) > m.Weight(from):
		return fmt.Sprintf("Hinted cold memory rose by %s, %s.", m.Amount(Without(to, from)), fromTo)
	case m.Weight(to) < m.Weight(from):
		lost := Without(from, to)
		return fmt.Sprintf("Hinted cold memory fell by %s (%s), %s.", m.Amount(lost), m.Share(lost, from), fromTo)
	}
	return fmt.Sprintf("Hinted cold memory stays at %s.", m.Amount(to))
}
