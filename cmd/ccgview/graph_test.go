package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestGraphFormats(t *testing.T) {
	for extension, mark := range map[string]string{".svg": "<svg", ".PNG": "\x89PNG", ".dot": "digraph"} {
		out := filepath.Join(t.TempDir(), "graph"+extension)
		succeed(t, "graph", example("split.ll"), "-o", out)
		expectText(t, read(t, out), mark)
	}
}

func TestGraphStagesAndScopes(t *testing.T) {
	dot := func(args ...string) string {
		return succeed(t, append([]string{"graph", example("opposite.ll"), "-o", "-"}, args...)...)
	}
	for _, stage := range stageNames() {
		expectText(t, dot("--stage", stage), "digraph")
	}
	if dot("--stage=resolved") != dot("--stage=postbuild") || dot("--stage=before") == dot() {
		t.Error("the stage was not honoured")
	}
	for _, scope := range []string{"--alloc=make_keys", "--context=2", "--function=make_keys"} {
		if text := dot(scope); !strings.Contains(text, "make_keys") || strings.Contains(text, "make_values") {
			t.Errorf("%s drew:\n%s", scope, text)
		}
	}
}

func TestAllIsOfferedOnlyWhereItHelps(t *testing.T) {
	profile := example("shop.memprofdata.zst")
	expectText(t, ccgview(t, "graph", profile, "--context", "1", "-o", "-").stderr, "hidden", "--all")
	said := ccgview(t, "graph", profile, "--ave-lifetime-cold-threshold=999", "-o", "-").stderr
	if !strings.Contains(said, "The drawing is empty") || strings.Contains(said, "--all") {
		t.Errorf("an empty graph gives %q", said)
	}
}

func TestAGraphSaysWhatIsAssumedPredictedAndHidden(t *testing.T) {
	profile := example("shop.memprofdata.zst")
	obstacle := decode[summaryJSON](t, "summary", profile).Obstacles[0].ID
	expectText(t, succeed(t, "graph", profile, "--assume", obstacle, "--context", "1", "-o", "-"), "What if: ", "Prediction: ", "calls hidden")
	if dot := succeed(t, "graph", example("split.ll"), "-o", "-"); strings.Contains(dot, "<br/>") {
		t.Errorf("a whole and real drawing has a caption:\n%s", dot)
	}
}

func TestAPNGThatCannotFitIsRefusedBeforeItsLayout(t *testing.T) {
	var contexts, callers []string
	for id := 2; id < 1500; id++ {
		contexts = append(contexts, fmt.Sprintf(`!{!{i64 1, i64 %d}, !"%s"}`, id, []string{"cold", "notcold"}[id%2]))
		callers = append(callers, fmt.Sprintf("define void @user%d() {\n  call void @grab(), !callsite !{i64 %[1]d}\n  ret void\n}\n", id))
	}
	module := "declare ptr @_Znam(i64)\ndefine void @grab() {\n  call ptr @_Znam(i64 8), !callsite !{i64 1}, !memprof !{" +
		strings.Join(contexts, ", ") + "}\n  ret void\n}\n" + strings.Join(callers, "")
	r := piped(t, module, "graph", "-", "--all", "-o", filepath.Join(t.TempDir(), "wide.png"))
	if r.status == 0 {
		t.Error("it was drawn")
	}
	// Only the estimate says "at least"; after a layout the size is known.
	expectText(t, r.stderr, "at least", "too large for PNG")
}
