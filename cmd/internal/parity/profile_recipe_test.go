//go:build parity

package parity_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ccgview/ccg/view"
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

// followRecipe runs a block of the page in a copy of the shop. It returns the folder and the output.
func followRecipe(t *testing.T, shell string) (dir, output string) {
	t.Helper()
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(shopFolder(t))); err != nil {
		t.Fatal(err)
	}
	writeText(t, filepath.Join(dir, "hints.cc"), docBlock(t, "cpp"))
	writeText(t, filepath.Join(dir, "CMakeLists.txt"), docBlock(t, "cmake"))
	path := "PATH=" + filepath.Dir(ccgviewPath(t)) + string(os.PathListSeparator) + os.Getenv("PATH")
	return dir, succeed(t, dir, "env", path, shell, "-ec", docBlock(t, shell))
}

var countedCold = regexp.MustCompile(`(\d+) bytes hinted cold\n`)

// reallyCold is what the page's allocator printed.
func reallyCold(t *testing.T, output string) uint64 {
	t.Helper()
	match := countedCold.FindStringSubmatch(output)
	if match == nil {
		t.Fatalf("the allocator said nothing:\n%s", output)
	}
	bytes, _ := strconv.ParseUint(match[1], 10, 64) // They are digits.
	return bytes
}

func TestProfileRecipeEndsInHints(t *testing.T) {
	dir, output := followRecipe(t, "sh")
	for _, picture := range []string{"forecast.svg", "compiler.svg"} {
		if svg := readText(t, filepath.Join(dir, picture)); !strings.Contains(svg, "<svg") || !strings.Contains(svg, "memprof.1") {
			t.Errorf("%s shows no clone", picture)
		}
	}
	if reallyCold(t, output) == 0 {
		t.Error("no byte is hinted cold")
	}
}

func TestProfileRecipeForCMakeEndsInHints(t *testing.T) {
	dir, output := followRecipe(t, "bash")
	if reallyCold(t, output) == 0 {
		t.Error("no byte is hinted cold")
	}
	// The shop's strings allocate inside the C++ library, and the second folder has no profile.
	for folder, trueNote := range map[string]string{"profiled": "fast_unwind_on_malloc=0", "hinted": "no profile was given"} {
		isFalse := func(note string) bool { return !strings.Contains(note, trueNote) }
		if in := loadFiles(t, dir, folder); in.Files[0].Name != "app" || slices.ContainsFunc(in.Notes, isFalse) {
			t.Errorf("%s is read as %v, with the notes %q", folder, in.Files, in.Notes)
		}
	}
}

func TestThePrintedFlagsAloneGiveHints(t *testing.T) {
	b := newBuild(t, map[string]string{"main.cpp": buildHeader + buildLibrary + buildMain, "hints.cc": docBlock(t, "cpp")})
	b.profiled("app", "main.cpp")
	succeed(t, b.dir, "llvm-profdata-22", "merge", "app.run", "--profiled-binary=app", "-o", "app.memprofdata")
	var printed struct{ ClangFlags view.ClangFlags }
	if err := json.Unmarshal([]byte(ccgview(t, b.dir, "summary", "--json", "app.run", "app", anyLifetime)), &printed); err != nil {
		t.Fatal(err)
	}
	succeed(t, b.dir, "sh", "-ec", "clang++-22 -c hints.cc; clang++-22 "+printed.ClangFlags.Compile+" -c main.cpp; "+
		"clang++-22 "+printed.ClangFlags.Link+" main.o hints.o -o hinted")
	if got := reallyCold(t, succeed(t, b.dir, "./hinted")); got != buildColdBytes {
		t.Errorf("%d bytes are hinted cold with %+v", got, printed)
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
