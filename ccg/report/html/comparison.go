package html

import (
	"slices"
	"strings"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// ListedChanges is the length at which the report of a comparison cuts its lists.
const ListedChanges = 30

// Comparison is the content of a static report on two analyses.
type Comparison struct {
	view.Comparison
	// Pairs show the first of the Allocations in full.
	Pairs []Pair
}

// Pair has a Section without its Before for each side that has the allocation.
type Pair struct{ Old, New *Section }

// HTML returns the report as one page, like [Document.HTML].
func (c *Comparison) HTML() (string, error) {
	w := htmlWriter{Document: &Document{}, Measure: view.Measure{Sized: c.HasSizes}}
	w.Inputs = slices.Concat(c.Old.Inputs, c.New.Inputs)
	old, now := c.Sides()
	allocations, obstacles, functions := c.Tables()
	var sections markup
	for i, pair := range c.Pairs {
		row := allocations.Rows[i]
		sections += w.fill("paired", holes{
			"id": i, "name": row.Name, "place": row.Detail(), "change": row.RowChange.Text, "tone": tones[row.Worse],
			"old": w.pairedSide("Old", pair.Old, c.Old), "new": w.pairedSide("New", pair.New, c.New),
		})
	}
	page := w.fill("comparison", holes{
		"head":     w.head(c.Old.Title + " → " + c.New.Title),
		"headline": strings.TrimSuffix(c.Headline, "."), "notes": each(c.Notes, w.note),
		"caveats": each(c.Caveats, func(text string) markup { return w.notice("Note.", text) }),
		"old":     w.side("Old", old), "new": w.side("New", now),
		"figures": each(c.Figures, func(f view.Figure) markup {
			return w.fill("total", holes{"label": f.Label, "old": f.Old, "new": f.New, "change": f.Change})
		}),
		"allocations": w.changes(allocations, len(c.Pairs)), "obstacles": w.changes(obstacles, 0), "functions": w.changes(functions, 0),
		"sections": sections, "legend": w.legend(len(c.Pairs)),
	})
	return string(page), w.err
}

// weighing runs a part of the report in the measure of one side.
func (w *htmlWriter) weighing(side view.Side) (restore func()) {
	shared := w.Measure
	w.Measure = view.Measure{Sized: side.HasSizes}
	return func() { w.Measure = shared }
}

func (w *htmlWriter) side(name string, o view.Side) markup {
	defer w.weighing(o)()
	w.Claim, w.Assumed = o.Claim, o.Assumed
	return w.fill("side", holes{
		"side": name, "name": o.Label(), "claim": o.Verdict(), "bar": w.bar(sharesOf(o.Totals)),
		"notices": w.notices() + each(o.Notes, w.note),
	})
}

// changes links so many of the first rows to their sections.
func (w *htmlWriter) changes(table view.ChangeTable, linked int) markup {
	if table.Count == 0 {
		return ""
	}
	var rows markup
	for i, row := range table.Rows {
		var name any = row.Name
		if i < linked {
			name = w.fill("link", holes{"id": i, "text": name})
		} else if row.Status != "" {
			name = w.fill("status", holes{"status": row.Status, "name": name})
		}
		rows += w.fill("change", holes{
			"name": name, "place": row.Detail(),
			"old": row.Old, "new": row.New, "change": row.RowChange.Text, "tone": tones[row.Worse],
		})
	}
	return w.fill("changes", holes{
		"title": table.Title, "subject": view.Capitalized(table.Subject), "unit": table.Unit,
		"count": wording.PartOf(len(table.Rows), table.Count), "rows": rows,
	})
}

var tones = map[bool]string{true: "harm", false: "gain"}

func (w *htmlWriter) pairedSide(name string, s *Section, o view.Side) markup {
	if s == nil {
		return w.fill("absent-side", holes{"side": name})
	}
	defer w.weighing(o)()
	label := "The calls that lead to " + s.Allocation.Name + " on the " + strings.ToLower(name) + " side, after cloning"
	return w.fill("paired-side", holes{
		"side": name, "split": w.split(s), "reasons": w.reasons(s.Obstacles), "after": w.inlineSVG(s.After, label), "hidden": s.Hidden,
	})
}
