package html

import (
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
	w.Inputs = append(w.Inputs, c.Old.Inputs...)
	w.Inputs = append(w.Inputs, c.New.Inputs...)
	var sections, legend markup
	for i, pair := range c.Pairs {
		change := &c.Allocations[i]
		sections += w.fill("paired", holes{
			"id": i, "name": change.Subject().Name, "place": change.Place(), "change": change.Text, "tone": tones[change.Worse],
			"old": w.pairedSide("Old", pair.Old, c.Old), "new": w.pairedSide("New", pair.New, c.New),
		})
		legend = w.fill("legend", holes{"list": markup(asset("legend.html"))})
	}
	page := w.fill("comparison", holes{
		"head":     w.head(c.Old.Title + " → " + c.New.Title),
		"headline": strings.TrimSuffix(c.Headline, "."), "notes": each(c.Notes, w.note),
		"caveats": each(c.Caveats, func(text string) markup { return w.fill("notice", holes{"lead": "Note.", "text": text}) }),
		"old":     w.side("Old", c.Old, c.Old.Notes), "new": w.side("New", c.New, c.New.OwnNotes(c.Old)),
		"figures": each(c.Figures, func(f view.Figure) markup {
			return w.fill("total", holes{"label": f.Label, "old": f.Old, "new": f.New, "change": f.Change})
		}),
		"allocations": w.changedAllocations(c), "obstacles": w.changedObstacles(c), "functions": w.changedFunctions(c),
		"sections": sections, "legend": legend,
	})
	return string(page), w.err
}

// weighing runs a part of the report in the measure of one side.
func (w *htmlWriter) weighing(side view.Side) (restore func()) {
	shared := w.Measure
	w.Measure = view.Measure{Sized: side.HasSizes}
	return func() { w.Measure = shared }
}

func (w *htmlWriter) side(name string, o view.Side, notes []string) markup {
	defer w.weighing(o)()
	claim := o.Claim.Headline(w.Measure, o.Totals)
	if o.NothingCold != nil {
		claim = "Nothing is cold. " + o.NothingCold.Why
	}
	w.Claim, w.Assumed = o.Claim, o.Assumed
	return w.fill("side", holes{
		"side": name, "name": o.Label(), "claim": claim, "bar": w.bar(sharesOf(o.Totals)), "notices": w.notices() + each(notes, w.note),
	})
}

func (w *htmlWriter) changes(title, subject, unit string, shown, count int, rows markup) markup {
	if count == 0 {
		return ""
	}
	return w.fill("changes", holes{"title": title, "subject": subject, "unit": unit, "count": wording.PartOf(shown, count), "rows": rows})
}

var tones = map[bool]string{true: "harm", false: "gain"}

func (w *htmlWriter) changedAllocations(c *Comparison) (rows markup) {
	for i := range c.Allocations {
		change := &c.Allocations[i]
		var name any = change.Subject().Name
		if i < len(c.Pairs) {
			name = w.fill("link", holes{"id": i, "text": name})
		}
		old, now := change.Totals()
		rows += w.fill("change", holes{
			"name": name, "place": change.Place(), "change": change.Text, "tone": tones[change.Worse],
			"old": w.Figure(view.OutcomesOf(old).Hinted), "new": w.Figure(view.OutcomesOf(now).Hinted),
		})
	}
	return w.changes("Allocations that gained and lost", "Allocation", "hinted", len(c.Allocations), c.AllocationCount, rows)
}

func (w *htmlWriter) changedObstacles(c *Comparison) markup {
	rows := each(c.Obstacles, func(change view.ObstacleChange) markup {
		old, now := change.Costs()
		o := change.Subject()
		return w.fill("change", holes{
			"name": w.fill("status", holes{"status": change.Status, "name": o.Title + ": " + o.Name}), "place": o.Place() + o.Qualifier(),
			"old": w.Figure(old), "new": w.Figure(now), "change": change.Text, "tone": tones[change.Worse],
		})
	})
	return w.changes("Obstacles that came, went or changed", "Obstacle", "cost", len(c.Obstacles), c.ObstacleCount, rows)
}

func (w *htmlWriter) changedFunctions(c *Comparison) markup {
	rows := each(c.Functions, func(f view.FunctionChange) markup {
		return w.fill("change", holes{"name": f.Name, "place": f.Place(), "old": f.Old, "new": f.New, "change": f.Text, "tone": ""})
	})
	return w.changes("Function clones that changed", "Function", "clones", len(c.Functions), c.FunctionCount, rows)
}

func (w *htmlWriter) pairedSide(name string, s *Section, o view.Side) markup {
	if s == nil {
		return w.fill("absent-side", holes{"side": name})
	}
	defer w.weighing(o)()
	after, err := w.inlineSVG(s.After, "The calls that lead to "+s.Allocation.Name+" on the "+strings.ToLower(name)+" side, after cloning")
	if w.err == nil {
		w.err = err
	}
	all := view.Tally{Contexts: s.Allocation.Totals.Contexts, Bytes: s.Allocation.Totals.Bytes}
	return w.fill("paired-side", holes{
		"side": name, "total": w.FullAmount(all), "reasons": w.reasons(s.Obstacles), "after": after, "hidden": s.Hidden,
		"copies":     each(w.heaviestCopies(s.Copies), func(c view.Copy) markup { return w.copyRow(c, all) }),
		"moreCopies": w.leftOut(len(s.Copies)-listedCopies, "copy with less at stake", "copies with less at stake"),
	})
}
