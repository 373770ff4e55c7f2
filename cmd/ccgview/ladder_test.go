package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/profile"
	"ccgview/ccg/view"
)

func ladderOf(t *testing.T, args ...string) view.Ladder {
	t.Helper()
	return decode[struct{ Ladder view.Ladder }](t, append([]string{"summary"}, args...)...).Ladder
}

func TestEachRungIsWhatItsCommandPromisesAndWhatAssumingItShows(t *testing.T) {
	shop := []string{example("shop.memprofdata.zst"), example("shop.a.zst")}
	ladder := ladderOf(t, shop...)
	if len(ladder.Rungs) != 3 {
		t.Fatalf("the ladder is %+v", ladder)
	}
	for _, rung := range ladder.Rungs {
		assuming := shop
		for _, remedy := range rung.Remedies {
			assuming = append(assuming, "--assume", remedy.ID)
		}
		if rung.BestPlan {
			assuming = append(assuming, "--best-plan")
		}
		shown := decode[struct {
			Totals view.Totals
			Ladder view.Ladder
		}](t, append([]string{"summary"}, assuming...)...)
		if shown.Totals != rung.Totals || !reflect.DeepEqual(shown.Ladder, ladder) {
			t.Errorf("%s has %+v, and assuming it gives %+v", rung.Name, rung.Totals, shown)
		}
	}
	for _, rung := range ladder.Rungs[1:] {
		filled := strings.NewReplacer("FILE...", strings.Join(shop, " "), "tuned", t.TempDir()).Replace(rung.Command)
		if done := decode[view.Tuned](t, strings.Fields(filled)[1:]...); done.After != rung.Totals {
			t.Errorf("%s has %+v, and %q promises %+v", rung.Name, rung.Totals, rung.Command, done.After)
		}
	}
	for _, command := range [][]string{{"summary"}, {"report", "--top", "1", "-o", "-"}} {
		text := strings.NewReplacer(`<span class="flag">`, "", "</span>", "").Replace(succeed(t, append(command, shop...)...))
		expectText(t, text, view.LadderTitle, "As built", "With the fixes and the best plan",
			"name the targets of indirect calls", "Price: Each such call first compares", "ccgview tune FILE... -o tuned --best-plan")
	}
}

func TestTheLadderSaysWhatItLeavesOut(t *testing.T) {
	nestedBuild(t)
	for _, c := range []struct {
		files []string
		note  string
	}{
		{[]string{"app.memprofdata", "objects/main.o", "objects/nest.o"}, ""},
		{[]string{"objects/main.o", "objects/nest.o"}, "Fixes need the profile"},
	} {
		ladder := ladderOf(t, c.files...)
		// Only the recursion loses hints here, and no remedy helps with that.
		isPlanAlone := len(ladder.Rungs) == 2 && ladder.Rungs[1].BestPlan && len(ladder.Rungs[1].Remedies) == 0
		if !isPlanAlone || !strings.HasPrefix(ladder.Note, c.note) || (c.note == "") != (ladder.Note == "") {
			t.Errorf("%q have %+v", c.files, ladder)
		}
	}
}

func TestAnObstacleWithoutAWhatIfSaysWhy(t *testing.T) {
	nestedBuild(t)
	files := []string{"summary", "app.memprofdata", "objects/main.o", "objects/nest.o"}
	expectText(t, succeed(t, files...), "There is no what-if, because it comes from LLVM's plan as a whole", "At most 1.0 kB can be won")
}

func TestTheVerdictOnFixesNamesItsPlanAndItsEvidence(t *testing.T) {
	profile, objects := example("shop.memprofdata.zst"), example("shop.a.zst")
	for want, args := range map[string][]string{
		"from 77% to 99%.":                     {profile, objects},
		"Both figures are under the best plan": {profile, objects, "--best-plan"},
		"cannot tell which remedies":           {profile},
	} {
		expectText(t, decode[view.Tuned](t, append([]string{"tune", "-o", t.TempDir()}, args...)...).Verdict, want)
	}
}

// deepBuild is the profile and the code of one allocation. Only their 100th frames tell its cold contexts from one that is not.
func deepBuild(t *testing.T, coldContexts int) []string {
	t.Helper()
	var yaml, metadata strings.Builder
	var contexts []string
	stackID := func(line int) int64 { return int64(profile.StackID(1, uint32(line), 1)) }
	for i := range 1 + coldContexts {
		kind, lifetime := "cold", 1_000_000
		if i == 0 {
			kind, lifetime = "notcold", 0
		}
		var stack []string
		yaml.WriteString("  - Callstack:\n")
		for line := range 100 {
			if line == 99 {
				line += i
			}
			fmt.Fprintf(&yaml, "    - {Function: 0x0000000000000001, LineOffset: %d, Column: 1, IsInlineFrame: false}\n", line)
			stack = append(stack, fmt.Sprint("i64 ", stackID(line)))
		}
		fmt.Fprintf(&yaml, "    MemInfoBlock: {AllocCount: 1, TotalSize: 8, TotalLifetime: %d, TotalLifetimeAccessDensity: 0}\n", lifetime)
		fmt.Fprintf(&metadata, "!%d = !{!%d, !%q}\n!%[2]d = !{%[4]s}\n", 2*i+2, 2*i+3, kind, strings.Join(stack, ", "))
		contexts = append(contexts, fmt.Sprintf("!%d", 2*i+2))
	}
	const code = `define ptr @make() {
  %%block = call ptr @_Znam(i64 8), !memprof !0, !callsite !1
  ret ptr %%block
}
declare ptr @_Znam(i64)
!0 = !{%s}
!1 = !{i64 %d}
%s`
	return []string{
		write(t, "deep.yaml", "HeapProfileRecords:\n- GUID: 0x0000000000000001\n  AllocSites:\n"+yaml.String()),
		write(t, "deep.ll", fmt.Sprintf(code, strings.Join(contexts, ", "), stackID(0), &metadata)),
	}
}

func TestOnlyTheTextLeavesOutASlowBestPlanAndOnlyUnlessAsked(t *testing.T) {
	const leftOut = "The fixes and the best plan were not worked out"
	slow := slices.Concat([]string{"summary"}, deepBuild(t, 2100))
	expectText(t, succeed(t, slow...), leftOut, "Add --ladder")
	for name, args := range map[string][]string{
		"the whole ladder":  slices.Concat(slow, []string{"--ladder"}),
		"a limit on clones": slices.Concat(slow, []string{"--max-clones", "100"}),
		"fewer contexts":    slices.Concat([]string{"summary"}, deepBuild(t, 1900)),
	} {
		if text := succeed(t, args...); strings.Contains(text, leftOut) || !strings.Contains(text, "With the best plan") {
			t.Errorf("with %s, the summary is\n%s", name, text)
		}
	}
	stored := decode[view.FullSummary](t, slow...)
	if stored.Plans.Best == nil || stored.Plans.Best.ColdContexts != 2100 || len(stored.Ladder.Rungs) != 2 {
		t.Errorf("the JSON has %+v and %+v", stored.Plans, stored.Ladder)
	}
}
