//go:build parity

package parity_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Each situation keeps another power of two of cold bytes, so a sum tells them apart.
const situations = buildHeader + `
#include <cstdlib>
OUT void keep(char *p) { sink = p; }
OUT void use(volatile char *p) { for (int i = 0; i < 64; i++) p[i] = 1; }
OUT char *make(unsigned long n) { return new char[n]; }

OUT char *viaMalloc(unsigned long n) { return static_cast<char *>(malloc(n)); }

struct Guard { ~Guard() { sink = this; } };
OUT char *guarded(unsigned long n) { Guard g; return new char[n]; }

inline char *bare(unsigned long n) { return new char[n]; }
OUT char *inlinedAtInvoke(unsigned long n) { Guard g; return bare(n); }

struct Source { virtual char *read(unsigned long n) = 0; };
struct File : Source { OUT char *read(unsigned long n) override { return new char[n]; } };
OUT char *virtually(unsigned long n) { File f; Source *volatile s = &f; char *p = s->read(n); sink = p; return p; }

inline volatile unsigned long wanted;
struct Box {
  char *p = new char[wanted];
  Box();
};
OUT Box::Box() {}
OUT char *initializer(unsigned long n) { wanted = n; return Box().p; }

OUT char *first(unsigned long n) { return new char[n]; }
OUT char *second(unsigned long n) { return new char[n]; }
#define TWO(x, y) x = first(n), y = second(n)
struct Pair { char *a, *b; };
OUT Pair macro(unsigned long n) { Pair p; TWO(p.a, p.b); return p; }

int main() {
  keep(make(128 * one)); use(make(64 * one));
  keep(viaMalloc(256 * one)); use(viaMalloc(64 * one));
  keep(guarded(512 * one)); use(guarded(64 * one));
  keep(inlinedAtInvoke(1024 * one)); use(inlinedAtInvoke(64 * one));
  keep(virtually(2048 * one)); use(virtually(64 * one));
  keep(initializer(4096 * one)); use(initializer(64 * one));
  Pair p = macro(8192 * one); keep(p.a); keep(p.b);
  Pair q = macro(64 * one); use(q.a); use(q.b);
}
`

// reallyHinted compiles with the profile of the run of "app", and returns what the linked program hints cold.
func (b build) reallyHinted(args ...string) uint64 {
	b.Helper()
	writeText(b.T, filepath.Join(b.dir, "hints.cc"), docBlock(b.T, "cpp"))
	b.tool("clang++", "-c", "hints.cc")
	b.tool("llvm-profdata", "merge", "app.run", "--profiled-binary=app", "-o", "app.memprofdata")
	b.tool(
		"clang++",
		slices.Concat(shopFlags, args, strings.Fields("hints.o -o hinted -flto=thin -fuse-ld=lld -fmemory-profile-use=app.memprofdata "+
			"-mllvm -memprof-ave-lifetime-cold-threshold=0 -Wl,-mllvm,-enable-memprof-context-disambiguation "+
			"-Wl,-mllvm,-supports-hot-cold-new -Wl,-mllvm,-optimize-hot-cold-new"))...)
	return reallyCold(b.T, succeed(b.T, b.dir, "./hinted"))
}

func (b build) wantForecast(hinted uint64, blocked map[string]uint64, files ...string) {
	b.Helper()
	summary, got := summarize(b.T, b.dir, append(files, anyLifetime)...), map[string]uint64{}
	for _, obstacle := range summary.Obstacles {
		got[obstacle.Reason] += obstacle.ColdBytes
	}
	if summary.Totals.HintedColdBytes != hinted || !maps.Equal(got, blocked) {
		b.Errorf("%v: %d bytes are hinted and %v blocked, want %d and %v", files, summary.Totals.HintedColdBytes, got, hinted, blocked)
	}
}

