package main

import (
	"github.com/spf13/cobra"

	"ccgview/ccg/report/llvm"
)

func cloneCommand() *cobra.Command {
	var lines llvm.Lines
	cmd := &cobra.Command{
		Use:   "clone FILE...",
		Short: "Print the decisions in LLVM's own line formats",
		Long: `Print the decisions as opt and lld print them, with mangled names, so that scripts
written for LLVM keep working. Without a flag, print the remarks.`,
		Example: `  ccgview clone app.ll --remarks --report-hinted-sizes
  ccgview clone build/*.o --allow-recursive-callsites=false
  ccgview clone app.ll --dump-ccg --verify`,
		Args: needFiles,
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			if !lines.HintedSizes && !lines.Dump && !cmd.Flags().Changed("remarks") {
				lines.Remarks = true
			}
			return analyse(cmd, paths, analysisNeeds{callText: lines.Dump}, func(a *analysis) error {
				if a.overview.Prediction {
					a.warn("these decisions are a prediction from a profile.")
				}
				a.tellIfNothingCold()
				a.progress.stop()
				return a.WriteLLVM(cmd.OutOrStdout(), lines)
			})
		}),
	}
	flags := cmd.Flags()
	flags.BoolVar(&lines.Remarks, "remarks", false, "print the clones made, the calls redirected and the hints given")
	flags.BoolVar(&lines.HintedSizes, "report-hinted-sizes", false, "print each context's size and the hint that LLVM "+
		"reports for it")
	flags.BoolVar(&lines.Dump, "dump-ccg", false, "print the graph at each stage")
	return cmd
}
