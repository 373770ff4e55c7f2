//go:build parity

package parity_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"ccgview/ccg/load"
)

// projectPath is the absolute path of something that must exist, given from the project's root.
func projectPath(t *testing.T, path, advice string) string {
	t.Helper()
	absolute, err := filepath.Abs(filepath.Join("..", "..", "..", path))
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

var shared = flag.String(
	"shared",
	"",
	"the absolute path of a `folder` with llvm-tests/ and real/; the checks on those are left out without it",
)

// sharedPath finds an input that is not part of the project.
func sharedPath(t *testing.T, path string) string {
	t.Helper()
	if *shared == "" {
		t.Skipf("left out: it needs %s from the folder that -shared names; see docs/agreement.md", path)
	}
	path = filepath.Join(*shared, path)
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}
	return path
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

// loadFiles reads files as the command does.
func loadFiles(t *testing.T, dir string, names ...string) *load.Inputs {
	t.Helper()
	var paths []string
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	files, closeAll, err := load.Open(paths, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer closeAll()
	set, err := load.Set{}.Add(files, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	inputs, err := set.Resolve(load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return inputs
}
