//go:build parity

package parity_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// docBlock returns the first block in a language from the page on profiles.
func docBlock(t *testing.T, language string) string {
	t.Helper()
	_, rest, found := strings.Cut(readText(t, projectPath(t, "docs/profiles.md", "It is part of the repository.")), "```"+language+"\n")
	if !found {
		t.Fatalf("the page has no %s block", language)
	}
	block, _, _ := strings.Cut(rest, "```")
	return block
}

func TestProfileRecipeDrawsClones(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(shopFolder(t))); err != nil {
		t.Fatal(err)
	}
	path := "PATH=" + filepath.Dir(ccgviewPath(t)) + string(os.PathListSeparator) + os.Getenv("PATH")
	succeed(t, dir, "env", path, "sh", "-ec", docBlock(t, "sh"))
	for _, picture := range []string{"prediction.svg", "compiler.svg"} {
		if svg := readText(t, filepath.Join(dir, picture)); !strings.Contains(svg, "<svg") || !strings.Contains(svg, "memprof.1") {
			t.Errorf("%s shows no clone", picture)
		}
	}
}

func TestProfileTypedInTheDocsSuitsBothTools(t *testing.T) {
	dir := t.TempDir()
	writeText(t, filepath.Join(dir, "typed.yaml"), docBlock(t, "yaml"))
	succeed(t, dir, "llvm-profdata-22", "merge", "typed.yaml", "-o", "typed.memprofdata")
	for _, file := range []string{"typed.yaml", "typed.memprofdata"} {
		if got := summarize(t, dir, file).Totals; got.HintedColdBytes != 4096 || got.FunctionClones != 1 {
			t.Errorf("%s: %v", file, got)
		}
	}
}
