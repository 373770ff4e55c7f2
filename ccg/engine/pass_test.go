package engine

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg/view"
)

func TestOnlyDrawingsNeedThePass(t *testing.T) {
	checkDrawings(t, func(t *rapid.T, d tester, allocation int) {
		pane := d.pane(allocation, "after")
		with, err := d.Explain(*pane.Allocation)
		d.check(err)
		d.current.pass = nil
		d.current = newStudy(d.current.analysis)

		without, err := d.Explain(*pane.Allocation)
		d.check(err)
		sameFate := func(x, y view.Context) bool { return x.ID == y.ID && x.Outcome == y.Outcome && x.Copy == y.Copy }
		if !slices.EqualFunc(with.Contexts, without.Contexts, sameFate) || with.CloneCount != without.CloneCount {
			t.Fatalf("with the pass %+v, and without %+v", with, without)
		}
		_, errSummary := d.Summary(0)
		_, errFunctions := d.Functions(view.ListQuery{})
		_, errSearch := d.Allocations(view.ListQuery{Search: "f"})
		d.check(errors.Join(errSummary, errFunctions, errSearch))
		if _, err := d.Draw(pane); !errors.Is(err, ErrBadRequest) {
			t.Fatalf("a drawing gave %v", err)
		}
	})
}
