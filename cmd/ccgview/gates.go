package main

import (
	"errors"
	"fmt"
	"math"

	"ccgview/ccg/view"
)

// gates are the conditions that a build can ask for.
type gates struct {
	leastPercent float64
	noWrongHints bool
}

func (g gates) any() bool { return g.leastPercent > 0 || g.noWrongHints }

func (g gates) check(overview view.Overview) error {
	totals := overview.Totals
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
	if failures == nil {
		return nil
	}
	return &exitError{errors.Join(failures...), exitGateFailed}
}
