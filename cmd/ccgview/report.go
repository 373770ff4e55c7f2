package main

import (
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/engine"
	"ccgview/ccg/view"
	"ccgview/cmd/ccgview/internal/graphviz"
)

func reportCommand() *cobra.Command {
	var needs analysisNeeds
	var request engine.ReportRequest
	var allocations []string
	cmd := &cobra.Command{
		Use:   "report FILE... -o OUT.html",
		Short: "Write a static report",
		Long: `Write one HTML file to attach to a bug or keep from a build: the headline, the ranked
allocations and obstacles, and the top allocations drawn before and after. It needs
no scripts, and holds only what it shows.`,
		Example: `  ccgview report app.memprofdata ./app -o report.html
  ccgview report build/ --top 25 -o report.html
  ccgview report app.ll --alloc 3 --alloc Cache::insert -o report.html`,
		Args: needFiles,
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			if request.Top < 1 {
				return badUsage("--top must be at least 1")
			}
			if slices.Contains(allocations, "") {
				return badUsage("--alloc needs an id or part of a name")
			}
			return analyse(cmd, paths, needs, func(a *analysis) error {
				for _, allocation := range allocations {
					call, err := a.FindAllocation(allocation)
					if err != nil {
						return err
					}
					request.Allocations = append(request.Allocations, call)
				}
				if needs.sources {
					request.Sources = a.sources
					if _, err := a.shownSources(cmd); err != nil {
						return err
					}
				}
				html, err := renderReport(cmd, a, request)
				if err != nil {
					return err
				}
				return writeReport(cmd, needs.output, html)
			})
		}),
	}
	addOutputFlag(cmd, &needs.output, "html")
	cmd.Flags().IntVar(&request.Top, "top", 10, "draw and explain the first `N` allocations")
	cmd.Flags().StringArrayVar(&allocations, "alloc", nil,
		"show this allocation instead: `X` is its id or part of its name; may be repeated")
	addAssumeFlag(cmd, &needs)
	addSourcesFlag(cmd, &needs)
	cmd.MarkFlagsMutuallyExclusive("top", "alloc")
	return cmd
}

func renderReport(cmd *cobra.Command, a *analysis, request engine.ReportRequest) (string, error) {
	drawings, err := a.ReportDrawings(request)
	if err != nil {
		return "", err
	}
	svgs, err := layOutAll(cmd, a, drawings)
	if err != nil {
		return "", err
	}
	return a.Report(request, svgs)
}

// layOutAll turns DOT into SVG.
func layOutAll(cmd *cobra.Command, a *analysis, drawings []string) ([]string, error) {
	defer a.progress.clear()
	svgs := make([]string, len(drawings))
	for i, dot := range drawings {
		a.progress.show(view.Progress{Step: "Laying out the drawings", Done: int64(i), Total: int64(len(drawings))})
		svg, err := graphviz.Render(cmd.Context(), dot, "svg")
		if err != nil {
			return nil, err
		}
		svgs[i] = string(svg)
	}
	return svgs, nil
}
