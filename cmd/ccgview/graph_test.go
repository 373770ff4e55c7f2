package main

import (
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
	if said := ccgview(t, "graph", profile, "--ave-lifetime-cold-threshold=999", "-o", "-").stderr; !strings.Contains(said, "The graph is empty") || strings.Contains(said, "--all") {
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
