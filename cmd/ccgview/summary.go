package main

import (
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/report/text"
	"ccgview/ccg/view"
)

func summaryCommand() *cobra.Command {
	var list listing
	var gates gates
	cmd := &cobra.Command{
		Use:   "summary FILE...",
		Short: "Print totals, ranked allocations and ranked obstacles",
		Long: `Print how much cold memory gets a hint, the allocations with the most at stake, and
the obstacles that block the rest. With a gate, exit with status 3 if it fails.`,
		Example: `  ccgview summary memprof.profraw.1234 ./app
  ccgview summary app.memprofdata ./app --ave-lifetime-cold-threshold 10
  ccgview summary app.ll --what-if all
  ccgview summary build/ --json --fail-under 60 --fail-on-wrong-hints`,
		Args: needFiles,
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			if !(gates.leastPercent >= 0 && gates.leastPercent <= 100) {
				return badUsage("--fail-under takes a percent from 0 to 100")
			}
			return analyse(cmd, paths, list.analysisNeeds, func(a *analysis) error {
				if err := printSummary(cmd, a, &list); err != nil {
					return err
				}
				if claim := a.overview.Claim; gates.any() && claim.Evidence != view.Joined && claim.Evidence != view.Audited {
					// A gate that passes on weak evidence must not look like one that passed on the real program.
					tell(cmd.ErrOrStderr(), "ccgview: the gate has only this to go by. "+claim.Label+": "+claim.Caveat)
				}
				return gates.check(a.overview)
			})
		}),
	}
	list.addFlags(cmd)
	cmd.Flags().Float64Var(&gates.leastPercent, "fail-under", 0, "fail if less than this `PERCENT` of the cold bytes is hinted")
	cmd.Flags().BoolVar(&gates.noWrongHints, "fail-on-wrong-hints", false, "fail if anything that is not cold is sure to be hinted cold")
	return cmd
}

func printSummary(cmd *cobra.Command, a *analysis, list *listing) error {
	summary, err := a.Summary(list.rows(cmd))
	if err != nil {
		return err
	}
	whatIfs, err := list.runWhatIfs(a, summary.Obstacles)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if list.json {
		return printJSON(out, struct {
			view.Summary
			WhatIfs []view.WhatIf `json:"whatIfs,omitempty"`
		}{summary, whatIfs})
	}
	if summary.Allocations, err = withMostHarmful(a, summary.Allocations); err != nil {
		return err
	}
	return text.WriteSummary(out, summary, whatIfs, terminalOf(out))
}

// withMostHarmful adds the allocations that are most wrongly hinted, so that
// cutting the ranking never hides them.
func withMostHarmful(a *analysis, listed []view.Allocation) ([]view.Allocation, error) {
	const most = 3
	harmful, err := a.Allocations(view.ListQuery{Window: view.Window{Limit: most}, Filter: "wrong", Sort: "wrong"})
	for _, allocation := range harmful.Rows {
		if !slices.ContainsFunc(listed, func(other view.Allocation) bool { return other.Call == allocation.Call }) {
			listed = append(listed, allocation)
		}
	}
	return listed, err
}
