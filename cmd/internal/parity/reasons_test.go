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

var (
	profiledApart = strings.Fields("-mllvm -enable-tail-merge=false -mllvm -simplifycfg-sink-common=false")
	withCoroutine = []string{"-std=c++20"}
	uninlined     = strings.Fields("-mllvm -disable-preinline -mllvm -cgscc-inline-replay=/dev/null " +
		"-mllvm -cgscc-inline-replay-scope=Module -mllvm -cgscc-inline-replay-fallback=NeverInline")
)

// linkedFromTestdata profiles and builds one of the programs in testdata/reasons.
func linkedFromTestdata(t *testing.T, program truth.Program, v truth.Variant) linkedProgram {
	t.Helper()
	var err error
	if program.Sources, err = filepath.Glob(filepath.Join("testdata", "reasons", program.Name, "*.cpp")); err != nil {
		t.Fatal(err)
	}
	p := linkedProgram{}
	if p.Profiled, err = truth.Profile(t.TempDir(), program); err != nil {
		t.Fatal(err)
	}
	return p.rebuilt(t, v)
}

// summaryWith checks the figure that the indexed profile gives with some other input.
func (p linkedProgram) summaryWith(t *testing.T, input string) view.Summary {
	t.Helper()
	summary := summarize(t, "", append(thresholdOptions(p.Program), p.Indexed, input)...)
	p.wantCount(t, summary.Totals)
	return summary
}

// wantReasons checks the distinct reasons, in alphabetical order.
func wantReasons(t *testing.T, summary view.Summary, want string) {
	t.Helper()
	var reasons []string
	for _, o := range summary.Obstacles {
		reasons = append(reasons, o.Reason)
	}
	slices.Sort(reasons)
	if got := strings.Join(slices.Compact(reasons), " "); got != want {
		t.Errorf("the reasons are %q, want %q", got, want)
	}
}

// advisedFlags are the LLVM options in a sentence.
func advisedFlags(advice string) (flags []string) {
	for word := range strings.FieldsSeq(advice) {
		if strings.HasPrefix(word, "-") {
			flags = append(flags, strings.TrimSuffix(word, "."))
		}
	}
	return flags
}

func TestTheAdviceOnMergedCallsSetsThemApart(t *testing.T) {
	for _, c := range []struct {
		truth.Program
		before, after uint64
	}{
		{truth.Program{Name: "merged-invokes", ProfileFlags: profiledApart, Lifetime: 1, Density: 5}, 0, 30_001},
		// One of the two merged calls takes 40,000 busy bytes along to the cold clone.
		{truth.Program{Name: "merged-later", ProfileFlags: profiledApart, Density: 0.05}, 42_000, 3000},
	} {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			p := linkedFromTestdata(t, c.Program, truth.Variant{})
			summary := p.summaryWith(t, p.Objects)
			wantReasons(t, summary, "merged-call")
			if t.Failed() {
				return
			}
			advised := p.rebuilt(t, truth.Variant{Compile: advisedFlags(summary.Obstacles[0].Advice)})
			wantReasons(t, advised.summaryWith(t, advised.Objects), "")
			if p.Cold != c.before || advised.Cold != c.after {
				t.Errorf("%d bytes get the cold hint, and %d after the advice", p.Cold, advised.Cold)
			}
		})
	}
}

func TestTuneWinsBackWhatThunksLose(t *testing.T) {
	t.Parallel()
	p := linkedFromTestdata(t, truth.Program{Name: "thunks", Density: 0.05}, truth.Variant{})
	wantReasons(t, p.summaryWith(t, p.Objects), "indirect-call thunk")
	wantReasons(t, p.summaryWith(t, p.Binary), "indirect-call thunk")
	if tuned, _, _ := p.tuned(t); p.Cold != 0 || tuned.Cold != 15_000 {
		t.Errorf("%d bytes get the cold hint, and %d after tune", p.Cold, tuned.Cold)
	}
}

