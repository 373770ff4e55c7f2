package enginetest

import (
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/engine"
	"ccgview/ccg/view"
)

// CheckPlaces compares the text of each of the first obstacles with its marks in a stack, in the source and in a drawing.
// It also wants the first rows of the lists to read differently, and the owners to add up to the cold memory.
func CheckPlaces(t T, e *engine.Study) {
	const top = 30
	summary := must(e.Summary(top))
	c := checker{t, e, view.Measure{Sized: summary.HasSizes}}
	seen := map[string]bool{}
	once := func(row string) {
		if seen[row] {
			t.Fatalf("two rows read %s", row)
		}
		seen[row] = true
	}
	for _, a := range summary.Allocations {
		once(a.Text() + a.Qualifier())
	}
	for _, o := range summary.Obstacles {
		once(o.Title + o.Text() + o.Qualifier())
		c.checkStack(o)
		c.checkBox(o)
	}
	owned := sums{}
	for _, owner := range e.OwnerPage(view.ListQuery{}).Rows {
		for name, tally := range figures(owner.Totals) {
			owned.add(name, tally)
		}
	}
	c.agree("the list of owners", owned, figures(summary.Totals), "cold", "hinted", "at-risk", "missed")
}

func (c checker) checkStack(o view.Obstacle) {
	frames := must(c.Trail(view.TrailRequest{Allocation: o.Allocation, Obstacle: o.ID})).Frames
	at := slices.IndexFunc(frames, func(f view.TrailFrame) bool { return f.Blocks })
	if at < 0 {
		c.Fatalf("no frame is marked for %s in %s", o.ID, o.Text())
	} else if frames[at].Text() != o.Text() {
		c.Fatalf("%s is in %s, and the stack marks %s", o.ID, o.Text(), frames[at].Text())
	}
}

func (c checker) checkBox(o view.Obstacle) {
	request := view.DrawRequest{Scope: view.Scope{Allocation: &o.Allocation}, Stage: "before", Show: []ccg.NodeID{o.Node}}
	marked := must(c.Marks(view.MarksRequest{MarkSubject: view.MarkSubject{Obstacle: o.ID}, Views: []view.DrawRequest{request}}))
	boxes := 0
	for _, item := range must(c.Draw(request)).Items {
		if item.Node == 0 || !slices.Contains(marked.Views[0].Same, item.ID) {
			continue
		}
		boxes++
		if !strings.HasPrefix(item.Name, o.Name) {
			c.Fatalf("%s is in %s, and the drawing marks %s", o.ID, o.Text(), item.Title)
		}
	}
	if boxes == 0 {
		c.Fatalf("no box is marked for %s in %s", o.ID, o.Text())
	}
}
