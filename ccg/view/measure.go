package view

import (
	"fmt"
	"strings"

	"ccgview/ccg/internal/wording"
)

// Measure weighs and words amounts: in bytes if the input has sizes, and otherwise in contexts.
type Measure struct{ Sized bool }

// Weight is what shares and ranks go by.
func (m Measure) Weight(t Tally) uint64 {
	if m.Sized {
		return t.Bytes
	}
	return uint64(t.Contexts)
}

// Share is a part of a whole in percent.
func (m Measure) Share(part, whole Tally) string {
	return wording.Percent(m.Weight(part), m.Weight(whole))
}

// HintedShare is the percentage of the cold memory that is hinted.
func (m Measure) HintedShare(t Totals) string {
	o := OutcomesOf(t)
	return m.Share(o.Hinted, o.Cold)
}

// Amount is a tally in a sentence.
func (m Measure) Amount(t Tally) string {
	if m.Sized {
		return wording.Bytes(t.Bytes)
	}
	return wording.Count(t.Contexts, "context")
}

// FullAmount gives both measures where both are known.
func (m Measure) FullAmount(t Tally) string {
	if m.Sized && t.Contexts > 0 {
		return wording.Bytes(t.Bytes) + " in " + wording.Count(t.Contexts, "context")
	}
	return m.Amount(t)
}

// Cost says in sentences what an obstacle does.
func (m Measure) Cost(o Obstacle) string {
	var costs []string
	add := func(format string, t Tally) {
		if t.Contexts > 0 {
			costs = append(costs, fmt.Sprintf(format, m.FullAmount(t)))
		}
	}
	add("Blocks %s.", o.Blocked())
	add("Puts %s at risk.", o.AtRisk)
	add("Wrongly hints %s.", o.Wrong)
	add("May wrongly hint %s.", o.MaybeWrong)
	add("Leaves %s unknown.", o.Unknown)
	allocations := wording.Count(o.Allocations, "allocation")
	if o.Whole != nil {
		costs = append(costs, "This is one of "+allocations+" that it affects, with "+m.Amount(*o.Whole)+" in all.")
	} else if o.Allocations > 1 {
		costs = append(costs, "Affects "+allocations+".")
	}
	return strings.Join(costs, " ")
}

// Effect says what a what-if does to the whole program, as words that follow their subject.
func (m Measure) Effect(e Effect) string {
	var parts []string
	if e.Gained.Contexts > 0 {
		parts = append(parts, "gains "+m.FullAmount(e.Gained))
	}
	if e.Reachable.Contexts > 0 {
		parts = append(parts, "may gain "+m.FullAmount(e.Reachable)+", depending on callers that were trimmed")
	}
	if len(parts) == 0 {
		parts = append(parts, "gains nothing")
	}
	if e.Lost.Contexts > 0 {
		parts = append(parts, "loses or puts at risk "+m.FullAmount(e.Lost))
	}
	words := strings.Join(parts, " and ")
	if e.ClonesAdded > 0 {
		words += ", for " + wording.Count(e.ClonesAdded, "more clone")
	}
	return words
}

// ColdAmount is the whole of which a headline gives the hinted share.
func (m Measure) ColdAmount(cold Tally) string {
	if m.Sized {
		return wording.Bytes(cold.Bytes) + " of cold memory"
	}
	return wording.Count(cold.Contexts, "cold context")
}
