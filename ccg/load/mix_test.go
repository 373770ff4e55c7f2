package load

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// outline says what the inputs hold: the origin of the program with the kind
// and bytes of its contexts, the profile's contexts, and how make is named.
func outline(in *Inputs) string {
	var words []string
	if p := in.Program; p != nil {
		words = append(words, map[ccg.Origin]string{ccg.FromModule: "module", ccg.FromSummaries: "link"}[p.Origin])
		for _, c := range p.Contexts {
			words = append(words, fmt.Sprint(c.Kind, ":", c.Bytes()))
		}
	}
	if in.Profile != nil {
		words = append(words, fmt.Sprint("profile:", in.Profile.Spliced().Model(nil).Len(), " names:", len(in.Symbols)))
		if line := in.Symbols[profile.GUID("_Z4makem")].Line; line > 0 {
			words = append(words, fmt.Sprint("line:", line))
		}
	}
	return strings.Join(words, " ")
}

func TestMixes(t *testing.T) {
	const matched = " cold:1000 notcold:48"
	for _, c := range []struct{ files, outline, note string }{
		{"matched19.ll", "module" + matched, ""},
		{"matched22.ll", "module" + matched, ""},
		{"matched.o", "link" + matched, ""},
		{"libmatched.a", "link" + matched, ""},
		{"fat.o", "link" + matched, ""},
		{"libfat.a", "link" + matched, ""},
		{"matched-full.o", "module" + matched, ""},
		{"matched.bc", "module" + matched, ""},
		{"matched.bc stranger.ll", "module" + matched, ""},
		{"matched.bc matched.o", "link" + matched, "matched.bc was left out"},
		{"matched22.ll stranger.ll", "link" + matched, ""},
		{"other.ll", "module cold:0 notcold:0", "-memprof-report-hinted-sizes"},
		{"matched22.ll matched22.ll", "module" + matched, "Read only once"},
		{"matched22.ll names.txt", "module" + matched, "Not used"},
		{"v3.memprofdata", "profile:2 names:0", "shown by their GUID. Add the profiled binary"},
		{"v3.memprofdata names.txt", "profile:2 names:4", ""},
		{"v3.memprofdata main.txt", "profile:2 names:1", "No name was found for 3 of the profile's 4 functions"},
		{"v3.memprofdata plain.ll", "profile:2 names:4 line:8", ""},
		{"v3.memprofdata plain.ll stranger.ll names.txt", "profile:2 names:4 line:8", ""},
		{"v3.memprofdata tiny.debug", "profile:2 names:4 line:8", ""},
		{"v3.memprofdata full.o", "profile:2 names:4 line:8", "No MemProf data is in full.o"},
		{"v3.memprofdata names.txt strangers.txt", "profile:2 names:4", "does not name the functions of v3.memprofdata: strangers.txt"},
		{"v3.memprofdata matched22.ll", "module" + matched + " profile:2 names:4 line:8", ""},
		{"v0.memprofdata v4.memprofdata indexed.yaml raw.yaml", "profile:2 names:4", ""},
		{"tiny.profraw tiny.debug histogram.debug", "profile:2 names:4 line:8", "did not load it, or it has no debug info: histogram.debug"},
		{"tiny.profraw histogram.profraw tiny.debug histogram.debug", "profile:2 names:4 line:8", "Left out"},
		{"/README /empty /v3.memprofdata /names.txt", "profile:2 names:4", "Skipped in a folder"},
		{"/pgo.profdata /matched.o", "link" + matched, "because it is a PGO or coverage profile, without MemProf data: pgo.profdata"},
		{"/v3.memprofdata /names.txt /orchard.txt", "profile:2 names:4", "it is of another program"},
		{"/v3.memprofdata /strangers.txt /stranger.ll", "profile:2 names:0", "Not used"},
	} {
		t.Run(c.files, func(t *testing.T) {
			files := fixtures(t, c.files)
			in := mustLoad(t, files...)
			notes := strings.Join(slices.Concat(in.Notes, in.QuietNotes), "\n")
			if got := outline(in); got != c.outline || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
				t.Errorf("got %q with the notes\n%s", got, notes)
			}
			if strings.Contains(fmt.Sprint(in.Files, notes), "/home/user") {
				t.Errorf("a folder is named in %v or %s", in.Files, notes)
			}
			slices.Reverse(files)
			if got := outline(mustLoad(t, files...)); got != c.outline {
				t.Errorf("in reverse order, got %q", got)
			}
		})
	}
}

