package main

import (
	"path/filepath"
	"strings"
	"testing"

	"ccgview/ccg/view"
)

// audited turns the words with a file's name into paths of the program in that folder.
func audited(words string) (args []string) {
	for word := range strings.FieldsSeq(words) {
		if !strings.HasPrefix(word, "-") {
			word = filepath.Join("..", "..", "ccg", "load", "testdata", "audit", word)
		}
		args = append(args, word)
	}
	return args
}

type auditSummary struct {
	Claim         view.Claim
	Totals        view.Totals
	Notes         []string
	Obstacles     []view.Obstacle
	Predicted     *view.Prediction
	Disagreements []struct {
		Bytes           uint64
		Hint, Predicted view.Hint
	}
}

func auditOf(t *testing.T, words string) auditSummary {
	t.Helper()
	return decode[auditSummary](t, append([]string{"summary", "--json"}, audited(words)...)...)
}

// When it runs, the program passes 1 for 1,000, 300 and 50 bytes, the last from a variable, and 222 for 640 and 6,400.
func TestEveryFormOfABuildGivesWhatTheProgramDoes(t *testing.T) {
	for _, files := range []string{
		"--built app", "app", "stripped app.debug", "app app.o", "app.o.4.opt.bc", "cloned.ll", "cloned.ll app.o", "app app.o app.o.thinlto.bc cloned.ll",
	} {
		s := auditOf(t, "app.memprofdata "+files)
		got := [...]uint64{
			s.Totals.ColdBytes,
			s.Totals.HintedColdBytes,
			s.Totals.MissedColdBytes,
			s.Totals.UnknownColdBytes,
			s.Totals.AmbiguousBytes,
		}
		if got != [...]uint64{1990, 1300, 640, 50, 7040} || s.Totals.FunctionClones != 2 || s.Claim.After != "is hinted" {
			t.Errorf("%s: %v, %+v", files, got, s)
		}
		if len(s.Obstacles) != 2 || s.Obstacles[0].Reason != "indirect-call" || s.Obstacles[1].Reason != "computed-hint" {
			t.Errorf("%s: %+v", files, s.Obstacles)
		}
		if hasObjects := strings.Contains(files+" ", " app.o "); hasObjects != (s.Predicted != nil) || len(s.Disagreements) > 0 {
			t.Errorf("%s: %+v and %+v", files, s.Predicted, s.Disagreements)
		}
	}
}

func TestIndexesAreThePlanOfTheirObjects(t *testing.T) {
	for files, hinted := range map[string]int{"app.memprofdata app.o app.o.thinlto.bc": 2, "app.o app.o.thinlto.bc": 1} {
		if s := auditOf(t, files); s.Claim.Label != "The link's plan" || s.Totals.HintedColdContexts != hinted || s.Predicted.Count() != 0 {
			t.Errorf("%s: %+v", files, s)
		}
	}
}

func TestABuildWithoutHintsSaysSoAndDisagrees(t *testing.T) {
	s := auditOf(t, "app.memprofdata app.o --built unhinted")
	expectText(t, strings.Join(s.Notes, " "), "unhinted has no hint from MemProf at all", "-optimize-hot-cold-new")
	d := s.Disagreements
	if s.Totals.HintedColdBytes != 0 || len(d) != 2 || d[0].Bytes != 1000 || d[1].Bytes != 300 || d[0].Hint != "none" ||
		d[0].Predicted != "cold" {
		t.Errorf("got %+v", s)
	}
	expectText(
		t,
		succeed(t, append([]string{"summary"}, audited("app.memprofdata app.o unhinted")...)...),
		"Not as predicted (2)",
		"Only the prediction gives a cold hint to 1.3 kB.",
		"1.0 kB cold cold hint no hint make (app.cpp:14), from main (app.cpp:24)",
	)
	expectText(
		t,
		succeed(t, append([]string{"report", "-o", "-"}, audited("app.memprofdata app.o unhinted")...)...),
		"Not as predicted",
		"50 B unknown",
	)
}

func TestEveryCommandTakesTheBuild(t *testing.T) {
	run := func(command ...string) string {
		return succeed(t, append(command, audited("app.memprofdata --built app")...)...)
	}
	expectText(
		t,
		run("explain", "--alloc", "make"),
		"is hinted, with 2 function clones",
		"original not-cold hint",
		".memprof.1 cold hint 1.0 kB",
	)
	expectText(t, run("graph", "--alloc", "make", "-o", "-"), ".memprof.1", "Audit")
	expectText(t, run("clone", "--remarks", "--ave-lifetime-cold-threshold", "0"), "_Z4makem.memprof.1")
}

func TestAWhatIfOfABuildIsTriedOnItsObjects(t *testing.T) {
	obstacle := auditOf(t, "app.memprofdata app app.o").Obstacles[0]
	expectText(t, succeed(t, append([]string{"summary", "--what-if", obstacle.ID}, audited("app.memprofdata app app.o")...)...), "gains 640 B")
	if !obstacle.Resolvable || auditOf(t, "app.memprofdata app").Obstacles[0].Resolvable {
		t.Error("only the objects can resolve it")
	}
}

func TestTheBestPlanIsNotTakenForTheBuild(t *testing.T) {
	for _, command := range []string{"summary", "explain --alloc make", "report -o -"} {
		got := ccgview(t, append(strings.Fields(command), audited("--best-plan app.memprofdata app.o --built unhinted")...)...)
		if got.status != 2 || !strings.Contains(got.stderr, "give only one of them") {
			t.Errorf("%s: got %+v", command, got)
		}
	}
	s := auditOf(t, "--best-plan app.memprofdata app.o unhinted")
	expectText(t, s.Claim.Caveat, "That is not the built program, which hints 0%.")
}

func TestWhatCannotBeAuditedIsRefused(t *testing.T) {
	other := filepath.Join("..", "..", "..", "profile", "profiletest", "testdata", "v3.memprofdata")
	arm := []byte(read(t, audited("app")[0]))
	arm[18] = 183 // e_machine
	for want, args := range map[string][]string{
		"don't belong together":       audited(other + " --built app"),
		"has no line tables":          audited("app.memprofdata --built stripped"),
		"holds no linked code":        audited("app.memprofdata --built app.debug"),
		"no profile was given":        audited("app.o --built app"),
		"no longer lists the context": audited("cloned.ll"),
		"two built programs":          audited("app.memprofdata app unhinted"),
		"its code is for AARCH64":     append(audited("app.memprofdata --built"), write(t, "arm", string(arm))),
	} {
		if got := ccgview(t, append([]string{"summary"}, args...)...); got.status != 1 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: want %q, got %+v", args, want, got)
		}
	}
}
