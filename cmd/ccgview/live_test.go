package main

import (
	"fmt"
	"strings"
	"testing"

	"ccgview/ccg/view"
)

// worthProfile has an allocation for each context, which is given as its count, bytes, seconds and density.
func worthProfile(t *testing.T, contexts ...[4]float64) string {
	t.Helper()
	var text strings.Builder
	text.WriteString("---\nHeapProfileRecords:\n  - GUID: main\n    AllocSites:\n")
	for i, c := range contexts {
		fmt.Fprintf(&text, "      - Callstack:\n          - { Function: main, LineOffset: %d, Column: 1, IsInlineFrame: false }\n"+
			"        MemInfoBlock: { AllocCount: %.0f, TotalSize: %.0f, TotalLifetime: %.0f, TotalLifetimeAccessDensity: %.0f }\n",
			i+1, c[0], c[1], c[0]*c[2]*1000, c[0]*c[3]*100)
	}
	return write(t, "run.yaml", text.String())
}

// These have 600, 250, 50 and 100 kB live, and 6, 5, 39 and 950 million accesses.
var (
	archive = [4]float64{1, 600e3, 1000, 0.01}
	batches = [4]float64{4, 1000e3, 250, 0.02}
	cache   = [4]float64{1, 50e3, 1000, 0.78}
	table   = [4]float64{1, 100e3, 1000, 9.5}
)

func TestTheWorthLeads(t *testing.T) {
	profile := worthProfile(t, archive, batches, cache, table)
	want := view.LiveFigures{HeapBytes: 1e6, ColdBytes: 850e3, HintedBytes: 850e3, ColdAccessPercent: 1.1, HintedAccessPercent: 1.1}
	if got := decode[view.Summary](t, "summary", profile).Live; got.LiveFigures != want || got.TooShort {
		t.Errorf("got %+v, want %+v", got, want)
	}
	const worth = "hints move 850 kB, 85% of the average heap, to cold pages. That memory takes 1.1% of the heap's accesses."
	expectText(t, succeed(t, "summary", profile), worth, "By allocated bytes: At most 100% of 1.6 MB of cold memory")
	expectText(t, succeed(t, "report", profile, "-o", "-"), "hints move 850 kB, 85% of the average heap", "By allocated bytes:")
	expectText(t, succeed(t, "summary", worthProfile(t, [4]float64{1, 100, 0.02, 0}), "--access-budget=1"), "too short to tell")
	if live := decode[view.Summary](t, "summary", example("shop.ll.zst")).Live; live != nil {
		t.Errorf("code alone has %+v", live)
	}
}

func TestWrongHintsShowTheirAccesses(t *testing.T) {
	// The first two share an allocation, and the option hints it for both.
	shared := strings.Replace(read(t, worthProfile(t, archive, cache, table)), "LineOffset: 2, Column: 1, IsInlineFrame: false }",
		"LineOffset: 1, Column: 1, IsInlineFrame: false }\n          - { Function: start, LineOffset: 1, Column: 1, IsInlineFrame: false }", 1)
	expectText(t, succeed(t, "summary", write(t, "shared.yaml", shared), "--matching-cold-threshold=50"),
		"hints move 650 kB", "takes 4.5% of", "Wrong hints account for 50.0 kB of it, and for 3.9% of the accesses.")
}

func TestABudgetChoosesTheThresholds(t *testing.T) {
	profile := worthProfile(t, archive, batches, cache, table)
	for budget, want := range map[string]uint64{"0.1": 0, "1": 600e3, "2": 850e3, "10": 900e3, "100": 1e6} {
		if got := decode[view.Summary](t, "summary", profile, "--access-budget", budget).Live.ColdBytes; got != want {
			t.Errorf("a budget of %s%% makes %d bytes cold, want %d", budget, got, want)
		}
	}
	for _, bad := range []string{"--access-budget=101", "--access-budget=1 --lifetime-access-density-cold-threshold=1"} {
		r := ccgview(t, append(strings.Fields(bad), "summary", profile)...)
		if r.status != exitBadUsage || !strings.Contains(r.stderr, "budget") {
			t.Errorf("%s: status %d: %s", bad, r.status, r.stderr)
		}
	}
}

func TestTheGateOnAccesses(t *testing.T) {
	profile := worthProfile(t, archive, batches, cache, table)
	succeed(t, "summary", profile, "--fail-on-accesses=1.2")
	for input, want := range map[string]string{profile: "takes 1.1% of the heap's accesses", example("shop.ll.zst"): "only a profile tells"} {
		if r := ccgview(t, "summary", input, "--fail-on-accesses=1"); r.status != exitGateFailed || !strings.Contains(r.stderr, want) {
			t.Errorf("%s: status %d: %s", input, r.status, r.stderr)
		}
	}
}

func TestTheSwitchWeighsRowsAndLeavesTheTotals(t *testing.T) {
	profile := worthProfile(t, archive, batches, cache, table)
	allocated, live := decode[view.Summary](t, "summary", profile), decode[view.Summary](t, "summary", profile, "--live")
	if a, l := allocated.Allocations[0], live.Allocations[0]; a.Totals.ColdBytes != 1000e3 || l.Totals.ColdBytes != 600e3 {
		t.Errorf("the first allocation has %d allocated bytes, and with --live %d", a.Totals.ColdBytes, l.Totals.ColdBytes)
	}
	if live.Totals != allocated.Totals || *live.Live != *allocated.Live || live.LiveTotals.ColdBytes != 850e3 {
		t.Errorf("with --live: %+v", live.Overview)
	}
	id := fmt.Sprint(allocated.Allocations[0].ID)
	expectText(t, succeed(t, "explain", profile, "--live", "--alloc", id), "250 kB", "live bytes")
	expectText(t, succeed(t, "graph", profile, "-o", "-", "--live", "--alloc", id), "250 kB", "live ones")
}

func TestADiffHasTheChangeInLiveBytes(t *testing.T) {
	old, now := worthProfile(t, archive, table), worthProfile(t, archive, batches, table)
	expectText(t, succeed(t, "diff", "--old", old, "--new", now), "In live bytes, hinted memory goes from 600 kB to 850 kB")
}
