//go:build parity

package parity_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// llvmOutput is the output of LLVM or of ccgview, sorted by format.
type llvmOutput struct{ remarks, sizes, dump []string }

var (
	remarkLine = regexp.MustCompile(`^.*:\d+:\d+: (?:created clone |(?:call|invoke) in clone )`)
	dumpLine   = regexp.MustCompile(`^(?:CCG |Callsite Context Graph:|Node 0x|\t| +to label )`)
	// LLVM prints addresses, and numbers a module's attributes and metadata anew.
	unstable = regexp.MustCompile(`0x[0-9a-f]+| [#!]\d+`)
)

func parseOutput(text string) llvmOutput {
	var o llvmOutput
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case remarkLine.MatchString(line):
			o.remarks = append(o.remarks, line)
		case strings.HasPrefix(line, "MemProf hinting: "):
			o.sizes = append(o.sizes, line)
		case dumpLine.MatchString(line):
			line = strings.Replace(line, "AllocType 4 ", "AllocType 1 ", 1) // hot counts as not cold
			o.dump = append(o.dump, unstable.ReplaceAllString(line, ""))
		}
	}
	return o
}

func rewritten(lines []string, pattern *regexp.Regexp, replacement string) []string {
	result := make([]string, len(lines))
	for i, line := range lines {
		result[i] = pattern.ReplaceAllString(line, replacement)
	}
	return result
}

func asSet(lines []string) []string { return slices.Compact(slices.Sorted(slices.Values(lines))) }

// renaming is the suffix of a local function that another module imports.
var renaming = regexp.MustCompile(`\.llvm\.\d+`)

// locatedDecisions are a link's remarks as a set, because each backend that
// imports a function repeats them, and declares the clones that are aliases.
func (o llvmOutput) locatedDecisions() []string {
	return slices.DeleteFunc(asSet(rewritten(o.remarks, renaming, "")), func(line string) bool {
		return strings.Contains(line, "created clone decl ")
	})
}

var placeAndOpcode = regexp.MustCompile(`^.*:\d+:\d+: (?:call |invoke )?`)

// decisions leaves out what a summary does not record.
func (o llvmOutput) decisions() []string {
	return asSet(rewritten(o.locatedDecisions(), placeAndOpcode, ""))
}

var symbolName = regexp.MustCompile(`(clone (?:alias )?)[^ .]+`)

// nameless leaves out the names too, since a combined index has none.
func (o llvmOutput) nameless() []string {
	return slices.Sorted(slices.Values(rewritten(o.decisions(), symbolName, "$1")))
}

// sameLines reports the first difference, with the lines before it.
func sameLines(t *testing.T, what string, ours, theirs []string) {
	t.Helper()
	same := 0
	for same < min(len(ours), len(theirs)) && ours[same] == theirs[same] {
		same++
	}
	if same < max(len(ours), len(theirs)) {
		const shown = 4
		next := func(lines []string) string { return strings.Join(lines[same:min(same+shown, len(lines))], "\n") }
		t.Errorf("%s differ at line %d, after\n%s\n--- ccgview (%d lines)\n%s\n--- LLVM (%d lines)\n%s", what, same+1,
			strings.Join(ours[max(0, same-shown):same], "\n"), len(ours), next(ours), len(theirs), next(theirs))
	}
}

// sameSet compares two results of asSet, which must not be empty.
func sameSet(t *testing.T, what string, ours, theirs []string) {
	t.Helper()
	if len(theirs) == 0 {
		t.Fatalf("%s: LLVM gave nothing to compare with", what)
	}
	only := func(a, b []string) string {
		return strings.Join(slices.DeleteFunc(slices.Clone(a), func(line string) bool { return slices.Contains(b, line) }), "\n")
	}
	if !slices.Equal(ours, theirs) {
		t.Errorf("%s: only we have\n%.3000s\nonly LLVM has\n%.3000s", what, only(ours, theirs), only(theirs, ours))
	}
}

func sameLink(t *testing.T, ours, theirs llvmOutput) {
	t.Helper()
	if len(theirs.dump) == 0 {
		t.Error("the linker dumped no graph")
	}
	sameLines(t, "clones and hints", ours.decisions(), theirs.decisions())
	sameLines(t, "hinted sizes", ours.sizes, theirs.sizes)
	sameLines(t, "dumps", ours.dump, theirs.dump)
}

func (o llvmOutput) clones() (n int) {
	for _, line := range o.decisions() {
		if strings.HasPrefix(line, "created clone ") {
			n++
		}
	}
	return n
}

var sizeLine = regexp.MustCompile(`context (\d+) with total size \d+ is (\w+) after cloning`)

// hints says what a context was reported as, once for each of its duplicates.
type hints struct{ cold, notCold bool }

// reportedHints is by full context hash.
func (o llvmOutput) reportedHints() map[string]hints {
	reported := map[string]hints{}
	for _, match := range sizeLine.FindAllStringSubmatch(strings.Join(o.sizes, "\n"), -1) {
		h, cold := reported[match[1]], match[2] == "Cold"
		reported[match[1]] = hints{h.cold || cold, h.notCold || !cold}
	}
	return reported
}
