//go:build parity

package parity_test

import (
	"maps"
	"slices"
	"testing"

	"ccgview/cmd/internal/callgraph"
)

// pair is a figure of ccgview's and the same of LLVM's.
type pair struct{ ours, theirs int }

func (p pair) plus(q pair) pair { return pair{p.ours + q.ours, p.theirs + q.theirs} }

// share counts the things that differ, among all that were compared.
type share struct{ differing, all int }

func (s share) plus(t share) share      { return share{s.differing + t.differing, s.all + t.all} }
func (s share) atMost(percent int) bool { return 100*s.differing <= percent*s.all }

func (s *share) count(differs bool) {
	s.all++
	if differs {
		s.differing++
	}
}

// comparison is how two sets of decisions for the same modules relate.
type comparison struct {
	// crashes are the modules on which LLVM failed. They add nothing to the rest.
	crashes int
	// modules differ in their remarks, or in the order of those.
	modules share
	// reported is about the hinted sizes, and delivered about the hints that contexts really reach.
	reported, delivered share
	clones              pair
	// coldHinted contexts are sure of their hint; wronglyCold ones are not cold, and may get it.
	coldHinted, wronglyCold pair
	notCold                 int
}

func (c comparison) plus(d comparison) comparison {
	return comparison{
		c.crashes + d.crashes, c.modules.plus(d.modules), c.reported.plus(d.reported), c.delivered.plus(d.delivered),
		c.clones.plus(d.clones), c.coldHinted.plus(d.coldHinted), c.wronglyCold.plus(d.wronglyCold), c.notCold + d.notCold,
	}
}

// askOpt returns what opt prints, without the hinted sizes if it crashes on those.
func askOpt(t *testing.T, options []string, file string) (output string, ok bool) {
	t.Helper()
	command := slices.Concat(optCommand, options, []string{file})
	output, err := attempt(t, "", command...)
	if err != nil {
		output, err = attempt(t, "", slices.DeleteFunc(command, func(word string) bool { return word == "-memprof-report-hinted-sizes" })...)
	}
	return output, err == nil
}

// compareWithOpt takes options in LLVM's spelling. It also has ccgview's replay checked, if the module is one of bare calls.
func compareWithOpt(t *testing.T, options []string, file string) comparison {
	t.Helper()
	ours := ccgview(
		t,
		"",
		slices.Concat([]string{"clone", "--verify", "--remarks", "--report-hinted-sizes"}, ourFlags(options), []string{file})...)
	module, isBare := callgraph.Read(readText(t, file))
	if isBare && len(options) == 0 {
		checkExplanations(t, file, module.Follow(ours))
	}
	theirs, ok := askOpt(t, options, file)
	if !ok {
		return comparison{crashes: 1}
	}
	c := compareLines(parseOutput(ours), parseOutput(theirs))
	if isBare {
		c.addDeliveries(module.Follow(ours), module.Follow(theirs))
	}
	return c
}

func compareLines(ours, theirs llvmOutput) (c comparison) {
	c.modules.count(!slices.Equal(ours.remarks, theirs.remarks))
	c.clones = pair{ours.clones(), theirs.clones()}
	if len(theirs.sizes) > 0 {
		ourHints, theirHints := ours.reportedHints(), theirs.reportedHints()
		either := maps.Clone(ourHints)
		maps.Copy(either, theirHints)
		for context := range either {
			c.reported.count(ourHints[context] != theirHints[context])
		}
	}
	return c
}

func (c *comparison) addDeliveries(ours, theirs []callgraph.Delivery) {
	tally := func(d callgraph.Delivery, coldHinted, wronglyCold *int) {
		if d.IsCold && d.Ending == callgraph.Cold {
			*coldHinted++
		} else if !d.IsCold && d.Ending&callgraph.Cold != 0 {
			*wronglyCold++
		}
	}
	for i := range ours {
		c.delivered.count(ours[i] != theirs[i])
		tally(ours[i], &c.coldHinted.ours, &c.wronglyCold.ours)
		tally(theirs[i], &c.coldHinted.theirs, &c.wronglyCold.theirs)
		if !ours[i].IsCold {
			c.notCold++
		}
	}
}

func wantAgreement(t *testing.T, c comparison) {
	t.Helper()
	if c.crashes+c.modules.differing+c.reported.differing+c.delivered.differing > 0 {
		t.Errorf("ccgview and LLVM disagree: %+v", c)
	}
}
