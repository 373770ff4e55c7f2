//go:build parity

package parity_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The shop's cold memory, worked out from its source.
const (
	tutorialManuals  = 6136 * 2048
	tutorialPrices   = 400 * 1500 * 8
	tutorialArchive  = 400 * 12 * 1024
	tutorialSearches = 20000 * 32
	tutorialCold     = tutorialManuals + tutorialPrices + tutorialArchive + tutorialSearches
	// The titles and the containers are small, and whether a container is cold depends on the speed of the run.
	tutorialMargin = tutorialCold / 100
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// followTutorial runs all commands of the page in one shell, in a copy of the shop.
func followTutorial(t *testing.T, page string) (dir, output string) {
	t.Helper()
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(shopFolder(t))); err != nil {
		t.Fatal(err)
	}
	var script strings.Builder
	for _, block := range shellBlock.FindAllStringSubmatch(page, -1) {
		script.WriteString(block[1])
	}
	path := "PATH=" + filepath.Dir(ccgviewPath(t)) + string(os.PathListSeparator) + os.Getenv("PATH")
	return dir, succeed(t, dir, "env", path, "sh", "-ec", script.String())
}

// tunedAndStock reads the two counts of hinted bytes, in the tutorial's order.
func tunedAndStock(t *testing.T, text string) (tuned, stock uint64) {
	t.Helper()
	counts := countedCold.FindAllString(text, -1)
	if len(counts) != 2 {
		t.Fatalf("want two counts of hinted bytes, got %q in:\n%s", counts, text)
	}
	return reallyCold(t, counts[0]), reallyCold(t, counts[1])
}

func TestTutorialEndsInTheGainThatItShows(t *testing.T) {
	page := readText(t, projectPath(t, "docs/tutorial.md", "It is part of the repository."))
	dir, output := followTutorial(t, page)
	tuned, stock := tunedAndStock(t, output)
	shownTuned, shownStock := tunedAndStock(t, page)
	audit := summarize(t, dir, "runs", "profiled", "--built", "final").Totals

	for _, figure := range []struct {
		name          string
		counted, want uint64
	}{
		{"the cold memory in the source", tuned, tutorialCold},
		{"the audit", tuned, audit.HintedColdBytes},
		{"the page's tuned program", tuned, shownTuned},
		{"the page's stock program", stock, shownStock},
	} {
		if max(figure.counted, figure.want)-min(figure.counted, figure.want) > tutorialMargin {
			t.Errorf("the program counts %d bytes, against %d for %s", figure.counted, figure.want, figure.name)
		}
	}
	// LLVM misses the whole archive, and a part of the saved searches.
	if tuned < stock+tutorialArchive || tuned > stock+tutorialArchive+tutorialSearches {
		t.Errorf("the hinted bytes go from %d to %d", stock, tuned)
	}

	sales := regexp.MustCompile(`sold \d+ cents.*\n`).FindString(page)
	if sales == "" || strings.Count(output, sales) != 4 {
		t.Errorf("all four programs should print %q:\n%s", sales, output)
	}
	for picture, want := range map[string]struct{ clone, obstacle bool }{
		"before.svg": {obstacle: true},
		"llvm.svg":   {clone: true, obstacle: true},
		"final.svg":  {clone: true},
	} {
		svg := readText(t, filepath.Join(dir, picture))
		if strings.Contains(svg, "memprof.1") != want.clone || strings.Contains(svg, "blocks 4.9") != want.obstacle {
			t.Errorf("%s should show %+v", picture, want)
		}
	}
}