func TestTheForecastIsWhatTheLinkedProgramHints(t *testing.T) {
	blocked := map[string]uint64{"no-hinted-form": 256, "invoke-of-new": 512, "lost-in-inlining": 1024, "indirect-call": 2048, "no-line": 4096}
	b := newBuild(t, map[string]string{"main.cpp": situations})
	b.profiled("app", "main.cpp")
	hinted := b.reallyHinted("main.cpp")
	if hinted != 128+2*8192 {
		t.Errorf("the program hints %d bytes", hinted)
	}
	b.wantForecast(hinted, blocked, "app.run", "app")

	var extract strings.Builder
	if err := b.load("app.run", "app").Extract(&extract); err != nil {
		t.Fatal(err)
	}
	writeText(t, filepath.Join(b.dir, "extract"), extract.String())
	b.wantForecast(hinted, blocked, "extract")
	b.wantForecast(hinted, blocked, "app.memprofdata", "app.run", "app")
	succeed(t, b.dir, "sh", "-ec", "objcopy --only-keep-debug app app.debug; strip app -o stripped")
	b.wantForecast(hinted, blocked, "app.run", "stripped", "app.debug")

	// With the runtime as a library, operator new is called through the PLT or the GOT.
	runtime := "-shared-libsan -Wl,-rpath," + filepath.Dir(
		strings.TrimSpace(b.tool("clang++", "-print-file-name=libclang_rt.memprof-x86_64.so")),
	)
	for _, flags := range []string{
		"-fno-pic -no-pie -fuse-ld=bfd", "-mretpoline", runtime, runtime + " -fno-plt", runtime + " -fcf-protection -Wl,-z,force-ibt",
	} {
		b.profiled("other", append(strings.Fields(flags), "main.cpp")...)
		t.Log(flags)
		b.wantForecast(hinted, blocked, "other.run", "other")
	}
	b.wantForecast(hinted, blocked, "app.run", "app", "other.run", "other")
}

func TestTheForecastWarnsOfMetadataThatInliningLoses(t *testing.T) {
	b := newBuild(t, map[string]string{"main.cpp": buildHeader + buildLibrary + `
struct Guard { ~Guard() { sink = this; } };
// This is too long to be inlined before the profile is matched.
#define EIGHT(x) x x x x x x x x
char *plain(unsigned long n) { EIGHT(sink = 0; sink = 0; sink = 0; sink = 0;) return make(n); }
OUT char *lost(unsigned long n) { Guard g; return plain(n); }
inline char *guarded(unsigned long n) { Guard g; return make(n); }
OUT char *kept(unsigned long n) { char *p = guarded(n); sink = p; return p; }
OUT void use(volatile char *p) { for (int i = 0; i < 64; i++) p[i] = 1; }
int main() {
  sink = lost(700 * one); use(lost(64 * one));
  sink = kept(200 * one); use(kept(64 * one));
}`})
	b.profiled("app", "main.cpp")
	if got := b.reallyHinted("main.cpp"); got != 200 {
		t.Errorf("the program hints %d bytes", got)
	}
	text := strings.Join(strings.Fields(ccgview(t, b.dir, "summary", "app.run", "app", anyLifetime)), " ")
	if !strings.Contains(text, "At most 100% of 900 B") || !strings.Contains(text, "Of that, 700 B is likely to be lost") {
		t.Errorf("got %s", text)
	}
}

func TestTheForecastFollowsATailCall(t *testing.T) {
	b := newBuild(t, map[string]string{"main.cpp": buildHeader + buildLibrary +
		"OUT char *jump(unsigned long n) { return make(n + 1); }\n" + strings.ReplaceAll(buildMain, "make(", "jump(")})
	b.profiled("app", "main.cpp", "-foptimize-sibling-calls")
	if hinted := b.reallyHinted("main.cpp"); hinted != buildColdBytes+1 {
		t.Errorf("the program hints %d bytes", hinted)
	}
	b.wantForecast(buildColdBytes+1, nil, "app.run", "app")
}

func TestACallIntoASharedLibraryIsAnObstacle(t *testing.T) {
	b := newBuild(t, twoUnits)
	b.instrument("-fPIC", "-shared", "make.cpp", "-o", "libmake.so")
	b.profiled("app", "main.cpp", "./libmake.so")
	b.wantForecast(0, map[string]uint64{"library-boundary": buildColdBytes}, "app.run", "app", "libmake.so")
	b.wantForecast(0, map[string]uint64{"no-hinted-form": buildColdBytes}, "app.run", "app")

	boundary := summarize(t, b.dir, "app.run", "app", "libmake.so", anyLifetime).Obstacles[0].ID
	assumed := summarize(t, b.dir, "app.run", "app", "libmake.so", anyLifetime, "--assume", boundary)
	b.profiled("app", "main.cpp", "make.cpp")
	if static := b.reallyHinted("main.cpp", "make.cpp"); static != buildColdBytes || assumed.Totals.HintedColdBytes != static {
		t.Errorf("linked statically, %d bytes are hinted, and the what-if says %d", static, assumed.Totals.HintedColdBytes)
	}
}
