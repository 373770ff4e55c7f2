//go:build parity

package parity_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/load"
)

// A small program in three parts. A member function is inlined twice, so that its entry refers to others.
const (
	buildHeader = `#define OUT __attribute__((noinline))
inline void *volatile sink;
inline volatile unsigned long one = 1;
char *make(unsigned long n);
`
	buildLibrary = `struct Pool {
  char *grab(unsigned long n);
};
inline char *Pool::grab(unsigned long n) {
  if (__builtin_expect(n == 7, 0)) sink = new int;
  return new char[n];
}
OUT char *make(unsigned long n) {
  if (n == 3) sink = Pool().grab(n + one);
  char *p = Pool().grab(n);
  sink = p;
  return p;
}
`
	buildMain = `int main() {
  sink = make(1000 * one);
  volatile char *busy = make(50 * one);
  for (int i = 0; i < 50; i++) busy[i] = 1;
}
`
	buildColdBytes = 1000
	anyLifetime    = "--ave-lifetime-cold-threshold=0"
)

var twoUnits = map[string]string{"make.cpp": buildHeader + buildLibrary, "main.cpp": buildHeader + buildMain}

// build is a folder with sources.
type build struct{ shop }

func newBuild(t *testing.T, sources map[string]string) build {
	t.Helper()
	b := build{shop{t, t.TempDir(), "22"}}
	for name, text := range sources {
		path := filepath.Join(b.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		writeText(t, path, text)
	}
	return b
}

func (b build) instrument(args ...string) {
	b.Helper()
	b.tool(
		"clang++",
		slices.Concat(shopFlags, strings.Fields("-fmemory-profile -fno-optimize-sibling-calls -fuse-ld=lld -Wl,--build-id"), args)...)
}

// profiled links a program and runs it, which leaves NAME.run.
func (b build) profiled(name string, args ...string) {
	b.Helper()
	b.instrument(append(args, "-o", name)...)
	b.run(name, "0", name+".run")
}

func (b build) remove(patterns ...string) {
	b.Helper()
	for _, pattern := range patterns {
		for _, path := range filesIn(b.T, b.dir, pattern) {
			if err := os.Remove(path); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// withoutTimes lists the contexts, less the counters that differ from run to run.
func withoutTimes(in *load.Inputs) []string {
	p := *in.Profile
	p.Contexts = slices.Clone(p.Contexts)
	for i := range p.Contexts {
		p.Contexts[i].Lifetime, p.Contexts[i].Density = 0, 0
	}
	return contextsOf(&p)
}

func TestSplitDebugInfoGivesTheResultOfTheUnsplitBuild(t *testing.T) {
	b := newBuild(t, twoUnits)
	b.profiled("whole", "-g", "make.cpp", "main.cpp")
	b.tool("llvm-profdata", "merge", "whole.run", "--profiled-binary=whole", "-o", "whole.memprofdata")
	want := b.load("whole.run", "whole")
	for _, c := range []struct{ make, main string }{
		{"-g -gsplit-dwarf", "-g -gsplit-dwarf"},
		{"-g -gsplit-dwarf -gdwarf-4", "-g -gsplit-dwarf -gdwarf-4"},
		{"-g -gsplit-dwarf -fsplit-dwarf-inlining", "-g -gsplit-dwarf -fsplit-dwarf-inlining"},
		{"-g -gsplit-dwarf -gz=zlib -fdebug-types-section -ffunction-sections", "-g"},
	} {
		check := func(files ...string) {
			t.Helper()
			got := b.load(files...)
			sameSet(t, c.make, withoutTimes(got), withoutTimes(want))
			if !reflect.DeepEqual(got.Symbols, want.Symbols) || len(got.Notes) > 0 {
				t.Errorf("%s, %v: got %v and the notes %q, want %v", c.make, files, got.Symbols, got.Notes, want.Symbols)
			}
		}
		b.instrument(append(strings.Fields(c.make), "-c", "make.cpp")...)
		b.instrument(append(strings.Fields(c.main), "-c", "main.cpp")...)
		b.profiled("app", "make.o", "main.o")
		check("app.run", "app")
		check("whole.memprofdata", "app")

		b.tool("llvm-dwp", "-e", "app", "-o", "packed")
		succeed(t, b.dir, "sh", "-ec", "mkdir -p moved; mv *.dwo moved")
		wantRefusal(t, b.dir, "Add the .dwo files", "app.run", "app")
		check("app.run", "app", "moved")
		check("app.run", "app", "packed")
		succeed(t, b.dir, "mv", "packed", "app.dwp")
		check("app.run", "app")
		b.remove("app.dwp", "moved/*")
	}
}

func TestFoldedFunctionsHaveTheLinesThatLLVMGivesThem(t *testing.T) {
	b := newBuild(t, map[string]string{"main.cpp": buildHeader + `
OUT char *make(unsigned long n) { return new char[n]; }

OUT char *twin(unsigned long n) {

  return new char[n];
}
int main() { sink = make(1000 * one); sink = twin(50 * one); }
`})
	b.profiled("app", "main.cpp", "-ffunction-sections", "-Wl,--icf=all")
	in := b.load("app.run", "app")
	if len(in.Symbols) != 2 {
		t.Errorf("the functions were not folded: %v", in.Symbols)
	}
	b.want(b.show("raw.yaml", "app.run", "--profiled-binary=app"), "app.run", "app")
}

func TestSharedLibrariesSymbolizeTheRun(t *testing.T) {
	b := newBuild(t, twoUnits)
	b.profiled("whole", "make.cpp", "main.cpp")
	b.instrument("-fPIC", "-shared", "make.cpp", "-o", "libmake.so")
	b.profiled("app", "main.cpp", "./libmake.so")
	in := b.load("libmake.so", "app.run", "app")
	sameSet(t, "with a library", withoutTimes(in), withoutTimes(b.load("whole.run", "whole")))
	if len(in.Notes) != 1 || !strings.Contains(in.Notes[0], "--profiled-binary app it drops those in libmake.so, which allocated 1.1 kB") {
		t.Errorf("the notes are %q", in.Notes)
	}
	// Alone, each keeps what llvm-profdata keeps.
	for _, binary := range []string{"app", "libmake.so"} {
		b.want(b.show("raw.yaml", "app.run", "--profiled-binary="+binary), "app.run", binary)
	}
}

func TestRawProfilesOfTwoProgramsDoNotBelongTogether(t *testing.T) {
	b := newBuild(t, map[string]string{
		"make.cpp": twoUnits["make.cpp"], "main.cpp": twoUnits["main.cpp"], "copy/main.cpp": twoUnits["main.cpp"],
		// One of its calls has the line and column of the other program's.
		"other/main.cpp": buildHeader + "int main() {\n  sink = make(one);\n  sink = make(one + 1);\n}",
	})
	b.profiled("app", "make.cpp", "main.cpp")
	b.profiled("again", "make.cpp", "copy/main.cpp")
	b.profiled("stranger", "make.cpp", "other/main.cpp")
	wantRefusal(t, b.dir, "don't belong together", ".")
	if got := b.load("app", "app.run", "again", "again.run").Profile.Spliced().Model(nil).Len(); got != 2 {
		t.Errorf("two builds of one program have %d contexts", got)
	}
}

func TestThinArchivesAreRead(t *testing.T) {
	b := newBuild(t, twoUnits)
	b.profiled("app", "make.cpp", "main.cpp")
	b.tool("llvm-profdata", "merge", "app.run", "--profiled-binary=app", "-o", "app.memprofdata")
	b.tool(
		"clang++",
		slices.Concat(shopFlags, strings.Fields("-flto=thin -fmemory-profile-use=app.memprofdata -mllvm -memprof-report-hinted-sizes "+
			"-mllvm -memprof-ave-lifetime-cold-threshold=0 -c make.cpp main.cpp"))...)
	succeed(t, b.dir, "sh", "-ec", "mkdir lib; llvm-ar-22 rcsT lib/llvm.a make.o; ar rcST lib/gnu.a make.o")
	for _, archive := range []string{"lib/llvm.a", "lib/gnu.a"} {
		if got := summarize(t, b.dir, "main.o", archive).Totals.HintedColdBytes; got != buildColdBytes {
			t.Errorf("%s: %d bytes are hinted", archive, got)
		}
	}
}

func TestNothingMadeForSharingHasTheFolderOfALambda(t *testing.T) {
	const source = "Jane Doe (work)/main.cpp"
	b := newBuild(t, map[string]string{source: buildHeader + buildLibrary + `
template <class F> OUT char *call(F f, unsigned long n) { char *p = f(n); sink = p; return p; }
template <class F> char *inlined(F f, unsigned long n) { return call(f, n); }
int main() {
  auto f = [](unsigned long n) { return make(n); };
  sink = inlined(f, 1000 * one);
  volatile char *busy = inlined(f, 50 * one);
  for (int i = 0; i < 50; i++) busy[i] = 1;
}`})
	b.profiled("app", "-fno-debug-info-for-profiling", filepath.Join(b.dir, source))
	inputs := []string{"app.run", "app", anyLifetime}
	if !strings.Contains(fmt.Sprint(b.load("app.run", "app").Symbols), "Jane Doe (work)/main.cpp:") {
		t.Fatal("no name has the path")
	}
	var extract strings.Builder
	if err := b.load("app.run", "app").Extract(&extract); err != nil {
		t.Fatal(err)
	}
	writeText(t, filepath.Join(b.dir, "extract.gz"), extract.String())
	for what, text := range map[string]string{
		"report":  ccgview(t, b.dir, append([]string{"report", "-o", "-"}, inputs...)...),
		"drawing": ccgview(t, b.dir, append([]string{"graph", "--all", "-o", "-"}, inputs...)...),
		"extract": succeed(t, b.dir, "gzip", "-dc", "extract.gz"),
	} {
		if !strings.Contains(text, "(lambda at ") || strings.Contains(text, "Jane") || strings.Contains(text, "(work)") ||
			strings.Contains(text, b.dir) {
			t.Errorf("the %s has a folder, or lacks the lambda", what)
		}
	}
	if got, want := summarize(t, b.dir, "extract.gz", anyLifetime).Totals, summarize(t, b.dir, inputs...).Totals; got != want {
		t.Errorf("the extract gives %+v, want %+v", got, want)
	}
}
