package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ccgview/ccg/engine"
	"ccgview/ccg/load"
	"ccgview/ccg/report/text"
	"ccgview/ccg/view"
)

func tuneCommand() *cobra.Command {
	var folder string
	var list listing
	var request view.FixesRequest
	cmd := &cobra.Command{
		Use:   "tune FILE... -o DIR",
		Short: "Write a repaired profile and the flags that win lost hints back",
		Long: `Read a profile, best with the objects that were compiled with it, and write into DIR:

  tuned.memprofdata   the profile with its repairs, to use in place of the old one
  compile.flags       to add to the usual MemProf flags, as clang++ @DIR/compile.flags
  link.flags          the same for the link

Print what each remedy gains and costs, and what is still blocked. A remedy that changes
the program or its build is only described, unless it is allowed. The result never has
more wrong hints than the build has now, unless you add --allow wrong-hints. With
--best-plan, choose the remedies for a build with ccgview replan.

No input is changed, and either all three files are written or none.

The remedies are ` + strings.Join(engine.RemedyIDs(), ", ") + ".",
		Example: `  ccgview tune app.memprofdata objects -o tuned
  ccgview tune app.memprofdata objects -o tuned --allow new-infallible --skip late-inlining`,
		Args: needFiles,
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			if err := engine.CheckRemedies(slices.Concat(request.Allow, request.Skip)); err != nil {
				return err
			}
			request.Top = list.rows(cmd)
			needs := analysisNeeds{leaveOut: func(file load.File) bool {
				return slices.Contains(engine.TunedFileNames, filepath.Base(file.Name)) && isEarlierOutput(file, folder, paths)
			}}
			return analyse(cmd, paths, needs, func(a *analysis) error { return writeTuned(cmd, a, request, folder, list.json) })
		}),
	}
	addFolderFlag(cmd, &folder)
	flags := cmd.Flags()
	flags.StringSliceVar(&request.Allow, "allow", nil,
		"use this `REMEDY` if it gains, although it changes the program or its build, or adds wrong hints")
	flags.StringSliceVar(&request.Skip, "skip", nil, "do without this `REMEDY`; may be repeated")
	flags.BoolVar(&list.json, "json", false, "print JSON, with every obstacle unless --top is given")
	flags.UintVar(&list.top, "top", 10, "show `N` of the obstacles that remain; 0 is all")
	for _, name := range []string{"allow", "skip"} {
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(engine.RemedyIDs(), cobra.ShellCompDirectiveNoFileComp)))
	}
	return cmd
}

func writeTuned(cmd *cobra.Command, a *analysis, request view.FixesRequest, folder string, asJSON bool) error {
	fixes, err := a.Fixes(request)
	if err != nil {
		return err
	}
	var ids []string
	for _, remedy := range fixes.Remedies {
		if remedy.IsWritten() {
			ids = append(ids, remedy.ID)
		}
	}
	done := view.Tuned{Version: view.Version, Fixes: fixes, Notes: a.overview.Notes}
	var files []outputFile
	for _, name := range engine.TunedFileNames {
		data, err := a.TunedFile(view.TunedFileRequest{Name: name, Remedies: ids})
		if err != nil {
			return err
		}
		path := filepath.Join(folder, name)
		files, done.Files = append(files, outputFile{path, data}), append(done.Files, path)
	}
	a.progress.clear()
	if err := writeAll(cmd, files, a.files); err != nil {
		return err
	}
	a.tellIfNothingCold(cmd)
	if asJSON {
		return printJSON(cmd.OutOrStdout(), done)
	}
	return text.WriteTuned(cmd.OutOrStdout(), done, terminalOf(cmd.OutOrStdout()))
}
