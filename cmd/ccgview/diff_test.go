package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"ccgview/ccg/view"
)

// blockedSplit is split.ll with a call through a pointer, which keeps its 3 MB from their hint.
func blockedSplit(t *testing.T) string {
	t.Helper()
	ir := strings.NewReplacer("@make_buffer(i64 %size)", "@make_buffer(i64 %size, ptr %how)", "call ptr @allocate", "call ptr %how")
	return write(t, "blocked.ll", ir.Replace(read(t, example("split.ll"))))
}

// profileOf writes a profile with a context for each line, such as "cold 100 make:1 main:2".
func profileOf(t *testing.T, name string, contexts ...string) string {
	t.Helper()
	var order []string
	records := map[string]string{}
	for _, context := range contexts {
		words := strings.Fields(context)
		record := "      - Callstack:\n"
		for _, frame := range words[2:] {
			function, line, _ := strings.Cut(frame, ":")
			record += fmt.Sprintf("          - { Function: %s, LineOffset: %s, Column: 3, IsInlineFrame: false }\n", function, line)
		}
		record += fmt.Sprintf("        MemInfoBlock: { AllocCount: 1, TotalSize: %s, TotalLifetime: 1000000, TotalLifetimeAccessDensity: %d }\n",
			words[1], map[string]int{"cold": 0, "used": 1000}[words[0]])
		leaf, _, _ := strings.Cut(words[2], ":")
		if records[leaf] == "" {
			order = append(order, leaf)
		}
		records[leaf] += record
	}
	text := "---\nHeapProfileRecords:\n"
	for _, leaf := range order {
		text += "  - GUID: " + leaf + "\n    AllocSites:\n" + records[leaf] + "    CallSites: []\n"
	}
	return write(t, name, text)
}

func TestDiffOfTwoBuilds(t *testing.T) {
	args := []string{"diff", "--old", example("split.ll"), "--new", blockedSplit(t)}
	expectText(t, succeed(t, args...), "Old: split.ll", "New: blocked.ll", "fell by 3.0 MB (100%)", "Every allocation has a counterpart",
		"function clones 2 – −2", "3.0 MB – −3.0 MB hinted allocate", "came – 3.0 MB +3.0 MB Indirect call: make_buffer", "1 0 −1 make_buffer")

	c := decode[view.Comparison](t, "diff", "--old", args[4], "--new", args[2])
	if c.Old.Totals.HintedColdBytes != 0 || c.New.Totals.HintedColdBytes != 3_000_000 || c.Gained.Bytes != 3_000_000 || c.Lost.Bytes != 0 ||
		len(c.Obstacles) != 1 || c.Obstacles[0].Status != view.Went || c.FunctionCount != 2 {
		t.Errorf("got %+v", c)
	}
}

func TestAComparisonNamesTheRemediesThatItAssumes(t *testing.T) {
	profile, objects := example("shop.memprofdata.zst"), example("shop.a.zst")
	expectText(t, succeed(t, "diff", profile, "--old", objects, "--new", objects, "--assume", "callees"),
		"only assumed in the new side: name the targets of indirect calls")
	saved := write(t, "old.json", succeed(t, "summary", profile, objects, "--assume", "callees", "--json"))
	expectText(t, succeed(t, "summary", profile, objects, "--baseline", saved), "only assumed in the baseline")
}

