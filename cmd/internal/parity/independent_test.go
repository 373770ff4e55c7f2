//go:build parity

package parity_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// comparison is what the independent tool in ../shared/tools found.
type comparison struct {
	// totals are by the tool's own names, such as "reference clones".
	totals map[string]int
	output string
}

var totalPattern = regexp.MustCompile(`([a-z][a-z ]*) (\d+)`)

// compareWithOpt runs that tool on modules, with options in LLVM's spelling.
func compareWithOpt(t *testing.T, options []string, files ...string) comparison {
	t.Helper()
	quoted := "'" + strings.ReplaceAll(ccgviewPath(t), "'", `'\''`) + "'"
	ours := quoted + " clone --verify --remarks --report-hinted-sizes " + strings.Join(ourFlags(options), " ") + " {}"
	theirs := strings.Join(optCommand, " ") + " " + strings.Join(options, " ") + " {}"
	argv := append([]string{sharedPath(t, "tools/parity"), "--command", ours, "--reference", theirs}, files...)
	output, err := attempt(t, "", argv...) // it fails on any difference, which the totals tell more about
	output = strings.TrimSpace(output)
	c := comparison{totals: map[string]int{}, output: output}
	for _, match := range totalPattern.FindAllStringSubmatch(output[strings.LastIndex(output, "\n")+1:], -1) {
		c.totals[match[1]], _ = strconv.Atoi(match[2])
	}
	if c.totals["files"] != len(files) {
		t.Fatalf("the comparison did not finish: %v\n%s", err, output)
	}
	return c
}