func TestFilesThatDoNotSuffice(t *testing.T) {
	for _, c := range []struct {
		files, message string
		waits          bool
	}{
		{"tiny.profraw", "tiny.profraw", true},
		{"tiny.profraw histogram.debug", "build id", true},
		{"names.txt tiny.debug", "no profile was given", true},
		{"plain.ll", "plain.ll: the IR has no MemProf metadata", true},
		{"full.o", "-flto=thin", true},
		{"v3.memprofdata strangers.txt", "strangers.txt: this and v3.memprofdata don't belong together", false},
		{"v3.memprofdata names.txt stranger.ll", "stranger.ll: this and v3.memprofdata don't belong together", false},
		{"v3.memprofdata names.txt orchard.txt", "orchard.txt: this and v3.memprofdata don't belong together: it has only 0 of", false},
		{"v3.memprofdata matched.o orchard.txt", "orchard.txt: this and v3.memprofdata don't belong together", false},
		{"v3.memprofdata other.ll", "other.ll: this code and v3.memprofdata don't belong together", false},
		{"v3.memprofdata stranger.yaml", "stranger.yaml: this profile and v3.memprofdata don't belong together", false},
		{"v3.memprofdata README", `README: byte 0: the format is unknown; the file starts with "This folder`, false},
		{"/README /empty", "README and empty: nothing in the folder", false},
		{"pgo.profdata matched.o", "pgo.profdata: this profile has only PGO", false},
		{"empty", "empty: the file is empty", false},
		{"blank.ll", "blank.ll: the file is empty", false},
		{"mac.ll", "line 1: the lines end in a carriage return alone", false},
		{"coloured.txt", "line 2: the text has a terminal's colour codes", false},
		{"results.tar.xz", "compressed with xz. Unpack it", false},
	} {
		_, err := loadAll(fixtures(t, c.files)...)
		expectFault(t, err, c.message)
		var waiting *Waiting
		if errors.As(err, &waiting) != c.waits {
			t.Errorf("%s: waiting should be %t", c.files, c.waits)
		}
	}
}

func TestAddingLaterLeavesEarlierSetsAlone(t *testing.T) {
	add := func(s Set, names string) Set {
		next, err := s.Add(fixtures(t, names), Options{})
		if err != nil {
			t.Fatal(err)
		}
		return next
	}
	nameless := add(Set{}, "v3.memprofdata")
	listed, located := add(nameless, "names.txt"), add(nameless, "plain.ll")
	kept, err := listed.Add(fixtures(t, "plain.ll README"), Options{})
	expectFault(t, err, "README")
	for i, c := range []struct {
		set  Set
		want string
	}{
		{located, "profile:2 names:4 line:8"},
		{kept, "profile:2 names:4"},
		{nameless, "profile:2 names:0"},
		{add(add(Set{}, "tiny.profraw"), "tiny.debug"), "profile:2 names:4 line:8"},
	} {
		if in, err := c.set.Resolve(Options{}); err != nil || outline(in) != c.want {
			t.Errorf("set %d gives %+v, %v", i, in, err)
		}
	}
}

func TestWhatSetsDoWithNames(t *testing.T) {
	for names, want := range map[string][2]bool{
		"names.txt plain.ll tiny.debug": {true, false},
		"matched22.ll":                  {false, false},
		"tiny.profraw":                  {false, true},
		"index.thinlto.bc":              {false, true},
	} {
		set, err := Set{}.Add(fixtures(t, names), Options{})
		if got := [2]bool{set.OnlyNames(), set.TakesNames()}; err != nil || got != want {
			t.Errorf("%s: OnlyNames and TakesNames are %v; error %v", names, got, err)
		}
	}
}

func TestNamesForCombinedIndex(t *testing.T) {
	p := mustLoad(t, fixtures(t, "index.thinlto.bc names.txt")...).Program
	if name := p.Functions[p.Calls[p.Contexts[0].Alloc].Func].Name; name != "_Z4makem" {
		t.Errorf("the allocation is in %q", name)
	}
}

func extractOf(t testing.TB, in *Inputs) File {
	t.Helper()
	var out bytes.Buffer
	if err := in.Extract(&out); err != nil {
		t.Fatal(err)
	}
	return fileOf("demo", out.Bytes())
}

func TestExtractIsAnInput(t *testing.T) {
	both := mustLoad(t, fixtures(t, "v3.memprofdata matched22.ll")...)
	if got := mustLoad(t, extractOf(t, both)); !sameInputs(got, both) {
		t.Errorf("got %+v, want %+v", got, both)
	}
	nameless := extractOf(t, mustLoad(t, fixtures(t, "v3.memprofdata")...))
	named := mustLoad(t, append(fixtures(t, "names.txt"), nameless)...)
	if outline(named) != "profile:2 names:4" || len(named.Notes) > 0 || named.Files[1].Name != "v3.memprofdata" {
		t.Errorf("with names added, got %+v", named)
	}
	_, err := loadAll(append(fixtures(t, "other.ll"), extractOf(t, both))...)
	expectFault(t, err, "linked already")
}
