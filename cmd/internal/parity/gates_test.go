//go:build parity

package parity_test

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/cmd/internal/truth"
)

// wantGate checks the exit status of a summary, and a part of what it says.
func wantGate(t *testing.T, status int, message string, args ...[]string) {
	t.Helper()
	argv := slices.Concat([]string{ccgviewPath(t), "summary"}, slices.Concat(args...))
	output, err := attempt(t, "", argv...)
	got := 0
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		got = exit.ExitCode()
	}
	if got != status || !strings.Contains(output, message) {
		t.Errorf("%q: want status %d and %q, got %v:\n%s", argv[1:], status, message, err, output)
	}
}

var noWrongHints = []string{"--fail-on-wrong-hints"}

const askedForThresholds = "Set --ave-lifetime-cold-threshold"

// tableProgram keeps a table of so many bytes, and perhaps works on it.
func tableProgram(t *testing.T, size, work string) linkedProgram {
	t.Helper()
	return written(t, map[string]string{"main.cpp": `OUT char *make(size_t n) { return new char[n]; }
int main() {
  char *table = make(` + size + ` * one);
  keep(table);
  use(table, ` + work + ` * one);
  use(make(500 * one), 500);
}`})
}

func TestAGateDoesNotFitThresholdsToAnotherRun(t *testing.T) {
	t.Parallel()
	idle, busy := tableProgram(t, "100000", "0"), tableProgram(t, "60000", "6000")
	wantGate(t, 0, "100%", noWrongHints, []string{idle.Indexed, idle.Objects})
	wantGate(t, 0, "100%", noWrongHints, []string{idle.Folder, idle.Objects, "--built", idle.Binary})
	for _, build := range [][]string{{idle.Objects}, {"--built", idle.Binary}, {idle.Objects, "--built", idle.Binary}} {
		wantGate(t, 2, askedForThresholds, noWrongHints, []string{busy.Indexed}, build)
		wantGate(t, 3, "hinted cold: 60000", noWrongHints, []string{busy.Indexed}, build, thresholdOptions(busy.Program))
	}
}

func TestAGateDoesNotFitThresholdsToAPercentThreshold(t *testing.T) {
	t.Parallel()
	p := tableProgram(t, "100000", "0").rebuilt(t, truth.Variant{Compile: []string{"-mllvm", "-memprof-matching-cold-threshold=90"}})
	if p.Cold != 100_500 {
		t.Fatalf("%d bytes get the cold hint", p.Cold)
	}
	files := []string{p.Indexed, p.Objects}
	wantGate(t, 2, askedForThresholds, noWrongHints, files)
	wantGate(t, 3, "hinted cold: 500", noWrongHints, files, thresholdOptions(p.Program))
}

func TestAGateDoesNotFallBackToTheForecast(t *testing.T) {
	t.Parallel()
	p := linked(t, "callback")
	gate := append(thresholdOptions(p.Program), "--fail-under=50", p.Indexed)
	wantGate(t, 0, "Forecast", gate, []string{filepath.Join(p.Folder, "app")})
	for _, flag := range []string{"-fno-lto", "-g0"} {
		objects := p.rebuilt(t, truth.Variant{Compile: []string{flag}}).Objects
		wantGate(t, 3, "nothing that MemProf could clone", gate, []string{objects})
	}
}
