//go:build parity

package parity_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/view"
	"ccgview/cmd/internal/truth"
)

// sameNames is a program with a/util.cpp and b/util.cpp, each compiled in its own folder as recursive make does.
type sameNames struct {
	*testing.T
	*truth.Profiled
	dir string
}

var (
	sameNamesObjects = []string{"a/util.o", "b/util.o", "c/util.o"}
	cloningAtLink    = []string{"-enable-memprof-context-disambiguation", "-supports-hot-cold-new", "-optimize-hot-cold-new"}
)

func newSameNames(t *testing.T, a, b string) sameNames {
	t.Helper()
	p := sameNames{T: t, dir: t.TempDir()}
	program, err := truth.Named(filepath.Join(p.dir, "programs"), "own")
	if err != nil {
		t.Fatal(err)
	}
	for folder, text := range map[string]string{"a": a, "b": b, "c": "void a(), b();\nint main() { a(); b(); }"} {
		if err := os.Mkdir(filepath.Join(p.dir, folder), 0o700); err != nil {
			t.Fatal(err)
		}
		source := filepath.Join(p.dir, folder, "util.cpp")
		writeText(t, source, "#include \"../programs/use.h\"\n"+text)
		program.Sources = append(program.Sources, source)
	}
	if p.Profiled, err = truth.Profile(p.dir, program); err != nil {
		t.Fatal(err)
	}
	succeed(t, p.dir, "clang++-22", "-std=c++17", "-xc++", "-c", projectPath(t, "cmd/internal/truth/counter.cpp.txt", ""), "-o", "counter.obj")
	return p
}

func (p sameNames) compile(profile string, more ...string) {
	command := strings.Fields(
		"clang++-22 -O2 -gmlt -fdebug-info-for-profiling -flto=thin -c util.cpp -mllvm -memprof-ave-lifetime-cold-threshold=0",
	)
	for _, object := range sameNamesObjects {
		succeed(p.T, filepath.Join(p.dir, filepath.Dir(object)), slices.Concat(command, more, []string{"-fmemory-profile-use=" + profile})...)
	}
}

// link returns nil if the link fails.
func (p sameNames) link(arguments ...string) *linkedProgram {
	command := strings.Fields(
		"clang++-22 -O2 -flto=thin -fuse-ld=lld -o app counter.obj -Wl,-mllvm," + strings.Join(cloningAtLink, ",-mllvm,"),
	)
	if _, err := attempt(p.T, p.dir, append(command, arguments...)...); err != nil || slices.Contains(arguments, "-Wl,--thinlto-index-only") {
		return nil
	}
	built := &truth.Built{Output: succeed(p.T, p.dir, "env", "HINTS_FILE=hints.txt", "./app")}
	if _, err := fmt.Sscan(readText(p.T, filepath.Join(p.dir, "hints.txt")), &built.Cold); err != nil {
		p.Fatal(err)
	}
	return &linkedProgram{Built: built}
}

func (p sameNames) wantOutcome(linked *linkedProgram, claim view.Claim, totals view.Totals) {
	p.Helper()
	if fails := strings.HasPrefix(claim.Breakage, "The link fails"); fails != (linked == nil) {
		p.Errorf("the link fails: %t, and we say %q", linked == nil, claim.Breakage)
	} else if !fails {
		linked.wantCount(p.T, totals)
	}
}

func TestStaticFunctionsOfFilesWithOneName(t *testing.T) {
	const (
		maker   = "static OUT char *make(size_t n) { char *p = new char[n]; sink = p; return p; }\n"
		other   = "static OUT char *make(size_t n) {\n  char *p = new char[n]; sink = p; return p;\n}\n"
		wrapper = "static OUT char *wrap(size_t n) { char *p = make(n); sink = p; return p; }\n"
		a       = "void a() {\n  keep(make(1000));\n  use(make(20000), 20000);\n}"
		b       = "void b() {\n  keep(make(2000));\n  use(make(30000), 30000);\n}"
	)
	wrapped := strings.NewReplacer("make", "wrap").Replace
	for name, sources := range map[string][2]string{
		"that differ":           {maker + a, other + b},
		"that are alike":        {maker + a, maker + b},
		"under alike wrappers":  {maker + wrapper + wrapped(a), other + wrapper + wrapped(b)},
		"of which one is mixed": {maker + a, maker + "void b() { keep(make(2000)); }"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newSameNames(t, sources[0], sources[1])
			p.compile(p.Indexed)
			inputs := slices.Concat([]string{p.Indexed}, sameNamesObjects, thresholdOptions(p.Program))
			stock := p.link(sameNamesObjects...)
			predicted := summarize(t, p.dir, append(inputs, "--verify")...)
			p.wantOutcome(stock, predicted.Claim, predicted.Totals)

			p.link(append(sameNamesObjects, "-Wl,--thinlto-index-only")...)
			inputs = append([]string{p.Indexed, "a", "b", "c"}, thresholdOptions(p.Program)...)
			read := summarize(t, p.dir, inputs...)
			p.wantOutcome(stock, read.Claim, read.Totals)

			var indexes []string
			for _, object := range sameNamesObjects {
				indexes = append(indexes, object, object+".thinlto.bc")
			}
			var done view.Replanned
			text := ccgview(t, p.dir, slices.Concat([]string{"replan", "--json", "-o", "best", p.Indexed}, indexes)...)
			if err := json.Unmarshal([]byte(text), &done); err != nil {
				t.Fatal(err)
			}
			for _, object := range sameNamesObjects {
				succeed(t, p.dir, "clang++-22", "-O2", "-fPIE", "-mllvm", cloningAtLink[0], "-mllvm", cloningAtLink[2],
					"-fthinlto-index=best/"+object+".thinlto.bc", "-xir", "-c", object, "-o", "best/"+object)
			}
			p.wantOutcome(p.link(filesIn(t, p.dir, "best/*/util.o")...), view.Claim{}, *done.Plans.Best)

			tuned, v := tune(t, slices.Concat([]string{p.Indexed}, filesIn(t, p.dir, "?/util.o"), thresholdOptions(p.Program))...)
			p.compile(v.Profile, v.Compile...)
			p.wantOutcome(p.link(append(v.Link, sameNamesObjects...)...), tuned.Promise, tuned.After)
		})
	}
}
