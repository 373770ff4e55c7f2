package engine_test

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"ccgview/ccg/engine"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func latest(e *engine.Engine) *engine.Study { return must(e.Latest()) }

func exampleFiles(names ...string) (files []load.File) {
	for _, name := range names {
		data := must(os.ReadFile("../../static/examples/" + name))
		files = append(files, load.File{Name: name, Size: int64(len(data)), Data: bytes.NewReader(data)})
	}
	return files
}

func analysedExample(names ...string) (*engine.Engine, view.Overview) {
	e := engine.New(nil)
	must(e.Load(exampleFiles(names...), true))
	return e, must(e.Analyse(engine.AnalyseRequest{Options: map[string]any{"verify": true}}))
}

const shopProfile, shopNames, shopCode = "shop.memprofdata.zst", "shop.names.txt.zst", "shop.ll.zst"

func TestNamesJoinAProfileInAnyOrderAndChangeNoFigure(t *testing.T) {
	_, nameless := analysedExample(shopProfile)
	for _, order := range [][2]string{{shopProfile, shopNames}, {shopNames, shopProfile}} {
		e := engine.New(nil)
		must(e.Load(exampleFiles(order[0]), true))
		if loaded := must(e.Load(exampleFiles(order[1]), true)); !loaded.Added || loaded.Waiting != nil {
			t.Fatalf("%v: %+v", order, loaded)
		}
		if totals := must(e.Analyse(engine.AnalyseRequest{})).Totals; totals != nameless.Totals {
			t.Errorf("%v: %+v, but without names %+v", order, totals, nameless.Totals)
		}
		if top := must(latest(e).Summary(1)).Allocations[0]; strings.HasPrefix(top.Name, "0x") {
			t.Errorf("%v: the top allocation is %s", order, top.Name)
		}
	}
}

func TestABadFileLeavesTheAnalysis(t *testing.T) {
	e, before := analysedExample("split.ll")
	if _, err := e.Load([]load.File{{Name: "junk", Size: 4, Data: strings.NewReader("\x00\x01\x02\x03")}}, true); err == nil {
		t.Fatal("junk was accepted")
	}
	if after := must(e.Analyse(engine.AnalyseRequest{})); after.Totals != before.Totals {
		t.Errorf("totals are now %+v", after.Totals)
	}
}

func TestNothingColdSuggestsThresholdsThatHelp(t *testing.T) {
	e, first := analysedExample(shopProfile, shopNames)
	none := must(e.Analyse(engine.AnalyseRequest{Options: map[string]any{"ave-lifetime-cold-threshold": 9000.0}}))
	if none.NothingCold == nil || !strings.Contains(none.NothingCold.Why, "at least 9000 s") {
		t.Fatalf("got %+v", none.NothingCold)
	}
	if none.Change.Before != first.Totals || none.Change.Lost.Bytes != first.Totals.HintedColdBytes {
		t.Errorf("the change is %+v", none.Change)
	}
	if !strings.HasSuffix(none.ClangFlags.Compile, " -mllvm -memprof-ave-lifetime-cold-threshold=9000") {
		t.Errorf("the flags are %s", none.ClangFlags.Compile)
	}
	if again := must(e.Analyse(engine.AnalyseRequest{Options: none.NothingCold.Suggested})); again.Totals.ColdContexts == 0 {
		t.Errorf("nothing is cold at %v", none.NothingCold.Suggested)
	}
}