func TestEachSideIsItsSummaryAndTheRowsAddUp(t *testing.T) {
	profile, objects := example("shop.memprofdata.zst"), example("shop.a.zst")
	for _, sides := range [][2][]string{{{profile}, {profile, objects}}, {{profile, objects}, {objects}}, {{objects}, {example("split.ll")}}} {
		args := []string{"diff"}
		for i, flag := range []string{"--old=", "--new="} {
			for _, file := range sides[i] {
				args = append(args, flag+file)
			}
		}
		c := decode[view.Comparison](t, args...)
		for i, side := range []view.Side{c.Old, c.New} {
			if alone := decode[view.Summary](t, append([]string{"summary"}, sides[i]...)...); side.Totals != alone.Totals {
				t.Errorf("%v: side %d has %+v, and alone %+v", args, i, side.Totals, alone.Totals)
			}
		}
		hinted := c.Old.Totals.HintedColdBytes
		for _, row := range c.Allocations {
			hinted += row.Gained.Bytes - row.Lost.Bytes
		}
		if hinted != c.New.Totals.HintedColdBytes {
			t.Errorf("%v: the rows lead to %d bytes, not %d", args, hinted, c.New.Totals.HintedColdBytes)
		}
	}
	c := decode[view.Comparison](t, "diff", profile, objects, "--old", profile)
	if c.AllocationCount+c.ObstacleCount+c.FunctionCount+c.Moved.Contexts+c.UnpairedOld.Contexts+c.UnpairedNew.Contexts > 0 {
		t.Errorf("a build differs from itself: %+v", c)
	}
}

func TestDiffFollowsLinesThatMoved(t *testing.T) {
	// Each call in main lands on the line, and so on the stack id, of the next one.
	old := profileOf(t, "old.yaml", "cold 5000 make:1 main:1", "used 400 make:1 main:2", "cold 30 make:1 main:3", "cold 7 gone:1 main:4")
	now := profileOf(t, "new.yaml", "cold 5000 make:4 main:2", "used 400 make:4 main:3", "used 30 make:4 main:4", "cold 900 fresh:1 main:6")
	c := decode[view.Comparison](t, "diff", "--old", old, "--new", now)
	if c.Moved.Bytes != 5430 || c.UnpairedOld.Bytes != 7 || c.UnpairedNew.Bytes != 900 || c.Gained.Bytes != 900 || c.Lost.Bytes != 37 {
		t.Errorf("got %+v", c)
	}
	expectText(
		t,
		succeed(t, "diff", "--old", old, "--new", now),
		"−30 B hinted make",
		"fresh (line +1:3); new side only",
		"gone (line +1:3); old side only",
		"No counterpart was found for 7 B in 1 context of the old side (7 B cold), and for 900 B in 1 context of the new side",
	)
}

func TestTheReportOfADiff(t *testing.T) {
	out, old := filepath.Join(t.TempDir(), "diff.html"), write(t, "<b>.ll", read(t, example("split.ll")))
	succeed(t, "diff", "--old", old, "--new", blockedSplit(t), "-o", out)
	report := read(t, out)
	expectText(t, report, "fell by 3.0 MB", "&lt;b>.ll", "Indirect call: make_buffer", "Old</h3><h3>Split of", "New</h3><h3>Split of")
	if strings.Count(report, "<figure><svg") != 2 || strings.Contains(report, "\n ") || strings.Contains(report, "<b>.ll") ||
		strings.Contains(report, "<script") ||
		strings.Contains(report, filepath.Dir(old)) {
		t.Errorf("got %s", report)
	}
}

func TestDiffSaysWhatIsWrong(t *testing.T) {
	split, own := example("split.ll"), blockedSplit(t)
	for _, c := range []struct {
		args    []string
		status  int
		message string
	}{
		{[]string{split}, exitBadUsage, "both sides"},
		{[]string{"--old", split}, exitBadUsage, "both sides"},
		{[]string{"--old", "-", "--new", "-"}, exitBadUsage, "only once"},
		{[]string{"--old", split, "--new", split, "--json", "-o", "unwritten.html"}, exitBadUsage, "json"},
		{[]string{"--old", "missing.ll", "--new", split}, exitBadInput, "on the old side: missing.ll"},
		{[]string{"--old", split, "--new", example("shop.names.txt.zst")}, exitBadInput, "on the new side"},
		{[]string{"--old", own, "--new", split, "-o", own}, exitBadUsage, "input"},
	} {
		if r := ccgview(t, append([]string{"diff"}, c.args...)...); r.status != c.status || !strings.Contains(r.stderr, c.message) {
			t.Errorf("%q: got %+v, want status %d and %q", c.args, r, c.status, c.message)
		}
	}
}
