// Package enginetest checks that all the ways to show an analysis give the same figures.
package enginetest

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ccgview/ccg/engine"
	"ccgview/ccg/view"
)

// T is a test, or one run of a property.
type T interface {
	Fatalf(format string, args ...any)
}

type checker struct {
	T
	*engine.Study
	view.Measure
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

// figures are the headline's, by the name that lists are filtered and sorted by.
func figures(t view.Totals) map[string]view.Tally {
	o := view.OutcomesOf(t)
	return map[string]view.Tally{
		"cold": o.Cold, "hinted": o.Hinted, "at-risk": o.Dependent, "missed": o.Missed, "wrong": o.Wrong, "maybe-wrong": o.MaybeWrong,
	}
}

// sums adds tallies up by name.
type sums map[string]view.Tally

func (s sums) add(name string, t view.Tally) {
	t.Add(s[name])
	s[name] = t
}

func (c checker) agree(what string, got sums, want map[string]view.Tally, names ...string) {
	for _, name := range names {
		if got[name] != want[name] {
			c.Fatalf("%s has %+v %s, want %+v", what, got[name], name, want[name])
		}
	}
}

var (
	amiss      = []string{"at-risk", "missed", "wrong", "maybe-wrong"}
	allFigures = append([]string{"cold", "hinted"}, amiss...)
)

// CheckFigures compares the headline, the JSON, the list with each filter and
// order, the report, and each allocation's split, contexts and drawings.
func CheckFigures(t T, e *engine.Study) {
	// Decoding leaves alone what JSON does not have, such as the usage.
	summary := must(e.Summary(0))
	if err := json.Unmarshal(must(json.Marshal(summary)), &summary); err != nil {
		t.Fatalf("%v", err)
	}
	c := checker{t, e, view.Measure{Sized: summary.HasSizes}}
	rows, listed := must(e.AllocationPage(view.ListQuery{})).Rows, sums{}
	sameFigures := func(a, b view.Allocation) bool { return a.Totals == b.Totals && a.Copies == b.Copies }
	if len(rows) == 0 || !slices.EqualFunc(rows, summary.Allocations, sameFigures) {
		t.Fatalf("the list has %d rows, which are not the %d of the JSON", len(rows), len(summary.Allocations))
	}
	for _, row := range rows {
		for name, tally := range figures(row.Totals) {
			listed.add(name, tally)
		}
		c.checkAllocation(row)
	}
	c.agree("the list", listed, figures(summary.Totals), allFigures...)
	c.agree("the list of obstacles", costsOf(summary.Obstacles), listed, amiss...)
	for _, name := range allFigures {
		c.checkList(name, listed[name])
	}
	c.checkReport(rows)
}

func costsOf(obstacles []view.Obstacle) sums {
	costs := sums{}
	for _, o := range obstacles {
		for i, tally := range []view.Tally{o.AtRisk, o.Blocked(), o.Wrong, o.MaybeWrong} {
			costs.add(amiss[i], tally)
		}
	}
	return costs
}

func (c checker) checkList(name string, want view.Tally) {
	var all view.Tally
	previous := want
	for _, row := range must(c.AllocationPage(view.ListQuery{Filter: name, Sort: name})).Rows {
		own := figures(row.Totals)[name]
		if own.Contexts == 0 || own.Compare(previous) > 0 {
			c.Fatalf("the list by %s has %+v after %+v", name, own, previous)
		}
		all.Add(own)
		previous = own
	}
	if all != want {
		c.Fatalf("the list by %s has %+v, want %+v", name, all, want)
	}
}

var outcomeNames = map[view.Outcome]string{
	view.Hinted: "hinted", view.CallerDependent: "at-risk", view.Missed: "missed",
	view.WronglyHinted: "wrong", view.MaybeWronglyHinted: "maybe-wrong",
}

func (c checker) checkAllocation(row view.Allocation) {
	split, want := must(c.Split(row.Call)), figures(row.Totals)
	want["all"] = view.Tally{Contexts: row.Totals.Contexts, Bytes: row.Totals.Bytes, Usage: row.Totals.Usage.All}
	inCopies, copies := sums{}, 0
	for _, reached := range split.Copies {
		cold, notCold := "missed", "not cold"
		switch reached.Hint {
		case view.ColdHint:
			cold, notCold = "hinted", "wrong"
		case view.MixedHint:
			cold, notCold = "at-risk", "maybe-wrong"
		}
		inCopies.add(cold, reached.Cold)
		inCopies.add(notCold, reached.NotCold)
		inCopies.add("maybe-wrong", reached.Repeats)
		inCopies.add("all", reached.Cold)
		inCopies.add("all", reached.NotCold)
		if reached.Number >= 0 {
			copies++
		}
	}
	c.agree("the split of "+row.Name, inCopies, want, append([]string{"all", "hinted"}, amiss...)...)
	c.agree("the obstacles of "+row.Name, costsOf(split.Obstacles), want, amiss...)

	contexts, inRows := must(c.ContextPage(view.ContextQuery{Allocation: row.Call})).Rows, sums{}
	for _, context := range contexts {
		inRows.add(outcomeNames[context.Outcome], context.Tally)
	}
	c.agree("the contexts of "+row.Name, inRows, want, allFigures[1:]...)
	if max(1, copies) != row.Copies || split.ContextRows != len(contexts) {
		c.Fatalf("%s has %d copies of %d, and %d rows of %d", row.Name, copies, row.Copies, len(contexts), split.ContextRows)
	}
	if len(contexts) > 0 {
		c.checkDrawings(split, want)
	}
}

var reportCell = regexp.MustCompile(`data-label="([^"]+)">(?:<b class="harm">)?([^<]*)`)

func (c checker) checkReport(rows []view.Allocation) {
	const svg = `<svg width="1pt" height="1pt" viewBox="0.00 0.00 1.00 1.00"><g></g></svg>`
	request := engine.ReportRequest{Top: 1}
	request.Selected = &rows[len(rows)-1].Call
	report := must(c.Report(request, slices.Repeat([]string{svg}, len(must(c.ReportDrawings(request))))))
	headings := map[string]string{
		"Cold": "cold", "Hinted": "hinted", "At risk": "at-risk", "Missed": "missed",
		"Wrongly hinted": "wrong", "Maybe wrongly hinted": "maybe-wrong",
	}
	worst := slices.MaxFunc(rows, func(a, b view.Allocation) int { return figures(a.Totals)["wrong"].Compare(figures(b.Totals)["wrong"]) })
	for i, row := range rows {
		_, rest, found := strings.Cut(report, fmt.Sprintf(`data-label="Id">%d<`, row.ID))
		if !found && (i == 0 || i == len(rows)-1 || row.Call == worst.Call) {
			c.Fatalf("the report lacks %s, number %d of %d", row.Name, i+1, len(rows))
		}
		if strings.Contains(rest, fmt.Sprintf(`data-label="Id">%d<`, row.ID)) {
			c.Fatalf("the report lists %s twice", row.Name)
		}
		line, _, _ := strings.Cut(rest, "</tr>")
		cells := map[string]string{}
		for _, cell := range reportCell.FindAllStringSubmatch(line, -1) {
			cells[headings[cell[1]]] = strings.Trim(cell[2], "–")
		}
		for name, tally := range figures(row.Totals) {
			if got := cells[name]; found && (tally.Contexts > 0 && got != c.Amount(tally) || tally.Contexts == 0 && got != "") {
				c.Fatalf("the report gives %s %q %s, want %+v", row.Name, got, name, tally)
			}
		}
	}
}
