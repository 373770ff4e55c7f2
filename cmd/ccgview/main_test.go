package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// result is what a user sees of one run.
type result struct {
	status         int
	stdout, stderr string
}

func ccgview(t *testing.T, args ...string) result {
	t.Helper()
	return piped(t, "", args...)
}

func piped(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	// Cobra takes nil to mean the process's own arguments.
	status := run(t.Context(), append([]string{}, args...), strings.NewReader(stdin), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

// succeed returns standard output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	r := ccgview(t, args...)
	if r.status != 0 {
		t.Fatalf("ccgview %q: status %d: %s", args, r.status, r.stderr)
	}
	return r.stdout
}

func decode[T any](t *testing.T, args ...string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, append(args, "--json")...)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func example(name string) string { return filepath.Join("..", "..", "static", "examples", name) }

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// write makes a file in a new folder.
func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// expectText ignores how the text is wrapped and aligned.
func expectText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			t.Errorf("no %q in:\n%.3000s", part, text)
		}
	}
}

func TestFailuresHaveAStatusAndAMessage(t *testing.T) {
	split, out := example("split.ll"), filepath.Join(t.TempDir(), "out")
	for _, c := range []struct {
		args    []string
		status  int
		message string
	}{
		{[]string{"summarx"}, exitBadUsage, "summary"},
		{[]string{"summary"}, exitBadUsage, "input file"},
		{[]string{"page", "--lifetime-access-density-cold-threshold", "NaN", "-o", "unwritten.html"}, exitBadUsage, "a number from 0 up"},
		{[]string{"summary", split, "--cloning-cold-threshold", "500"}, exitBadUsage, "percent from 0 to 100"},
		{[]string{"summary", split, "--matching-cold-threshold", "101"}, exitBadUsage, "percent from 0 to 100"},
		{[]string{"page", "--callsite-cold-threshold", "500", "-o", out}, exitBadUsage, "percent from 0 to 100"},
		{[]string{"summary", split, "--jsn"}, exitBadUsage, "--jsn"},
		{[]string{"summary", split, "--top", "-1"}, exitBadUsage, "--top"},
		{[]string{"summary", split, "--fail-under", "NaN"}, exitBadUsage, "0 to 100"},
		{[]string{"summary", split, "--ave-lifetime-cold-threshold", "soon"}, exitBadUsage, "soon"},
		{[]string{"summary", split, "--lifetime-access-density-cold-threshold", "NaN"}, exitBadUsage, "density"},
		{[]string{"summary", split, "--assume", "nonsense"}, exitBadUsage, "nonsense"},
		{[]string{"summary", split, "-memprof-merge-clones=false"}, exitBadUsage, "two dashes"},
		{[]string{"completion", "tcsh"}, exitBadUsage, "zsh"},
		{[]string{"graph", split, "-o", "-", "--alloc="}, exitBadUsage, "empty"},
		{[]string{"report", split, "-o", "-", "--alloc="}, exitBadUsage, "--alloc"},
		{[]string{"explain", split}, exitBadUsage, "--alloc"},
		{[]string{"explain", split, "--alloc", "nonsense"}, exitBadUsage, "nonsense"},
		{[]string{"graph", split}, exitBadUsage, "-o"},
		{[]string{"graph", split, "-o", out + ".pdf"}, exitBadUsage, ".svg, .png or .dot"},
		{[]string{"graph", split, "-o", "-", "--stage", "late"}, exitBadUsage, "postbuild"},
		{[]string{"graph", split, "-o", "-", "--alloc", "0", "--context", "1"}, exitBadUsage, "context"},
		{[]string{"graph", split, "-o", "-", "--context", "99"}, exitBadUsage, "99"},
		{[]string{"graph", split, "-o", "-", "--function", "a"}, exitBadUsage, "make_buffer"},
		{[]string{"summary", "missing.ll"}, exitBadInput, "missing.ll"},
		{[]string{"summary", write(t, "empty.ll", "")}, exitBadInput, "empty.ll"},
		{[]string{"summary", example("shop.names.txt.zst")}, exitBadInput, "profile"},
		{[]string{"graph", split, "-o", filepath.Join(out, "nowhere.dot")}, exitBadInput, "cannot write"},
	} {
		r := ccgview(t, c.args...)
		if r.status != c.status || r.stdout != "" || !strings.Contains(r.stderr, c.message) {
			t.Errorf("ccgview %q: got %+v, want status %d and %q", c.args, r, c.status, c.message)
		}
	}
}

func TestHelpVersionAndCompletion(t *testing.T) {
	for _, cmd := range newRoot().Commands() {
		expectText(t, succeed(t, cmd.Name(), "--help"), "Examples: ccgview "+cmd.Name())
		if cmd.Name() != "instrument" {
			expectText(t, succeed(t, cmd.Name(), "--help"), "--cloning-cold-threshold", "(default 100)")
		}
		expectText(t, succeed(t), cmd.Short)
	}
	expectText(t, succeed(t, "--version"), "ccgview version ")
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		expectText(t, succeed(t, "completion", shell), "ccgview")
	}
	expectText(t, succeed(t, "__complete", "graph", "--stage", ""), "merged aftermerge")
}

func TestTheManualHasEveryFlag(t *testing.T) {
	manual := read(t, filepath.Join("..", "..", "docs", "cli.md"))
	for _, cmd := range newRoot().Commands() {
		for word := range strings.FieldsSeq(cmd.Flags().FlagUsages()) {
			if strings.HasPrefix(word, "--") && !strings.Contains(manual, word) {
				t.Errorf("docs/cli.md lacks %s of %s", word, cmd.Name())
			}
		}
	}
}
