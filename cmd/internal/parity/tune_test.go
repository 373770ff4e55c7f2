//go:build parity

package parity_test

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/view"
	"ccgview/cmd/internal/truth"
)

// tune runs the command, and returns the way to build with its files.
func tune(t *testing.T, args ...string) (done view.Tuned, v truth.Variant) {
	t.Helper()
	if err := json.Unmarshal([]byte(ccgview(t, "", append([]string{"tune", "--json", "-o", t.TempDir()}, args...)...)), &done); err != nil {
		t.Fatal(err)
	}
	return done, truth.Variant{Profile: done.Files[0], Compile: []string{"@" + done.Files[1]}, Link: []string{"@" + done.Files[2]}}
}

// gaining lists the remedies that are written and have an effect.
func gaining(done view.Tuned) string {
	var ids []string
	for _, r := range done.Remedies {
		if r.IsWritten() && (r.Gain != 0 || r.WrongAvoided != 0 || len(r.CompileFlags)+len(r.LinkFlags) > 0) {
			ids = append(ids, r.ID)
		}
	}
	return strings.Join(slices.Sorted(slices.Values(ids)), " ")
}

// tuned builds the program with the command's files, and checks the promise and the summary of the new objects.
func (p linkedProgram) tuned(t *testing.T, options ...string) (linkedProgram, view.Tuned, truth.Variant) {
	t.Helper()
	done, v := tune(t, slices.Concat([]string{p.Indexed, p.Objects}, thresholdOptions(p.Program), options)...)
	rebuilt := p.rebuilt(t, v)
	rebuilt.Profiled = new(*p.Profiled)
	rebuilt.Indexed = v.Profile
	promised := done.After.HintedColdBytes + done.After.WronglyHintedBytes
	t.Logf("%q promise %d bytes the cold hint, %d of them wrongly", gaining(done), promised, done.After.WronglyHintedBytes)
	if math.Abs(float64(promised)-float64(rebuilt.Cold)) > 0.1*float64(done.After.ColdBytes) || rebuilt.Output != p.Output {
		t.Errorf("%q promise %d bytes the cold hint, and %d get it. The program prints %q", gaining(done), promised, rebuilt.Cold, rebuilt.Output)
	}
	checked := summarize(t, "", append([]string{v.Profile, rebuilt.Objects}, thresholdOptions(p.Program)...)...).Totals
	rebuilt.wantCount(t, checked)
	if checked.ColdBytes != done.Before.ColdBytes {
		t.Errorf("the tuned profile has %d cold bytes, and the old one %d", checked.ColdBytes, done.Before.ColdBytes)
	}
	if checked.WronglyHintedBytes > done.Before.WronglyHintedBytes && !slices.Contains(options, "wrong-hints") {
		t.Errorf("%q raise the wrong hints from %d bytes to %d", gaining(done), done.Before.WronglyHintedBytes, checked.WronglyHintedBytes)
	}
	return rebuilt, done, v
}

var infallible = []string{"--allow", "new-infallible"}

func TestTunedProgramsGetTheirHintsBack(t *testing.T) {
	for _, c := range []struct {
		name, remedies string
		options        []string
		least          uint64
	}{
		{"virtual-one", "callees", nil, 1000},
		{"virtual-two", "callees", nil, 3000},
		{"virtual-local", "", nil, 0},
		{"virtual-local", "callees local-targets", []string{"--allow", "local-targets"}, 1000},
		{"inlined-at-invoke", "late-inlining", nil, 40_000},
		{"nothrow", "nobuiltin-new", nil, 77_400},
		{"guarded-new", "", nil, 1000},
		{"guarded-new", "new-infallible", infallible, 21_000},
		{"member-initializer", "lines", nil, 1000},
		{"opposite", "withhold", nil, 20_000},
		{"json", "late-inlining", nil, 1_750_000},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			rebuilt, done, v := linked(t, c.name).tuned(t, c.options...)
			if gaining(done) != c.remedies || rebuilt.Cold < c.least || rebuilt.Cold > done.Before.ColdBytes {
				t.Errorf("with %q, %d bytes get the cold hint", gaining(done), rebuilt.Cold)
			}
			audited := summarize(
				t,
				"",
				append([]string{linked(t, c.name).Indexed, "--built", rebuilt.Binary}, thresholdOptions(rebuilt.Program)...)...).Totals
			if 100*audited.WronglyHintedBytes >= done.Before.ColdBytes {
				t.Errorf("%d bytes get a wrong hint", audited.WronglyHintedBytes)
			}
			// Tuning the tuned build finds nothing new, and drops nothing.
			again, w := tune(t, append([]string{v.Profile, rebuilt.Objects}, thresholdOptions(rebuilt.Program)...)...)
			if !slices.Equal(again.CompileFlags, done.CompileFlags) || !slices.Equal(again.LinkFlags, done.LinkFlags) ||
				readText(t, w.Profile) != readText(t, v.Profile) {
				t.Errorf("tuning again gives other files, with %+v", again.Remedies)
			}
		})
	}
}

