//go:build parity

package parity_test

import (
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
