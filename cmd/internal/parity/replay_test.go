//go:build parity

package parity_test

import (
	_ "embed"
	"path/filepath"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/load/ir"
)

//go:embed replay.py
var independentReplay string

// checkExplanations checks that the replay agrees with the independent one
// wherever that can follow a context, and returns how often it could.
func checkExplanations(t *testing.T, files ...string) (followed int) {
	t.Helper()
	output := succeed(t, "", append([]string{"python3", "-c", independentReplay, sharedPath(t, "tools/parity"), ccgviewPath(t)}, files...)...)
	lines := strings.Split(strings.TrimSuffix(output, "\n"), "\n")
	if len(lines) != len(files) {
		t.Fatalf("want a line for each of %d files, got\n%s", len(files), output)
	}
	for i, file := range files {
		checkColdBytesAddUp(t, file)
		fates := replay(t, file)
		if len(fates) != len(lines[i]) {
			t.Fatalf("%s: we replay %d contexts, and the tool %d", file, len(fates), len(lines[i]))
		}
		for id, fate := range fates {
			theirs := ccg.Kind(lines[i][id] - '0')
			if theirs == ccg.None {
				continue
			}
			followed++
			if fate.Behaviour != theirs {
				t.Errorf("%s: context %d ends %v, but %v by the tool", filepath.Base(file), id+1, fate.Behaviour, theirs)
			}
		}
	}
	return followed
}

func replay(t *testing.T, file string) []explain.Fate {
	t.Helper()
	module, err := ir.Read(strings.NewReader(readText(t, file)), ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := ccg.Run(module.Program, ccg.DefaultOptions(), ccg.Observer{})
	if err != nil {
		t.Fatal(err)
	}
	return explain.Explain(result, nil).Fates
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
