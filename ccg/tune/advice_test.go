package tune

import (
	"regexp"
	"strings"
	"testing"

	"ccgview/ccg/explain"
)

func TestNoAdviceEditsALibrary(t *testing.T) {
	edit := regexp.MustCompile(`(?i)\b(split|move|moving|mark|marking)\b|function of (its|their) own|noinline`)
	for _, r := range table {
		for _, reason := range r.Reasons {
			advice := adviceWithout(reason, 0, TheFunction|TheCall|TheCallee)
			if advice == "" || edit.MatchString(advice) {
				t.Errorf("%v in a library: %q", reason, advice)
			}
		}
	}
	if advice := adviceWithout(explain.SkippedCall, 0, TheCall); !strings.Contains(advice, "Split the function") {
		t.Errorf("the user's function, which inlines a library's call, gets %q", advice)
	}
}
