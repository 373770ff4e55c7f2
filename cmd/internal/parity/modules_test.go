//go:build parity

package parity_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// optionSets lists the default options, and each other set in a test's RUN lines.
func optionSets(test string) [][]string {
	sets := [][]string{nil}
	for _, command := range runCommands(test) {
		options := decidingOptions(command)
		if !slices.ContainsFunc(sets, func(set []string) bool { return slices.Equal(set, options) }) {
			sets = append(sets, options)
		}
	}
	return sets
}

func TestModuleTestsOfLLVM(t *testing.T) {
	files := filesIn(t, sharedPath(t, "llvm-tests/module"), "*.ll")
	if len(files) < 22 {
		t.Errorf("only %d of LLVM's 22 module tests are there", len(files))
	}
	for _, file := range files {
		for _, options := range optionSets(readText(t, file)) {
			name := filepath.Base(file) + strings.Join(options, "")
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				compareLinesWithOpt(t, file, options)
			})
		}
	}
}

// compareLinesWithOpt wants the same clone numbers, locations, order and dumped graphs.
func compareLinesWithOpt(t *testing.T, file string, options []string) {
	t.Helper()
	theirs := parseOutput(succeed(t, "", slices.Concat(optCommand, options, []string{"-memprof-dump-ccg", file})...))
	ours := parseOutput(ccgview(t, "", slices.Concat(allOutputs, ourFlags(options), []string{file})...))
	if len(theirs.dump) == 0 {
		t.Error("opt dumped no graph")
	}
	sameLines(t, "remarks", ours.remarks, theirs.remarks)
	sameLines(t, "hinted sizes", ours.sizes, theirs.sizes)
	sameLines(t, "dumps", ours.dump, theirs.dump)
}