func TestBadRequests(t *testing.T) {
	e, _ := analysedExample("split.ll")
	for want, options := range map[string]map[string]any{
		`no option "colour"`:     {"colour": true},
		"must be true or false":  {"merge-clones": 1.0},
		"must be a whole number": {"top-n-important": 1.5},
		"must be a number":       {"lifetime-access-density-cold-threshold": -1.0},
	} {
		_, err := e.Analyse(engine.AnalyseRequest{Options: options})
		if !errors.Is(err, engine.ErrBadRequest) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for name, request := range map[string]func() error{
		"split":      func() error { _, err := latest(e).Split(999); return err },
		"context":    func() error { _, err := latest(e).Context(0); return err },
		"function":   func() error { _, err := latest(e).Function(-1); return err },
		"what-if":    func() error { _, err := latest(e).WhatIf("indirect-call:1"); return err },
		"scatter":    func() error { _, err := latest(e).Scatter(); return err },
		"allocation": func() error { _, err := latest(e).FindAllocation("no such name"); return err },
		"empty":      func() error { _, err := engine.New(nil).Latest(); return err },
	} {
		if err := request(); !errors.Is(err, engine.ErrBadRequest) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWhatIfGainsWhatTheIndirectCallBlocks(t *testing.T) {
	e, before := analysedExample("indirect.ll")
	obstacle := latest(e).ObstaclePage(view.ListQuery{Filter: "indirect-call"}).Rows[0]
	whatIf := must(latest(e).WhatIf(obstacle.ID))
	if obstacle.ColdBytes == 0 || whatIf.Gained.Bytes != obstacle.ColdBytes || whatIf.ClonesAdded <= 0 || len(whatIf.Behind) != 0 {
		t.Fatalf("%+v", whatIf)
	}
	if must(latest(e).Summary(0)).Totals != before.Totals {
		t.Error("asking changed the analysis")
	}
	if assumed := must(e.Analyse(engine.AnalyseRequest{Assume: []string{obstacle.ID}})); assumed.Totals != whatIf.After {
		t.Errorf("assuming it gives %+v", assumed.Totals)
	}
}

// Every view of every allocation must tell the same story as the headline.
func TestViewsAgree(t *testing.T) {
	for _, names := range [][]string{{shopProfile, shopNames}, {shopCode}, {"opposite.ll"}, {"recursion.ll"}} {
		e, overview := analysedExample(names...)
		var hinted, cold uint64
		for _, allocation := range must(latest(e).AllocationPage(view.ListQuery{})).Rows {
			explanation := must(latest(e).Explain(allocation.Call))
			for _, reached := range explanation.Copies {
				cold += reached.Cold.Bytes
			}
			for _, context := range explanation.Contexts {
				detail := must(latest(e).Context(context.ID))
				blocked := context.Outcome == "missed" || context.Outcome == "caller-dependent"
				if context.Outcome == "hinted" {
					hinted += context.Bytes
				}
				if blocked != (detail.Why != nil) || len(detail.Stack) != detail.Depth {
					t.Errorf("%v: %+v", names, detail)
				}
			}
			for _, clone := range explanation.Clones {
				listed := must(latest(e).Function(clone.Func)).Copies[clone.Number]
				if clone.Why == "" || listed.Why != clone.Why || listed.CallerCount == 0 || listed.ServesCount == 0 {
					t.Errorf("%v: %+v is listed as %+v", names, clone, listed)
				}
			}
		}
		if cold == 0 || cold != overview.Totals.ColdBytes || hinted != overview.Totals.HintedColdBytes {
			t.Errorf("%v: %d cold and %d hinted, but %+v", names, cold, hinted, overview.Totals)
		}
	}
}

func TestListsSearchFilterAndPage(t *testing.T) {
	e, overview := analysedExample(shopCode)
	all := must(latest(e).AllocationPage(view.ListQuery{}))
	second := must(latest(e).AllocationPage(view.ListQuery{Window: view.Window{Offset: 1, Limit: 1}}))
	if all.Total != overview.AllocationCount || second.Total != all.Total || len(second.Rows) != 1 || second.Rows[0] != all.Rows[1] {
		t.Errorf("the second row is %+v", second)
	}
	if found := must(latest(e).AllocationPage(view.ListQuery{Search: strings.ToUpper(all.Rows[0].Name)})); found.Rows[0] != all.Rows[0] {
		t.Errorf("searching for %s finds %+v", all.Rows[0].Name, found.Rows[0])
	}
	split := must(latest(e).AllocationPage(view.ListQuery{Filter: "split", Sort: "copies"}))
	if split.Total == 0 || split.Total == all.Total || split.Rows[split.Total-1].Copies < 2 {
		t.Errorf("split allocations are %+v", split)
	}
	clones := 0
	for _, f := range latest(e).FunctionPage(view.ListQuery{Filter: "cloned"}).Rows {
		clones += f.Clones
	}
	if clones != overview.Totals.FunctionClones {
		t.Errorf("the functions have %d clones, of %d", clones, overview.Totals.FunctionClones)
	}
}

// The default thresholds fall on edges of the bins, so the cells in the cold corner are exactly the cold contexts.
func TestScatterAgreesWithTheThresholds(t *testing.T) {
	e, overview := analysedExample(shopProfile)
	scatter := must(latest(e).Scatter())
	var all, cold view.Tally
	for _, cell := range scatter.Cells {
		all.Add(cell.Tally)
		if scatter.LifetimeEdges[cell.Lifetime] >= 200 && scatter.DensityEdges[cell.Density+1] <= 0.05 {
			cold.Add(cell.Tally)
		}
	}
	if all.Contexts != overview.Totals.Contexts || cold.Bytes != overview.Totals.ColdBytes {
		t.Errorf("%+v in all and %+v cold, but %+v", all, cold, overview.Totals)
	}
}

func TestAnInlinedAllocationNamesItsHolder(t *testing.T) {
	const module = `
define void @load() !dbg !1 {
  call ptr @_Znwm(i64 8), !dbg !3, !memprof !{!{!{i64 1, i64 2}, !"cold"}}, !callsite !{i64 1, i64 2}
  ret void
}
declare ptr @_Znwm(i64)
!1 = distinct !DISubprogram(name: "load")
!2 = distinct !DISubprogram(name: "grow")
!3 = !DILocation(line: 7, scope: !2, inlinedAt: !4)
!4 = !DILocation(line: 20, scope: !1)
`
	e := engine.New(nil)
	must(e.Load([]load.File{{Name: "a.ll", Size: int64(len(module)), Data: strings.NewReader(module)}}, true))
	must(e.Analyse(engine.AnalyseRequest{}))
	if got := must(latest(e).Summary(0)).Allocations[0]; got.Name+got.Qualifier() != "grow in load" || got.Line != 7 {
		t.Errorf("got %+v", got)
	}
}
