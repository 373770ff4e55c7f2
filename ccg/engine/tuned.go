package engine

import (
	"cmp"
	"strings"
	"time"

	"ccgview/ccg/analysis"
	"ccgview/ccg/load"
	"ccgview/ccg/load/thinindex"
	"ccgview/ccg/recipe"
	"ccgview/ccg/view"
)

// TunedFolderNames are those of all files that the folder of a tuned build may have.
var TunedFolderNames = append([]string{load.TunedProfile, load.CompileFlags, load.LinkFlags}, recipe.HintedNames...)

// CheckAllocator refuses a name of none. An empty one leaves the allocator to the project.
func CheckAllocator(name string) error {
	if _, isKnown := recipe.AllocatorNamed(name); !isKnown {
		return badRequest("there is no allocator %q; they are %s", name, strings.Join(recipe.AllocatorNames(), ", "))
	}
	return nil
}

// TunedFolder returns the files of a build with some remedies and those in use.
func (a *Study) TunedFolder(request view.TunedFolderRequest) ([]recipe.File, error) {
	set, unknown := remediesNamed(request.Remedies)
	t, err := a.tuning()
	if err = cmp.Or(unknown, CheckAllocator(request.Allocator), err); err != nil {
		return nil, err
	}
	allocator, _ := recipe.AllocatorNamed(request.Allocator)
	return t.Folder(set, allocator, request.Folder, request.Command)
}

// TunedArchive is that folder as a .tar.gz.
func (a *Study) TunedArchive(request view.TunedFolderRequest) ([]byte, error) {
	files, err := a.TunedFolder(request)
	if err != nil {
		return nil, err
	}
	return recipe.Archive(recipe.TunedFolder, files, time.Now())
}

// PlanLink is [analysis.Source.PlanLink] for the profile and the objects of a link.
func PlanLink(files []load.File, indexes []thinindex.File, given view.Options) (*analysis.PlannedLink, error) {
	e := New(nil)
	loaded, err := e.Load(files, true)
	if err != nil {
		return nil, err
	}
	if loaded.Waiting != nil {
		return nil, loaded.Waiting
	}
	asked, err := e.source.Request(given)
	if err != nil {
		return nil, err
	}
	return e.source.PlanLink(asked, indexes)
}
