package engine_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/engine"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

var byChange = view.ListQuery{Sort: view.ByChange}

func TestTheListsOfAComparisonHoldWhatEitherSideHas(t *testing.T) {
	e, _ := analysedExample("split.ll")
	must(e.LoadOther(exampleFiles(shopCode), true))
	must(e.Compare(view.CompareRequest{}))
	whole, rows := must(e.Compared()).Changes(0), must(latest(e).AllocationPage(byChange)).Rows
	for i, change := range whole.Allocations {
		row := rows[i]
		if row.Name != change.Subject().Name || row.Change.Text != change.Text ||
			strings.HasPrefix(row.Key, view.OldPrefix) != (change.New == nil) {
			t.Errorf("row %d is %+v, not %+v", i, row, change)
		}
	}
	if pair := must(must(e.Compared()).Pair(rows[0].Key)); pair.New != nil || pair.Old.Allocation.Name != "allocateBytes" {
		t.Errorf("got %+v", pair)
	}
	dot := must(must(e.Compared()).DrawOld(view.DrawRequest{Scope: view.Scope{Allocation: &rows[0].Call}})).DOT
	if !strings.Contains(dot, "allocateBytes") {
		t.Errorf("got %s", dot)
	}
	obstacles := latest(e).ObstaclePage(byChange).Rows
	if len(obstacles) != whole.Old.ObstacleCount || obstacles[0].Change.Status != view.Went || obstacles[0].AllocationKey != rows[0].Key {
		t.Errorf("got %+v", obstacles)
	}
	if top := latest(e).FunctionPage(byChange).Rows[0]; top.Change.Text != "+1" {
		t.Errorf("got %+v", top)
	}

	swapped := must(e.Compare(view.CompareRequest{Swapped: true}))
	if swapped.Totals != whole.Old.Totals || must(e.Compared()).Changes(0).Gained != whole.Lost {
		t.Errorf("got %+v", swapped)
	}
	alone := must(e.Analyse(engine.AnalyseRequest{}))
	if alone.Totals != whole.New.Totals || must(latest(e).AllocationPage(byChange)).Rows[0].Change != nil {
		t.Errorf("got %+v", alone)
	}
}

func TestTheOtherSideBorrowsWhatItLacks(t *testing.T) {
	_, joined := analysedExample(shopProfile, shopCode)
	e, _ := analysedExample(shopProfile, shopNames)
	var extract bytes.Buffer
	if err := e.Extract(&extract); err != nil {
		t.Fatal(err)
	}
	demo := engine.New(nil)
	must(demo.Load([]load.File{{Name: "extract", Size: int64(extract.Len()), Data: bytes.NewReader(extract.Bytes())}}, true))
	for _, e := range []*engine.Engine{e, demo} {
		must(e.LoadOther(exampleFiles(shopCode), true))
		if other := must(e.Compare(view.CompareRequest{Swapped: true})); other.Claim.Evidence != view.Joined || other.Totals != joined.Totals {
			t.Errorf("code with a borrowed profile gives %+v", other)
		}
		must(e.LoadOther(exampleFiles(shopProfile), true))
		must(e.Compare(view.CompareRequest{Swapped: true}))
		if slices.ContainsFunc(must(latest(e).Summary(0)).Allocations, func(a view.Allocation) bool { return strings.HasPrefix(a.Name, "0x") }) {
			t.Error("a profile has not borrowed the names")
		}
	}
}
