package analysis_test

import (
	"testing"

	"ccgview/ccg/analysis"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

const profileFile, codeFile = "shop.memprofdata.zst", "shop.a.zst"

func analyse(t *testing.T, options view.Options, names ...string) *analysis.Analysis {
	var paths []string
	for _, name := range names {
		paths = append(paths, "../../static/examples/"+name)
	}
	files, closeAll, err := load.Open(paths, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(closeAll)
	inputs := must(must(load.Set{}.Add(files, load.Options{})).Resolve(load.Options{}))
	source := analysis.NewSource(inputs, func(view.Progress) {})
	return must(source.Analyse(must(source.Request(options))))
}

func TestInputsAndOptionsChooseTheEvidence(t *testing.T) {
	both := []string{profileFile, codeFile}
	for _, c := range []struct {
		files    []string
		options  view.Options
		evidence view.Evidence
		after    string
	}{
		{both[:1], nil, view.Forecast, "can be hinted by LLVM's plan"},
		{both[1:], nil, view.CodeAlone, "that survived compiling will be hinted"},
		{both, nil, view.Joined, "will be hinted"},
		{both, view.Options{"best-plan": true}, view.Joined, "would be hinted by the best plan"},
		{both, view.Options{"prefer-code": true}, view.CodeAlone, "that survived compiling will be hinted"},
		{both, view.Options{view.LifetimeOption: 1e6}, view.Rematched, "would be hinted"},
		{both, view.Options{view.LifetimeOption: 1e6, view.AsCompiledOption: true}, view.Joined, "will be hinted"},
	} {
		claim := must(analyse(t, c.options, c.files...).UnderChosenPlan()).Claim()
		if claim.Evidence != c.evidence || claim.After != c.after {
			t.Errorf("%v with %v: got %+v, want %s and %q", c.files, c.options, claim, c.evidence, c.after)
		}
	}
}

func TestAWhatIfLeavesItsAnalysisAsItIs(t *testing.T) {
	a := analyse(t, nil, profileFile, codeFile)
	totals, claim, tried := a.Totals, a.Claim(), 0
	for i := range a.Obstacles {
		if o := &a.Obstacles[i]; a.WhyNoWhatIf(o) == "" {
			tried++
			if after := must(a.Without(o)).Claim().After; after != "would be hinted" {
				t.Errorf("without %s, the claim is %q", a.ID(o.Place), after)
			}
		}
	}
	if tried == 0 || a.Totals != totals || a.Claim() != claim {
		t.Errorf("after %d what-ifs, the claim is %+v, and was %+v", tried, a.Claim(), claim)
	}
}
