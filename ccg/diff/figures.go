package diff

import (
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// Figures sets the totals of both sides beside each other.
func Figures(old, now view.Overview, m view.Measure) (figures []view.Figure) {
	add := func(m view.Measure, label string, before, after view.Tally) {
		figure := view.Figure{Label: label, Old: m.Figure(before), New: m.Figure(after), Change: m.Difference(before, after)}
		figures = append(figures, figure)
	}
	add(m, "cold", view.OutcomesOf(old.Totals).Cold, view.OutcomesOf(now.Totals).Cold)
	for _, part := range view.PartsShown(old.Totals, now.Totals) {
		add(m, part.Words, part.Of(old.Totals), part.Of(now.Totals))
	}
	add(view.Measure{}, "function clones", view.Tally{Contexts: old.Totals.FunctionClones}, view.Tally{Contexts: now.Totals.FunctionClones})
	add(view.Measure{}, "obstacles", view.Tally{Contexts: old.ObstacleCount}, view.Tally{Contexts: now.ObstacleCount})
	return figures
}

// Words say what has changed for an allocation, or nothing.
func (r *Row) Words(m view.Measure) string {
	var none view.Tally
	parts := []string{m.Difference(none, r.Gained), m.Difference(r.Lost, none)}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if len(parts) > 0 {
		parts[len(parts)-1] += " hinted"
	}
	if harm := m.Difference(wrong(r.Old.Totals), wrong(r.New.Totals)); harm != "" {
		parts = append(parts, harm+" "+wording.WronglyHinted)
	}
	return strings.Join(parts, ", ")
}

// Status says which sides have the allocation.
func (r *Row) Status() view.Status {
	switch {
	case r.Old.Call == ccg.NoCall:
		return view.Came
	case r.New.Call == ccg.NoCall:
		return view.Went
	}
	return view.Stayed
}

// IsWorse reports whether the allocation loses more than it gains.
func (r *Row) IsWorse(m view.Measure) bool {
	return m.Weight(r.Lost)+m.Weight(wrong(r.New.Totals)) > m.Weight(r.Gained)+m.Weight(wrong(r.Old.Totals))
}

// Notes say how well the sides could be paired.
func (d *Diff) Notes(m view.Measure) (notes []string) {
	if d.Moved.Contexts > 0 {
		notes = append(notes, "Lines have moved: "+m.FullAmount(d.Moved)+" was paired by function and the order of calls.")
	}
	var lone []string
	for i, t := range [...]view.Totals{d.UnpairedOld, d.UnpairedNew} {
		if t.Contexts > 0 {
			lone = append(lone, m.FullAmount(view.Tally{Contexts: t.Contexts, Bytes: t.Bytes})+" of the "+[...]string{"old", "new"}[i]+
				" side ("+m.Amount(view.OutcomesOf(t).Cold)+" cold)")
		}
	}
	if lone != nil {
		return append(notes, "No counterpart was found for "+strings.Join(lone, ", and for ")+".")
	}
	return append(notes, "Every "+map[bool]string{true: "context", false: "allocation"}[d.ByContext]+" has a counterpart on "+
		"the other side.")
}
