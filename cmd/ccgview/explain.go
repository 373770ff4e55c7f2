package main

import (
	"github.com/spf13/cobra"

	"ccgview/ccg/view"
)

func explainCommand() *cobra.Command {
	var list listing
	var allocation string
	var stacks bool
	cmd := &cobra.Command{
		Use:   "explain FILE... --alloc X",
		Short: "Show which hint each call stack of one allocation gets, and why",
		Long: `Show the copies that cloning makes of one allocation, which copy each of its contexts
(call stacks) reaches, what blocks those that miss their hint, and why each clone exists.`,
		Example: `  ccgview explain app.ll --alloc 3
  ccgview explain app.memprofdata ./app --alloc Parser::addToken --what-if all
  ccgview explain build/ --alloc Cache::insert --json`,
		Args: needFiles,
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			if allocation == "" {
				return badUsage("choose an allocation with --alloc. `ccgview summary` lists their ids and names")
			}
			return analyse(cmd, paths, list.analysisNeeds, func(a *analysis) error {
				return printExplanation(a, allocation, stacks, &list)
			})
		}),
	}
	cmd.Flags().StringVar(&allocation, "alloc", "", "the allocation: `X` is its id or part of its name")
	cmd.Flags().BoolVar(&stacks, "stacks", false, "show each listed context's frames, with the copy that each runs in")
	list.addFlags(cmd)
	return cmd
}

func printExplanation(a *analysis, allocation string, stacks bool, list *listing) error {
	call, err := a.FindAllocation(allocation)
	if err != nil {
		return err
	}
	explanation, err := a.Explain(call)
	if err != nil {
		return err
	}
	explanation.Passages = a.Passages(explanation.Split, a.sources)
	rows := list.rows(a.cmd)
	if stacks {
		for _, context := range view.FirstRows(explanation.Contexts, rows) {
			detail, err := a.Context(context.ID)
			if err != nil {
				return err
			}
			explanation.Stacks = append(explanation.Stacks, detail)
		}
	}
	whatIfs, err := list.runWhatIfs(a, view.FirstRows(explanation.Obstacles, rows))
	if err != nil {
		return err
	}
	if !list.json {
		return a.terminal.WriteExplanation(explanation, a.overview.Assumed, whatIfs, rows)
	}
	explanation.Contexts = view.FirstRows(explanation.Contexts, rows)
	explanation.Obstacles = view.FirstRows(explanation.Obstacles, rows)
	explanation.Clones = view.FirstRows(explanation.Clones, rows)
	return printJSON(a.terminal.Out, struct {
		view.Explanation
		Assumed []view.Obstacle `json:"assumed,omitempty"`
		WhatIfs []view.WhatIf   `json:"whatIfs,omitempty"`
	}{explanation, a.overview.Assumed, whatIfs})
}
