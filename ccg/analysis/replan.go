package analysis

import (
	"bytes"

	"ccgview/ccg"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/thinindex"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Replan returns the indexes of a distributed ThinLTO link with the best plan in place
// of theirs. The summary of it names no files.
func (a *Analysis) Replan(indexes []thinindex.File) ([]thinindex.File, view.Replanned, error) {
	if err := a.source.checkForReplan(a.Options, len(indexes)); err != nil {
		return nil, view.Replanned{}, err
	}
	read, err := thinindex.Read(indexes, a.source.Objects, a.Program)
	if err != nil {
		return nil, view.Replanned{}, err
	}
	if a.Evidence.IsPrediction {
		return nil, view.Replanned{}, &fault.Error{
			Problem: "the objects were not compiled with this profile at these thresholds",
			Next:    "Give the profile that they were compiled with, and leave the thresholds out.",
		}
	}
	p, err := a.replan(a.Measured, read, read.Recorded)
	if err != nil {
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

// replan sets the best plan that decides only the recorded calls beside the one in the indexes.
func (p Premises) replan(measured *profile.Matched, read *thinindex.Indexes, recorded func(ccg.CallID) bool) (*planning, error) {
	linked, err := read.Plan()
	if err != nil {
		return nil, err
	}
	plans := &planning{llvm: replay.Run(measured.Program, linked, measured, p.replayOptions()), recorded: recorded}
	if err := p.findBest(plans); err != nil {
		return nil, err
	}
	return plans, checkClones(measured.Program, plans.best.Plan)
}

func (s *Source) checkForReplan(o Options, indexes int) error {
	switch {
	case len(s.Objects) == 0:
		return &fault.Error{
			Problem: "there is no ThinLTO object with MemProf data among the inputs",
			Next:    "Add the objects, compiled with -flto=thin -fmemory-profile-use=PROFILE.",
		}
	case s.hasCodeAlone(o):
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
