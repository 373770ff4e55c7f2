// Package engine is the one set of requests behind the command line and the
// page: load files, have package analysis analyse them,
// and ask for lists, explanations and drawings.
//
// An [Engine] loads and analyses. Each question about the result is a method of [Study], in the file of its topic,
// and package api lists those of the page. All but the drawings need only the program, the plan and the fates,
// and ask [analysis.Pass] for what LLVM's graph adds.
package engine

import (
	"errors"
	"io"

	"ccgview/ccg/analysis"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

// ErrBadRequest marks an error in what was asked, and not in the files.
var ErrBadRequest = analysis.ErrBadRequest

var badRequest = analysis.BadRequest

// Engine holds the loaded files and their latest analysis. It is not safe for concurrent use.
type Engine struct {
	// CallText keeps the text of each call in IR, which LLVM's graph dump shows.
	CallText bool

	progress func(view.Progress)
	// set is all the files, also while they wait for another.
	set     load.Set
	source  *source
	current *Study
	// other has the files to compare with, or is nil.
	other *source
}

// source is a complete set of inputs, with the names of their functions.
type source struct {
	*analysis.Source
	names    *names
	progress func(view.Progress)
}

// New returns an empty engine. Progress may be nil.
func New(progress func(view.Progress)) *Engine {
	if progress == nil {
		progress = func(view.Progress) {}
	}
	return &Engine{progress: progress}
}

// Load reads files, in place of the earlier ones or beside them. Files that
// only hold names always go beside them. Until the next [Engine.Analyse], and
// after an error, requests are answered from the last analysis.
// Sources are passed over. If nothing else is of use, nothing changes, and the answer has no inputs.
func (e *Engine) Load(files []load.File, replace bool) (view.Loaded, error) {
	set, onlySources, err := e.read(files)
	if err != nil || onlySources {
		return view.Loaded{Inputs: []view.Input{}}, err
	}
	options := e.loadOptions()
	if len(e.set.Listing()) == 0 {
		return e.resolve(set, options, false)
	}
	if !replace || (set.OnlyNames() && e.set.TakesNames()) {
		return e.resolve(e.set.Join(set), options, true)
	}
	if e.set.OnlyNames() && set.TakesNames() {
		// Names that came first are for these files, unless they don't fit.
		if loaded, err := e.resolve(e.set.Join(set), options, true); err == nil {
			return loaded, nil
		}
	}
	return e.resolve(set, options, false)
}

// LoadAlone is [Engine.Load] as if there were no earlier files. They stay if it fails.
func (e *Engine) LoadAlone(files []load.File) (view.Loaded, error) {
	earlier := e.set
	e.Seal()
	loaded, err := e.Load(files, true)
	if len(loaded.Inputs) == 0 {
		e.set = earlier
	}
	return loaded, err
}

// Seal lets go of what was kept only to combine the files with further ones, which is often most of the memory.
// A later [Engine.Load] starts anew.
func (e *Engine) Seal() { e.set = load.Set{} }

func (e *Engine) read(files []load.File) (set load.Set, onlySources bool, err error) {
	sources, files := SourcesAmong(files)
	set, err = load.Set{}.Add(files, e.loadOptions())
	if len(sources) > 0 && areRestOfSourceFolder(files, set, err) {
		return set, true, nil
	}
	return set, false, err
}

func (e *Engine) loadOptions() load.Options {
	return load.Options{CallText: e.CallText, OnlySpliced: true, Progress: func(step string, done, total int64) {
		e.progress(view.Progress{Step: step, Done: done, Total: total})
	}}
}

func (e *Engine) resolve(set load.Set, options load.Options, added bool) (view.Loaded, error) {
	loaded := view.Loaded{Inputs: inputRows(set.Listing()), Added: added}
	inputs, err := set.Resolve(options)
	var waiting *load.Waiting
	switch {
	case errors.As(err, &waiting):
		loaded.Waiting = waiting.Fault
	case err != nil:
		return view.Loaded{}, err
	default:
		e.source = &source{analysis.NewSource(inputs, e.progress), newNames(), e.progress}
	}
	e.set = set
	return loaded, nil
}

func inputRows(files []load.FileInfo) []view.Input {
	return rowsOf(files, func(f load.FileInfo) view.Input { return view.Input(f) })
}

// Extract writes what was taken from the files, as one file that Load reads.
func (e *Engine) Extract(w io.Writer) error {
	if e.source == nil {
		return errNothingLoaded
	}
	return e.source.Extract(w)
}

var errNothingLoaded = badRequest("nothing is loaded yet")

// Latest returns the latest analysis, which answers all questions about the loaded files.
func (e *Engine) Latest() (*Study, error) {
	if e.current == nil {
		return nil, badRequest("nothing is analysed yet")
	}
	return e.current, nil
}
