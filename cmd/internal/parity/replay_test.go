//go:build parity

package parity_test

import (
	"path/filepath"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/replay"
	"ccgview/cmd/internal/callgraph"
)

// checkExplanations checks that our replay agrees with the independent one wherever that can follow a context.
func checkExplanations(t *testing.T, file string, deliveries []callgraph.Delivery) {
	t.Helper()
	checkColdBytesAddUp(t, file)
	result := cloneModule(t, file)
	fates := replay.Run(result.Graph.Program, result.Plan, nil, replay.Options{}).Fates
	if len(fates) != len(deliveries) {
		t.Fatalf("we replay %d contexts, of %d", len(fates), len(deliveries))
	}
	behaviours := map[callgraph.Ending]ccg.Kind{
		callgraph.NotCold:                  ccg.NotCold,
		callgraph.Cold:                     ccg.Cold,
		callgraph.NotCold | callgraph.Cold: ccg.Mixed,
	}
	var unfollowed share
	for id, fate := range fates {
		theirs, followed := behaviours[deliveries[id].Ending]
		unfollowed.count(!followed)
		if followed && fate.Hint.Behaviour() != theirs {
			t.Errorf("context %d ends %v, but %v in the independent replay", id+1, fate.Hint.Behaviour(), theirs)
		}
	}
	if !unfollowed.atMost(10) {
		t.Errorf("the independent replay cannot follow %d of %d contexts", unfollowed.differing, unfollowed.all)
	}
}

func cloneModule(t *testing.T, file string) *ccg.Result {
	t.Helper()
	result, err := ccg.Run(loadFiles(t, "", file).Program, ccg.DefaultOptions(), ccg.Observer{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// checkColdBytesAddUp wants each cold byte hinted, caller-dependent, or missed for a named reason.
func checkColdBytesAddUp(t *testing.T, file string, flags ...string) {
	t.Helper()
	summary := summarize(t, "", append(flags, file)...)
	sum := summary.Totals.HintedColdBytes + summary.Totals.CallerDependentColdBytes
	for _, obstacle := range summary.Obstacles {
		sum += obstacle.ColdBytes
		if obstacle.Reason == "" || obstacle.Reason == "unknown" {
			t.Errorf("%s: obstacle %s has no reason", filepath.Base(file), obstacle.ID)
		}
	}
	if sum != summary.Totals.ColdBytes {
		t.Errorf("%s: %d of %d cold bytes are accounted for", filepath.Base(file), sum, summary.Totals.ColdBytes)
	}
}

func TestColdBytesOfRealProfilesAddUp(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"ninja.memprofdata", "yaml-cpp.memprofdata"} {
		checkColdBytesAddUp(t, sharedPath(t, "real/"+name))
	}
	checkColdBytesAddUp(t, sharedPath(t, "real/cppcheck.memprofdata.zst"),
		"--ave-lifetime-cold-threshold=0", "--lifetime-access-density-cold-threshold=2000")
}
