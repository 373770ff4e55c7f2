//go:build parity

package parity_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestTiesFallAsInTheLink(t *testing.T) {
	for name, cold := range map[string]uint64{"tie": 8081, "tie-tune": 4015} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := linked(t, name)
			p.margin = 0
			if p.Cold != cold {
				t.Errorf("%d bytes get the cold hint, want %d", p.Cold, cold)
			}
			p.wantCount(t, summarize(t, "", p.Folder, p.Objects).Totals)
			p.tuned(t, "--allow", "wrong-hints")
		})
	}
}

// edgeOrder is the nodes and their lists of edges in each dump, up to the last that has ties.
func edgeOrder(output string) []string {
	output, _, _ = strings.Cut(output, "CCG after assigning function clones:")
	return slices.DeleteFunc(parseOutput(output).dump, func(line string) bool {
		return !strings.HasPrefix(line, "\t\tEdge ") && !strings.HasPrefix(line, "\tNodeId: ")
	})
}

// Most ties change no remark, but all show in the order of the edges.
func TestEdgesAreInTheOrderOfTheThinLink(t *testing.T) {
	optionSets := [][]string{nil, {"-memprof-allow-recursive-contexts=false"}, {"-memprof-clone-recursive-contexts=false"}}
	for version, link := range map[string]func(t *testing.T, dir string, options []string) string{
		"22": func(t *testing.T, dir string, options []string) string {
			succeed(t, dir, "opt-22", "-thinlto-bc", "-memprof-report-hinted-sizes", "module.ll", "-o", "module.o")
			return succeed(t, dir, lldCommand(slices.Concat(linkOptions, options), "--thinlto-index-only", "module.o")...)
		},
		"23": func(t *testing.T, dir string, options []string) string {
			clang23(t, dir, "-flto=thin", "-O0", "-mllvm", "-memprof-report-hinted-sizes", "-c", "module.ll")
			return thinLink23(t, dir, "index.bc", slices.Concat([]string{"-memprof-dump-ccg"}, options, []string{"module.o"})...)
		},
	} {
		for seed := 5; seed <= max(5, *seeds); seed += 5 {
			t.Run(fmt.Sprint(version, "/", seed), func(t *testing.T) {
				t.Parallel()
				dir, options := t.TempDir(), optionSets[seed%len(optionSets)]
				synthesize(t, dir, seed)
				theirs := edgeOrder(link(t, dir, options))
				if len(theirs) == 0 {
					t.Fatal("the link dumped no graph")
				}
				ours := ccgview(t, dir, slices.Concat([]string{"clone", "--dump-ccg", "module.o"}, ourFlags(options))...)
				sameLines(t, "edges", edgeOrder(ours), theirs)
			})
		}
	}
}
