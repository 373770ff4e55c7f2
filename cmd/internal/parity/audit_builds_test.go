//go:build parity

package parity_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/view"
	"ccgview/cmd/internal/truth"
)

// linkedFrom builds the sources in testdata/audit that match a pattern.
func linkedFrom(t *testing.T, pattern string, program truth.Program) linkedProgram {
	t.Helper()
	program.Sources = filesIn(t, auditData(t, "."), pattern)
	if program.Density == 0 {
		program.Density = 0.05
	}
	profiled, err := truth.Profile(t.TempDir(), program)
	if err != nil {
		t.Fatal(err)
	}
	return linkedProgram{Profiled: profiled}.rebuilt(t, truth.Variant{})
}

func auditData(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", "audit", name))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func (p linkedProgram) wantCold(t *testing.T, bytes uint64) {
	t.Helper()
	if p.Cold != bytes {
		t.Fatalf("the program passes the cold hint for %d bytes, and this test is about %d", p.Cold, bytes)
	}
}

func (p linkedProgram) summaryOf(t *testing.T, files ...string) view.Summary {
	t.Helper()
	return summarize(t, "", append(thresholdOptions(p.Program), files...)...)
}

func TestOtherFormsOfCodeAndHintsAreRead(t *testing.T) {
	p, dir := linkedFrom(t, "bb-sections.cpp", truth.Program{}), t.TempDir()
	succeed(t, dir, "clang++-22", "-O2", "-c", auditData(t, "tokens.cpp"))
	tokens := []string{"-fsanitize=alloc-token", filepath.Join(dir, "tokens.o")}
	fastTokens := []string{"-fsanitize=alloc-token", "-fsanitize-alloc-token-fast-abi", "-falloc-token-max=1"}
	for name, v := range map[string]truth.Variant{
		"sections":    {Link: []string{"-Wl,--lto-basic-block-sections=all"}},
		"zero":        {Link: []string{"-Wl,-mllvm,-cold-new-hint-value=0,-mllvm,-notcold-new-hint-value=200"}},
		"tokens":      {Compile: tokens[:1], Link: tokens},
		"fast tokens": {Compile: fastTokens, Link: slices.Concat(fastTokens, tokens)},
	} {
		t.Run(name, func(t *testing.T) {
			v.Link = append(slices.Clone(v.Link), "-Wl,--save-temps")
			rebuilt := p.rebuilt(t, v)
			rebuilt.wantCold(t, 97_000)
			rebuilt.audit(t)
			for _, pattern := range []string{"*.o", "*.4.opt.bc"} {
				rebuilt.wantCount(t, p.summaryOf(t, append(filesIn(t, rebuilt.Objects, pattern), p.Indexed)...).Totals)
			}
		})
	}
}

// Few processors can run APX yet, so the count is that of the same program without it.
func TestCodeWithAPXIsAudited(t *testing.T) {
	p, dir := linked(t, "json"), t.TempDir()
	build := strings.Fields("clang++-22 -std=c++17 -O2 -mapxf -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -flto=thin " +
		"-fuse-ld=lld -o app -Wl,--unresolved-symbols=ignore-all,-mllvm,-enable-memprof-context-disambiguation " +
		"-Wl,-mllvm,-supports-hot-cold-new,-mllvm,-optimize-hot-cold-new")
	for _, option := range thresholdOptions(p.Program) {
		build = append(build, "-mllvm", "-memprof"+option[1:])
	}
	succeed(t, dir, slices.Concat(build, p.Sources, []string{"-fmemory-profile-use=" + p.Indexed})...)
	if !regexp.MustCompile(`%r(1[6-9]|[23]\d)`).MatchString(succeed(t, dir, "llvm-objdump-22", "-d", "app")) {
		t.Fatal("the program uses no register of APX")
	}
	s := p.summaryOf(t, p.Indexed, "--built", filepath.Join(dir, "app"))
	p.wantCount(t, s.Totals)
	if s.Totals.HintedColdBytes == 0 {
		t.Error("nothing is hinted")
	}
}

func TestHintsThatTheSourcePassesAreCounted(t *testing.T) {
	p := linkedFrom(t, "manual-hints.cpp", truth.Program{ProfileFlags: []string{"-DPROFILED"}})
	p.wantCold(t, 53_100)
	for _, files := range [][]string{
		{p.Folder}, {p.Folder, "--built", p.Binary}, {p.Indexed, p.Objects}, {p.Indexed, p.Objects, "--built", p.Binary},
	} {
		s := p.summaryOf(t, files...)
		p.wantCount(t, s.Totals)
		if s.Totals.WronglyHintedBytes != 3000 {
			t.Errorf("%s: %d bytes are wrongly hinted", files, s.Totals.WronglyHintedBytes)
		}
		if len(s.Obstacles) != 2 || s.Obstacles[0].Reason != "own-hint" || s.Obstacles[1].Reason != "own-hint" {
			t.Errorf("%s: %+v", files, s.Obstacles)
		}
	}
}

