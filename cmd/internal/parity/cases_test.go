//go:build parity

package parity_test

import (
	"regexp"
	"slices"
	"testing"

	"ccgview/ccg/view"
)

// caseResult is what ccgview, and the independent tool's replay of its remarks, make of a case.
type caseResult struct {
	comparison
	remarks []string
	summary view.Totals
}

func (c caseResult) want(t *testing.T, total string, want int) {
	t.Helper()
	if got := c.totals[total]; got != want {
		t.Errorf("%s is %d, want %d\n%s", total, got, want, c.output)
	}
}

// targets lists what the call on a line of a function's copy is assigned to.
func (c caseResult) targets(function, line string) (targets []string) {
	pattern := regexp.MustCompile(`:` + line + `:1: call in clone ` + regexp.QuoteMeta(function) + ` assigned to call function clone (\S+)`)
	for _, remark := range c.remarks {
		if match := pattern.FindStringSubmatch(remark); match != nil {
			targets = append(targets, match[1])
		}
	}
	return targets
}

// rightAnswers are those that the README of ../shared gives, also where opt-22 is wrong.
var rightAnswers = map[string]func(*testing.T, caseResult){
	"opposite-allocations.ll": func(t *testing.T, c caseResult) {
		c.want(t, "agree", 1)
		c.want(t, "cold hinted", 2)
		c.want(t, "may be wrongly cold", 0)
		c.want(t, "clones", 3)
	},
	"shared-stack-id.ll": func(t *testing.T, c caseResult) {
		c.want(t, "cold hinted", 1)
		c.want(t, "may be wrongly cold", 0)
		for _, twice := range []string{"twice", "twice.memprof.1"} {
			if first, second := c.targets(twice, "1"), c.targets(twice, "2"); len(first) != 1 || !slices.Equal(first, second) {
				t.Errorf("the calls of %s go to %v and %v, want one and the same copy", twice, first, second)
			}
		}
	},
	"three-copies.ll": func(t *testing.T, c caseResult) {
		for _, f := range []string{"f", "f.memprof.1", "f.memprof.2"} {
			if targets := c.targets(f, "1"); len(targets) != 1 {
				t.Errorf("the first call of %s is assigned to %v, want one target", f, targets)
			}
		}
	},
	"trimmed-then-cloned.ll": func(t *testing.T, c caseResult) {
		c.want(t, "agree", 1)
		if got := c.summary.CallerDependentColdContexts; got != 1 {
			t.Errorf("%d cold contexts depend on their callers, want 1", got)
		}
	},
	"opt-crash.ll": func(t *testing.T, c caseResult) {
		if len(c.remarks) == 0 {
			t.Error("there is no plan")
		}
	},
}

func TestCases(t *testing.T) {
	if files := filesIn(t, sharedPath(t, "cases"), "*.ll"); len(files) != len(rightAnswers) {
		t.Errorf("there are %d cases, and right answers for %d", len(files), len(rightAnswers))
	}
	for name, check := range rightAnswers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file := sharedPath(t, "cases/"+name)
			remarks := parseOutput(ccgview(t, "", "clone", "--verify", "--remarks", file)).remarks
			check(t, caseResult{compareWithOpt(t, nil, file), remarks, summarize(t, "", file).Totals})
		})
	}
}
