package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"ccgview/ccg/diff"
	"ccgview/ccg/view"
)

// readBaseline is nil for no path.
func readBaseline(path string) (*diff.Baseline, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: the baseline cannot be opened (%w). Save one with ccgview summary --json", path, errors.Unwrap(err))
	}
	defer file.Close()
	return diff.ReadBaseline(path, file)
}

// checkLoss fails if the hinted cold memory fell by more than a share of what the baseline had.
func checkLoss(since *view.SinceBaseline, now view.Totals, mostPercent float64) error {
	m := view.Measure{Sized: since.HasSizes}
	before, after := m.Weight(view.OutcomesOf(since.Totals).Hinted), m.Weight(view.OutcomesOf(now).Hinted)
	if after >= before || 100*float64(before-after) <= mostPercent*float64(before) {
		return nil
	}
	const mostNamed = 5
	lines := []string{fmt.Sprintf("--fail-on-loss %g: %s", mostPercent, since.Headline)}
	for _, loser := range view.FirstRows(since.Losers, mostNamed) {
		lines = append(lines, "  "+loser.Subject().Text()+loser.Qualifier()+" lost "+m.Amount(loser.Lost))
	}
	return errors.New(strings.Join(lines, "\n"))
}

// checkLossAtBadEnd also compares the bad ends of the ranges that ties allow. Against
// the baseline's predicted figure, a build that has not changed at all could fail.
func checkLossAtBadEnd(since *view.SinceBaseline, now view.Overview, mostPercent float64) error {
	if err := checkLoss(since, now.Totals, mostPercent); err != nil || now.Ties == nil {
		return err
	}
	before, after := since.Ties.AtBadEnd(since.Totals), now.Ties.AtBadEnd(now.Totals)
	atBadEnd := view.SinceBaseline{HasSizes: since.HasSizes, Totals: before}
	atBadEnd.Headline = view.Measure{Sized: since.HasSizes}.ChangeOfHinted(before, after) + " That is the worst result among " +
		"the orders in which this version of LLVM may clone."
	return checkLoss(&atBadEnd, after, mostPercent)
}
