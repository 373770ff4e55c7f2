package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ccgview/ccg"
	"ccgview/ccg/view"
	"ccgview/cmd/ccgview/internal/graphviz"
)

var drawingFormats = []string{"svg", "png", "dot"}

type graphFlags struct {
	analysisNeeds
	request              view.DrawRequest
	allocation, function string
}

func graphCommand() *cobra.Command {
	var g graphFlags
	cmd := &cobra.Command{
		Use:   "graph FILE... -o OUT",
		Short: "Draw the context graph as SVG, PNG or DOT",
		Long: `Draw one allocation, one context, one function or the whole program, at any stage.
The format follows the extension of OUT; standard output gets DOT.

Stages, in order, with LLVM's names:
` + stageHelp(),
		Example: `  ccgview graph app.ll --alloc Parser::addToken -o after.svg
  ccgview graph app.ll --alloc 3 --stage before -o before.png
  ccgview graph app.ll --context 12 --stage postbuild --all -o context.dot`,
		Args: needFiles,
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			if err := g.validate(cmd); err != nil {
				return err
			}
			return analyse(cmd, paths, g.analysisNeeds, g.draw)
		}),
	}
	addOutputFlag(cmd, &g.output, drawingFormats...)
	flags := cmd.Flags()
	flags.StringVar(&g.allocation, "alloc", "", "draw one allocation: `X` is LLVM's id of it or part of its name")
	flags.IntVar(&g.request.Context, "context", 0, "draw the context with LLVM's id `N`")
	flags.StringVar(&g.function, "function", "", "draw the function with this `NAME`, or part of one")
	flags.StringVar(&g.request.Stage, "stage", "after", "draw the graph at this `STAGE`")
	flags.BoolVar(&g.request.All, "all", false, "fold and hide nothing; a large graph may take minutes to lay out")
	addAssumeFlag(cmd, &g.analysisNeeds)
	cmd.MarkFlagsMutuallyExclusive("alloc", "context", "function")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("stage", cobra.FixedCompletions(stageNames(), cobra.ShellCompDirectiveNoFileComp)))
	return cmd
}

func (g *graphFlags) format() string {
	if g.output == "-" {
		return "dot"
	}
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(g.output), "."))
}

func (g *graphFlags) validate(cmd *cobra.Command) error {
	switch {
	case !slices.Contains(drawingFormats, g.format()):
		return badUsage("%s must end in .svg, .png or .dot", g.output)
	case !slices.Contains(stageNames(), g.request.Stage):
		return badUsage("there is no stage %q. The stages are %s", g.request.Stage, strings.Join(stageNames(), ", "))
	case cmd.Flags().Changed("context") && g.request.Context < 1:
		return badUsage("context ids start at 1")
	case cmd.Flags().Changed("alloc") && g.allocation == "", cmd.Flags().Changed("function") && g.function == "":
		return badUsage("the name of what to draw is empty")
	}
	return nil
}

func (g *graphFlags) draw(a *analysis) error {
	a.tellIfNothingCold()
	if g.allocation != "" {
		call, err := a.FindAllocation(g.allocation)
		if err != nil {
			return err
		}
		g.request.Allocation = &call
	}
	if g.function != "" {
		function, err := findFunction(a, g.function)
		if err != nil {
			return err
		}
		g.request.Function = &function
	}
	drawing, err := a.ExportDrawing(g.request)
	if err != nil {
		return err
	}

	if g.format() == "png" {
		if err := graphviz.CheckPNG(drawing.Width, drawing.Height); err != nil {
			return err
		}
	}
	data := []byte(drawing.DOT)
	if g.format() != "dot" {
		a.progress.show(view.Progress{Step: "Laying out the drawing"})
		if data, err = graphviz.Render(a.cmd.Context(), drawing.DOT, g.format()); err != nil {
			return err
		}
	}
	a.progress.clear()
	switch hidden := drawing.Hidden; {
	case hidden.Nodes > 0:
		tell(a.cmd.ErrOrStderr(), hidden.Text+" --all draws everything.")
	case hidden.Text != "":
		tell(a.cmd.ErrOrStderr(), hidden.Text)
	}
	return writeOutput(a.cmd, g.output, data)
}

// findFunction prefers a whole name to a part of one, and never guesses among several.
func findFunction(a *analysis, name string) (ccg.FuncID, error) {
	found := a.FunctionPage(view.ListQuery{Search: name})
	matches := slices.DeleteFunc(slices.Clone(found.Rows), func(f view.FunctionRow) bool {
		return name != f.Name && name != f.Function && name != f.Symbol
	})
	if len(matches) == 0 {
		matches = found.Rows
	}
	switch len(matches) {
	case 0:
		return ccg.NoFunc, badUsage("no function in the graph has %q in its name", name)
	case 1:
		return matches[0].Func, nil
	}
	var candidates strings.Builder
	for _, f := range view.FirstRows(matches, 10) {
		fmt.Fprintf(&candidates, "\n  %s  %s", f.Name, f.Symbol)
	}
	return ccg.NoFunc, badUsage("%d functions match %q. Give a whole name or symbol, such as:%s", len(matches), name, &candidates)
}
