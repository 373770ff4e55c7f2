//go:build parity

package parity_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
)

// cases are the modules in testdata, with what opt-22 makes of them.
var cases = map[string]struct {
	slips                   []ccg.SlipKind
	coldHinted, wronglyCold int
	crashes                 bool
}{
	"opposite-allocations.ll": {coldHinted: 2},
	"trimmed-then-cloned.ll":  {coldHinted: 1},
	"four-targets.ll":         {}, // only a thin link promotes
	"shared-stack-id.ll":      {slips: []ccg.SlipKind{ccg.SwappedTwin}, wronglyCold: 1},
	"three-copies.ll":         {slips: []ccg.SlipKind{ccg.SkippedCall}, coldHinted: 5},
	"overwritten-call.ll":     {slips: []ccg.SlipKind{ccg.OverwrittenCall}, coldHinted: 3, wronglyCold: 1},
	"skipped-call.ll":         {slips: []ccg.SlipKind{ccg.SkippedCall}, coldHinted: 1},
	"lost-call.ll":            {slips: []ccg.SlipKind{ccg.LostCall}, coldHinted: 2},
	"doubled-tail-call.ll":    {slips: []ccg.SlipKind{ccg.DoubledTailCall}, coldHinted: 2, wronglyCold: 2},
	"unapplied-tail-call.ll":  {coldHinted: 1}, // and none in a thin link
	"opt-crash.ll":            {crashes: true},
}

func TestCases(t *testing.T) {
	for _, file := range filesIn(t, projectPath(t, "cmd/internal/parity/testdata", ""), "*.ll") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			want, known := cases[filepath.Base(file)]
			c := compareWithOpt(t, nil, file)
			if !known || want.crashes != (c.crashes > 0) {
				t.Fatalf("the case is not as listed: %+v", c)
			}
			if want.crashes {
				return // ours was verified
			}
			wantAgreement(t, c)
			wantAgreement(t, compareWithLLD(t, t.TempDir(), file))
			var slips []ccg.SlipKind
			for _, slip := range cloneModule(t, file).Slips {
				slips = append(slips, slip.Kind)
			}
			if slips = slices.Compact(slips); !slices.Equal(slips, want.slips) {
				t.Errorf("the slips are %v, want %v", slips, want.slips)
			}
			if c.coldHinted.theirs != want.coldHinted || c.wronglyCold.theirs != want.wronglyCold {
				t.Errorf("opt hints %d cold contexts and %d others", c.coldHinted.theirs, c.wronglyCold.theirs)
			}
		})
	}
}

// In each of these modules one detail of LLVM's order of work shows in the remarks.
func TestOrderOfDecisions(t *testing.T) {
	for _, file := range filesIn(t, projectPath(t, "cmd/internal/parity/testdata/order", ""), "*.ll") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			theirs := parseOutput(succeed(t, "", append(slices.Clone(optCommand), file)...))
			sameLines(t, "remarks", parseOutput(ccgview(t, "", "clone", "--verify", "--remarks", file)).remarks, theirs.remarks)
		})
	}
}

func TestDumpsShowWhereSlipsPutCalls(t *testing.T) {
	for _, name := range []string{"shared-stack-id.ll", "lost-call.ll"} {
		compareLinesWithOpt(t, filepath.Join(projectPath(t, "cmd/internal/parity/testdata", ""), name), nil)
	}
}

func TestACloneThatNoContextNeedsIsExplained(t *testing.T) {
	explanation := ccgview(
		t,
		projectPath(t, "cmd/internal/parity/testdata/order", ""),
		"explain",
		"clone-for-no-context.ll",
		"--alloc",
		"f0_2",
	)
	if !strings.Contains(explanation, "sent to this clone with 0 contexts: LLVM keeps an edge") {
		t.Errorf("got\n%s", explanation)
	}
}
