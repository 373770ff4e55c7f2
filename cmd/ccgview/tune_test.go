package main

import (
	"maps"
	"os"
	"slices"
	"testing"

	"ccgview/ccg/view"
)

func TestTuneWritesThreeFilesAndSaysWhatTheyGain(t *testing.T) {
	folder := t.TempDir() + "/it's new"
	expectText(
		t,
		succeed(t, "tune", example("shop.memprofdata.zst"), example("shop.a.zst"), "-o", folder),
		"Now: Hints move 17.7 MB",
		"77% of 22.9 MB",
		"Tuned: Hints would move 22.6 MB",
		"99% of 22.9 MB",
		"Name the targets of indirect calls (callees) It gains 4.9 MB",
		"Price: Each such call first compares",
		"Still blocked (3)",
		"parseFilter (filter.cpp:26)",
		`it'\''s new/link.flags'`,
	)
	expectText(t, read(t, folder+"/link.flags"), "-Wl,-mllvm,-cold-new-hint-value=0", "-mllvm -cold-new-hint-value=0")
	// The repair changes no context.
	before := decode[struct{ Totals view.Totals }](t, "summary", example("shop.memprofdata.zst"))
	if after := decode[struct{ Totals view.Totals }](t, "summary", folder); after != before {
		t.Errorf("the tuned profile has %+v, and the old one %+v", after, before)
	}
	expectText(
		t,
		succeed(t, "report", example("shop.memprofdata.zst"), example("shop.a.zst"), "--top", "1", "-o", "-"),
		"Name the targets of indirect calls",
		"It gains 4.9 MB",
	)
}

func TestTuneTwiceGivesTheSameAndSparesItsInputs(t *testing.T) {
	nestedBuild(t)
	first := succeed(t, "tune", ".", "-o", "tuned")
	written := filesBelow(t, ".")
	if second := succeed(t, "tune", ".", "-o", "tuned"); second != first || !maps.Equal(filesBelow(t, "."), written) {
		t.Errorf("a second run prints\n%s", second)
	}
	r := ccgview(t, "tune", "tuned/tuned.memprofdata", "objects", "-o", "tuned")
	expectText(t, r.stderr, "is one of the inputs")
	if r.status != exitBadUsage || !maps.Equal(filesBelow(t, "."), written) {
		t.Errorf("status %d", r.status)
	}
}

func TestTuneWritesAllOrNothing(t *testing.T) {
	nestedBuild(t)
	if err := os.MkdirAll("tuned/link.flags", 0o700); err != nil {
		t.Fatal(err)
	}
	before := filesBelow(t, ".")
	for want, args := range map[string][]string{
		"Nothing was written":       {"app.memprofdata", "objects", "-o", "tuned"},
		"Add the profile":           {"objects/main.o", "objects/nest.o", "-o", "other"},
		`there is no remedy "fast"`: {"app.memprofdata", "-o", "other", "--allow", "fast"},
	} {
		r := ccgview(t, append([]string{"tune"}, args...)...)
		expectText(t, r.stderr, want)
		if r.status == 0 || !maps.Equal(filesBelow(t, "."), before) {
			t.Errorf("%q: status %d, or something was written", args, r.status)
		}
	}
}

func TestTheFlagsBesideATunedProfileAreTheLinks(t *testing.T) {
	nestedBuild(t)
	const option = "optimize-nobuiltin-hot-cold-new-new"
	succeed(t, "tune", "app.memprofdata", "objects", "-o", "tuned", "--"+option)
	inputs := []string{"tuned/tuned.memprofdata", "objects/main.o", "objects/nest.o"}
	for want, more := range map[bool][]string{true: nil, false: {"--" + option + "=false"}} {
		if got := decode[struct{ Options view.Options }](t, slices.Concat([]string{"summary"}, inputs, more)...).Options[option]; got != want {
			t.Errorf("with %q the option is %v", more, got)
		}
	}
	again := decode[view.Tuned](t, append([]string{"tune", "-o", "again"}, inputs...)...)
	if again.Remedies[0].Status != view.InUse || read(t, "again/link.flags") != read(t, "tuned/link.flags") {
		t.Errorf("tuning again gives %+v", again.Remedies)
	}
}
