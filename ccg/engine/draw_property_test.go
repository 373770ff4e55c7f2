package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/view"
)

// checkDrawings tests a property on one allocation each of many generated programs.
func checkDrawings(t *testing.T, property func(t *rapid.T, d tester, allocation int)) {
	ccgtest.Check(t, func(t *rapid.T) {
		d := newTester(t, ccgtest.Draw(t, ccgtest.Everything))
		property(t, d, rapid.IntRange(0, len(d.current.Pass.Graph.Allocations)-1).Draw(t, "allocation"))
	})
}

func idsOfType(drawing view.Drawing, types ...view.ItemType) (ids []string) {
	for _, item := range drawing.Items {
		if slices.Contains(types, item.Type) {
			ids = append(ids, item.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

func TestDrawAllIsTheGraph(t *testing.T) {
	checkDrawings(t, func(t *rapid.T, d tester, allocation int) {
		for stage := range ccg.Assigned + 1 {
			g, err := d.current.Pass.GraphAt(stage)
			d.check(err)
			own := g.IDsOf(g.Allocations[allocation].First, g.Allocations[allocation].End)
			var want []string
			for e := range g.Edges() {
				if edge := g.Edge(e); edge.IDs().Intersects(own) {
					want = append(want, fmt.Sprintf("n%d-n%d", edge.Caller, edge.Callee))
				}
			}
			request := d.pane(allocation, stage.String())
			request.All = true
			slices.Sort(want)
			if !slices.Equal(idsOfType(d.draw(request), "edge"), want) {
				t.Fatalf("%s: the arrows are %q, want %q", stage, idsOfType(d.draw(request), "edge"), want)
			}
		}
	})
}

// reaches reports whether the edges lead down from one node to another.
func reaches(g *ccg.Graph, caller, callee ccg.NodeID) bool {
	seen := map[ccg.NodeID]bool{}
	for queue := []ccg.NodeID{caller}; len(queue) > 0; queue = queue[1:] {
		for e := range g.Callees(queue[0]) {
			if below := g.Edge(e).Callee; !seen[below] {
				seen[below], queue = true, append(queue, below)
			}
		}
	}
	return seen[callee]
}

func TestDrawPrunedIsWholeAndTrue(t *testing.T) {
	checkDrawings(t, func(t *rapid.T, d tester, allocation int) {
		stages := rapid.SampledFrom([][2]string{{"before", "after"}, {"resolved", "assigned"}}).Draw(t, "stages")
		request, ofGraph := d.pane(allocation, stages[0]), stages[0] == "resolved"
		request.Width, request.Height = rapid.IntRange(1, 700).Draw(t, "width"), rapid.IntRange(1, 600).Draw(t, "height")
		before := d.draw(request)
		g, err := d.current.Pass.GraphAt(ccg.Resolved)
		d.check(err)
		shapes, calling := idsOfType(before, "node", "more"), map[string]bool{}
		for _, arrow := range idsOfType(before, "edge") {
			from, to, _ := strings.Cut(arrow, "-")
			calling[from] = true
			if !slices.Contains(shapes, from) || !slices.Contains(shapes, to) {
				t.Fatalf("%s dangles", arrow)
			}
			var caller, callee ccg.NodeID
			if n, _ := fmt.Sscanf(arrow, "n%d-n%d", &caller, &callee); n == 2 && ofGraph && !reaches(g, caller, callee) {
				t.Fatalf("%s is no way in the graph", arrow)
			}
		}
		shown := map[ccg.NodeID]bool{}
		for _, item := range before.Items {
			if item.Type == "node" {
				shown[item.Node] = true
				if !calling[item.ID] && !strings.Contains(item.Title, "; allocation") && (!ofGraph || !hasRecursion(g)) {
					t.Fatalf("%s calls nothing", item.ID)
				}
			}
		}
		if len(shown) != before.Hidden.Total-before.Hidden.Nodes {
			t.Fatalf("%d boxes, but the account is %+v", len(shown), before.Hidden)
		}

		request.Stage = stages[1]
		after, shownAfter := d.draw(request), map[ccg.NodeID]bool{}
		for _, item := range after.Items {
			if item.Type == "node" {
				shownAfter[item.Original] = true
			}
		}
		if !maps.Equal(shown, shownAfter) {
			t.Fatalf("before has the calls %v, and after %v", shown, shownAfter)
		}
		if again := newTester(t, g.Program).draw(request); again.DOT != after.DOT {
			t.Fatal("the same request gives another drawing")
		}

		for hidden := after.Hidden; hidden.Nodes > 0; {
			request.Show = append(request.Show, hidden.Expand...)
			earlier := hidden.Nodes
			if hidden = d.draw(request).Hidden; hidden.Nodes >= earlier {
				t.Fatalf("showing more leaves %d calls hidden", earlier)
			}
		}
	})
}

func hasRecursion(g *ccg.Graph) bool {
	return slices.ContainsFunc(g.Program.Contexts, func(c ccg.Context) bool {
		return len(slices.Compact(slices.Sorted(slices.Values(c.Callers)))) < len(c.Callers)
	})
}

func TestDrawMarksEveryObstacle(t *testing.T) {
	checkDrawings(t, func(t *rapid.T, d tester, allocation int) {
		shown := d.pane(allocation, rapid.SampledFrom([]string{"before", "resolved"}).Draw(t, "stage"))
		for _, obstacle := range d.current.ObstaclesOf(*shown.Allocation) {
			if shown.Stage == "resolved" && obstacle.Missed.Contexts+obstacle.AtRisk.Contexts == 0 {
				continue // LLVM's stages mark only where cold memory is stopped
			}
			marks, err := d.current.Marks(
				view.MarksRequest{Views: []view.DrawRequest{shown}, MarkSubject: view.MarkSubject{Obstacle: d.current.ID(obstacle.Place)}},
			)
			d.check(err)
			if len(marks.Views[0].Same) == 0 {
				t.Fatalf("%s has no place in\n%s", d.current.ID(obstacle.Place), strings.Join(itemTitles(d.draw(shown)), "\n"))
			}
		}
	})
}

func TestTimelineAgreesWithTheStages(t *testing.T) {
	checkDrawings(t, func(t *rapid.T, d tester, allocation int) {
		request := d.pane(allocation, "")
		request.All = rapid.Bool().Draw(t, "all")
		timeline := d.timeline(request)
		laidOut := classesIn(timeline.DOT)
		for i, step := range timeline.Steps {
			looks := looksAfter(timeline.Steps[:i+1])
			for _, id := range slices.Concat(step.Marked, slices.Collect(maps.Keys(looks))) {
				if laidOut[id] == "" {
					t.Fatalf("step %d has %s, which is not laid out", i, id)
				}
			}
			if step.Move != 0 || i < 2 {
				continue
			}
			request.Stage = step.Stage
			want := idsOfType(d.draw(request), "node", "more", "edge")
			// A clone that is empty at the end joins whichever stack it is first seen with.
			got := slices.Sorted(maps.Keys(looks))
			if !slices.Equal(got, want) && (request.All || step.Stage == "resolved" || step.Stage == "assigned") {
				t.Fatalf("at the end of %s there are %q, want %q", step.Stage, got, want)
			}
			// The moves alone must have brought the picture there.
			if got := slices.Sorted(maps.Keys(looksAfter(timeline.Steps[:i]))); request.All && !slices.Equal(got, want) && step.Stage != "resolved" {
				t.Fatalf("the moves of %s lead to %q, want %q", step.Stage, got, want)
			}
		}
	})
}
