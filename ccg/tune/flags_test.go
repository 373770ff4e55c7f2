package tune

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestResponseFilesHaveTheRemediesAndWhatEveryLinkNeeds(t *testing.T) {
	set := Named("keep-not-cold") | Named("new-infallible") | Named("import-limit")
	files := NewFiles(nil, Compiler(0).Flags(set), set)
	for file, wanted := range map[string][]string{
		string(files.Compile): {"-fnew-infallible", "-mllvm -memprof-keep-all-not-cold-contexts"},
		string(files.Link): {
			"-Wl,-mllvm,-import-instr-limit=1000", "-mllvm -import-instr-limit=1000",
			"-Wl,-mllvm,-cold-new-hint-value=0", "-mllvm -cold-new-hint-value=0", "-Wl,--thinlto-cache-dir=",
		},
	} {
		for _, flag := range wanted {
			if !slices.Contains(strings.Split(file, "\n"), flag) {
				t.Errorf("%s is not in\n%s", flag, file)
			}
		}
	}
}

func TestBothResponseFilesChangeWithTheProfileAndTheCompileFlags(t *testing.T) {
	first := NewFiles([]byte("one"), nil, 0)
	for _, other := range []*Files{NewFiles([]byte("two"), nil, 0), NewFiles([]byte("one"), []string{"-fnew-infallible"}, 0)} {
		if bytes.Equal(first.Compile, other.Compile) || bytes.Equal(first.Link, other.Link) {
			t.Errorf("a cache cannot tell these from the first:\n%s%s", other.Compile, other.Link)
		}
	}
}
