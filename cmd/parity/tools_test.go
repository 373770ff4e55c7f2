//go:build parity

package parity_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// projectPath is the absolute path of something that must exist, given from the project's root.
func projectPath(t *testing.T, path, advice string) string {
	t.Helper()
	absolute, err := filepath.Abs(filepath.Join("..", "..", path))
	if err == nil {
		_, err = os.Stat(absolute)
	}
	if err != nil {
		t.Fatalf("%v. %s", err, advice)
	}
	return absolute
}

func ccgviewPath(t *testing.T) string {
	t.Helper()
	return projectPath(t, "bin/ccgview", `Run these tests with "make parity", which builds it.`)
}

func sharedPath(t *testing.T, path string) string {
	t.Helper()
	return projectPath(t, filepath.Join("..", "shared", path),
		"This comparison needs the folder ../shared beside the checkout; see docs/llvm.md.")
}

func filesIn(t *testing.T, dir, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s has no %s (%v)", dir, pattern, err)
	}
	return paths
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func writeText(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// attempt runs a command in dir. LLVM reports on standard error, so that is part of the output.
func attempt(t *testing.T, dir string, argv ...string) (string, error) {
	t.Helper()
	command := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	command.Dir = dir
	command.Env = append(os.Environ(), "PYTHONDONTWRITEBYTECODE=1", "LLVM_DISABLE_SYMBOLIZATION=1")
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

var optCommand = []string{
	"opt-22", "-passes=memprof-context-disambiguation", "-supports-hot-cold-new", "-disable-output",
	"-memprof-report-hinted-sizes", "-pass-remarks=memprof-context-disambiguation",
}

// comparison is what the independent tool in ../shared/tools found.
type comparison struct {
	// totals are by the tool's own names, such as "reference clones".
	totals map[string]int
	output string
}

var totalPattern = regexp.MustCompile(`([a-z][a-z ]*) (\d+)`)

// compareWithOpt runs that tool on modules, with options in LLVM's spelling.
func compareWithOpt(t *testing.T, options []string, files ...string) comparison {
	t.Helper()
	quoted := "'" + strings.ReplaceAll(ccgviewPath(t), "'", `'\''`) + "'"
	ours := quoted + " clone --verify --remarks --report-hinted-sizes " + strings.Join(ourFlags(options), " ") + " {}"
	theirs := strings.Join(optCommand, " ") + " " + strings.Join(options, " ") + " {}"
	argv := append([]string{sharedPath(t, "tools/parity"), "--command", ours, "--reference", theirs}, files...)
	output, err := attempt(t, "", argv...) // it fails on any difference, which the totals tell more about
	output = strings.TrimSpace(output)
	c := comparison{totals: map[string]int{}, output: output}
	for _, match := range totalPattern.FindAllStringSubmatch(output[strings.LastIndex(output, "\n")+1:], -1) {
		c.totals[match[1]], _ = strconv.Atoi(match[2])
	}
	if c.totals["files"] != len(files) {
		t.Fatalf("the comparison did not finish: %v\n%s", err, output)
	}
	return c
}
