package main

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"ccgview/ccg/view"
)

func TestInstrumentWritesAConfigurationThatOtherCommandsPassOver(t *testing.T) {
	nestedBuild(t)
	expectText(t, succeed(t, "instrument", "-o", "runs/"), `CXX="clang++-22 --config=$PWD/runs/clang.cfg" cmake`)
	expectText(t, read(t, "runs/clang.cfg"), "-fmemory-profile=<CFGDIR>", "malloc_context_size=255", "$-Wl,--build-id")
	type result struct{ Options, Totals map[string]any }
	alone, beside := decode[result](t, "summary", "app.memprofdata"), decode[result](t, "summary", "app.memprofdata", "runs")
	if !maps.Equal(alone.Options, beside.Options) || !maps.Equal(alone.Totals, beside.Totals) {
		t.Errorf("the folder changes %v to %v", alone, beside)
	}
}

func TestTuneTakesABudgetOnlyIfNobodyChoseThresholds(t *testing.T) {
	t.Chdir(t.TempDir())
	// The first context lives for 10 s and is hardly touched. The second has all other accesses.
	const context = `
      - Callstack:
          - { Function: make, LineOffset: 1, Column: 10, IsInlineFrame: false }
          - { Function: main, LineOffset: %d, Column: 3, IsInlineFrame: false }
        MemInfoBlock: { AllocCount: 1, TotalSize: 4096, TotalLifetime: 10000, TotalLifetimeAccessDensity: %d }`
	text := "---\nHeapProfileRecords:\n  - GUID: make\n    AllocSites:" + fmt.Sprintf(
		context,
		2,
		10,
	) + fmt.Sprintf(
		context,
		5,
		900000,
	) + "\n    CallSites: []\n"
	if err := os.WriteFile("short.yaml", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	const note = "an access budget of 1%"
	expectText(t, succeed(t, "tune", "short.yaml", "-o", "tuned"), note, "of 4.1 kB of cold memory")
	if found := decode[struct{ Totals view.Totals }](t, "summary", "tuned/tuned.memprofdata"); found.Totals.ColdBytes != 4096 {
		t.Errorf("the folder's thresholds make %d bytes cold", found.Totals.ColdBytes)
	}
	if r := ccgview(t, "tune", "short.yaml", "-o", "other", "--ave-lifetime-cold-threshold=200"); strings.Contains(r.stdout, "budget") {
		t.Errorf("the user's threshold was overruled:\n%s", r.stdout)
	}
}

func TestTheDistributorSaysWhatItNeeds(t *testing.T) {
	nestedBuild(t)
	for want, args := range map[string][]string{
		"this is no list of backends from lld": {"replan", "--distributor", "tuned", "app.memprofdata"},
		"they are jemalloc, tcmalloc, count":   {"tune", "app.memprofdata", "-o", "tuned", "--allocator", "mimalloc"},
	} {
		r := ccgview(t, args...)
		expectText(t, r.stderr, want)
		if r.status == 0 {
			t.Errorf("%q succeeds", args)
		}
	}
}
