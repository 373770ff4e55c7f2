//go:build parity

package parity_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/view"
	"ccgview/cmd/internal/truth"
)

// The cold blocks have 1, 2, 4, 8 and 16 kB. No sum of them ends like one with a busy block, of 7 bytes.
const beforeTheEdit = `struct Source { virtual char *read(size_t n) = 0; };
struct File : Source { OUT char *read(size_t n) override {
  // read
  return new char[n];
} };
File file;
Source *volatile source = &file;
OUT char *make(size_t n) {
  // make
  char *p = new char[n];
  sink = p;
  return p;
}
struct Cache {
  char *block = make(8000 * one);
  Cache();
};
// between
OUT Cache::Cache() {
  // constructor
  sink = block;
}
inline char *pass(size_t n) {
  // pass
  return make(n);
}
OUT char *load(size_t n) {
  // load
  char *p = source->read(n);
  sink = p;
  return p;
}
int main() {
  // main
  char *a = make(1000 * one);
  char *b = make(7 * one);
  char *c = make(2000 * one);
  // middle
  keep(a), use(b, 7), keep(c);
  keep(pass(4000 * one));
  use(pass(7 * one), 7);
  keep(Cache().block);
  keep(load(16000 * one));
  use(load(7 * one), 7);
}`

// edited is the program with other text at some of its comments.
func (p linkedProgram) edited(t *testing.T, replacements ...string) []string {
	t.Helper()
	source := filepath.Join(filepath.Dir(p.Sources[0]), filepath.Base(t.Name()), "a.cpp")
	if err := os.MkdirAll(filepath.Dir(source), 0o700); err != nil {
		t.Fatal(err)
	}
	replacements = append(slices.Clip(replacements), `"use.h"`, `"../use.h"`)
	writeText(t, source, strings.NewReplacer(replacements...).Replace(readText(t, p.Sources[0])))
	return []string{source}
}

func movedLines(t *testing.T, done view.Tuned) view.Remedy {
	t.Helper()
	at := slices.IndexFunc(done.Remedies, func(r view.Remedy) bool { return r.ID == "moved-lines" && r.IsWritten() })
	if at < 0 {
		t.Fatalf("the profile is not moved: %+v", done.Remedies)
	}
	return done.Remedies[at]
}

func TestTuneMovesTheProfileToEditedLines(t *testing.T) {
	p := written(t, map[string]string{"a.cpp": beforeTheEdit})
	first, _, earlier := p.tuned(t)
	if first.Cold != 31_000 {
		t.Fatalf("before the edit, %d bytes get the cold hint", first.Cold)
	}
	some := []string{
		"// between", "OUT void added() {\n  sink = &file;\n}",
		"// main", "// One more line moves each call to the place of the next.\n",
		"// middle", "added();\n      use(make(7 * one), 7);",
		"// load", "added();\n  added();",
	}
	all := append([]string{"// read", "\n", "// make", "\n", "// pass", "\n", "// main", "\n\n\n\n\n\n\n\n\n\n\n"}, some...)
	for name, c := range map[string]struct {
		edit     []string
		compiled truth.Variant
		profile  string
	}{
		"plain":          {some, truth.Variant{}, p.Indexed},
		"tuned":          {some, earlier, earlier.Profile},
		"tuned-from-raw": {some, earlier, p.Folder},
		"nothing-fits":   {all, truth.Variant{}, p.Folder},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.compiled.Sources = p.edited(t, c.edit...)
			stale := p.rebuilt(t, c.compiled)
			done, v := tune(t, c.profile, stale.Objects, anyLifetime)
			if isBare := strings.Contains(strings.Join(done.Notes, " "), "No MemProf data"); isBare != (name == "nothing-fits") {
				t.Errorf("the notes are %q", done.Notes)
			}
			v.Sources = c.compiled.Sources
			moved, remedy := p.rebuilt(t, v), movedLines(t, done)
			if stale.Cold > first.Cold/2 || moved.Cold != first.Cold || done.After.HintedColdBytes != first.Cold || moved.Output != p.Output {
				t.Errorf(
					"%d bytes get the cold hint, %d were promised, and %d had it. %s",
					moved.Cold,
					done.After.HintedColdBytes,
					stale.Cold,
					remedy.Effect,
				)
			}
			// The profile from before the edit still describes the new build.
			for _, build := range [][]string{{moved.Objects}, {"--built", moved.Binary}, {moved.Objects, "--built", moved.Binary}} {
				totals := summarize(t, "", append(build, p.Folder, anyLifetime)...).Totals
				if totals.HintedColdBytes != moved.Cold || totals.WronglyHintedBytes != 0 {
					t.Errorf("%q: %+v", build, totals)
				}
			}
			audited := summarize(t, "", p.Folder, "--built", stale.Binary, anyLifetime).Totals
			if hinted := audited.HintedColdBytes + audited.WronglyHintedBytes; hinted != stale.Cold {
				t.Errorf("the stale build hints %d bytes, and its audit is %+v", stale.Cold, audited)
			}
			_, again := tune(t, p.Folder, moved.Objects, anyLifetime)
			again.Sources = v.Sources
			if cold := p.rebuilt(t, again).Cold; cold != first.Cold {
				t.Errorf("after tuning once more, %d bytes get the cold hint", cold)
			}
		})
	}
}

func TestCallsThatCannotBeToldApartGetNoContext(t *testing.T) {
	p := written(t, map[string]string{"a.cpp": beforeTheEdit})
	v := truth.Variant{Sources: p.edited(t, "// main", "\n  char *d = make(7 * one);", "// middle", "use(d, 7);")}
	done, tuned := tune(t, p.Indexed, p.rebuilt(t, v).Objects, anyLifetime)
	tuned.Sources = v.Sources
	const says = "The new line could not be found for 3 calls, with 3.0 kB of cold memory, in main."
	if cold, effect := p.rebuilt(t, tuned).Cold, movedLines(t, done).Effect; cold != 28_000 || !strings.Contains(effect, says) {
		t.Errorf("%d bytes get the cold hint. %s", cold, effect)
	}
}
