//go:build parity

package parity_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"ccgview/ccg/view"
)

// attempt runs a command in dir. LLVM reports on standard error, so that is part of the output.
func attempt(t *testing.T, dir string, argv ...string) (string, error) {
	t.Helper()
	command := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	command.Dir = dir
	command.Env = append(os.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1")
	output, err := command.CombinedOutput()
	return string(output), err
}

// succeed runs a command that must not fail.
func succeed(t *testing.T, dir string, argv ...string) string {
	t.Helper()
	output, err := attempt(t, dir, argv...)
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(argv, " "), err, output)
	}
	return output
}

// ccgview runs the built command, and returns its standard output.
func ccgview(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var notes bytes.Buffer
	command := exec.CommandContext(t.Context(), ccgviewPath(t), args...)
	command.Dir, command.Stderr = dir, &notes
	output, err := command.Output()
	if err != nil {
		t.Fatalf("ccgview %s: %v\n%s", strings.Join(args, " "), err, notes.Bytes())
	}
	return string(output)
}

// wantRefusal checks that ccgview exits with 1 and says how to go on.
func wantRefusal(t *testing.T, dir, advice string, files ...string) {
	t.Helper()
	output, err := attempt(t, dir, append([]string{ccgviewPath(t), "clone"}, files...)...)
	if err == nil || err.Error() != "exit status 1" || !strings.Contains(output, advice) {
		t.Errorf("%s: want exit status 1 and a message with %q, got %v:\n%s", files, advice, err, output)
	}
}

// summarize runs ccgview summary. It fills only the parts that can be read back.
func summarize(t *testing.T, dir string, args ...string) (summary view.Summary) {
	t.Helper()
	parts := struct {
		Totals    *view.Totals
		Obstacles *[]view.Obstacle
		Claim     *view.Claim
		Predicted **view.Prediction
		Plans     **view.Plans
	}{&summary.Totals, &summary.Obstacles, &summary.Claim, &summary.Predicted, &summary.Plans}
	if err := json.Unmarshal([]byte(ccgview(t, dir, append([]string{"summary", "--json"}, args...)...)), &parts); err != nil {
		t.Fatal(err)
	}
	return summary
}

var allOutputs = []string{"clone", "--verify", "--remarks", "--report-hinted-sizes", "--dump-ccg"}

var optCommand = []string{
	"opt-22", "-passes=memprof-context-disambiguation", "-supports-hot-cold-new", "-disable-output",
	"-memprof-report-hinted-sizes", "-pass-remarks=memprof-context-disambiguation",
}

var (
	reportOptions = []string{
		"-enable-memprof-context-disambiguation", "-supports-hot-cold-new",
		"-memprof-report-hinted-sizes", "-pass-remarks=memprof-context-disambiguation",
	}
	linkOptions = append([]string{"-memprof-dump-ccg"}, reportOptions...)
)

// lldCommand links a shared library, in which no function is dropped as unused.
func lldCommand(options []string, arguments ...string) []string {
	command := []string{"ld.lld-22", "-shared", "-Bsymbolic", "--threads=1", "--lto-CGO0", "-o", "linked.so"}
	for _, option := range options {
		command = append(command, "-mllvm", option)
	}
	return append(command, arguments...)
}
