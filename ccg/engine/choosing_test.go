package engine_test

import (
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/engine"
	"ccgview/ccg/view"
)

// auditFixture is a folder, as seen from that of the examples.
const auditFixture = "../../ccg/load/testdata/audit/"

func TestAHeadlineCallsNoThresholdFoundThatWasSet(t *testing.T) {
	e := engine.New(nil)
	must(e.Load(exampleFiles(auditFixture+"app.memprofdata", auditFixture+"app.o"), true))
	caveat := must(e.Analyse(engine.AnalyseRequest{Options: view.Options{view.DensityOption: 0.05}})).Claim.Caveat
	if !strings.Contains(caveat, "a lifetime of at least 0 s") || strings.Contains(caveat, "density") {
		t.Errorf("got %q", caveat)
	}
}

func TestAForecastIsABoundOnlyForItsOwnPlan(t *testing.T) {
	e, overview := analysedExample(shopProfile)
	best := must(e.Analyse(engine.AnalyseRequest{Options: view.Options{"best-plan": true}}))
	if overview.Claim.After != "can be hinted by LLVM's plan" || best.Claim.After != "can be hinted by the best plan" {
		t.Errorf("got %q and %q", overview.Claim.After, best.Claim.After)
	}
}

func TestWhatNeedsNoCloneHasAllItsHints(t *testing.T) {
	e := engine.New(nil)
	must(e.Load(exampleFiles(auditFixture+"app.memprofdata", auditFixture+"app.o"), true))
	built := exampleFiles(auditFixture + "unhinted")
	built[0].Built = true
	must(e.Load(built, false))
	must(e.Analyse(engine.AnalyseRequest{}))
	// The allocation in quiet is hinted when the profile is matched, and this link passes no hint.
	if lost := must(latest(e).AllocationPage(view.ListQuery{Filter: "missed", Search: "quiet"})).Rows; len(lost) != 1 {
		t.Fatalf("got %+v", lost)
	}
	for _, row := range must(latest(e).AllocationPage(view.ListQuery{Filter: "no-clone"})).Rows {
		if row.Totals.HintedColdBytes != row.Totals.ColdBytes {
			t.Errorf("%s needs no clone, and has %+v", row.Name, row.Totals)
		}
	}
}

func TestATrailHasTheOutcomeOrTheFunctionThatIsAskedFor(t *testing.T) {
	e, _ := analysedExample(joinedShop...)
	top := must(latest(e).AllocationPage(view.ListQuery{})).Rows[0]
	for asked, want := range map[view.Outcome]view.Outcome{"": view.Hinted, view.Missed: view.Missed, view.Unknown: view.Hinted} {
		if got := must(latest(e).Trail(view.TrailRequest{Allocation: top.Call, Outcome: asked})).Outcome; got != want {
			t.Errorf("asked for %q, the stack is %s", asked, got)
		}
	}
	for _, f := range latest(e).FunctionPage(view.ListQuery{Filter: "cloned"}).Rows {
		frames := must(latest(e).Trail(view.TrailRequest{Function: &f.Func})).Frames
		if !slices.ContainsFunc(frames, func(frame view.TrailFrame) bool { return frame.Symbol == f.Symbol }) {
			t.Errorf("the stack through %s is %+v", f.Name, frames)
		}
	}
}

func TestFilesThatAreLoadedAloneJoinNoneAndReplaceNoneIfTheyFail(t *testing.T) {
	e, _ := analysedExample(shopProfile)
	if _, err := e.LoadAlone(exampleFiles("../index.html")); err == nil {
		t.Error("a web page was read")
	}
	if loaded := must(e.Load(exampleFiles(shopNames), false)); len(loaded.Inputs) != 2 {
		t.Errorf("after the failure, the files are %+v", loaded.Inputs)
	}
	if loaded := must(e.LoadAlone(exampleFiles(shopNames))); loaded.Added || loaded.Waiting == nil {
		t.Errorf("names alone give %+v", loaded)
	}
}
