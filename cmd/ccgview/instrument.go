package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"ccgview/ccg/recipe"
)

func instrumentCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:   "instrument -o DIR",
		Short: "Write a clang configuration that builds your project with the heap profiler",
		Long: `Write DIR/clang.cfg, which has all flags of a build with LLVM's heap profiler. Name it with
--config in CXX, and the project needs no edit. Each run of a program that is built
this way writes its profile into DIR. The other commands take DIR with one of those programs,
and leave out the runs of the rest.`,
		Example: "  ccgview instrument -o runs\n  " + recipe.BuildCommand("runs", "profiled"),
		Args:    cobra.NoArgs,
		RunE: action(func(cmd *cobra.Command, _ []string) error {
			if err := checkFolder(folder); err != nil {
				return err
			}
			if _, err := writeAll(cmd, folder, []recipe.File{recipe.Profiling()}, nil); err != nil {
				return err
			}
			return terminalOf(cmd.OutOrStdout()).WriteInstrumented(filepath.Clean(folder))
		}),
	}
	addFolderFlag(cmd, &folder)
	return cmd
}
