package main

import (
	"errors"
	"maps"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/engine"
	"ccgview/ccg/excerpt"
	"ccgview/ccg/load"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/report/text"
	"ccgview/ccg/view"
)

// analysis is what the engine has found in a command's files.
type analysis struct {
	*engine.Study
	cmd      *cobra.Command
	needs    analysisNeeds
	terminal text.Terminal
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
	a := &analysis{cmd: cmd, needs: needs, terminal: terminalOf(cmd.OutOrStdout()), progress: newProgressLine(cmd.ErrOrStderr())}
	defer a.close()
	a.engine = engine.New(a.progress.show)
	a.engine.CallText = needs.callText

	files, err := a.openInputs(paths)
	if err != nil {
		return err
	}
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
		err = a.loadSides(files)
	} else {
		err = a.load(files, a.replace)
	}
	if err != nil {
		return err
	}
	a.engine.Seal()
	// The analysis can reuse that memory. On cppcheck's profile, this saves 5% of the time and of the peak.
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
		a.warnOfIdleOptions(options)
	}
	return use(a)
}

// open keeps the files open until the command ends.
func (a *analysis) open(paths []string) ([]load.File, error) {
	files, closeFiles, err := load.Open(paths, a.cmd.InOrStdin())
	if err == nil {
		a.closers = append(a.closers, closeFiles)
	}
	return files, err
}

func (a *analysis) close() {
	a.progress.clear()
	for _, closeFiles := range a.closers {
		closeFiles()
	}
}

func (a *analysis) replace(files []load.File) (view.Loaded, error) { return a.engine.Load(files, true) }

// load has the inputs among the files read, and keeps the sources for those who ask.
func (a *analysis) load(files []load.File, read func([]load.File) (view.Loaded, error)) error {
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
	return refuseInputAsOutput(a.needs.output, files, a.cmd.InOrStdin(), loaded.Inputs)
}

func (a *analysis) warn(message string) { tell(a.cmd.ErrOrStderr(), "ccgview: "+message) }

// warnOfIdleOptions keeps a user from believing that a threshold was applied to code.
func (a *analysis) warnOfIdleOptions(options map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if groupOf(a.cmd.Flags().Lookup(name)) == profileFlags {
			a.warn("--" + name + " has no effect: it acts when a profile is matched, which the compiler has done for this code.")
		}
	}
}

// addAssumeFlag is for the commands that can show a program with obstacles taken away.
func addAssumeFlag(cmd *cobra.Command, needs *analysisNeeds) {
	cmd.Flags().StringArrayVar(&needs.assume, "assume", nil,
		"assume that the obstacle with this `ID` is gone, or that the remedy with this ID is used; may be repeated")
}

// tellIfNothingCold explains an output that would otherwise just be empty.
func (a *analysis) tellIfNothingCold() {
	if nothing := a.overview.NothingCold; nothing != nil {
		a.warn("nothing is cold. " + nothing.Why)
	}
}
