//go:build parity

package parity_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/view"
	"ccgview/cmd/internal/truth"
)

// plantedReasons has the loss that each small program was written to show.
var plantedReasons = map[string]string{
	"guarded-new": "invoke-of-new", "inlined-at-invoke": "lost-in-inlining", "inlined-recursion": "recursion", "json": "lost-in-inlining",
	"malloc": "no-hinted-form", "merged-calls": "no-line", "nothrow": "nobuiltin-new", "opposite": "folded-clone",
	"recursive-descent": "recursion", "tail-calls": "ambiguous-tail-calls", "unrolled": "same-stack",
	"cached-link": "indirect-call", "virtual-local": "indirect-call", "virtual-one": "indirect-call", "virtual-two": "indirect-call",
}

func topReason(summary view.Summary) string {
	if len(summary.Obstacles) == 0 {
		return ""
	}
	return summary.Obstacles[0].Reason
}

func TestTheJoinedHeadlineIsWhatTheLinkedProgramGets(t *testing.T) {
	eachLinked(t, func(t *testing.T, p linkedProgram) {
		summary := summarize(t, "", p.Folder, p.Objects)
		p.wantCount(t, summary.Totals)
		isGenerated := strings.HasPrefix(p.Name, "random-") || strings.HasPrefix(p.Name, "tie")
		if want := plantedReasons[p.Name]; topReason(summary) != want && !isGenerated {
			t.Errorf("the top obstacle is %q, want %q", topReason(summary), want)
		}
		i := slices.IndexFunc(summary.Obstacles, func(o view.Obstacle) bool { return o.Reason == "missing-call" || o.Reason == "stale-profile" })
		if i >= 0 {
			t.Errorf("all the code is there and unchanged, but there is %+v", summary.Obstacles[i])
		}
		// Only a raw profile adds up equal stacks, and those of these programs are not cold.
		indexed := summarize(t, "", p.Indexed, p.Objects).Totals
		sums := summary.Totals.Bytes - indexed.Bytes
		indexed.Bytes += sums
		indexed.AmbiguousBytes += min(sums, summary.Totals.AmbiguousBytes-indexed.AmbiguousBytes)
		if indexed != summary.Totals || sums > summary.Totals.Bytes/20 {
			t.Errorf("the indexed profile gives %+v, and the raw one %+v", indexed, summary.Totals)
		}
	})
}

func TestTheAmbiguousHintIsNamedWhereAProgramGetsIt(t *testing.T) {
	for _, name := range []string{"virtual-two", "merged-calls", "inlined-recursion", "guarded-new"} {
		p := linked(t, name)
		if got := summarize(t, "", p.Folder, p.Objects).Totals.AmbiguousBytes; got != p.Ambiguous {
			t.Errorf("%s passes it for %d bytes, and we say %d", name, p.Ambiguous, got)
		}
	}
}

func TestOtherBuildsOfAJoinedProgram(t *testing.T) {
	for _, c := range []struct {
		title, program string
		variant        truth.Variant
		options        []string
		reason         string
	}{
		{"full LTO rewrites before it clones", "opposite", truth.Variant{FullLTO: true}, nil, "rewritten-early"},
		{
			"full LTO that rewrites again", "opposite",
			truth.Variant{FullLTO: true, Link: []string{"-Wl,-mllvm,-optimize-existing-hot-cold-new"}},
			[]string{"--optimize-existing-hot-cold-new"}, "pruned-context",
		},
		{
			"direct calls are hinted on request", "nothrow",
			truth.Variant{Link: []string{"-Wl,-mllvm,-optimize-nobuiltin-hot-cold-new-new"}},
			[]string{"--optimize-nobuiltin-hot-cold-new-new"}, "",
		},
		{"nothing is rewritten at -O0", "alias", truth.Variant{Compile: []string{"-O0"}}, []string{"--ave-lifetime-cold-threshold=0"}, "not-optimized"},
		{"full LTO", "random-0", truth.Variant{FullLTO: true}, nil, ""},
		{
			"a copy that does not prevail is inlined", "shadowed",
			truth.Variant{Link: []string{"-Wl,-mllvm,-inline-threshold=10000"}},
			[]string{"--inline-at-link"}, "stale-copy",
		},
	} {
		t.Run(c.title, func(t *testing.T) {
			t.Parallel()
			p := linked(t, c.program).rebuilt(t, c.variant)
			summary := summarize(t, "", slices.Concat(c.options, []string{p.Folder, p.Objects})...)
			p.wantCount(t, summary.Totals)
			if c.reason != "" && topReason(summary) != c.reason {
				t.Errorf("the top obstacle is %q, want %q", topReason(summary), c.reason)
			}
		})
	}
}

// Other thresholds are a prediction, which a build with those thresholds must bear out. It cannot
// see the loss at an invoke that has become a plain call again, which makes 2% of a difference for json.
func TestAProfileIsMatchedAnewOntoTheCode(t *testing.T) {
	for name, margin := range map[string]float64{"json": 0.03, "self-recursion": 0.01, "linkonce": 0.01, "inlined-at-invoke": 0.01} {
		p := linked(t, name)
		profiled := *p.Profiled
		profiled.Lifetime, profiled.Density = 0, 0
		p.Profiled = &profiled
		nothingCold := p.rebuilt(t, truth.Variant{})
		if nothingCold.Cold != 0 {
			t.Fatalf("%s has cold hints at a density of 0", name)
		}
		p = linked(t, name)
		p.margin = margin
		p.wantCount(t, summarize(t, "", append(thresholdOptions(p.Program), p.Folder, nothingCold.Objects)...).Totals)
	}
}

func TestAStaleProfileFailsTheGateAndNamesTheEditedFunction(t *testing.T) {
	p := linked(t, "inlined-hinted")
	source := filepath.Join(filepath.Dir(p.Sources[0]), "edited.cpp")
	writeText(t, source, strings.Replace(readText(t, p.Sources[0]), "int main() {\n", "int main() {\n  // One more line.\n", 1))
	ccgview(t, "", "summary", "--fail-under=95", p.Folder, p.Objects)

	p = p.rebuilt(t, truth.Variant{Sources: []string{source}})
	output, err := attempt(t, "", ccgviewPath(t), "summary", "--fail-under=95", p.Folder, p.Objects)
	if err == nil || err.Error() != "exit status 3" {
		t.Errorf("the gate gives %v:\n%s", err, output)
	}
	summary := summarize(t, "", p.Folder, p.Objects)
	p.wantCount(t, summary.Totals)
	// The allocation was on line 9 when it was profiled.
	if topReason(summary) != "stale-profile" || summary.Obstacles[0].Name != "main" || summary.Obstacles[0].Line != 9 {
		t.Errorf("the obstacles are %+v", summary.Obstacles)
	}
}
