//go:build parity

package parity_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var seeds = flag.Int("seeds", 500, "number of synthetic modules to compare")

// wantWithinMargins allows what LLVM's own tie-breaking can explain.
func wantWithinMargins(t *testing.T, totals map[string]int) {
	t.Helper()
	ours := func(name string) float64 { return float64(totals[name]) }
	theirs := func(name string) float64 { return float64(totals["reference "+name]) }
	t.Logf("%d of %d files agree; %d of %d contexts are reported differently; %.0f clones against LLVM's %.0f; "+
		"%.0f cold contexts hinted against %.0f; %.0f not-cold ones hinted wrongly against %.0f; %d replayed by both",
		totals["agree"], totals["files"], totals["reported differently"], totals["contexts"], ours("clones"), theirs("clones"),
		ours("cold hinted"), theirs("cold hinted"), ours("may be wrongly cold"), theirs("may be wrongly cold"), totals["replayed"])
	for _, margin := range []struct {
		holds   bool
		problem string
	}{
		{totals["failed"] == 0, "ccgview failed"},
		{totals["followed"] > 0 && totals["replayed"] > 0, "no context was followed"},
		{ours("reported differently") <= 0.01*ours("contexts"), "over 1% of the contexts are reported differently"},
		{ours("clones") >= 0.97*theirs("clones") && ours("clones") <= 1.03*theirs("clones"), "the clones differ by over 3%"},
		{ours("cold hinted") >= 0.95*theirs("cold hinted"), "under 95% as many cold contexts are hinted"},
		{ours("may be wrongly cold") <= 1.1*theirs("may be wrongly cold"), "over 10% more not-cold contexts are hinted cold"},
	} {
		if !margin.holds {
			t.Error(margin.problem)
		}
	}
}

func TestRealCallGraphs(t *testing.T) {
	for _, name := range []string{"ninja.calls.ll", "yaml-cpp.calls.ll", "cppcheck.calls.ll.zst"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file := sharedPath(t, "real/"+name)
			if plain, compressed := strings.CutSuffix(name, ".zst"); compressed {
				plain = filepath.Join(t.TempDir(), plain)
				succeed(t, "", "zstd", "-dq", file, "-o", plain)
				file = plain
			}
			c := compareWithOpt(t, nil, file)
			c.totals["replayed"] = checkExplanations(t, file)
			wantWithinMargins(t, c.totals)
		})
	}
}

// synthesize writes the module of a seed. Most are small, where one wrong
// choice shows, and every tenth is large enough for choices to interact.
func synthesize(t *testing.T, dir string, seed int) string {
	t.Helper()
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	functions, depth, contexts := 8+random.IntN(50), 3+random.IntN(6), 10+random.IntN(120)
	if seed%10 == 0 {
		functions, depth, contexts = 100+random.IntN(300), 8+random.IntN(6), 300+random.IntN(1200)
	}
	file := filepath.Join(dir, fmt.Sprintf("seed%d.ll", seed))
	writeText(t, file, succeed(t, "", sharedPath(t, "tools/synth"), "--features=all", fmt.Sprint("--seed=", seed),
		fmt.Sprint("--functions=", functions), fmt.Sprint("--depth=", depth), fmt.Sprint("--contexts=", contexts)))
	return file
}

func TestSyntheticModules(t *testing.T) {
	const batch = 50
	var mutex sync.Mutex
	totals := map[string]int{}
	t.Run("seeds", func(t *testing.T) {
		for first := 1; first <= *seeds; first += batch {
			t.Run(fmt.Sprint("from ", first), func(t *testing.T) {
				t.Parallel()
				dir := t.TempDir()
				var files []string
				for seed := first; seed < first+batch && seed <= *seeds; seed++ {
					files = append(files, synthesize(t, dir, seed))
				}
				c := compareWithOpt(t, nil, files...)
				if c.totals["failed"] > 0 {
					t.Error(c.output)
				}
				c.totals["replayed"] = checkExplanations(t, files...)
				mutex.Lock()
				defer mutex.Unlock()
				for name, n := range c.totals {
					totals[name] += n
				}
			})
		}
	})
	wantWithinMargins(t, totals)
}

// TestSyntheticObjects puts the same modules through ThinLTO, whose graph is
// built in another order and without direct recursion.
func TestSyntheticObjects(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var contexts, differing, ourClones, theirClones int
	for seed := 1; seed <= max(1, *seeds/5); seed++ {
		succeed(t, dir, "opt-22", "-thinlto-bc", "-memprof-report-hinted-sizes", synthesize(t, dir, seed), "-o", "seed.o")
		ours := parseOutput(ccgview(t, dir, "clone", "--verify", "--remarks", "--report-hinted-sizes", "seed.o"))
		output, err := attempt(t, dir, lldCommand(reportOptions, "seed.o")...)
		if err != nil {
			t.Logf("ld.lld-22 fails on seed %d: %v", seed, err)
			continue
		}
		theirs := parseOutput(output)
		ourHints := ours.reportedHints()
		for context, hints := range theirs.reportedHints() {
			contexts++
			if ourHints[context] != hints {
				differing++
			}
		}
		ourClones, theirClones = ourClones+ours.clones(), theirClones+theirs.clones()
	}
	t.Logf("%d of %d contexts are reported differently; %d clones against LLVM's %d", differing, contexts, ourClones, theirClones)
	if contexts == 0 || differing*100 > contexts || max(ourClones-theirClones, theirClones-ourClones)*100 > 3*theirClones {
		t.Error("want at most 1% of the contexts reported differently, and the clones within 3%")
	}
}
