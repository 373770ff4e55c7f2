//go:build parity

package parity_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// project is a copy of testdata/project, which no test edits for the sake of MemProf.
type project struct {
	*testing.T
	dir string
	// build is a shell command that builds with $CXX into the folder $OUT.
	build string
}

const (
	withCMake = `cmake -B $OUT -DCMAKE_BUILD_TYPE=Release $OPTIONS && cmake --build $OUT`
	withMake  = `make OUT=$OUT`
	// The program keeps 65 payloads that it never touches, and its requests use all of theirs.
	projectColdBytes = 65 * 4000
	// The signed bytes of a payload add up to 2,608. One program visits 20 times 16 of them, and the other 65.
	appPrints  = "834560 4\n"
	toolPrints = "169520\n"
)

func newProject(t *testing.T, build string) project {
	t.Helper()
	t.Parallel()
	p := project{t, t.TempDir(), build}
	if err := os.CopyFS(p.dir, os.DirFS(projectPath(t, "cmd/internal/parity/testdata/project", "It is part of the repository."))); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p project) attempt(compiler, into string) (string, error) {
	p.Helper()
	return attempt(p.T, p.dir, "env", "CXX="+compiler, "OUT="+into, "CCACHE_DIR="+filepath.Join(p.dir, "ccache"), "sh", "-ec", p.build)
}

func (p project) compiler(folder string) string {
	return "clang++-22 --config=" + filepath.Join(p.dir, folder, "clang.cfg")
}

func (p project) buildWith(compiler, into string) string {
	p.Helper()
	output, err := p.attempt(compiler, into)
	if err != nil || strings.Contains(output, "warning:") {
		p.Fatalf("with %s: %v\n%s", compiler, err, output)
	}
	return output
}

// profile runs both programs.
func (p project) profile() {
	p.Helper()
	ccgview(p.T, p.dir, "instrument", "-o", "runs")
	p.buildWith(p.compiler("runs"), "profiled")
	p.wantPrinted("profiled")
}

func (p project) tune(more ...string) string {
	p.Helper()
	usual := []string{"tune", "runs", "profiled/app", anyLifetime, "--allow=new-infallible,local-targets", "--allocator=count", "-o", "tuned"}
	return ccgview(p.T, p.dir, slices.Concat(usual, more)...)
}

// wantPrinted returns what the first program says on standard error.
func (p project) wantPrinted(folder string) string {
	p.Helper()
	succeed(p.T, p.dir, "sh", "-ec", `$0/app >app.out 2>app.err; $0/tool >tool.out`, folder)
	app, tool := readText(p.T, filepath.Join(p.dir, "app.out")), readText(p.T, filepath.Join(p.dir, "tool.out"))
	if app != appPrints || tool != toolPrints {
		p.Fatalf("the programs in %s print %q and %q", folder, app, tool)
	}
	return readText(p.T, filepath.Join(p.dir, "app.err"))
}

// wantHinted allows for the few small blocks that hold the payloads.
func (p project) wantHinted(folder string) uint64 {
	p.Helper()
	printed := p.wantPrinted(folder)
	cold := reallyCold(p.T, printed)
	if cold < projectColdBytes || cold > projectColdBytes*1.02 || strings.Count(printed, "\n") != 1 {
		p.Fatalf("about %d bytes should be hinted, but the program says %q", projectColdBytes, printed)
	}
	return cold
}

// addLines moves every call down within its function.
func (p project) addLines() {
	p.Helper()
	for _, source := range filesIn(p.T, p.dir, "*/*.cpp") {
		writeText(p.T, source, strings.ReplaceAll(readText(p.T, source), ") {\n", ") {\n  // One more line.\n"))
	}
}

var linkLine = regexp.MustCompile(`(?m)^ccgview: .*$`)

func TestAnUneditedProjectGetsItsHints(t *testing.T) {
	for name, build := range map[string]string{"CMake": withCMake, "make": withMake} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, build)
			p.profile()
			if printed := p.tune("--best-plan"); !strings.Contains(printed, "of other programs") {
				t.Errorf("no note names the runs that were left out:\n%s", printed)
			}
			lines := linkLine.FindAllString(p.buildWith(p.compiler("tuned"), "final"), -1)
			if len(lines) != 1 || !strings.Contains(lines[0], "app: 100%") {
				t.Errorf("only the link of app should print a line, but got %q", lines)
			}
			cold := p.wantHinted("final")

			if busy := reallyCold(t, succeed(t, p.dir, "final/tool")); busy != 0 {
				t.Errorf("the second program has %d busy bytes hinted cold", busy)
			}

			// The program has recorded its thresholds.
			audit := summarize(t, p.dir, "runs", "profiled/app", "--built", "final/app")
			if audit.Totals.HintedColdBytes != cold || audit.Totals.WronglyHintedBytes != 0 || audit.Claim.Caveat != "" {
				t.Errorf("%d bytes are hinted, but the audit has %+v and %+v", cold, audit.Totals, audit.Claim)
			}

			p.addLines()
			p.buildWith(p.compiler("tuned"), "edited")
			if left := reallyCold(t, p.wantPrinted("edited")); left > cold/2 {
				t.Errorf("the edit leaves %d bytes hinted, so this test shows nothing", left)
			}
			p.tune("edited", "--best-plan")
			p.buildWith(p.compiler("tuned"), "moved")
			p.wantHinted("moved")
		})
	}
}

