//go:build parity

package parity_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/cmd/internal/callgraph"
)

var (
	seeds    = flag.Int("seeds", 200, "number of random modules to compare")
	shuffles = flag.Int("shuffles", 7, "number of other orders in which the functions of a real module are compared")
)

// wantNoDifference also wants that there was something to compare.
func wantNoDifference(t *testing.T, c comparison) {
	t.Helper()
	t.Logf("%+v", c)
	if c.modules.all == 0 || c.clones.theirs == 0 {
		t.Error("nothing was compared")
	}
	c.crashes = 0
	wantAgreement(t, c)
}

func writeModule(t *testing.T, dir string, module *callgraph.Module) string {
	t.Helper()
	var text strings.Builder
	if err := module.Write(&text); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(dir, "module.ll")
	writeText(t, file, text.String())
	return file
}

// The order of a module's functions changes LLVM's ties, so each order is a test of its own.
func TestRealCallGraphs(t *testing.T) {
	for _, name := range []string{"ninja.calls.ll", "yaml-cpp.calls.ll", "cppcheck.calls.ll.zst"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			module, ok := callgraph.Read(succeed(t, "", "zstd", "-dcf", sharedPath(t, "real/"+name)))
			if !ok {
				t.Fatal("it is not a module of bare calls")
			}
			var sum comparison
			dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 0))
			for order := range 1 + *shuffles {
				c := compareWithOpt(t, nil, writeModule(t, dir, module))
				t.Logf("order %d: %+v", order, c)
				if c.crashes == 0 && (c.delivered.all == 0 || c.delivered.differing > 0) {
					t.Errorf("in order %d, %d of %d contexts are delivered differently", order, c.delivered.differing, c.delivered.all)
				}
				sum = sum.plus(c)
				random.Shuffle(len(module.Functions), func(i, j int) {
					module.Functions[i], module.Functions[j] = module.Functions[j], module.Functions[i]
				})
			}
			wantNoDifference(t, sum)
		})
	}
}

// synthesize writes the module of a seed. Most are small, where one wrong
// choice shows, and every tenth is large enough for choices to interact.
func synthesize(t *testing.T, dir string, seed int) string {
	t.Helper()
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	recipe := callgraph.Recipe{Functions: 8 + random.IntN(50), Depth: 3 + random.IntN(6), Contexts: 10 + random.IntN(120)}
	if seed%10 == 0 {
		recipe = callgraph.Recipe{Functions: 100 + random.IntN(300), Depth: 8 + random.IntN(6), Contexts: 300 + random.IntN(1200)}
	}
	// opt crashes on most large modules that have twins.
	recipe.Seed, recipe.Twins = uint64(seed), seed%20 != 0
	return writeModule(t, dir, callgraph.Random(recipe))
}

// wantFewCrashes keeps LLVM's failures from emptying a comparison.
func wantFewCrashes(t *testing.T, c comparison, percent int) {
	t.Helper()
	if all := c.crashes + c.modules.all; c.crashes > 1+percent*all/100 {
		t.Errorf("LLVM failed on %d of %d modules, which is over %d%%", c.crashes, all, percent)
	}
}

func TestSyntheticModules(t *testing.T) {
	t.Parallel()
	var sum comparison
	dir := t.TempDir()
	for seed := 1; seed <= *seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { sum = sum.plus(compareWithOpt(t, nil, synthesize(t, dir, seed))) })
	}
	wantNoDifference(t, sum)
	wantFewCrashes(t, sum, 10)
}

// compareWithLLD puts a module through ThinLTO, whose graph is built in another
// order and without direct recursion, and whose decisions a backend applies.
func compareWithLLD(t *testing.T, dir, file string) comparison {
	t.Helper()
	succeed(t, dir, "opt-22", "-thinlto-bc", "-memprof-report-hinted-sizes", file, "-o", "module.o")
	ours := parseOutput(ccgview(t, dir, "clone", "--verify", "--remarks", "--report-hinted-sizes", "module.o"))
	output, err := attempt(t, dir, lldCommand(reportOptions, "module.o")...)
	if err != nil {
		t.Logf("ld.lld-22 fails: %v\n%s", err, output[max(0, len(output)-300):])
		return comparison{crashes: 1}
	}
	theirs := parseOutput(output)
	ours.remarks, theirs.remarks = ours.decisions(), theirs.decisions()
	c := compareLines(ours, theirs)
	// A link's remarks don't say which copy an alias stands for, so no context can be followed.
	coldCopies := func(o llvmOutput) int {
		return len(slices.DeleteFunc(o.decisions(), func(line string) bool { return !strings.HasSuffix(line, " attribute cold") }))
	}
	c.coldHinted = pair{coldCopies(ours), coldCopies(theirs)}
	return c
}

func TestSyntheticObjects(t *testing.T) {
	t.Parallel()
	var sum comparison
	dir := t.TempDir()
	for seed := 1; seed <= max(1, *seeds/5); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { sum = sum.plus(compareWithLLD(t, dir, synthesize(t, dir, seed))) })
	}
	wantNoDifference(t, sum)
	wantFewCrashes(t, sum, 5)
}
