package tune

import (
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// filesOf has the text of each file for a build whose objects were not given.
func filesOf(set Set, tuned string, s Settings) map[string]string {
	d := &Draft{Set: set, build: &Build{Measured: &profile.Matched{Program: &ccg.Program{Origin: ccg.FromProfile}}}}
	texts := map[string]string{}
	for _, file := range d.Files([]byte(tuned), s) {
		texts[file.Name] = string(file.Data)
	}
	return texts
}

func TestTheFilesHaveTheRemediesAndWhatEveryLinkNeeds(t *testing.T) {
	const threshold = "-memprof-ave-lifetime-cold-threshold=3"
	files := filesOf(Named("keep-not-cold")|Named("new-infallible")|Named("import-limit"), "", Settings{Thresholds: []string{threshold}})
	compile := []string{"-fnew-infallible", "-mllvm -memprof-keep-all-not-cold-contexts", "-mllvm " + threshold}
	for name, wanted := range map[string][]string{
		"compile.flags": compile,
		"link.flags": {
			"-Wl,-mllvm,-import-instr-limit=1000", "-mllvm -import-instr-limit=1000",
			"-Wl,-mllvm,-cold-new-hint-value=0", "-mllvm -cold-new-hint-value=0", "-Wl,--thinlto-cache-dir=",
		},
		"clang.cfg": append(compile, "$-Wl,-mllvm,-import-instr-limit=1000", "$-Wl,-mllvm,-cold-new-hint-value=0", "$-Wl,--thinlto-cache-dir="),
	} {
		for _, flag := range wanted {
			if !slices.Contains(strings.Split(files[name], "\n"), flag) {
				t.Errorf("%s is not in %s:\n%s", flag, name, files[name])
			}
		}
	}
}

func TestWhatCachesGoByChangesWithTheProfileAndTheCompileFlags(t *testing.T) {
	first := filesOf(0, "one", Settings{})
	for _, other := range []map[string]string{filesOf(0, "two", Settings{}), filesOf(Named("new-infallible"), "one", Settings{})} {
		for _, name := range []string{"compile.flags", "link.flags", "digest.h"} {
			if first[name] == other[name] {
				t.Errorf("a cache cannot tell this %s from the first:\n%s", name, other[name])
			}
		}
	}
}

func TestTheResponseFileCallsReplanIfOnlyThatChecksTheClones(t *testing.T) {
	s := Settings{Folder: "/my build", Replan: []string{"--best-plan"}}
	if link := filesOf(Named("callees"), "", s)["link.flags"]; !strings.Contains(link, `-fthinlto-distributor=/my\ build/replan`+"\n") {
		t.Errorf("nothing checks the clones of\n%s", link)
	}
	if link := filesOf(Named("nobuiltin-new"), "", s)["link.flags"]; strings.Contains(link, "distributor") {
		t.Errorf("this adds no clone, but has\n%s", link)
	}
}