func TestAReplannedProgramIsAuditedAgainstTheBestPlan(t *testing.T) {
	p := newProject(t, withMake)
	p.profile()
	p.tune()
	p.buildWith(p.compiler("tuned")+" -Qunused-arguments -Xthinlto-distributor=--max-clones=1", "final")
	cold := reallyCold(t, p.wantPrinted("final"))
	audit := summarize(t, p.dir, "runs", "profiled/app", "final/objects/app", "final/libstore.a", "--built", "final/app")
	if audit.Totals.HintedColdBytes != cold || audit.Predicted == nil || audit.Predicted.Totals.HintedColdBytes != cold {
		t.Errorf("%d bytes are hinted, but the audit has %+v, and its prediction %+v", cold, audit.Totals, audit.Predicted)
	}
	if audit.Plans.LLVM.HintedColdBytes == cold {
		t.Errorf("the limit on clones leaves the plan like LLVM's, so this test shows nothing: %+v", audit.Plans)
	}
}

func TestRunsAloneAreTunedAsWellAsObjects(t *testing.T) {
	p := newProject(t, withMake)
	p.profile()
	p.tune()
	p.buildWith(p.compiler("tuned"), "alone")
	p.tune("--best-plan=false", "--skip=nobuiltin-new")
	p.buildWith(p.compiler("tuned"), "stock")
	if cold := reallyCold(t, p.wantPrinted("stock")); cold > projectColdBytes/10 {
		t.Errorf("%d bytes are hinted without any remedy, so this test shows nothing", cold)
	}
	p.tune("stock/objects/app", "stock/libstore.a", "--best-plan")
	p.buildWith(p.compiler("tuned"), "joined")
	if alone, joined := p.wantHinted("alone"), p.wantHinted("joined"); alone < joined {
		t.Errorf("%d bytes are hinted from the runs alone, and %d with the objects", alone, joined)
	}
}

func TestSourcesOutsideTheBuildsFolderKeepTheirLocalTargets(t *testing.T) {
	p := newProject(t, `mkdir -p $OUT; $CXX -fdebug-compilation-dir=/elsewhere -Istore $PWD/app/main.cpp $PWD/store/*.cpp -o $OUT/app`)
	ccgview(t, p.dir, "instrument", "-o", "runs")
	p.buildWith(p.compiler("runs"), "profiled")
	succeed(t, p.dir, "profiled/app")
	p.tune()
	p.buildWith(p.compiler("tuned"), "final")
	if cold := reallyCold(t, succeed(t, p.dir, "final/app")); cold != projectColdBytes {
		t.Errorf("%d bytes are hinted", cold)
	}
}

func TestANewTuningRebuildsAllThroughCaches(t *testing.T) {
	p := newProject(t, withMake+" LDFLAGS=-Wl,--thinlto-cache-dir=link-cache")
	p.profile()
	p.tune("--skip=callees")
	p.buildWith("ccache "+p.compiler("tuned"), "final")
	if cold := reallyCold(t, p.wantPrinted("final")); cold > projectColdBytes/2 {
		t.Errorf("%d bytes are hinted without the virtual call's target", cold)
	}
	p.tune()
	p.buildWith("ccache "+p.compiler("tuned"), "final")
	p.wantHinted("final")
	if err := os.RemoveAll(filepath.Join(p.dir, "final")); err != nil {
		t.Fatal(err)
	}
	p.buildWith("ccache "+p.compiler("tuned"), "final")
	p.wantHinted("final")
}

// A warning, which fails the build here, would say that the counters no longer fit the code.
func TestAProjectWithPGOKeepsItsCountersAndGetsItsHints(t *testing.T) {
	p := newProject(t, withMake)
	p.buildWith("clang++-22 -fuse-ld=lld -Qunused-arguments -fnew-infallible -fprofile-generate=counters", "counted")
	p.wantPrinted("counted")
	succeed(t, p.dir, "llvm-profdata-22", "merge", "counters", "-o", "pgo.profdata")
	p.build = `CXX="$CXX -fnew-infallible -fprofile-use=pgo.profdata"; ` + withMake
	p.profile()
	if printed := p.tune(); !strings.Contains(printed, "To use it, add --allow late-inlining") {
		t.Errorf("late inlining needs new counters, but tune prints\n%s", printed)
	}
	p.buildWith(p.compiler("tuned"), "final")
	p.wantHinted("final")
}

