package engine_test

import (
	"testing"

	"ccgview/ccg/engine"
	"ccgview/ccg/view"
)

func TestAProfileBesideABareSummaryIsAForecast(t *testing.T) {
	const fixtures = "../../ccg/load/testdata/"
	for _, names := range [][]string{
		{"../../ccg/profile/profiletest/testdata/v3.memprofdata", fixtures + "index.thinlto.bc"},
		{fixtures + "released-link.ccgview"},
	} {
		e := engine.New(nil)
		must(e.Load(exampleFiles(names...), true))
		overview := must(e.Analyse(engine.AnalyseRequest{Options: map[string]any{"ave-lifetime-cold-threshold": 1.0}}))
		if overview.Claim.Evidence != view.Forecast || overview.Totals.HintedColdBytes != 1000 {
			t.Errorf("%v: %+v, %+v", names, overview.Claim, overview.Totals)
		}
	}
}
