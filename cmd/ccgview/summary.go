package main

import (
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/view"
)

func summaryCommand() *cobra.Command {
	var list listing
	var gates gates
	var ladder view.LadderRequest
	cmd := &cobra.Command{
		Use:   "summary FILE...",
		Short: "Print how much cold memory gets a hint, and what blocks the rest",
		Long: `Print how much cold memory gets a hint, the allocations with the most at stake, and
the obstacles that block the rest. The --fail-... flags are gates for CI: if one of them
fails, the exit status is 3.`,
		Example: `  ccgview summary memprof.profraw.1234 ./app
  ccgview summary app.memprofdata ./app --ave-lifetime-cold-threshold 10
  ccgview summary app.ll --what-if all
  ccgview summary build/ --json --fail-under 60 --fail-on-wrong-hints
  ccgview summary app.memprofdata build/ --baseline main.json --fail-on-loss 5`,
		Args: needFiles,
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			if err := gates.complete(cmd); err != nil {
				return err
			}
			baseline, err := readBaseline(gates.baseline)
			if err != nil {
				return err
			}
			list.asCompiled = gates.any()
			return analyse(cmd, paths, list.analysisNeeds, func(a *analysis) error {
				var since *view.SinceBaseline
				if baseline != nil {
					since = new(baseline.Since(a.SummaryWithoutPlans(0)))
				}
				if err := printSummary(a, &list, ladder, since); err != nil {
					return err
				}
				if claim := a.overview.Claim; gates.any() && claim.Evidence.Weakness() != "" {
					// A gate that passes on weak evidence must not look like one that passed on the real program.
					a.warn("the gate was checked on incomplete evidence. " + claim.Label + ": " + claim.Caveat)
				}
				if gates.limitsLoss {
					for _, caveat := range since.Caveats {
						a.warn(caveat)
					}
				}
				return gates.judge(a, since)
			})
		}),
	}
	list.addFlags(cmd)
	cmd.Flags().BoolVar(&ladder.EvenIfSlow, "ladder", false, "show what the fixes and the best plan would gain, even if that takes long")
	gates.addFlags(cmd)
	return cmd
}

func printSummary(a *analysis, list *listing, ladder view.LadderRequest, since *view.SinceBaseline) error {
	var summary view.FullSummary
	var err error
	if list.json {
		summary.Summary, err = a.Summary(list.rows(a.cmd))
	} else {
		summary.Summary = a.SummaryWithoutPlans(list.rows(a.cmd)) // The text has them in its ladder.
	}
	if err != nil {
		return err
	}
	whatIfs, err := list.runWhatIfs(a, summary.Obstacles)
	if err != nil {
		return err
	}
	if !list.json {
		if err := a.terminal.WriteHeadline(summary.Overview); err != nil {
			return err
		}
	}
	summary.Ladder, err = a.Ladder(ladder)
	a.progress.clear()
	if err != nil {
		return err
	}
	if list.json {
		return printJSON(a.terminal.Out, struct {
			view.FullSummary
			WhatIfs  []view.WhatIf       `json:"whatIfs,omitempty"`
			Baseline *view.SinceBaseline `json:"baseline,omitempty"`
		}{summary, whatIfs, since})
	}
	const mostHarmful = 3
	for _, harmful := range a.MostHarmful(mostHarmful) {
		if !slices.ContainsFunc(summary.Allocations, func(listed view.Allocation) bool { return listed.Call == harmful.Call }) {
			summary.Allocations = append(summary.Allocations, harmful)
		}
	}
	if err := a.terminal.WriteSummary(summary, whatIfs); err != nil || since == nil {
		return err
	}
	return a.terminal.WriteSinceBaseline(*since, list.rows(a.cmd))
}
