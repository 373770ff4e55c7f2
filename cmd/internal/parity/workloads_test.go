//go:build parity

package parity_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/cmd/internal/truth"
)

func workloadProgram(t *testing.T, name string) linkedProgram {
	t.Helper()
	return written(t, map[string]string{"main.cpp": readText(t, filepath.Join("testdata", "workloads", name+".cpp"))})
}

// hintsWith runs the optimized program, and returns the bytes that get the cold hint, and all that get any.
func (p linkedProgram) hintsWith(t *testing.T, args ...string) (cold, all uint64) {
	t.Helper()
	counts := filepath.Join(t.TempDir(), "hints.txt")
	succeed(t, "", append([]string{"env", "HINTS_FILE=" + counts, p.Binary}, args...)...)
	var notCold, ambiguous uint64
	if _, err := fmt.Sscan(readText(t, counts), &cold, &notCold, &ambiguous); err != nil {
		t.Fatal(err)
	}
	return cold, cold + notCold + ambiguous
}

// profileWith runs the instrumented program again, and returns it with the raw profile.
func (p linkedProgram) profileWith(t *testing.T, args ...string) (app, raw string) {
	t.Helper()
	dir, app := t.TempDir(), filepath.Join(p.Folder, "app")
	options := "MEMPROF_OPTIONS=malloc_context_size=200:log_path=" + filepath.Join(dir, "other.profraw")
	succeed(t, "", append([]string{"env", options, app}, args...)...)
	return app, filesIn(t, dir, "other.profraw.*")[0]
}

func replannedWith(t *testing.T, inputs []string) truth.Variant {
	t.Helper()
	return truth.Variant{Replan: func(objects, indexes string) error {
		ccgview(t, "", append([]string{"replan", objects, "-o", indexes}, inputs...)...)
		return nil
	}}
}

func TestAPlanHoldsUnderOtherArguments(t *testing.T) {
	p := workloadProgram(t, "other-workload")
	thresholds := thresholdOptions(p.Program)
	rebuilt := p.rebuilt(t, replannedWith(t, append(thresholds, p.Folder)))
	var hinted, kept, wrong uint64
	for seed := 2; seed < 12; seed++ {
		cold, all := rebuilt.hintsWith(t, fmt.Sprint(seed), "library")
		busy, _ := rebuilt.hintsWith(t, fmt.Sprint(seed), "script")
		hinted, kept, wrong = hinted+cold, kept+all, wrong+busy
	}
	t.Logf("%d of %d kept bytes get the cold hint, and %d used ones", hinted, kept, wrong)
	if kept == 0 || 100*hinted < 98*kept || 200*wrong > kept {
		t.Error("that is under 98%, or over 0.5%")
	}

	// The check against another run has the linked program's figure, and gives no advice that was followed already.
	app, raw := p.profileWith(t, "2")
	for _, build := range []linkedProgram{p, rebuilt} {
		checked := summarize(t, "", append(thresholds, app, raw, build.Objects, build.Binary)...)
		if cold, _ := build.hintsWith(t, "2"); checked.Totals.HintedColdBytes+checked.Totals.WronglyHintedBytes != cold {
			t.Errorf("%d bytes get the cold hint, and the check has %+v", cold, checked.Totals)
		}
		if !strings.Contains(checked.Claim.Caveat, "another run") {
			t.Errorf("the caveat is %q", checked.Claim.Caveat)
		}
		for _, o := range checked.Obstacles {
			if build == rebuilt && o.Reason != "unseen-context" && o.Reason != "other-thresholds" {
				t.Errorf("the replanned program has the obstacle %s: %s", o.Reason, o.Advice)
			}
		}
		if build == p && topReason(checked) != "unseen-context" {
			t.Errorf("under LLVM's plan, the first obstacle is %s", topReason(checked))
		}
	}
}

func TestMemoryIsColdOnlyIfItIsInAllRuns(t *testing.T) {
	p := workloadProgram(t, "two-workloads")
	thresholds := thresholdOptions(p.Program)
	if cold, _ := p.hintsWith(t, "busy"); cold != 60_000 {
		t.Fatalf("with the profile of one run, %d bytes of the other get the cold hint", cold)
	}
	app, raw := p.profileWith(t, "busy")
	indexed := filepath.Join(t.TempDir(), "busy.memprofdata")
	succeed(t, "", "llvm-profdata-22", "merge", raw, "--profiled-binary", app, "-o", indexed)
	for name, runs := range map[string][]string{"raw": {p.Folder, raw}, "indexed": {indexed, p.Indexed}} {
		t.Run(name, func(t *testing.T) {
			inputs := slices.Concat(thresholds, runs)
			wantReasons(t, summarize(t, "", append(inputs, p.Objects)...), "runs-disagree")
			done, tuned := tune(t, append(inputs, p.Objects)...)
			if after := done.After; after.HintedColdBytes+after.WronglyHintedBytes+after.MaybeWronglyHintedBytes > 0 {
				t.Errorf("tune promises %+v", after)
			}
			for command, v := range map[string]truth.Variant{"tune": tuned, "replan": replannedWith(t, inputs)} {
				if cold, all := p.rebuilt(t, v).hintsWith(t, "busy"); cold != 0 || all != 60_500 {
					t.Errorf("after %s, %d of %d busy bytes get the cold hint", command, cold, all)
				}
			}
		})
	}
}
