package engine_test

import (
	"bytes"
	"reflect"
	"testing"

	"ccgview/ccg/engine"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

var joinedShop = []string{"shop.memprofdata.zst", "shop.a.zst"}

func TestTheShopGainsWhatItsVirtualCallBlocks(t *testing.T) {
	e, overview := analysedExample(joinedShop...)
	virtual := latest(e).ObstaclePage(view.ListQuery{Filter: "indirect-call"}).Rows[0]
	fixes := must(latest(e).ChooseFixes(view.FixesRequest{}))
	first := fixes.Remedies[0]
	if first.ID != "callees" || first.Status != view.Chosen || uint64(first.Gain) != virtual.ColdBytes ||
		len(fixes.CompileFlags)+len(fixes.LinkFlags) > 0 {
		t.Errorf("the virtual call blocks %d bytes, and the fixes are %+v", virtual.ColdBytes, fixes)
	}
	assumed := must(e.Analyse(engine.AnalyseRequest{Assume: []string{"callees"}}))
	if fixes.Before != overview.Totals || fixes.After != assumed.Totals || assumed.Change.Gained.Bytes != virtual.ColdBytes {
		t.Errorf("the fixes promise %+v, and assuming them gives %+v", fixes.After, assumed.Totals)
	}
	if again := must(latest(e).ChooseFixes(view.FixesRequest{})); !reflect.DeepEqual(again, fixes) {
		t.Errorf("what is assumed changes the fixes to %+v", again)
	}
	skipped := must(latest(e).ChooseFixes(view.FixesRequest{Skip: []string{"callees"}}))
	if skipped.After.HintedColdBytes >= fixes.After.HintedColdBytes {
		t.Errorf("without the remedy, %+v is promised", skipped.After)
	}
}

func TestEveryRemedyKeepsTheMeasuredContextsAndCanBeDrawn(t *testing.T) {
	for _, files := range [][]string{joinedShop, {"shop.memprofdata.zst"}, {"shop.memprofdata.zst", "shop.ll.zst"}} {
		e, plain := analysedExample(files...)
		for _, id := range engine.RemedyIDs() {
			fixed := must(e.Analyse(engine.AnalyseRequest{Options: view.Options{"verify": true}, Assume: []string{id, "callees"}}))
			if fixed.Totals.Bytes != plain.Totals.Bytes || fixed.Totals.ColdContexts != plain.Totals.ColdContexts {
				t.Errorf("%q with %s has %+v, and before %+v", files, id, fixed.Totals, plain.Totals)
			}
			gained := fixed.Change.Gained.Bytes - fixed.Change.Lost.Bytes
			if gained != fixed.Totals.HintedColdBytes-fixed.Change.Before.HintedColdBytes {
				t.Errorf("%q with %s: the change is %+v", files, id, fixed.Change)
			}
			must(latest(e).Draw(view.DrawRequest{Stage: "after"}))
		}
	}
}

func TestADemoHasTheFixesOfItsFiles(t *testing.T) {
	e, _ := analysedExample(joinedShop...)
	var extract bytes.Buffer
	if err := e.Extract(&extract); err != nil {
		t.Fatal(err)
	}
	demo := engine.New(nil)
	must(demo.Load([]load.File{{Name: "demo", Size: int64(extract.Len()), Data: bytes.NewReader(extract.Bytes())}}, true))
	must(demo.Analyse(engine.AnalyseRequest{}))
	got, want := must(latest(demo).ChooseFixes(view.FixesRequest{})), must(latest(e).ChooseFixes(view.FixesRequest{}))
	if got.After != want.After || !reflect.DeepEqual(got.Remedies, want.Remedies) || got.Caveat == "" || want.Caveat != "" {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