func TestWithheldBytesStayCold(t *testing.T) {
	rebuilt, _, v := linked(t, "opposite").tuned(t)
	for _, build := range [][]string{{rebuilt.Objects}, {"--built", rebuilt.Binary}} {
		totals := summarize(t, "", append(build, v.Profile, anyLifetime)...).Totals
		if totals.ColdBytes != 22_000 || totals.HintedColdBytes != 20_000 || totals.WronglyHintedBytes != 0 {
			t.Errorf("%q: %+v", build, totals)
		}
	}
}

func TestAPromotionThatNeverRunsIsNotPromised(t *testing.T) {
	p := linkedFrom(t, "dead-promotion.cpp", truth.Program{})
	if rebuilt, done, _ := p.tuned(t); rebuilt.Cold != 1000 || done.After.HintedColdBytes != 1000 || done.After.WronglyHintedBytes != 0 {
		t.Errorf("%d bytes get the cold hint, and the promise is %+v", rebuilt.Cold, done.After)
	}
}

// The two rounds of the loop have one stack in the profile, so the small busy block gets the hint of the large cold one.
const sharesAStack = `struct Source { virtual char *read(size_t n) = 0; };
struct File : Source { OUT char *read(size_t n) override { return new char[n]; } };
File file;
Source *volatile source = &file;
OUT char *load(size_t n) { char *p = source->read(n); sink = p; return p; }
int main() {
#pragma clang loop unroll(full)
  for (int i = 0; i < 2; i++) {
    char *p = load(i ? 20 : 50000);
    if (i) use(p, 20); else keep(p);
  }
  use(load(100), 100);
}`

func TestWrongHintsAreTradedOnlyWithLeave(t *testing.T) {
	p := written(t, map[string]string{"a.cpp": sharesAStack})
	safe, done, _ := p.tuned(t)
	if safe.Cold != done.After.HintedColdBytes || done.Trade != "" {
		t.Errorf("%d bytes get the cold hint, and the promise is %+v%s", safe.Cold, done.After, done.Trade)
	}
	traded, done, _ := p.tuned(t, "--allow", "wrong-hints")
	if traded.Cold != 50_020 || safe.Cold != 0 || !strings.Contains(done.Promise.After, "from 0 B to 20 B") {
		t.Errorf("%d bytes get the cold hint, and %d without leave. The headline ends in %q", traded.Cold, safe.Cold, done.Promise.After)
	}
}

func TestTheJSONParserGetsAllWithTuneAndReplan(t *testing.T) {
	rebuilt, _, v := linked(t, "json").tuned(t, infallible...)
	if replanned, plans := rebuilt.replanned(t, v); 10*replanned.Cold < 9*plans.Best.ColdBytes {
		t.Errorf("%d bytes get the cold hint under the plan %+v", replanned.Cold, plans.Best)
	}
}

func TestRandomProgramsGetWhatTunePromises(t *testing.T) {
	for _, name := range randomNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rebuilt, _, v := linked(t, name).tuned(t, infallible...)
			rebuilt.replanned(t, v, thresholdOptions(rebuilt.Program)...)
		})
	}
}

