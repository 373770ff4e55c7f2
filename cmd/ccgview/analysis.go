package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/engine"
	"ccgview/ccg/excerpt"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

// analysis is the engine after it has read a command's files and cloned.
type analysis struct {
	*engine.Engine
	overview view.Overview
	files    []load.File
	progress *progressLine
	sources  *excerpt.Files
}

// analysisNeeds are what a command asks for beyond its files and options.
type analysisNeeds struct {
	assume   []string
	callText bool
	drawing  bool
	// sources puts lines of source into the output.
	sources bool
	// output is the file that the command will write, which must be no input.
	output string
	// leaveOut, if it is set, picks files that are not to be read.
	leaveOut func(load.File) bool
}

func needFiles(_ *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return errors.New(`name at least one input file, or "-" for standard input`)
	}
	return nil
}

// analyse reads the files, clones, and calls use with the result.
func analyse(cmd *cobra.Command, paths []string, needs analysisNeeds, use func(*analysis) error) error {
	a := &analysis{progress: newProgressLine(cmd.ErrOrStderr())}
	defer a.progress.clear()
	a.Engine = engine.New(a.progress.show)
	a.CallText, a.WillDraw = needs.callText, needs.drawing

	files, closeFiles, err := openInputs(cmd, paths)
	if err != nil {
		return err
	}
	defer closeFiles()
	if needs.leaveOut != nil {
		files = slices.DeleteFunc(files, needs.leaveOut)
	}
	a.files = slices.Clone(files)
	loaded, err := a.load(files)
	if err != nil {
		return err
	}
	if loaded.Waiting != nil {
		return loaded.Waiting
	}
	if err := refuseInputAsOutput(needs.output, files, cmd.InOrStdin(), loaded.Inputs); err != nil {
		return err
	}

	options := chosenSettings(cmd)
	a.overview, err = a.Analyse(engine.AnalyseRequest{Options: options, Assume: needs.assume})
	if err != nil {
		return err
	}
	a.progress.clear()
	if a.overview.Claim.Evidence == view.CodeAlone {
		warnOfIdleOptions(cmd, options)
	}
	return use(a)
}

// warnOfIdleOptions keeps a user from believing that a threshold was applied to code.
func warnOfIdleOptions(cmd *cobra.Command, options map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if groupOf(cmd.Flags().Lookup(name)) == profileFlags {
			tell(cmd.ErrOrStderr(), fmt.Sprintf("ccgview: --%s has no effect: it acts when a profile is matched, "+
				"which the compiler has done for this code.", name))
		}
	}
}

// addAssumeFlag is for the commands that can show a program with obstacles taken away.
func addAssumeFlag(cmd *cobra.Command, needs *analysisNeeds) {
	cmd.Flags().StringArrayVar(&needs.assume, "assume", nil, "take the obstacle with this `ID` to be resolved; may be repeated")
}

// tellIfNothingCold explains an output that would otherwise just be empty.
func (a *analysis) tellIfNothingCold(cmd *cobra.Command) {
	if nothing := a.overview.NothingCold; nothing != nil {
		tell(cmd.ErrOrStderr(), "ccgview: nothing is cold. "+nothing.Why)
	}
}
