package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"ccgview/ccg/view"
)

// gates are the conditions that a build can ask for.
type gates struct {
	leastPercent float64
	noWrongHints bool
	baseline     string
	// mostLoss counts only if limitsLoss is set, since 0 allows none.
	mostLoss   float64
	limitsLoss bool
	// mostAccesses counts only if limitsAccesses is set.
	mostAccesses   float64
	limitsAccesses bool
	// isAsked is also true of --fail-under 0, which only a broken program fails.
	isAsked bool
}

func (g *gates) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Float64Var(&g.leastPercent, "fail-under", 0, "fail if less than this `PERCENT` of the cold bytes is hinted")
	flags.BoolVar(&g.noWrongHints, "fail-on-wrong-hints", false, "fail if anything that is not cold is sure to be hinted cold")
	flags.Float64Var(&g.mostAccesses, "fail-on-accesses", 0, "fail if hinted memory takes more than this `PERCENT` of the heap's accesses")
	flags.StringVar(&g.baseline, "baseline", "", "compare with this `FILE`, which holds the output of an earlier summary --json")
	flags.Float64Var(&g.mostLoss, "fail-on-loss", 0, "fail if the hinted cold bytes are more than this `PERCENT` below the baseline's")
}

// complete takes what the flags' values do not show, and refuses what makes no sense.
func (g *gates) complete(cmd *cobra.Command) error {
	g.limitsLoss, g.limitsAccesses = cmd.Flags().Changed("fail-on-loss"), cmd.Flags().Changed("fail-on-accesses")
	for _, name := range []string{"fail-on-accesses", "fail-under", "fail-on-loss"} {
		if percent, _ := cmd.Flags().GetFloat64(name); !(percent >= 0 && percent <= 100) {
			return badUsage("--%s takes a percent from 0 to 100", name)
		}
	}
	switch {
	case g.baseline != "" && chosenSettings(cmd)[view.LiveOption] == true:
		return badUsage("a baseline is compared by allocated bytes, so leave out --live")
	case g.baseline == "" && (g.limitsLoss || cmd.Flags().Changed("baseline")):
		return badUsage("name the baseline to compare with, as in --baseline OLD.json")
	}
	g.isAsked = g.any() || cmd.Flags().Changed("fail-under")
	return nil
}

func (g *gates) any() bool {
	return g.leastPercent > 0 || g.noWrongHints || g.limitsLoss || g.limitsAccesses
}

// judge lets the gates pass only on figures that are of the build, at thresholds that are known.
func (g *gates) judge(a *analysis, since *view.SinceBaseline) error {
	if breakage := a.overview.Claim.Breakage; breakage != "" && g.isAsked {
		return &exitError{errors.New("the gate fails. " + breakage), exitGateFailed}
	}
	if !g.any() {
		return nil
	}
	if err := g.check(a.overview, since); err != nil {
		return err
	}
	switch grounds := a.ByAllocatedBytes().Grounds(); {
	case grounds.IgnoredBuild != "":
		return &exitError{errors.New("the gate fails: " + grounds.IgnoredBuild), exitGateFailed}
	case grounds.GuessedThresholds != "":
		return badUsage("the gate needs the thresholds: %s", grounds.GuessedThresholds)
	}
	return nil
}

// checkAccesses counts every hint that may be given: those that depend on callers, and the most that ties allow.
func checkAccesses(overview view.Overview, mostPercent float64) error {
	if overview.Live == nil {
		return fmt.Errorf("--fail-on-accesses %g: only a profile tells the accesses. Add the one that the code was compiled with",
			mostPercent)
	}
	u := overview.Totals.Usage
	hinted := u.Hinted.Accesses + u.Wrong.Accesses
	if ties := overview.Ties; ties != nil {
		hinted = max(hinted, ties.MostHinted.Accesses+ties.MostWrong.Accesses)
	}
	percent := view.PercentOf(hinted+u.Dependent.Accesses+u.MaybeWrong.Accesses+u.Unknown.Accesses, u.Heap().Accesses)
	if percent <= mostPercent {
		return nil
	}
	return fmt.Errorf("--fail-on-accesses %g: memory that is or may be hinted takes %.3g%% of the heap's accesses", mostPercent, percent)
}

func (g *gates) check(overview view.Overview, since *view.SinceBaseline) error {
	totals := overview.Ties.AtBadEnd(overview.Totals)
	unit, hinted, cold, wrong := "bytes", totals.HintedColdBytes, totals.ColdBytes, totals.WronglyHintedBytes
	if !overview.HasSizes {
		unit = "contexts"
		hinted, cold, wrong = uint64(totals.HintedColdContexts), uint64(totals.ColdContexts), uint64(totals.WronglyHintedContexts)
	}

	var failures []error
	switch percent := 100 * float64(hinted) / float64(cold); {
	case g.leastPercent > 0 && cold == 0:
		// Passing would hide a profile that is too short to be of use.
		failures = append(failures, fmt.Errorf("--fail-under %g: nothing is cold, so nothing is hinted", g.leastPercent))
	case percent < g.leastPercent:
		failures = append(failures, fmt.Errorf("--fail-under %g: %g%% of the cold %s are hinted",
			g.leastPercent, math.Floor(100*percent)/100, unit))
	}
	if g.noWrongHints && totals.WronglyHintedContexts > 0 {
		failures = append(failures, fmt.Errorf("--fail-on-wrong-hints: not-cold %s hinted cold: %d", unit, wrong))
	}
	if g.limitsAccesses {
		failures = append(failures, checkAccesses(overview, g.mostAccesses))
	}
	if g.limitsLoss {
		failures = append(failures, checkLossAtBadEnd(since, overview, g.mostLoss))
	}
	if err := errors.Join(failures...); err != nil {
		if totals != overview.Totals {
			err = fmt.Errorf("%w\nThis version of LLVM may order equally ranked callers differently, "+
				"so the gates use the worst result of several orders. Add the link's indexes for the exact figure", err)
		}
		return &exitError{err, exitGateFailed}
	}
	return nil
}