// written profiles and links a program of the test's own.
func written(t *testing.T, sources map[string]string, profileFlags ...string) linkedProgram {
	t.Helper()
	dir := t.TempDir()
	program, err := truth.Named(filepath.Join(dir, "sources"), "own")
	for name, text := range sources {
		program.Sources = append(program.Sources, filepath.Join(dir, "sources", name))
		writeText(t, filepath.Join(dir, "sources", name), "#include \"use.h\"\n"+text)
	}
	slices.Sort(program.Sources)
	p := linkedProgram{margin: 0.01}
	program.ProfileFlags = profileFlags
	if err == nil {
		p.Profiled, err = truth.Profile(dir, program)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p.rebuilt(t, truth.Variant{})
}

const (
	sourceClass = "struct Source { virtual char *read(size_t n) = 0; };\nSource *pick(int which);\n"
	// Source i allocates (i+1) kB that are cold.
	readsFour = sourceClass + `OUT char *load(Source *s, size_t n) { char *p = s->read(n); sink = p; return p; }
int main() {
  for (int i = 0; i < 4 * one; i++) {
    keep(load(pick(i), 1000 * (i + 1)));
    use(load(pick(i), 20), 20);
  }
}`
	fourSources = `template <int N> struct Kind : Source { char *read(size_t n) override { PADDING return new char[n]; } };
OUT Source *pick(int which) {
  static Kind<0> a; static Kind<1> b; static Kind<2> c; static Kind<3> d;
  Source *all[] = {&a, &b, &c, &d};
  return all[which];
}`
	tenTimes = "#define TEN(x) x x x x x x x x x x\n"
)

func TestRemediesThatTheSmallProgramsDoNotNeed(t *testing.T) {
	for name, c := range map[string]struct {
		sources      map[string]string
		profileFlags []string
		remedies     string
		cold         uint64
	}{
		"the best three of four targets": {
			map[string]string{"a.cpp": readsFour, "b.cpp": sourceClass + "#define PADDING\n" + fourSources}, nil, "callees", 9000,
		},
		"targets that are too large to import": {
			map[string]string{"a.cpp": readsFour, "b.cpp": sourceClass + tenTimes + "#define PADDING TEN(TEN(sink = this; sink = &n;))\n" + fourSources},
			nil, "callees import-limit", 9000,
		},
		"a static function that loses an argument": {
			map[string]string{"a.cpp": `OUT static char *make(size_t n, int) { char *p = new char[n]; sink = p; return p; }
OUT char *load(size_t n) { char *p = make(n, 3); sink = p; return p; }
int main() {
  keep(load(1000 * one));
  use(load(20 * one), 20);
}`}, nil, "keep-arguments", 1000,
		},
		"calls that only this build inlines": {
			map[string]string{"a.cpp": `inline char *grab(size_t n) { return new char[n]; }
OUT char *make(size_t n) { char *p = grab(n); sink = p; return p; }
inline char *pass(size_t n) { char *p = make(n); sink = p; return p; }
OUT char *load(size_t n) { char *p = pass(n); sink = p; return p; }
int main() {
  keep(load(1000 * one));
  use(load(20 * one), 20);
}`}, []string{"-fno-inline"}, "inlined-calls", 1000,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := written(t, c.sources, c.profileFlags...)
			if rebuilt, done, _ := p.tuned(t); p.Cold != 0 || gaining(done) != c.remedies || rebuilt.Cold != c.cold {
				t.Errorf("with %q, %d bytes get the cold hint, and before %d", gaining(done), rebuilt.Cold, p.Cold)
			}
		})
	}
}

func TestAProfileWithoutItsCodeAsksForTheObjects(t *testing.T) {
	p := linked(t, "virtual-one")
	for _, input := range []string{p.Indexed, p.Folder} {
		done, v := tune(t, input, anyLifetime, "--best-plan=false")
		asks := func(r view.Remedy) bool { return r.ID == "callees" && r.Status == view.Unseen }
		if p.rebuilt(t, v).Cold != 0 || !slices.ContainsFunc(done.Remedies, asks) {
			t.Errorf("tuning %s gives %+v", input, done.Remedies)
		}
	}
}

func TestRunsAloneGetTheirCalleesThroughTheResponseFiles(t *testing.T) {
	p := linked(t, "virtual-one")
	if done, v := tune(t, p.Folder, anyLifetime); p.rebuilt(t, v).Cold != 1000 || done.After.HintedColdBytes != 1000 {
		t.Errorf("tuning gives %+v", done.Remedies)
	}
}

