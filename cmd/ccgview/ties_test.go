package main

import (
	"os"
	"strings"
	"testing"
)

// compiledBy writes one of the modules that are compared with opt, as if a version of clang had made it.
func compiledBy(t *testing.T, version, name string) string {
	t.Helper()
	module, err := os.ReadFile("../internal/parity/testdata/order/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return write(t, name, string(module)+`!9999 = !{!"clang version `+version+`.1.0"}`+"\n")
}

func TestGatesGoByTheBadEndOfTiesForAnUncheckedLLVM(t *testing.T) {
	baseline := write(t, "old.json", succeed(t, "summary", compiledBy(t, "22", "tie-decides-hints.ll"), "--json"))
	for _, c := range []struct{ module, gate string }{
		{"tie-decides-hints.ll", "--fail-under 90"},
		{"tie-decides-hints.ll", "--fail-on-loss 1 --baseline " + baseline},
		{"tie-decides-wrong-hints.ll", "--fail-on-wrong-hints"},
	} {
		for version, want := range map[string]int{"19": exitGateFailed, "22": 0, "23": 0, "24": exitGateFailed} {
			r := ccgview(t, append([]string{"summary", compiledBy(t, version, c.module), "--json"}, strings.Fields(c.gate)...)...)
			if hasRange := strings.Contains(r.stdout, `"leastHinted"`); r.status != want || hasRange != (want != 0) {
				t.Errorf("%s on code of LLVM %s: status %d, %s", c.gate, version, r.status, r.stderr)
			}
		}
	}
}

func TestAnUnchangedBuildLosesNothingToTies(t *testing.T) {
	module := compiledBy(t, "21", "tie-decides-hints.ll")
	baseline := write(t, "old.json", succeed(t, "summary", module, "--json"))
	succeed(t, "summary", module, "--baseline", baseline, "--fail-on-loss", "0")
}

func TestOnlyLLVMsPlanHasARangeOfTies(t *testing.T) {
	module := compiledBy(t, "21", "tie-decides-hints.ll")
	expectText(t, strings.Join(strings.Fields(succeed(t, "summary", module)), " "), "LLVM 21", "(55.5 MB) to 90% (82.9 MB) was hinted")
	if out := succeed(t, "summary", module, "--best-plan"); strings.Contains(out, "LLVM 21") {
		t.Errorf("got %s", out)
	}
}

func TestTheRangeOfAnOldLLVMCoversALinkWithoutItsLaterSteps(t *testing.T) {
	// LLVM 19 neither merges clones nor clones recursive calls, and 21 does both.
	for version, want := range map[string]int{"19": exitGateFailed, "21": 0} {
		if r := ccgview(t, "summary", compiledBy(t, version, "tie-decides-wrong-hints.ll"), "--fail-under", "30"); r.status != want {
			t.Errorf("code of LLVM %s: status %d, %s", version, r.status, r.stderr)
		}
	}
}
