package main

import (
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"ccgview/ccg/view"
)

type summaryJSON struct {
	view.Overview
	Allocations []struct{ ID int }
	Obstacles   []view.Obstacle
	WhatIfs     []view.WhatIf
}

// The clones are opt-22's, and the bytes are written in the modules.
func TestExamples(t *testing.T) {
	for _, c := range []struct {
		file         string
		cold, hinted uint64
		clones       int
	}{
		{"split.ll", 3_000_000, 3_000_000, 2},
		{"inlining.ll", 4_000_000, 4_000_000, 2},
		{"opposite.ll", 4_500_000, 4_500_000, 3},
		{"indirect.ll", 5_000_000, 2_000_000, 1},
		{"recursion.ll", 1_920_000, 1_920_000, 3},
	} {
		s := decode[summaryJSON](t, "summary", example(c.file), "--verify")
		if got := s.Totals; got.ColdBytes != c.cold || got.HintedColdBytes != c.hinted || got.FunctionClones != c.clones || s.Version != 1 {
			t.Errorf("%s: got %+v, want %+v", c.file, got, c)
		}
	}
}

func TestTheShopIsBlockedByItsVirtualCall(t *testing.T) {
	// It archives 400 pages of 12 KiB.
	const archived = 400 * 12 * 1024
	for _, files := range [][]string{{example("shop.ll.zst")}, {example("shop.names.txt.zst"), example("shop.memprofdata.zst")}} {
		s := decode[summaryJSON](t, append([]string{"summary"}, files...)...)
		if top := s.Obstacles[0]; top.Reason != "indirect-call" || top.Name != "render" || top.ColdBytes != archived {
			t.Errorf("%s: the first obstacle is %+v", files, top)
		}
		text := succeed(t, append([]string{"summary"}, files...)...)
		if predicted := len(files) == 2; s.Prediction != predicted || strings.Contains(text, "Forecast") != predicted {
			t.Errorf("%s: wrongly labelled:\n%s", files, text)
		}
	}
}

func TestSummaryFromAPipe(t *testing.T) {
	r := piped(t, read(t, example("indirect.ll")), "summary", "-")
	if r.status != 0 || r.stderr != "" {
		t.Fatalf("got %+v", r)
	}
	expectText(t, r.stdout, "40% of 5.0 MB of cold memory that survived compiling will be hinted, with 1 function clone.",
		"missed 3.0 MB 1 60%", "wrongly hinted 0 B 0 0%", "run_plugin", "Blocks 3.0 MB in 1 context.", "-supports-hot-cold-new")
}

func TestWithoutSizesContextsAreCounted(t *testing.T) {
	bare := regexp.MustCompile(`, !\{i64 10\d, i64 \d+\}`).ReplaceAllString(read(t, example("indirect.ll")), "")
	r := piped(t, bare, "summary", "-", "--fail-under", "51")
	expectText(t, r.stdout, "50% of 2 cold contexts that survived compiling will be hinted", "Blocks 1 context.")
	expectText(t, r.stderr, "50% of the cold contexts")
}

func TestWhatIfAndAssume(t *testing.T) {
	file := example("indirect.ll")
	s := decode[summaryJSON](t, "summary", file, "--what-if", "all")
	// decode_image and run_plugin need a clone each.
	if len(s.WhatIfs) != 1 || s.WhatIfs[0].Gained.Bytes != 3_000_000 || s.WhatIfs[0].ClonesAdded != 2 ||
		s.Totals.HintedColdBytes != 2_000_000 {
		t.Fatalf("got %+v", s)
	}
	id := s.Obstacles[0].ID
	expectText(t, succeed(t, "summary", file), "--what-if "+id)
	expectText(t, succeed(t, "explain", file, "--alloc", "allocate", "--what-if", id), "gains 3.0 MB in 1 context, for 2 more clones")
	expectText(t, succeed(t, "summary", file, "--assume", id), "100% of 5.0 MB", "Assumed resolved")
}

