package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/engine"
	"ccgview/ccg/load"
	"ccgview/ccg/load/thinindex"
	"ccgview/ccg/recipe"
	"ccgview/cmd/ccgview/internal/dtlto"
)

// distribute is replan in the middle of a link: it rewrites the indexes that lld has made, and runs the backends.
func distribute(cmd *cobra.Command, folder, jobsFile string) error {
	link, err := dtlto.Read(jobsFile)
	if err != nil {
		return err
	}
	// lld gives the backends none of the link's options for LLVM.
	flags := append(recipe.Prefixed("-mllvm=", recipe.CloningOptions), "@"+filepath.Join(folder, load.LinkFlags))
	indexes, err := indexesOf(link)
	if err != nil {
		return err
	}
	// Most links of a build, such as its tests of the compiler, have nothing to plan and need not wait for the profile.
	if slices.ContainsFunc(indexes, thinindex.File.HasLists) {
		more, err := replanInPlace(cmd, folder, link, indexes)
		if err != nil {
			return fmt.Errorf("cannot plan the link of %s: %w", link.Common.Output, err)
		}
		flags = append(flags, more...)
	}
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	return link.Run(ctx, flags, cmd.ErrOrStderr())
}

// indexesOf names each after its object, as a link with -Wl,--thinlto-index-only would.
func indexesOf(link *dtlto.Link) (indexes []thinindex.File, err error) {
	for _, job := range link.Jobs {
		data, err := os.ReadFile(job.Index())
		if err != nil {
			return nil, err
		}
		indexes = append(indexes, thinindex.File{Name: job.Object() + thinindex.Suffix, Data: data})
	}
	return indexes, nil
}

// replanInPlace returns the flags that the backends need for the new plan.
func replanInPlace(cmd *cobra.Command, folder string, link *dtlto.Link, indexes []thinindex.File) (flags []string, err error) {
	paths := []string{filepath.Join(folder, recipe.ProfileName)}
	for _, job := range link.Jobs {
		paths = append(paths, job.Object())
	}
	files, closeFiles, err := load.Open(paths, nil)
	if err != nil {
		return nil, err
	}
	defer closeFiles()
	planned, err := engine.PlanLink(files, indexes, chosenSettings(cmd))
	if err != nil {
		return nil, err
	}
	for i, job := range link.Jobs {
		if err := os.WriteFile(job.Index(), planned.Indexes[i].Data, 0o666); err != nil {
			return nil, err
		}
	}
	if !planned.IsOfAnotherProgram {
		tell(cmd.ErrOrStderr(), "ccgview: "+link.Common.Output+": "+planned.Headline)
	}
	return recipe.Prefixed("-mllvm=", planned.BackendOptions), nil
}
