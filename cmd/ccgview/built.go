package main

import (
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/load"
)

const builtFlag = "built"

func addBuiltFlag(cmd *cobra.Command) {
	cmd.Flags().StringArray(builtFlag, nil, "read the hints from this `FILE`, an optimized program or its IR after cloning; "+
		"repeat it for shared libraries")
}

func builtPaths(cmd *cobra.Command) []string {
	paths, _ := cmd.Flags().GetStringArray(builtFlag) // it fails only for a command without the flag
	return paths
}

// openInputs opens a command's files, and those that it names as built.
func (a *analysis) openInputs(paths []string) ([]load.File, error) {
	if len(builtPaths(a.cmd)) > 0 && chosenSettings(a.cmd)["best-plan"] == true {
		return nil, badUsage("--built shows what a build does, and --best-plan what another one could do; give only one of them")
	}
	built, err := a.open(builtPaths(a.cmd))
	if err != nil {
		return nil, err
	}
	files, err := a.open(paths)
	for i := range built {
		built[i].Built = true
		files = slices.DeleteFunc(files, func(f load.File) bool { return f.Name == built[i].Name })
	}
	return append(built, files...), err
}
