package analysis

import (
	"bytes"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/thinindex"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Replan returns the indexes of a distributed ThinLTO link with the best plan in place
// of theirs. The summary of it names no files.
func (a *Analysis) Replan(indexes []thinindex.File) ([]thinindex.File, view.Replanned, error) {
	if err := a.checkForReplan(len(indexes)); err != nil {
		return nil, view.Replanned{}, err
	}
	read, err := thinindex.Read(indexes, a.source.Objects, a.Program)
	if err != nil {
		return nil, view.Replanned{}, err
	}
	linked, err := read.Plan()
	if err != nil {
		return nil, view.Replanned{}, err
	}
	if a.Evidence.IsPrediction {
		return nil, view.Replanned{}, &fault.Error{
			Problem: "the objects were not compiled with this profile at these thresholds",
			Next:    "Give the profile that they were compiled with, and leave the thresholds out.",
		}
	}
	p := &planning{llvm: replay.Run(a.Program, linked, a.Measured, a.plans().llvm.Options), recorded: read.Recorded}
	if err := a.findBest(p); err != nil {
		return nil, view.Replanned{}, err
	}
	if err := checkClones(a.Program, p.best.Plan); err != nil {
		return nil, view.Replanned{}, err
	}
	files, err := read.With(p.best.Plan)
	done := view.Replanned{Version: view.Version, Plans: p.compare(), HasSizes: a.HasSizes(), Notes: append([]string{}, a.source.Notes...)}
	for i := range files {
		if !bytes.Equal(files[i].Data, indexes[i].Data) {
			done.Changed++
		}
	}
	return files, done, err
}

func (a *Analysis) checkForReplan(indexes int) error {
	switch {
	case len(a.source.Objects) == 0:
		return &fault.Error{
			Problem: "there is no ThinLTO object with MemProf data among the inputs",
			Next:    "Add the objects, compiled with -flto=thin -fmemory-profile-use=PROFILE.",
		}
	case !a.Evidence.HasProfile:
		return &fault.Error{
			Problem: "a plan needs the whole stacks of the profile, and the objects have only trimmed ones",
			Next:    "Add the profile that they were compiled with.",
		}
	case indexes == 0:
		return &fault.Error{
			Problem: "there is no X" + thinindex.Suffix + " among the inputs",
			Next:    "Link with -Wl,--thinlto-index-only, which writes one beside each object, and add those.",
		}
	}
	return nil
}
