package main

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ccgview/ccg/engine"
	"ccgview/ccg/load"
	"ccgview/ccg/recipe"
	"ccgview/ccg/view"
)

func tuneCommand() *cobra.Command {
	var folder string
	var list listing
	var request view.FixesRequest
	var wanted view.TunedFolderRequest
	cmd := &cobra.Command{
		Use:   "tune FILE... -o DIR",
		Short: "Write a repaired profile and the flags that win lost hints back",
		Long: `Read the runs of a program with its binary, or a profile with the objects that were
compiled with it, and write into DIR:

  clang.cfg           all flags of the build, as CXX="clang++ --config=DIR/clang.cfg"
  tuned.memprofdata   the profile with its repairs, to use in place of the old one
  compile.flags       to add to MemProf flags of your own, as clang++ @DIR/compile.flags
  link.flags          the same for the link

Given several runs, it merges them, which llvm-profdata cannot do for indexed profiles.
A context is then cold only if it is cold in all runs that have it.

Print what each remedy gains and costs, and what is still blocked. A remedy that changes
the program or its build is only described, unless it is allowed. The result never has
more wrong hints than the build has now, unless you add --allow wrong-hints. With
--best-plan, each link calls ccgview replan. That is the default for runs without
objects, since only the link can then check the clones.

If you set no thresholds and nothing is cold at LLVM's defaults, ccgview chooses thresholds
at which the cold memory takes at most 1% of the accesses.

No input is changed, and either all files are written or none.

The remedies are ` + strings.Join(engine.RemedyIDs(), ", ") + ".",
		Example: `  ccgview tune runs profiled/app --best-plan --allocator jemalloc -o tuned
  ccgview tune app.memprofdata objects -o tuned
  ccgview tune app.memprofdata objects -o tuned --allow new-infallible --skip late-inlining`,
		Args: needFiles,
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			named := slices.Concat(request.Allow, request.Skip)
			if err := cmp.Or(checkFolder(folder), engine.CheckRemedies(named), engine.CheckAllocator(wanted.Allocator)); err != nil {
				return err
			}
			request.Top = list.rows(cmd)
			needs := analysisNeeds{leaveOut: func(file load.File) bool {
				return slices.Contains(engine.TunedFolderNames, filepath.Base(file.Name)) && isEarlierOutput(file, folder, paths)
			}}
			return analyse(cmd, paths, needs, func(a *analysis) error { return writeTuned(a, request, wanted, folder, list.json) })
		}),
	}
	addFolderFlag(cmd, &folder)
	flags := cmd.Flags()
	flags.StringSliceVar(&request.Allow, "allow", nil,
		"use this `REMEDY` if it gains, although it changes the program or its build, or adds wrong hints")
	flags.StringSliceVar(&request.Skip, "skip", nil, "do without this `REMEDY`; may be repeated")
	flags.StringVar(&wanted.Allocator, "allocator", "",
		"link with this `ALLOCATOR` that takes hints: "+strings.Join(recipe.AllocatorNames(), ", "))
	flags.BoolVar(&list.json, "json", false, "print JSON, with every obstacle unless --top is given")
	flags.UintVar(&list.top, "top", 10, "show `N` of the obstacles that remain; 0 is all")
	choices := map[string][]string{"allow": engine.RemedyIDs(), "skip": engine.RemedyIDs(), "allocator": recipe.AllocatorNames()}
	for name, values := range choices {
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
	}
	return cmd
}

func writeTuned(a *analysis, request view.FixesRequest, wanted view.TunedFolderRequest, folder string, asJSON bool) error {
	if err := a.budgetIfNothingCold(); err != nil {
		return err
	}
	fixes, err := a.ChooseFixes(request)
	if err != nil {
		return err
	}
	for _, remedy := range fixes.Remedies {
		if remedy.IsWritten() {
			wanted.Remedies = append(wanted.Remedies, remedy.ID)
		}
	}
	done := view.Tuned{Version: view.Version, Fixes: fixes, Notes: a.overview.Notes}
	wanted.Folder = absolute(folder)
	wanted.Command, _ = os.Executable() // without it, the link looks in PATH
	files, err := a.TunedFolder(wanted)
	if err != nil {
		return err
	}
	a.progress.clear()
	if done.Files, err = writeAll(a.cmd, folder, files, a.files); err != nil {
		return err
	}
	a.tellIfNothingCold()
	if asJSON {
		return printJSON(a.terminal.Out, done)
	}
	allocator, _ := recipe.AllocatorNamed(wanted.Allocator)
	return a.terminal.WriteTuned(done, allocator)
}
