package engine

import (
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/ccgtest"
	"ccgview/ccg/view"
)

func (d tester) timeline(request view.DrawRequest) view.Timeline {
	timeline, err := d.current.Timeline(request)
	d.check(err)
	return timeline
}

// looksAfter applies the steps, and returns the items that then exist.
func looksAfter(steps []view.Step) map[string]view.ItemChange {
	looks := map[string]view.ItemChange{}
	for _, step := range steps {
		for _, change := range step.Changes {
			looks[change.ID] = change
			if strings.HasSuffix(change.Class, "absent") {
				delete(looks, change.ID)
			}
		}
	}
	return looks
}

func TestTimelineOfASplit(t *testing.T) {
	d := newTester(t, ccgtest.Parse(wrappedProgram))
	timeline := d.timeline(d.pane(0, ""))
	stages := rowsOf(timeline.Steps, func(step view.Step) string { return step.Stage })
	if got := strings.Join(stages, " "); got != "built matched resolved cloned cloned cloned merged assigned" {
		t.Fatalf("stages: %s", got)
	}
	step := timeline.Steps[3]
	want := "Cloning moves the edge from load:1, with 1 cold context (3.0 kB), to a new clone of wrap:1."
	if step.Sentence != want || step.Move != 1 || step.Moves != 2 {
		t.Errorf("move %d of %d: %s", step.Move, step.Moves, step.Sentence)
	}

	// Halfway, both copies of wrap call the one allocation.
	after := d.draw(d.pane(0, "assigned"))
	id := func(title string) string { return d.item(after, title).ID }
	load, wrap, clone, allocation := id("load:1: "), id("wrap:1: "), id("wrap:1 (.memprof.1)"), id("make:1: ")
	looks := looksAfter(timeline.Steps[:4])
	for item, class := range map[string]string{
		wrap: "node notcold", clone: "node cold clone", allocation: "node mixed allocation", id("make:1 (.memprof.1)"): "",
		load + "-" + wrap: "", load + "-" + clone: "edge cold", clone + "-" + allocation: "edge cold",
	} {
		if looks[item].Class != class {
			t.Errorf("%s has the class %q, want %q", item, looks[item].Class, class)
		}
	}
	if !slices.Equal(looks[clone].Lines, []string{"wrap:1", "clone", "cold, 3.0 kB"}) {
		t.Errorf("the clone reads %q", looks[clone].Lines)
	}
	if !slices.Contains(step.Marked, clone) || !slices.Contains(step.Marked, load+"-"+clone) {
		t.Errorf("marked: %q", step.Marked)
	}
}

func TestTimelineShowsPartialMovesAndReusedEdges(t *testing.T) {
	d := newTester(t, ccgtest.Parse(`
		load calls both at l
		serve calls both at s
		both calls make at b
		make allocates at first
		  cold 10 via b l
		  notcold 10 via b s
		make allocates at second
		  cold 20 via b l
		  notcold 20 via b s`))
	for allocation, want := range []struct{ sentence, class, label string }{
		{
			"part of the edge from load:1, with 1 cold context (10 B), to a new clone of both:1. The contexts of other allocations stay.",
			"edge cold partial", "partial",
		},
		{"to an existing clone of both:1. The move reuses an edge that was made for another allocation.", "edge cold reused", "reused"},
	} {
		step := d.timeline(d.pane(allocation, "")).Steps[3]
		shown := slices.ContainsFunc(
			step.Changes,
			func(c view.ItemChange) bool { return c.Class == want.class && slices.Contains(c.Lines, want.label) },
		)
		if !strings.HasSuffix(step.Sentence, want.sentence) || !shown {
			t.Errorf("allocation %d: %+v", allocation, step)
		}
	}
}

func TestTimelineJoinsMovesOfHiddenCallers(t *testing.T) {
	d := newTester(t, fanProgram(2000))
	steps := d.timeline(d.pane(0, "")).Steps
	last := steps[len(steps)-4]
	if len(steps) > 40 || last.Move != 1000 || last.Moves != 1000 {
		t.Errorf("%d steps, and the last move is %d of %d", len(steps), last.Move, last.Moves)
	}
}