func TestGates(t *testing.T) {
	indirect := example("indirect.ll")
	// The mixed copy is 3/8 cold, so this hints it and its 5 MB that are not cold.
	const eager = "--cloning-cold-threshold=30"
	for _, c := range []struct {
		args    []string
		failure string
	}{
		{[]string{indirect, "--fail-under", "40", "--fail-on-wrong-hints"}, ""},
		{[]string{indirect, "--fail-under", "40.1"}, "40% of the cold bytes"},
		{[]string{indirect, eager, "--fail-under", "100"}, ""},
		{[]string{indirect, eager, "--fail-on-wrong-hints"}, "5000000"},
		{[]string{example("shop.memprofdata.zst"), "--ave-lifetime-cold-threshold=999", "--fail-under=1"}, "nothing is cold"},
	} {
		r := ccgview(t, append([]string{"summary"}, c.args...)...)
		want := exitGateFailed
		if c.failure == "" {
			want = 0
		}
		if r.status != want || !strings.Contains(r.stderr, c.failure) || r.stdout == "" {
			t.Errorf("%q: got %+v", c.args, r)
		}
	}
	expectText(t, succeed(t, "summary", indirect, eager), "Wrongly hinted, though not cold: 5.0 MB in 1 context.")
}

func TestSuggestedThresholdsCanBePasted(t *testing.T) {
	profile := example("shop.memprofdata.zst")
	text := succeed(t, "summary", profile, "--memprof-ave-lifetime-cold-threshold=999")
	_, flags, _ := strings.Cut(text, "Thresholds that suit this profile")
	s := decode[summaryJSON](t, append([]string{"summary", profile}, strings.Fields(flags)...)...)
	if flags == "" || s.Totals.ColdContexts == 0 {
		t.Errorf("no help in:\n%s", text)
	}
}

func TestASwitchIsTurnedOffAsInLLVM(t *testing.T) {
	s := decode[summaryJSON](t, "summary", example("split.ll"), "--merge-clones=false")
	if s.Options["merge-clones"] != false || s.Options["merge-iteration"] != true ||
		!strings.Contains(s.ClangFlags.Link, "-memprof-merge-clones=false") {
		t.Errorf("got %+v", s.Overview)
	}
}

func TestAThresholdOnCodeIsCalledOut(t *testing.T) {
	expectText(t, ccgview(t, "summary", example("split.ll"), "--ave-lifetime-cold-threshold=1").stderr, "has no effect")
}

func TestTopCutsLists(t *testing.T) {
	file := example("opposite.ll")
	expectText(t, succeed(t, "summary", file, "--top=1"), "Allocations (1 of 2)", "make_values")
	if s := decode[summaryJSON](t, "summary", file, "--top=1"); len(s.Allocations) != 1 || s.AllocationCount != 2 {
		t.Errorf("got %+v", s)
	}
}

func TestExplain(t *testing.T) {
	expectText(t, succeed(t, "explain", example("indirect.ll"), "--alloc", "alloc"),
		"original not-cold hint 3.0 MB in 1 context 5.0 MB in 1 context", ".memprof.1 cold hint 2.0 MB in 1 context",
		"1 cold 3.0 MB missed original preload_icons; indirect call in run_plugin", "allocate.memprof.1", "Called by load_fonts.")

	e := decode[struct{ Contexts []struct{ Outcome string } }](t, "explain", example("indirect.ll"), "--alloc", "0")
	if len(e.Contexts) != 3 || e.Contexts[0].Outcome != "missed" {
		t.Errorf("got %+v", e)
	}
}

func TestNamesCannotDriveTheTerminal(t *testing.T) {
	module := strings.NewReplacer("@run_plugin", `@"run\1B[2J\0D\C2\9B\E2\80\AEplugin"`, "@allocate", `@"allocate\07\0A"`).
		Replace(read(t, example("indirect.ll")))
	file := write(t, "a\x1b[2J.ll", module)
	for _, args := range [][]string{
		{"summary", file, "--what-if", "all"}, {"explain", file, "--alloc", "0"},
		{"graph", file, "-o", "-", "--function", "a"}, {"summary", file + ".missing"},
	} {
		r := ccgview(t, args...)
		text := r.stdout + r.stderr
		if text == "" || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
			t.Errorf("%q printed %q", args, text)
		}
	}
}

func TestTheManualHasEveryJSONField(t *testing.T) {
	manual := read(t, filepath.Join("..", "..", "docs", "json.md"))
	pending := []reflect.Type{
		reflect.TypeFor[view.Summary](),
		reflect.TypeFor[view.Explanation](),
		reflect.TypeFor[view.WhatIf](),
		reflect.TypeFor[view.Tuned](),
	}
	for ; len(pending) > 0; pending = pending[1:] {
		switch view := pending[0]; view.Kind() {
		case reflect.Pointer, reflect.Slice:
			pending = append(pending, view.Elem())
		case reflect.Struct:
			for field := range view.Fields() {
				name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				if name != "" && name != "-" && !strings.Contains(manual, "`"+name+"`") {
					t.Errorf("docs/json.md lacks %s of %s", name, view)
				}
				pending = append(pending, field.Type)
			}
		}
	}
}
