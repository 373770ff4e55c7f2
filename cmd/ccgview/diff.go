package main

import "github.com/spf13/cobra"

func diffCommand() *cobra.Command {
	var list listing
	cmd := &cobra.Command{
		Use:   "diff [FILE...] --old FILE --new FILE",
		Short: "Compare two builds, two profiles, or a prediction and its audit",
		Long: `Print the change in the totals, the allocations that gained and lost, the obstacles that
came and went, and the clones. Each side can be anything that summary takes. Files that
follow neither --old nor --new belong to both sides. With -o, write a static report instead.`,
		Example: `  ccgview diff app.memprofdata --old old/objects --new new/objects
  ccgview diff profiled/ --old objects/ --new final/app
  ccgview diff --old old.profraw --old old/app --new new.profraw --new new/app -o diff.html`,
		Args: func(_ *cobra.Command, paths []string) error { return list.sides.check(paths, true) },
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			if cmd.Flags().Changed("output") && list.output == "" {
				return badUsage("name the file to write, as in -o diff.html")
			}
			if err := refuseInputFormat(list.output); err != nil {
				return err
			}
			return analyse(cmd, paths, list.analysisNeeds, func(a *analysis) error {
				comparison, err := a.engine.Compared()
				top := list.rows(cmd)
				switch {
				case err != nil:
					return err
				case list.output != "" && top < 1:
					return badUsage("--top must be at least 1 for a report")
				case list.output != "":
					return writeReport(a, comparison, top)
				case list.json:
					return printJSON(a.terminal.Out, comparison.Changes(top))
				default:
					return a.terminal.WriteComparison(comparison.Changes(top))
				}
			})
		}),
	}
	list.sides.addFlags(cmd)
	list.addRowFlags(cmd)
	cmd.Flags().StringVarP(&list.output, "output", "o", "", "write a static report to this `FILE`, with --top allocations drawn")
	cmd.MarkFlagsMutuallyExclusive("json", "output")
	addAssumeFlag(cmd, &list.analysisNeeds)
	return cmd
}
