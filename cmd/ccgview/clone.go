package main

import (
	"github.com/spf13/cobra"

	"ccgview/ccg/engine"
)

func cloneCommand() *cobra.Command {
	var request engine.LLVMRequest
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
			if request == (engine.LLVMRequest{}) && !cmd.Flags().Changed("remarks") {
				request.Remarks = true
			}
			return analyse(cmd, paths, analysisNeeds{callText: request.Dump}, func(a *analysis) error {
				if a.overview.Prediction {
					tell(cmd.ErrOrStderr(), "ccgview: these decisions are a prediction from a profile.")
				}
				a.tellIfNothingCold(cmd)
				a.progress.stop()
				return a.WriteLLVM(cmd.OutOrStdout(), request)
			})
		}),
	}
	flags := cmd.Flags()
	flags.BoolVar(&request.Remarks, "remarks", false, "print the clones made, the calls redirected and the hints given")
	flags.BoolVar(&request.HintedSizes, "report-hinted-sizes", false, "print each context's size and the hint that the graph gives it")
	flags.BoolVar(&request.Dump, "dump-ccg", false, "print the graph at each stage")
	return cmd
}
