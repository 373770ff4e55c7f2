//go:build parity

package parity_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// matchSettings are the combinations of matching options that are compared.
func matchSettings() []profile.Thresholds {
	var all []profile.Thresholds
	for _, s := range []struct {
		matching, callsite uint
		keepAll            bool
	}{
		{100, 100, false}, {100, 100, true}, {60, 100, false}, {100, 60, false}, {100, 30, true},
		{90, 50, false}, {100, 0, false}, {100, 0, true}, {0, 100, false}, {100, 1, false},
	} {
		all = append(all, profile.Thresholds{
			AveLifetimeColdThreshold: 1, LifetimeAccessDensityColdThreshold: 5,
			MatchingColdThreshold: s.matching, CallsiteColdThreshold: s.callsite, KeepAllNotColdContexts: s.keepAll,
		})
	}
	return all
}

func matcherOptions(t profile.Thresholds) []string {
	return []string{
		"-memprof-report-hinted-sizes",
		fmt.Sprint("-memprof-ave-lifetime-cold-threshold=", t.AveLifetimeColdThreshold),
		fmt.Sprint("-memprof-lifetime-access-density-cold-threshold=", t.LifetimeAccessDensityColdThreshold),
		fmt.Sprint("-memprof-matching-cold-threshold=", t.MatchingColdThreshold),
		fmt.Sprint("-memprof-callsite-cold-threshold=", t.CallsiteColdThreshold),
		fmt.Sprint("-memprof-keep-all-not-cold-contexts=", t.KeepAllNotColdContexts),
	}
}

// trimmedContexts describes each full context that a program has, by the trimmed context that stands for it.
func trimmedContexts(p *ccg.Program) []string {
	var lines []string
	for _, c := range p.Contexts {
		var ids []uint64
		for _, frame := range slices.Concat(p.Calls[c.Alloc].Stack, c.Callers) {
			ids = append(ids, p.StackIDs[frame])
		}
		for _, size := range c.Sizes {
			lines = append(lines, fmt.Sprintf("%d of %d bytes is %v at %v", size.Hash, size.Bytes, c.Kind, ids))
		}
	}
	return lines
}

// ourMatch adds the contexts whose allocation is hinted at once.
func ourMatch(m *profile.Model, t profile.Thresholds) []string {
	matched := m.Match(t, true)
	lines := trimmedContexts(matched.Program)
	for i := range m.Len() {
		if hint := matched.Program.Calls[m.Allocation(i)].Hint; hint != ccg.None {
			lines = append(lines, fmt.Sprintf("%d of %d bytes is hinted %v", m.Stacks().Hash(i), m.Measure(i).Bytes, hint))
		}
	}
	return asSet(lines)
}

// LLVM calls a not-cold context "ignored" when its allocation is hinted cold as a whole.
var hintedAtMatching = regexp.MustCompile(
	`(?:for|ignored non-(cold)) full allocation context hash (\d+)(?: and \w+ alloc type (\w+))?: (\d+)`,
)

// theirMatch reads the same from the matcher's messages and its IR.
func theirMatch(t *testing.T, messages, dir, ir string) []string {
	t.Helper()
	lines := trimmedContexts(loadFiles(t, dir, ir).Program)
	for _, hinted := range hintedAtMatching.FindAllStringSubmatch(messages, -1) {
		lines = append(lines, fmt.Sprintf("%s of %s bytes is hinted %s", hinted[2], hinted[4], hinted[1]+hinted[3]))
	}
	return asSet(lines)
}

// compileWithProfile returns what clang attaches to the whole program.
func (s shop) compileWithProfile(t profile.Thresholds, flags ...string) []string {
	s.Helper()
	var unity strings.Builder
	for _, source := range s.sources() {
		fmt.Fprintf(&unity, "#include %q\n", source)
	}
	writeText(s.T, filepath.Join(s.dir, "all.cpp"), unity.String())
	args := slices.Concat(shopFlags, flags, []string{"-fmemory-profile-use=shop.memprofdata", "-S", "-emit-llvm", "all.cpp"})
	for _, option := range matcherOptions(t) {
		args = append(args, "-mllvm", option)
	}
	return theirMatch(s.T, s.tool("clang++", args...), s.dir, "all.ll")
}

