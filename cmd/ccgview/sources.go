package main

import (
	"github.com/spf13/cobra"

	"ccgview/ccg/engine"
	"ccgview/ccg/excerpt"
	"ccgview/ccg/load"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/view"
)

// addSourcesFlag is for the files that are passed on, which hold no source unless that is asked for.
func addSourcesFlag(cmd *cobra.Command, needs *analysisNeeds) {
	cmd.Flags().BoolVar(&needs.sources, "sources", false, "put in the lines of source around the calls that are shown")
}

// load reads the inputs among the files, and keeps the sources for those who ask.
func (a *analysis) load(files []load.File) (view.Loaded, error) {
	sources, _ := engine.SourcesAmong(files)
	a.sources = &excerpt.Files{Given: sources, OnDisk: true}
	loaded, err := a.Load(files, true)
	if err == nil && len(loaded.Inputs) == 0 {
		err = &fault.Error{Problem: "the files are only sources", Next: "Add a MemProf profile, or the objects that were compiled with one."}
	}
	return loaded, err
}

// shownSources are the lines that the page can show. If --sources finds none, it says so.
func (a *analysis) shownSources(cmd *cobra.Command) ([]view.SourceFile, error) {
	shown, err := a.ShownSources(a.sources)
	if err == nil && len(shown) == 0 && cmd.Flags().Changed("sources") {
		tell(cmd.ErrOrStderr(), "ccgview: found none of the sources. They need inputs with debug info and, if they have moved, their folder among the files.")
	}
	return shown, err
}
