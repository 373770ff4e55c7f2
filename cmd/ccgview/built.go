package main

import (
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/load"
)

const builtFlag = "built"

func addBuiltFlag(cmd *cobra.Command) {
	cmd.Flags().StringArray(builtFlag, nil, "audit this optimized program, or `FILE` with its plan; repeat it for shared libraries")
}

func builtPaths(cmd *cobra.Command) []string {
	paths, _ := cmd.Flags().GetStringArray(builtFlag) // it fails only for a command without the flag
	return paths
}

// openInputs opens a command's files, and those that it names as built.
func openInputs(cmd *cobra.Command, paths []string) (files []load.File, closeAll func(), err error) {
	if len(builtPaths(cmd)) > 0 && chosenSettings(cmd)["best-plan"] == true {
		return nil, nil, badUsage("--built shows what a build does, and --best-plan what another one could do; give only one of them")
	}
	built, closeBuilt, err := load.Open(builtPaths(cmd), cmd.InOrStdin())
	if err != nil {
		return nil, nil, err
	}
	files, closeOthers, err := load.Open(paths, cmd.InOrStdin())
	if err != nil {
		closeBuilt()
		return nil, nil, err
	}
	for i := range built {
		built[i].Built = true
		files = slices.DeleteFunc(files, func(f load.File) bool { return f.Name == built[i].Name })
	}
	return append(built, files...), func() { closeBuilt(); closeOthers() }, nil
}
