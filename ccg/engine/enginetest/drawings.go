package enginetest

import (
	"fmt"
	"strings"

	"ccgview/ccg/view"
)

var fieldNames = map[string]string{
	"Cold": "cold", "Not cold": "not cold", "Blocks": "missed", "Puts at risk": "at-risk",
	"Wrongly hints": "wrong", "May wrongly hint": "maybe-wrong",
}

// addItem reads the exact figures that the details of an item give, and reports whether it is an allocation's box.
func (c checker) addItem(to sums, request view.DrawRequest, item view.Item) (hint string, allocates bool) {
	for _, field := range must(c.Detail(view.DetailRequest{View: request, ID: item.ID})).Fields {
		var tally view.Tally
		text := strings.ReplaceAll(field.Value, ",", "")
		if _, err := fmt.Sscanf(text, "%d bytes in %d", &tally.Bytes, &tally.Contexts); err != nil {
			tally = view.Tally{Contexts: int(tally.Bytes)} // It has no size.
		}
		to.add(fieldNames[field.Label], tally)
		allocates = allocates || field.Label == "Allocation id"
		if field.Label == "Hint" {
			hint = field.Value
		}
	}
	return hint, allocates
}

// counts are the part of a tally that a drawing shows.
func counts(t view.Tally) view.Tally { return view.Tally{Contexts: t.Contexts, Bytes: t.Bytes} }

// checkDrawings compares the allocation's boxes with its split, and the placeholders before with those after.
func (c checker) checkDrawings(split view.Split, want map[string]view.Tally) {
	row, hidden := split.Allocation, map[string]sums{}
	// A drawing counts each stack once, and the split lists the repeats apart.
	repeats := view.Tally{Contexts: row.Totals.RepeatContexts, Bytes: row.Totals.RepeatBytes}
	want["not cold"] = view.Without(view.OutcomesOf(row.Totals).NotCold, repeats)
	for name, tally := range want {
		want[name] = counts(tally)
	}
	for _, stage := range []string{"before", "after"} {
		request := view.DrawRequest{Scope: view.Scope{Allocation: &row.Call}, Stage: stage, Width: 600, Height: 480}
		what := "the drawing of " + row.Name + " " + stage
		hidden[stage] = sums{}
		drawn, byHint, copies := sums{}, sums{}, 0
		for _, item := range must(c.Draw(request)).Items {
			if item.Type == view.Placeholder {
				c.addItem(hidden[stage], request, item)
			}
			if item.Type != view.Box {
				continue
			}
			own := sums{}
			if hint, allocates := c.addItem(own, request, item); allocates {
				copies += max(1, item.Folded)
				for _, kind := range []string{"cold", "not cold"} {
					drawn.add(kind, own[kind])
					byHint.add(kind+" with "+hint, own[kind])
				}
			}
		}
		c.agree(what, drawn, want, "cold", "not cold")
		if stage == "before" {
			continue
		}
		inSplit := sums{}
		for _, reached := range split.Copies {
			inSplit.add("cold with "+reached.Hint.Words(), counts(reached.Cold))
			inSplit.add("not cold with "+reached.Hint.Words(), counts(reached.NotCold))
		}
		for name := range inSplit {
			c.agree(what, byHint, inSplit, name)
		}
		if copies != len(split.Copies) {
			c.Fatalf("%s has %d copies, and the split %d", what, copies, len(split.Copies))
		}
	}
	c.agree("what is hidden of "+row.Name+" after", hidden["after"], hidden["before"], "cold", "not cold")
}
