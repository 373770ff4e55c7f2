package main

import (
	"fmt"
	"slices"
	"strings"

	"ccgview/ccg"
)

// stageNames are all that --stage takes.
func stageNames() []string {
	names := []string{"before", "after"}
	for stage := range ccg.Assigned + 1 {
		names = append(names, stage.String(), stage.LLVMName())
	}
	return slices.Compact(names)
}

func stageHelp() string {
	var help strings.Builder
	for stage := range ccg.Assigned + 1 {
		fmt.Fprintf(&help, "  %-10s%s\n", stage, stage.LLVMName())
	}
	return help.String() + `"before" is the last stage before cloning, and "after" is the last of all.`
}