func TestACoroutineGetsHintsOnlyThroughAFunctionOfItsOwn(t *testing.T) {
	for name, hinted := range map[string]uint64{"coroutine": 0, "coroutine-helper": 7000} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := linkedFromTestdata(t, truth.Program{Name: name, ProfileFlags: withCoroutine, Density: 0.05}, truth.Variant{Compile: withCoroutine})
			wantReasons(t, p.summaryWith(t, p.Objects), "coroutine")
			wantReasons(t, p.summaryWith(t, p.Binary), "coroutine")
			if p.Cold != hinted {
				t.Errorf("%d bytes get the cold hint, want %d", p.Cold, hinted)
			}
		})
	}
}

func TestAConstructorThatTheLinkInlinesLosesItsHint(t *testing.T) {
	t.Parallel()
	p := linkedFromTestdata(t, truth.Program{Name: "constructor", Density: 0.05}, truth.Variant{})
	wantReasons(t, p.summaryWith(t, p.Objects), "stale-copy")
	advised := p.rebuilt(t, truth.Variant{Compile: []string{"-DINLINING=OUT"}})
	wantReasons(t, advised.summaryWith(t, advised.Objects), "")
	replanned, _ := p.replanned(t, truth.Variant{})
	if p.Cold != 0 || advised.Cold != 7000 || replanned.Cold != 7000 {
		t.Errorf("%d bytes get the cold hint, %d with noinline, and %d after replan", p.Cold, advised.Cold, replanned.Cold)
	}
}

func TestAnEditIsPlacedInItsFunctionAndNotInOneInlinedThere(t *testing.T) {
	t.Parallel()
	p := linkedFromTestdata(t, truth.Program{Name: "edited-caller", Density: 0.05}, truth.Variant{Compile: []string{"-DEDITED"}})
	summary := p.summaryWith(t, p.Objects)
	if topReason(summary) != "stale-profile" || summary.Obstacles[0].Name != "load" || summary.Obstacles[0].Line != 9 {
		t.Errorf("the obstacles are %+v", summary.Obstacles)
	}
}

func TestAStaleCopyBringsItsInlineCalleesAlong(t *testing.T) {
	t.Parallel()
	p := linkedFromTestdata(t, truth.Program{Name: "nested-shadows", Density: 0.05}, truth.Variant{Compile: uninlined})
	wantReasons(t, p.summaryWith(t, p.Objects), "stale-copy")
	if replanned, _ := p.replanned(t, truth.Variant{Compile: uninlined}); p.Cold != 300 || replanned.Cold != 7300 {
		t.Errorf("%d bytes get the cold hint, and %d after replan", p.Cold, replanned.Cold)
	}
}

func TestAnImportedFunctionCallsItsNewModulesStaleCopy(t *testing.T) {
	t.Parallel()
	p := linkedFromTestdata(t, truth.Program{Name: "imported-caller", Density: 0.05}, truth.Variant{Compile: uninlined})
	summary := p.summaryWith(t, p.Objects)
	wantReasons(t, summary, "stale-copy")
	if p.Cold != 0 || t.Failed() || summary.Obstacles[0].Name != "load" {
		t.Errorf("%d bytes get the cold hint, and the obstacles are %+v", p.Cold, summary.Obstacles)
	}
}

func TestAnImportedCallStaysIndirectWhereItsTargetIsUnknown(t *testing.T) {
	t.Parallel()
	p := linkedFromTestdata(t, truth.Program{Name: "imported-promotion", Density: 0.05}, truth.Variant{})
	if done, _ := tune(t, append(thresholdOptions(p.Program), p.Indexed, p.Objects)...); done.After.HintedColdBytes != 0 {
		t.Errorf("tune promises %+v", done.After)
	}
	// It names the target only if the call cannot be inlined.
	apart := p.rebuilt(t, truth.Variant{Compile: []string{"-DINLINING=OUT"}})
	done, files := tune(t, append(thresholdOptions(p.Program), p.Indexed, apart.Objects)...)
	if done.After.HintedColdBytes != 7000 {
		t.Errorf("with noinline, tune promises %+v", done.After)
	}
	p = p.rebuilt(t, truth.Variant{Profile: files.Profile})
	p.Indexed = files.Profile
	wantReasons(t, p.summaryWith(t, p.Objects), "not-promoted")
	if p.Cold != 0 {
		t.Errorf("%d bytes get the cold hint", p.Cold)
	}
}
