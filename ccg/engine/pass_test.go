package engine

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg/analysis"
	"ccgview/ccg/explain"
	"ccgview/ccg/view"
)

func TestOnlyLLVMsStagesNeedThePass(t *testing.T) {
	checkDrawings(t, func(t *rapid.T, d tester, allocation int) {
		pane := d.pane(allocation, "after")
		with, err := d.current.Explain(*pane.Allocation)
		d.check(err)
		pane.All = true
		drawn := d.draw(pane)
		d.current = d.source.study(&analysis.Analysis{Premises: d.current.Premises, Findings: explain.Explain(d.current.Replay, nil)})

		without, err := d.current.Explain(*pane.Allocation)
		d.check(err)
		sameFate := func(x, y view.Context) bool { return x.ID == y.ID && x.Outcome == y.Outcome && x.Copy == y.Copy }
		if !slices.EqualFunc(with.Contexts, without.Contexts, sameFate) {
			t.Fatalf("with the pass %+v, and without %+v", with, without)
		}
		_, errSummary := d.current.Summary(0)
		d.current.FunctionPage(view.ListQuery{})
		_, errSearch := d.current.AllocationPage(view.ListQuery{Search: "f"})
		d.check(errors.Join(errSummary, errSearch))
		for _, clone := range without.Clones {
			if clone.Why == "" || clone.ServesCount == 0 {
				t.Fatalf("a clone on the way is %+v", clone)
			}
		}
		hinted := func(drawing view.Drawing) []string {
			var boxes []string
			for _, title := range itemTitles(drawing) {
				if box, _, found := strings.Cut(title, "hint: cold"); found {
					boxes = append(boxes, box)
				}
			}
			return boxes
		}
		if got := hinted(d.draw(pane)); !slices.Equal(got, hinted(drawn)) {
			t.Fatalf("the cold hints are %q with the pass, and %q without", hinted(drawn), got)
		}
		pane.Stage = "cloned"
		if _, err := d.current.Draw(pane); !errors.Is(err, ErrBadRequest) {
			t.Fatalf("a drawing gave %v", err)
		}
	})
}