func TestAnUnrepairedProfileIsLLVMsOwn(t *testing.T) {
	p, dir := linked(t, "library-string"), t.TempDir()
	raw := []string{filepath.Join(p.Folder, "memprof.profraw"), "--profiled-binary", filepath.Join(p.Folder, "app")}
	writeText(t, filepath.Join(dir, "pgo.proftext"), ":ir\nmain\n1234\n2\n10\n20\n")
	merged := func(name string, options ...string) string {
		succeed(t, dir, slices.Concat([]string{"llvm-profdata-22", "merge", "-o", name}, raw, options)...)
		return filepath.Join(dir, name)
	}
	shown := func(profile string) string {
		return succeed(
			t,
			"",
			"llvm-profdata-22",
			"show",
			"--memory",
			profile,
		) + succeed(
			t,
			"",
			"llvm-profdata-22",
			"show",
			"--all-functions",
			"--counts",
			profile,
		)
	}
	object := func(profile string) string {
		succeed(
			t,
			dir,
			slices.Concat(
				strings.Fields(
					"clang++-22 -std=c++17 -O2 -gmlt -fdebug-info-for-profiling -flto=thin -c -o main.o -mllvm -memprof-report-hinted-sizes "+
						"-mllvm -memprof-ave-lifetime-cold-threshold=0",
				),
				[]string{"-fmemory-profile-use=" + profile},
				p.Sources,
			)...)
		return readText(t, filepath.Join(dir, "main.o"))
	}
	for _, options := range [][]string{nil, {"--memprof-full-schema", "pgo.proftext"}} {
		own := merged("own", append(options, "--memprof-version=4")...)
		for _, version := range []string{"2", "3", "4"} {
			// At the default thresholds nothing is cold, so nothing is repaired.
			_, v := tune(t, merged("old", append(options, "--memprof-version="+version)...), "--ave-lifetime-cold-threshold=200")
			if shown(v.Profile) != shown(own) || object(v.Profile) != object(own) {
				t.Errorf("version %s with %q is written as\n%s\nand LLVM writes\n%s", version, options, shown(v.Profile), shown(own))
			}
		}
	}
	if _, v := tune(t, p.Folder); object(v.Profile) != object(p.Indexed) {
		t.Error("a raw profile gives another object")
	}
}

func TestAPGOBuildIsRecognizedAndKeepsItsCounters(t *testing.T) {
	p, dir := linked(t, "inlined-at-invoke"), t.TempDir()
	succeed(t, dir, append(strings.Fields("clang++-22 -std=c++17 -O2 -fprofile-generate=. -fuse-ld=lld -o counted"), p.Sources...)...)
	succeed(t, dir, "./counted")
	both := filepath.Join(dir, "both.profdata")
	succeed(
		t,
		dir,
		slices.Concat(
			[]string{"llvm-profdata-22", "merge", "-o", both, p.Folder + "/memprof.profraw", "--profiled-binary", p.Folder + "/app"},
			filesIn(t, dir, "*.profraw"),
		)...)
	withPGO := func(profile string) []string { return []string{"-fprofile-use=" + profile, "-Werror=backend-plugin"} }
	objects := p.rebuilt(t, truth.Variant{Profile: both, Compile: withPGO(both)}).Objects
	done, v := tune(t, both, objects, anyLifetime)
	hasPGO := func(objects string) bool { return loadFiles(t, "", both, objects).Outlook().HasPGO }
	if gaining(done) != "" || !hasPGO(objects) || hasPGO(p.Objects) {
		t.Errorf("PGO is not told from its absence, or the remedies are %+v", done.Remedies)
	}
	v.Compile = slices.Concat(v.Compile, withPGO(v.Profile), []string{"-fno-record-command-line"})
	if object := "/000-main.o"; readText(t, p.rebuilt(t, v).Objects+object) != readText(t, objects+object) {
		t.Error("the tuned profile gives another object")
	}
}

func TestFullLTOGetsTheFlagThatItNeeds(t *testing.T) {
	p := linked(t, "callback").rebuilt(t, truth.Variant{FullLTO: true})
	done, v := tune(t, p.Indexed, p.Objects, anyLifetime)
	v.FullLTO = true
	if rebuilt := p.rebuilt(t, v); gaining(done) != "existing-hints" || rebuilt.Cold != done.After.HintedColdBytes || rebuilt.Cold <= p.Cold {
		t.Errorf("%q promise %d bytes the cold hint. %d get it, and before %d", gaining(done), done.After.HintedColdBytes, rebuilt.Cold, p.Cold)
	}
}
