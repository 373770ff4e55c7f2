package main

import (
	"reflect"
	"strings"
	"testing"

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
			"name the targets of indirect calls", "Price: A comparison", "ccgview tune FILE... -o tuned --best-plan")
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