func TestAPromotionThatComparesWithACloneNeverRuns(t *testing.T) {
	p := linkedFrom(t, "dead-promotion.cpp", truth.Program{})
	_, tuned := tune(t, append(thresholdOptions(p.Program), p.Indexed, p.Objects)...)
	for name, flags := range map[string][]string{"relative": nil, "absolute": {"-fno-pie", "-no-pie"}, "small": {"-Oz"}} {
		t.Run(name, func(t *testing.T) {
			v := tuned
			v.Compile, v.Link = slices.Concat(v.Compile, flags), slices.Concat(v.Link, flags)
			rebuilt := p.rebuilt(t, v)
			rebuilt.wantCold(t, 1000)
			rebuilt.audit(t)
		})
	}
}

func TestAConstructorWithOneSymbolIsFollowed(t *testing.T) {
	p := linkedFrom(t, "constructor*.cpp", truth.Program{})
	if symbols := succeed(t, "", "llvm-nm-22", p.Binary); strings.Contains(symbols, "_ZN4PoolC2Em") {
		t.Fatal("the link has kept both symbols")
	}
	p.wantCold(t, 5000)
	p.audit(t)
}

func TestAnInvokedDirectCallIsNotToldToBeInfallible(t *testing.T) {
	p := linkedFrom(t, "direct-new*.cpp", truth.Program{Lifetime: 1, Density: 5})
	p.rebuilt(t, truth.Variant{Compile: []string{"-fnew-infallible"}}).wantCold(t, 0)
	alone, joined := p.audit(t)
	for _, s := range []view.Summary{alone, joined} {
		if len(s.Obstacles) != 1 || strings.Contains(s.Obstacles[0].Advice, "infallible") {
			t.Errorf("got %+v", s.Obstacles)
		}
	}
}

func TestALinkWithoutCloningIsToldSo(t *testing.T) {
	const flag = "-enable-memprof-context-disambiguation"
	p, dir := linked(t, "opposite"), t.TempDir()
	succeed(t, dir, append(linkWithoutCloning(t, p), "-Wl,--unresolved-symbols=ignore-all")...)
	for _, code := range [][]string{nil, {p.Objects}} {
		if s := p.summaryOf(t, append(code, p.Indexed, "--built", filepath.Join(dir, "app"))...); !strings.Contains(s.Claim.Caveat, flag) {
			t.Errorf("got %+v", s.Claim)
		}
	}
	// This one has no clone either, but for a reason that the build shows.
	p = linked(t, "virtual-one")
	if alone, joined := p.audit(t); strings.Contains(alone.Claim.Caveat+joined.Claim.Caveat, flag) {
		t.Errorf("got %+v and %+v", alone.Claim, joined.Claim)
	}
}

// linkWithoutCloning is a command that links a program's objects with hints, but without cloning and without an allocator.
func linkWithoutCloning(t *testing.T, p linkedProgram) []string {
	t.Helper()
	link := strings.Fields("clang++-22 -O2 -flto=thin -fuse-ld=lld -Wl,-mllvm,-supports-hot-cold-new,-mllvm,-optimize-hot-cold-new -o app")
	return append(link, filesIn(t, p.Objects, "*.o")...)
}

// The allocators here only have the names of the real ones.
func TestHintsThatTCMallocIgnoresAreNamed(t *testing.T) {
	p, dir := linked(t, "opposite"), t.TempDir()
	const hinted = "enum class __hot_cold_t : unsigned char {};\n" +
		"void *operator new[](unsigned long n, __hot_cold_t) { return operator new[](n); }\n"
	for name, source := range map[string]string{
		"google": hinted + `extern "C" void *TCMallocInternalNew(unsigned long) { return nullptr; }`,
		"other":  hinted + `extern "C" void *tc_new(unsigned long) { return nullptr; }`,
	} {
		writeText(t, filepath.Join(dir, name+".cpp"), source)
		succeed(t, dir, "clang++-22", "-fPIC", "-c", name+".cpp")
	}
	for library, object := range map[string]string{
		"libtcmalloc.so": "google.o", "libtcmalloc.so.4": "other.o", "libtcmalloc_minimal.so.4": "other.o",
	} {
		succeed(t, dir, "clang++-22", "-shared", object, "-o", library, "-Wl,-soname,"+library)
	}
	for flags, ignored := range map[string]bool{
		"google.o": true, "libtcmalloc.so": true, "google.o -Wl,-mllvm,-cold-new-hint-value=0": false,
		"other.o": false, "libtcmalloc.so.4": false, "libtcmalloc_minimal.so.4": false,
	} {
		succeed(t, dir, append(linkWithoutCloning(t, p), strings.Fields(flags+" -Wl,-mllvm,-enable-memprof-context-disambiguation")...)...)
		s := p.summaryOf(t, p.Indexed, "--built", filepath.Join(dir, "app"))
		p.wantCount(t, s.Totals)
		if strings.Contains(s.Claim.Caveat, "-cold-new-hint-value=0") != ignored {
			t.Errorf("%s: %q", flags, s.Claim.Caveat)
		}
	}
}

func TestMergedCallsAreToldApartByTheWaysIntoThem(t *testing.T) {
	p := linkedFrom(t, "shared-tails*.cpp", truth.Program{})
	code := succeed(t, "", "llvm-objdump-22", "--disassemble-symbols=_Z4pickim", p.Binary)
	if calls := strings.Count(code, "<_Z4makem"); calls != 2 {
		t.Fatalf("the four calls have become %d", calls)
	}
	p.wantCold(t, 3000)
	p.audit(t)
}
