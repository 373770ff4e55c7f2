package main

import (
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/engine"
	"ccgview/ccg/excerpt"
	"ccgview/ccg/load"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/view"
)

// analysis is what the engine has found in a command's files.
type analysis struct {
	*engine.Study
	engine   *engine.Engine
	overview view.Overview
	files    []load.File
	progress *progressLine
	sources  *excerpt.Files
	closers  []func()
}

// analysisNeeds are what a command asks for beyond its files and options.
type analysisNeeds struct {
	assume   []string
	callText bool
	// asCompiled turns that option on, unless the user has set it.
	asCompiled bool
	// sources puts lines of source into the output.
	sources bool
	// sides, if they are given, make it a comparison.
	sides sides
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
	a.engine = engine.New(a.progress.show)
	a.engine.CallText = needs.callText

	files, closeFiles, err := openInputs(cmd, paths)
	if err != nil {
		return err
	}
	a.closers = append(a.closers, closeFiles)
	defer a.close()
	if needs.leaveOut != nil {
		files = slices.DeleteFunc(files, needs.leaveOut)
	}
	a.files = slices.Clone(files)
	options := chosenSettings(cmd)
	if needs.asCompiled && options[view.AsCompiledOption] == nil {
		options[view.AsCompiledOption] = true
	}
	request := engine.AnalyseRequest{Options: options, Assume: needs.assume}
	if needs.sides.given() {
		err = a.loadSides(cmd, files, needs)
	} else {
		err = a.load(cmd, files, needs, a.replace)
	}
	if err != nil {
		return err
	}
	a.engine.Seal()
	// The analysis can reuse that memory. On cppcheck's profile, this saves 5% of the time and 10% of the peak.
	go runtime.GC()
	if needs.sides.given() {
		a.overview, err = a.engine.Compare(view.CompareRequest{AnalyseRequest: request})
	} else {
		a.overview, err = a.engine.Analyse(request)
	}
	if err == nil {
		a.Study, err = a.engine.Latest()
	}
	if err != nil {
		return err
	}
	a.progress.clear()
	if !a.Evidence.HasProfile && !needs.sides.given() {
		warnOfIdleOptions(cmd, options)
	}
	return use(a)
}

func (a *analysis) close() {
	for _, closeFiles := range a.closers {
		closeFiles()
	}
}

func (a *analysis) replace(files []load.File) (view.Loaded, error) { return a.engine.Load(files, true) }

// load has the inputs among the files read, and keeps the sources for those who ask.
func (a *analysis) load(cmd *cobra.Command, files []load.File, needs analysisNeeds, read func([]load.File) (view.Loaded, error)) error {
	sources, _ := engine.SourcesAmong(files)
	a.sources = &excerpt.Files{Given: sources, OnDisk: true}
	loaded, err := read(files)
	switch {
	case err != nil:
		return err
	case len(loaded.Inputs) == 0:
		return &fault.Error{
			Problem: "the files are only sources",
			Next:    "Add a MemProf profile, or the objects that were compiled with one.",
		}
	case loaded.Waiting != nil:
		return loaded.Waiting
	}
	return refuseInputAsOutput(needs.output, files, cmd.InOrStdin(), loaded.Inputs)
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
	cmd.Flags().StringArrayVar(&needs.assume, "assume", nil,
		"take the obstacle with this `ID` to be resolved, or the remedy to be used; may be repeated")
}

// tellIfNothingCold explains an output that would otherwise just be empty.
func (a *analysis) tellIfNothingCold(cmd *cobra.Command) {
	if nothing := a.overview.NothingCold; nothing != nil {
		tell(cmd.ErrOrStderr(), "ccgview: nothing is cold. "+nothing.Why)
	}
}
