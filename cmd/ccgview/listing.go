package main

import (
	"github.com/spf13/cobra"

	"ccgview/ccg/view"
)

// listing holds the flags that summary, explain and diff share.
type listing struct {
	analysisNeeds
	json    bool
	top     uint
	whatIfs []string
}

func (l *listing) addRowFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&l.json, "json", false, "print JSON, with every row unless --top is given")
	flags.UintVar(&l.top, "top", 10, "show `N` rows of each list; 0 is all")
}

func (l *listing) addFlags(cmd *cobra.Command) {
	l.addRowFlags(cmd)
	cmd.Flags().StringArrayVar(&l.whatIfs, "what-if", nil,
		"show what you would gain if the obstacle with this `ID` were gone; \"all\" tries each one listed")
	addAssumeFlag(cmd, &l.analysisNeeds)
}

// rows is the length of each list, or 0 for all.
func (l *listing) rows(cmd *cobra.Command) int {
	if l.json && !cmd.Flags().Changed("top") {
		return 0
	}
	return int(min(l.top, 1<<30))
}

// runWhatIfs tries each obstacle that was asked for, one at a time.
func (l *listing) runWhatIfs(a *analysis, listed []view.Obstacle) ([]view.WhatIf, error) {
	defer a.progress.clear()
	var ids []string
	for _, id := range l.whatIfs {
		if id != "all" {
			ids = append(ids, id)
			continue
		}
		for _, obstacle := range listed {
			if obstacle.Resolvable {
				ids = append(ids, obstacle.ID)
			}
		}
	}
	return a.WhatIfs(ids)
}