// Without inlining, both builds have the same allocation calls, and so everything must agree.
func TestProfileTrimmingAgreesWithClang(t *testing.T) {
	s := newShop(t, "22", "-fno-inline")
	s.profile()
	model := s.load("run", "shop").Profile.Spliced().Model(nil)
	for _, thresholds := range matchSettings() {
		sameSet(t, fmt.Sprintf("%+v", thresholds), ourMatch(model, thresholds), s.compileWithProfile(thresholds, "-fno-inline"))
	}
}

func TestProfileTrimmingAgreesWithClangAfterInlining(t *testing.T) {
	s := newShop(t, "22")
	s.profile()
	model := s.load("run", "shop").Profile.Spliced().Model(nil)
	thresholds := matchSettings()[0]
	sameSet(t, "default", ourMatch(model, thresholds), s.compileWithProfile(thresholds))
}

// Few distinct frames and sizes make repeats, ties and stacks that end inside others common.
func TestProfileTrimmingAgreesOnRandomStacks(t *testing.T) {
	const allocations = 400
	random := rand.New(rand.NewPCG(1, 2))
	var yaml, ir strings.Builder
	yaml.WriteString("---\nHeapProfileRecords:\n")
	for a := range allocations {
		fmt.Fprintf(&yaml, "- GUID: f%d\n  CallSites: []\n  AllocSites:\n", a)
		for range 1 + random.IntN(24) {
			fmt.Fprintf(&yaml, "  - Callstack:\n    - { Function: f%d, LineOffset: 1, Column: 2, IsInlineFrame: false }\n", a)
			for depth := range random.IntN(7) {
				fmt.Fprintf(
					&yaml,
					"    - { Function: g, LineOffset: %d, Column: 1, IsInlineFrame: %t }\n",
					random.IntN(2+a%2),
					depth > 0 && random.IntN(4) == 0,
				)
			}
			// Densities and lifetimes straddle the thresholds by one unit.
			count := 1 + random.IntN(1000)
			fmt.Fprintf(&yaml, "    MemInfoBlock: { AllocCount: %d, TotalSize: %d, TotalLifetime: %d, TotalLifetimeAccessDensity: %d }\n",
				count, 100<<random.IntN(3), 1000*count+random.IntN(4)-1, 500*count-random.IntN(4))
		}
		fmt.Fprintf(&ir, `define ptr @f%[1]d() !dbg !%[2]d {
  %%p = call ptr @_Znwm(i64 8), !dbg !DILocation(line: 2, column: 2, scope: !%[2]d)
  ret ptr %%p
}
!%[2]d = distinct !DISubprogram(linkageName: "f%[1]d", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
`, a, a+3)
	}
	ir.WriteString(`declare ptr @_Znwm(i64)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "random.cpp", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
`)
	dir := t.TempDir()
	writeText(t, filepath.Join(dir, "random.yaml"), yaml.String())
	writeText(t, filepath.Join(dir, "random.ll"), ir.String())
	succeed(t, dir, "llvm-profdata-22", "merge", "random.yaml", "-o", "random.memprofdata")
	for _, thresholds := range matchSettings() {
		opt := []string{
			"opt-22",
			"-mtriple=x86_64-linux-gnu",
			"-passes=memprof-use<profile-filename=random.memprofdata>",
			"-S",
			"random.ll",
			"-o",
			"matched.ll",
		}
		theirs := theirMatch(t, succeed(t, dir, append(opt, matcherOptions(thresholds)...)...), dir, "matched.ll")
		for _, file := range []string{"random.yaml", "random.memprofdata"} {
			model := loadFiles(t, dir, file).Profile.Spliced().Model(nil)
			sameSet(t, fmt.Sprintf("%s %+v", file, thresholds), ourMatch(model, thresholds), theirs)
		}
	}
}
