package main

import (
	"github.com/spf13/cobra"

	"ccgview/ccg/view"
)

// addSourcesFlag is for the files that are passed on, which hold no source unless that is asked for.
func addSourcesFlag(cmd *cobra.Command, needs *analysisNeeds) {
	cmd.Flags().BoolVar(&needs.sources, "sources", false, "put in the lines of source around the calls that are shown")
}

// shownSources are the lines that the page can show. If --sources finds none, it says so.
func (a *analysis) shownSources() []view.SourceFile {
	shown := a.ShownSources(a.sources)
	if len(shown) == 0 && a.cmd.Flags().Changed("sources") {
		a.warn("found none of the sources. The inputs must have debug info. If the sources have moved, " +
			"add their folder to the files.")
	}
	return shown
}
