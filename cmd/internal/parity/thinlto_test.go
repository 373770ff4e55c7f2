//go:build parity

package parity_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestThinLTOTestsOfLLVM(t *testing.T) {
	linking := 0
	for _, file := range filesIn(t, sharedPath(t, "llvm-tests/thinlto"), "*.ll") {
		test := readText(t, file)
		if !strings.Contains(test, "llvm-lto2 run") {
			// The others start from an index with the decisions in it, and so never reach cloning.
			continue
		}
		linking++
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			followRunLines(t, file, test)
		})
	}
	if linking < 21 {
		t.Errorf("only %d of LLVM's 21 ThinLTO tests with a link are there", linking)
	}
}

// followRunLines builds a test's objects, and compares each of its links.
func followRunLines(t *testing.T, file, test string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "t"), 0o700); err != nil {
		t.Fatal(err)
	}
	substitute := strings.NewReplacer("%s", file, "%t", "t")
	links := 0
	for _, command := range runCommands(test) {
		for i, word := range command {
			command[i] = substitute.Replace(word)
		}
		switch {
		case command[0] == "split-file":
			for name, text := range splitFile(test) {
				writeText(t, filepath.Join(dir, "t", name), text)
			}
		case command[0] == "opt" && slices.Contains(command, "-thinlto-bc"):
			last := len(command) - 1
			succeed(t, dir, slices.Concat([]string{"opt-22", "-o", strings.TrimPrefix(command[last], ">")}, command[1:last])...)
		case command[0] == "llvm-lto2":
			links++
			t.Run(fmt.Sprint("link ", links), func(t *testing.T) { compareWithLTO2(t, dir, command) })
		}
	}
	if links == 0 {
		t.Error("no link was found in the RUN lines")
	}
}

// compareWithLTO2 repeats a link with its objects, resolutions and deciding
// options, and always runs the backends, which print the remarks.
func compareWithLTO2(t *testing.T, dir string, command []string) {
	t.Helper()
	var objects, resolutions []string
	for _, word := range command {
		if strings.HasPrefix(word, "-r=") || strings.HasPrefix(word, "-enable-memprof-indirect-call-support") {
			resolutions = append(resolutions, word)
		} else if strings.HasSuffix(word, ".o") {
			objects = append(objects, word)
		}
	}
	options := decidingOptions(command)
	link := []string{"llvm-lto2-22", "run", "-thinlto-threads=1", "-o", "linked"}
	theirs := parseOutput(succeed(t, dir, slices.Concat(link, linkOptions, options, resolutions, objects)...))
	ours := parseOutput(ccgview(t, dir, slices.Concat(allOutputs, ourFlags(options), objects)...))
	sameLink(t, ours, theirs)

	// The index for the only backend is the whole program, but for names and sizes.
	if len(objects) == 1 && !strings.Contains(strings.Join(options, " "), "cold-threshold") {
		distributed := []string{"-thinlto-distributed-indexes", "-combined-index-memprof-context"}
		succeed(t, dir, slices.Concat(link, reportOptions, distributed, resolutions, objects)...)
		ours = parseOutput(ccgview(t, dir, slices.Concat(allOutputs, ourFlags(options), []string{objects[0] + ".thinlto.bc"})...))
		sameLines(t, "clones and hints of the index", ours.nameless(), theirs.nameless())
	}
}
