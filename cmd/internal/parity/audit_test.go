//go:build parity

package parity_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"ccgview/ccg/view"
	"ccgview/cmd/internal/truth"
)

// audit checks the audit of the binary against the count, with and without the objects.
func (p linkedProgram) audit(t *testing.T) (alone, joined view.Summary) {
	t.Helper()
	alone = summarize(t, "", append(thresholdOptions(p.Program), p.Folder, "--built", p.Binary)...)
	joined = summarize(t, "", append(thresholdOptions(p.Program), p.Indexed, p.Objects, "--built", p.Binary)...)
	for _, s := range []view.Summary{alone, joined} {
		p.wantCount(t, s.Totals)
		if s.Claim.Evidence != view.Audited {
			t.Errorf("the evidence is %q", s.Claim.Evidence)
		}
		// Unlike a prediction, an audit is never too high.
		if sure := s.Totals.HintedColdBytes + s.Totals.WronglyHintedBytes; sure > p.Cold {
			t.Errorf("%d bytes are said to be hinted cold, and only %d are", sure, p.Cold)
		}
	}
	return alone, joined
}

func TestTheAuditGivesTheCount(t *testing.T) {
	eachLinked(t, func(t *testing.T, p linkedProgram) {
		if _, joined := p.audit(t); joined.Predicted.Count() > 0 {
			t.Log(joined.Predicted.Text)
		}
	})
}

var (
	foldingLink = truth.Variant{Link: []string{"-Wl,--icf=all"}}
	// Without this option, no clone of a full LTO link gets its hint.
	fullLink = truth.Variant{FullLTO: true, Link: []string{"-Wl,-mllvm,-optimize-existing-hot-cold-new"}}
)

func TestTheAuditHoldsForOtherLinks(t *testing.T) {
	variants := []truth.Variant{foldingLink, fullLink, {Link: []string{"-Wl,-mllvm,-inline-threshold=5000,--icf=all"}}}
	for seed := range *randomPrograms {
		t.Run(fmt.Sprint("random-", seed), func(t *testing.T) {
			t.Parallel()
			linked(t, fmt.Sprint("random-", seed)).rebuilt(t, variants[seed%uint64(len(variants))]).audit(t)
		})
	}
}

func TestTheAuditFollowsCodeThatStraysFromItsProfile(t *testing.T) {
	dir := t.TempDir()
	source, err := filepath.Abs("testdata/audit/hard.cpp")
	if err != nil {
		t.Fatal(err)
	}
	profiled, err := truth.Profile(dir, truth.Program{
		Sources: []string{
			source,
		},
		Density:      0.05,
		ProfileFlags: strings.Fields("-mllvm -enable-tail-merge=false -mllvm -simplifycfg-sink-common=false"),
	})
	if err != nil {
		t.Fatal(err)
	}
	succeed(t, dir, "clang++-22", "-std=c++17", "-O2", "-fprofile-generate=counts", "-fuse-ld=lld", source, "-o", "counting")
	succeed(t, dir, "./counting")
	succeed(t, dir, "llvm-profdata-22", "merge", "counts", "-o", "pgo.profdata")
	for name, variant := range map[string]truth.Variant{
		"ordinary": {}, "folded": foldingLink, "full": fullLink,
		"promoted": {Compile: []string{"-fprofile-use=" + filepath.Join(dir, "pgo.profdata")}},
		"split":    {Compile: []string{"-fprofile-use=" + filepath.Join(dir, "pgo.profdata")}, Link: []string{"-fsplit-machine-functions"}},
		"sections": {Link: []string{"-Wl,--lto-basic-block-sections=all"}},
		"zero":     {Link: []string{"-Wl,-mllvm,-cold-new-hint-value=0"}},
		"no-plt":   {Compile: []string{"-fno-plt"}},
		"fixed":    {Compile: []string{"-fno-plt", "-fno-pie"}, Link: []string{"-no-pie"}},
		"small":    {Compile: []string{"-Oz", "-fno-plt"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			alone, _ := linkedProgram{Profiled: profiled}.rebuilt(t, variant).audit(t)
			if alone.Totals.UnknownContexts > 0 || alone.Totals.FunctionClones < 14 {
				t.Errorf("got %+v", alone.Totals)
			}
		})
	}
}

func TestWhatALinkLeavesIsReadAsItsPlan(t *testing.T) {
	for _, name := range []string{"alias", "opposite", "tail-calls", "random-2"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := linked(t, name).rebuilt(t, truth.Variant{Link: []string{"-Wl,--save-temps,--thinlto-emit-index-files"}})
			for pattern, after := range map[string]string{"*.4.opt.bc": "is hinted", "*.thinlto.bc": "will be hinted"} {
				s := summarize(t, "", append(append(filesIn(t, p.Objects, "*.o"), filesIn(t, p.Objects, pattern)...), p.Indexed)...)
				p.wantCount(t, s.Totals)
				if s.Predicted == nil || s.Claim.After != after {
					t.Errorf("%s gives %+v", pattern, s.Claim)
				}
			}
		})
	}
}

func TestTheOutputOfOptIsReadAsItsPlan(t *testing.T) {
	p, dir := linked(t, "opposite"), t.TempDir()
	succeed(
		t,
		dir,
		"opt-22",
		"-passes=memprof-context-disambiguation",
		"-supports-hot-cold-new",
		"-S",
		filesIn(t, p.Objects, "*.o")[0],
		"-o",
		"cloned.ll",
	)
	succeed(t, dir, "llvm-dis-22", filesIn(t, p.Objects, "*.o")[0], "-o", "before.ll")
	cloned, predicted := summarize(t, dir, p.Indexed, "cloned.ll"), summarize(t, dir, p.Indexed, "before.ll")
	// Only a ThinLTO backend folds the clones of this program, and so loses cold bytes.
	if cloned.Claim.Evidence != view.Audited || cloned.Totals.HintedColdBytes != 22_000 || cloned.Totals != predicted.Totals {
		t.Errorf("got  %+v\nwant %+v", cloned.Totals, predicted.Totals)
	}
}
