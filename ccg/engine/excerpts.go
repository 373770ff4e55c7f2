package engine

import (
	"errors"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/excerpt"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/load"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/view"
)

// SourcesAmong returns the files that have the names of sources, and the others.
func SourcesAmong(files []load.File) (sources []excerpt.File, others []load.File) {
	for _, file := range files {
		if excerpt.IsSource(file.Name) {
			sources = append(sources, excerpt.File{Name: file.Name, Size: file.Size, Data: file.Data})
		} else {
			others = append(others, file)
		}
	}
	return sources, others
}

// areRestOfSourceFolder reports whether some files are of no use, given what reading them gave.
// Any file of one word a line passes for a list of names.
func areRestOfSourceFolder(files []load.File, set load.Set, err error) bool {
	if slices.ContainsFunc(files, func(f load.File) bool { return !f.InFolder }) {
		return false
	}
	if problem, ok := errors.AsType[*fault.Error](err); ok {
		return problem.Problem == load.NothingKnown
	}
	return err == nil && !slices.ContainsFunc(set.Listing(), func(f load.FileInfo) bool { return f.Format != "names" })
}

// ShownSources returns all lines that the page can show of this analysis, and no others.
func (a *Study) ShownSources(sources *excerpt.Files) []view.SourceFile {
	return sources.Shown(a.callsInSources())
}

// Passages returns the lines of an allocation, and of its first obstacles. It has none if it finds no file.
func (a *Study) Passages(split view.Split, sources *excerpt.Files) (passages []view.Passage) {
	if sources == nil {
		return nil
	}
	m := a.Measure()
	add := func(site view.Site, title, figures string) {
		if at := slices.IndexFunc(passages, func(p view.Passage) bool { return p.Site == site }); at >= 0 {
			passages[at].Title += "; " + strings.ToLower(title[:1]) + title[1:]
		} else if hasLine(site.Location()) {
			passages = append(passages, view.Passage{Site: site, Title: title, Figures: figures, Excerpt: a.Excerpt(site, sources)})
		}
	}
	const obstacles = 3
	o := view.OutcomesOf(split.Allocation.Totals)
	add(split.Allocation.Site, "Allocation", m.Amount(o.Cold)+" cold, "+m.Amount(o.Hinted)+" "+wording.Hinted)
	for _, obstacle := range view.FirstRows(split.Obstacles, obstacles) {
		obstacle.Allocations = 1 // The figures are this allocation's alone.
		add(obstacle.Site, obstacle.Title, m.Cost(obstacle))
		if obstacle.Near != nil {
			add(*obstacle.Near, "Leads to "+obstacle.Name, m.Cost(obstacle))
		}
	}
	if !slices.ContainsFunc(passages, func(p view.Passage) bool { return !p.Missing }) {
		return nil
	}
	return passages
}

func hasLine(at ccg.Location) bool { return at.File != "" && at.Line > 0 && !at.Relative }

// Excerpt returns the lines around a site.
func (a *Study) Excerpt(site view.Site, sources *excerpt.Files) view.Excerpt {
	if !hasLine(site.Location()) {
		return view.Excerpt{Lines: []string{}, Warning: "The inputs have no line for this place."}
	}
	return sources.Cut(site.File, excerpt.Position{Line: site.Line, Column: site.Column}, a.callsInSources())
}

// callsInSources lists the places of the allocations, of the obstacles, and of the frames that some context has.
func (a *Study) callsInSources() excerpt.Calls {
	if a.sourceCalls != nil {
		return a.sourceCalls
	}
	a.sourceCalls = excerpt.Calls{}
	seen := map[ccg.Location]bool{}
	add := func(locations ...ccg.Location) {
		for _, at := range locations {
			at.Function, at.FunctionLine = "", 0
			if hasLine(at) && !seen[at] {
				seen[at] = true
				a.sourceCalls[at.File] = append(a.sourceCalls[at.File], excerpt.Position{Line: at.Line, Column: at.Column})
			}
		}
	}
	used := make([]bool, len(a.Program.StackIDs))
	if !a.Evidence.HasProfile {
		for i := range a.Program.Contexts {
			for _, frame := range a.Program.Contexts[i].Callers {
				used[frame] = true
			}
		}
	}
	for frame := range used {
		if at, found := a.profiledLocation(ccg.Frame(frame)); found {
			used[frame] = true
			add(at)
		}
	}
	for id := range a.Program.Calls {
		if call := &a.Program.Calls[id]; len(call.Frames()) > 0 && used[call.Frames()[0]] {
			add(call.Source...)
		}
	}
	for i := range a.Allocations {
		add(a.Program.Calls[a.Allocations[i].Call].Source...)
	}
	for i := range a.Obstacles {
		if call := a.Obstacles[i].Call; call != ccg.NoCall {
			add(a.Program.Calls[call].Source...)
		}
	}
	return a.sourceCalls
}