func TestASharedLibraryGetsItsHints(t *testing.T) {
	p := newProject(t, "OPTIONS=-DBUILD_SHARED_LIBS=ON; "+withCMake)
	// Each binary is linked on its own, so the calls that tell cold from busy have to be in the library.
	store := filepath.Join(p.dir, "store/store.cpp")
	writeText(t, store, strings.Replace(
		readText(t, store),
		"  return reader->read(depth);",
		"  if (depth > 3) return reader->read(depth);\n  auto request = reader->read(depth);\n  return request->payload ? std::move(request) : nullptr;",
		1,
	))
	p.profile()
	p.tune()
	lines := linkLine.FindAllString(p.buildWith(p.compiler("tuned"), "final"), -1)
	if !strings.Contains(strings.Join(lines, ""), "libstore.so: 100%") {
		t.Errorf("the links print %q", lines)
	}
	cold := p.wantHinted("final")
	if audit := summarize(t, p.dir, "runs", "profiled/app", "--built", "final/app"); audit.Totals.HintedColdBytes != cold {
		t.Errorf("%d bytes are hinted, but the audit has %+v", cold, audit.Totals)
	}
}

func TestALinkThatCannotBePlannedFailsClearly(t *testing.T) {
	p := newProject(t, withMake)
	p.profile()
	p.tune("--allocator=tcmalloc")
	succeed(t, p.dir, "make", "CXX="+p.compiler("tuned"), "OUT=final", "final/objects/app/main.o", "final/libstore.a")
	writeText(t, filepath.Join(p.dir, "tuned/tuned.memprofdata"), "\xfflprofi\x81 and no more")
	output, err := p.attempt(p.compiler("tuned"), "final")
	if _, missing := os.Stat(filepath.Join(p.dir, "final/app")); err == nil || missing == nil ||
		!strings.Contains(output, "cannot plan the link of final/app: ") || !strings.Contains(output, "tuned.memprofdata") {
		t.Errorf("got %v:\n%s", err, output)
	}
}

func TestABackendThatFailsFailsTheLink(t *testing.T) {
	p := newProject(t, withMake)
	p.profile()
	p.tune()
	writeText(t, filepath.Join(p.dir, "broken.cpp"), `int main() { asm("no such instruction"); }`)
	output, err := attempt(t, p.dir, "sh", "-c", p.compiler("tuned")+" broken.cpp")
	if err == nil || !strings.Contains(output, "no such instruction") || !strings.Contains(output, "ccgview: the backend for ") {
		t.Errorf("got %v:\n%s", err, output)
	}
}

func TestNoAllocatorIsAddedUnasked(t *testing.T) {
	p := newProject(t, withMake)
	p.profile()
	if printed := p.tune("--allocator="); !strings.Contains(printed, "The link needs an allocator") {
		t.Errorf("tune prints\n%s", printed)
	}
	p.tune("--allocator=tcmalloc")
	if output, err := p.attempt(p.compiler("tuned"), "final"); err == nil || !strings.Contains(output, "__hot_cold_t") {
		t.Errorf("the link should lack the overloads, but got %v:\n%s", err, output)
	}
}

// A binary shows neither the label nor the macro, so only the link can keep these programs whole.
func TestTheLinkChecksWhatTheRunsCannotShow(t *testing.T) {
	const start = `#include <cstdio>
#define ONCE asm volatile(".Lonce: nop\n.macro once\n.endm")
void *volatile kept;
`
	const end = `
int main() {
  kept = get();
  volatile char *busy = get();
  for (int i = 0; i < 1000; i++) busy[i] = 1;
  puts("done");
}`
	for name, middle := range map[string]string{
		"a clone": `[[gnu::noinline]] char *get() { ONCE; return new char[1000]; }`,
		"an inlined target": `struct Maker { virtual char *make(); };
char *Maker::make() { ONCE; return new char[1000]; }
Maker *volatile maker = new Maker;
[[gnu::noinline]] char *get() { return maker->make(); }`,
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, `mkdir -p $OUT; $CXX once.cpp -o $OUT/app`)
			writeText(t, filepath.Join(p.dir, "once.cpp"), start+middle+end)
			ccgview(t, p.dir, "instrument", "-o", "runs")
			p.buildWith(p.compiler("runs"), "profiled")
			succeed(t, p.dir, "profiled/app")
			p.tune()
			p.buildWith(p.compiler("tuned"), "final")
			output, err := p.attempt(p.compiler("tuned")+" -fthinlto-distributor= -Wl,-mllvm,-enable-memprof-context-disambiguation", "unchecked")
			if err == nil {
				t.Errorf("it links without the check, so this test shows nothing:\n%s", output)
			}
			if printed := succeed(t, p.dir, "final/app"); !strings.Contains(printed, "done\n") || reallyCold(t, printed) >= 1000 {
				t.Errorf("the hint would take a copy of the assembly, but the program prints %q", printed)
			}
		})
	}
}
