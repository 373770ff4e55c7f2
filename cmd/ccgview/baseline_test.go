package main

import (
	"strings"
	"testing"
)

func TestTheGateOnALoss(t *testing.T) {
	old := profileOf(t, "old.yaml", "cold 900 big:1 main:1", "cold 100 small:1 main:2")
	saved := succeed(t, "summary", old, "--json")
	moved := profileOf(t, "new.yaml", "cold 900 big:3 main:2", "used 100 small:2 main:3")
	for _, text := range []string{saved, "\ufeff" + strings.ReplaceAll(saved, "\n", "\r\n")} {
		baseline := write(t, "old.json", text)
		for limit, want := range map[string]int{"0": exitGateFailed, "9.9": exitGateFailed, "10": 0} {
			r := ccgview(t, "summary", moved, "--baseline", baseline, "--fail-on-loss", limit)
			if r.status != want || strings.Contains(r.stderr, "small (line +2:3) lost 100 B") != (want != 0) || strings.Contains(r.stderr, "big") {
				t.Errorf("at %s%%: got %+v", limit, r)
			}
			expectText(t, r.stdout, "fell by 100 B (10%)", "Allocations that lost (1)")
		}
		expectText(t, succeed(t, "summary", old, "--baseline", baseline, "--fail-on-loss", "0"), "stays at 1.0 kB")
	}
}

// The first release wrote this file for shop.ll.zst. It has no keys and no claim.
func TestABaselineOfTheFirstRelease(t *testing.T) {
	args := []string{"summary", example("shop.ll.zst"), "--baseline", "testdata/released-summary.json", "--fail-on-loss", "1"}
	if out := succeed(t, args...); !strings.Contains(out, "stays at 17.8 MB") || strings.Contains(out, "Allocations that lost") {
		t.Errorf("got %s", out)
	}
	// Only the example's parser is recursive.
	r := ccgview(t, append(args, "--allow-recursive-callsites=false")...)
	expectText(t, r.stderr, "takeOperator (filter.cpp:6) via std::make_unique for Filter lost 320 kB")
	if r.status != exitGateFailed {
		t.Errorf("got %+v", r)
	}
}

func TestABadBaselineIsRefused(t *testing.T) {
	split := example("split.ll")
	for text, message := range map[string]string{
		"":               "is empty",
		`{"version": 1,`: "not JSON on line 1",
		`[1]`:            "not a summary",
		`{"version": 9}`: "version 9",
		succeed(t, "explain", split, "--alloc", "0", "--json"):       "not a summary",
		succeed(t, "diff", "--old", split, "--new", split, "--json"): "not a summary",
	} {
		r := ccgview(t, "summary", split, "--baseline", write(t, "old.json", text), "--fail-on-loss", "5")
		expectText(t, r.stderr, "old.json", message)
		if r.status != exitBadInput {
			t.Errorf("%.40q: got %+v", text, r)
		}
	}
	for _, args := range [][]string{{"--fail-on-loss", "5"}, {"--baseline", "testdata/released-summary.json", "--fail-on-loss", "NaN"}} {
		if r := ccgview(t, append([]string{"summary", split}, args...)...); r.status != exitBadUsage {
			t.Errorf("%q: got %+v", args, r)
		}
	}
}
