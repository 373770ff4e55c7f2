package engine_test

import (
	"reflect"
	"slices"
	"testing"

	"ccgview/ccg/view"
)

var everyEvidence = [][]string{{shopProfile, shopNames}, {shopProfile, shopCode}, {shopCode}, {"indirect.ll"}, {"recursion.ll"}}

func TestTheLossesEndAtTheHeadlineAndListTheirObstacles(t *testing.T) {
	for _, files := range everyEvidence {
		e, overview := analysedExample(files...)
		all := view.OutcomesOf(overview.Totals)
		var missed, atRisk view.Tally
		for _, loss := range overview.Losses {
			var listed view.Tally
			page := latest(e).ObstaclePage(view.ListQuery{Filter: string(loss.Stage)})
			for _, o := range page.Rows {
				listed.Add(o.Blocked())
			}
			if listed != loss.Missed || page.Total != loss.Obstacles {
				t.Errorf("%v: %+v, but %d obstacles block %v", files, loss, page.Total, listed)
			}
			missed.Add(loss.Missed)
			atRisk.Add(loss.AtRisk)
		}
		if len(overview.Losses) != 4 || overview.Losses[3].Left != all.Hinted || missed != all.Missed || atRisk != all.Dependent {
			t.Errorf("%v: %+v do not add up to %+v", files, overview.Losses, all)
		}
	}
}

func TestTheIcicleHasEveryContextOnceAndZoomsToAnyBox(t *testing.T) {
	for _, files := range everyEvidence {
		for _, upward := range []bool{false, true} {
			e, overview := analysedExample(files...)
			request := view.IcicleRequest{Upward: upward, Columns: 20, Rows: 3}
			var allocated view.Tally
			var visit func(zoom string)
			// Every cut-off is followed, so the allocations that are reached must add up to all.
			visit = func(zoom string) {
				request.Zoom = zoom
				icicle := latest(e).Icicle(request)
				if focus := icicle.Path[len(icicle.Path)-1]; icicle.Gone || focus.ID != zoom {
					t.Fatalf("%v: the zoom %q shows %+v", files, zoom, focus)
				}
				for _, box := range icicle.Boxes {
					if box.Allocates {
						allocated.Add(box.Tally)
					}
					if box.Merged > 0 || box.Deeper {
						visit(box.ID)
					}
				}
			}
			visit("")
			want := view.Tally{Contexts: overview.Totals.Contexts, Bytes: overview.Totals.Bytes, Usage: overview.Totals.Usage.All}
			if allocated != want {
				t.Errorf("%v, upward %v: the allocations have %v, and the headline %v", files, upward, allocated, want)
			}

			// The last zoom is deep in the tree, of which a new engine has seen nothing.
			fresh, _ := analysedExample(files...)
			if got, want := latest(fresh).Icicle(request), latest(e).Icicle(request); !reflect.DeepEqual(got, want) {
				t.Errorf("%v: a link to %q gives %+v, and not %+v", files, request.Zoom, got, want)
			}
			cold := latest(e).Icicle(view.IcicleRequest{Upward: upward, OnlyCold: true, Zoom: "2-abc-1"})
			hinted := view.OutcomePart{Outcome: view.Hinted, Tally: view.OutcomesOf(overview.Totals).Hinted}
			if root := cold.Path[0]; !cold.Gone || root.Bytes != overview.Totals.ColdBytes || !slices.Contains(root.Parts, hinted) {
				t.Errorf("%v: the cold contexts are %+v", files, cold.Path)
			}
		}
	}
}

func TestATrailNarrowsFromTheAllocationToOneContext(t *testing.T) {
	e, _ := analysedExample("split.ll")
	frames := must(latest(e).Trail(view.TrailRequest{Allocation: must(latest(e).Summary(1)).Allocations[0].Call})).Frames
	first, last := frames[0].Parts, frames[len(frames)-1].Parts
	if len(first) != 2 || len(last) != 1 || last[0] != first[0] || last[0].Outcome != view.Hinted {
		t.Errorf("the allocation has %v, and its cold caller %v", first, last)
	}
}
