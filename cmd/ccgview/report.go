package main

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/svg"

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
					a.shownSources()
				}
				return writeReport(a, a.Study, request)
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

// reporter is an analysis or a comparison. Either makes its report in two steps, between which Graphviz runs.
type reporter[Request any] interface {
	ReportDrawings(Request) (dots []string, err error)
	Report(request Request, svgs []string) (string, error)
}

func writeReport[Request any](a *analysis, from reporter[Request], request Request) error {
	drawings, err := from.ReportDrawings(request)
	if err != nil {
		return err
	}
	svgs := make([]string, len(drawings))
	for i, dot := range drawings {
		a.progress.show(view.Progress{Step: "Laying out the drawings", Done: int64(i), Total: int64(len(drawings))})
		laidOut, err := graphviz.Render(a.cmd.Context(), dot, "svg")
		if err != nil {
			return err
		}
		svgs[i] = string(laidOut)
	}
	report, err := from.Report(request, svgs)
	a.progress.clear()
	if err != nil {
		return err
	}
	small, err := minified(report)
	if err != nil {
		return err
	}
	return writeOutput(a.cmd, a.needs.output, small)
}

// minified is no part of the engine, as the minifier would add a sixth to the live page.
func minified(report string) ([]byte, error) {
	minifier := minify.New()
	minifier.Add("text/html", &html.Minifier{KeepQuotes: true, KeepEndTags: true})
	minifier.AddFunc("text/css", css.Minify)
	minifier.AddFunc("image/svg+xml", svg.Minify)
	return minifier.Bytes("text/html", []byte(report))
}
