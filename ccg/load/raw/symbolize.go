package raw

import (
	"fmt"
	"maps"
	"slices"

	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/profile"
)

// Result is the runs of one program, symbolized and merged.
type Result struct {
	// Profiles indexes those that had such a run.
	Profiles []int
	// Binaries are the build ids of those that were used, the program's first.
	Binaries []string
	Stacks   *profile.Spliced
	Symbols  profile.Symbols
	// Notes say what was lost, and why. QuietNotes are of losses that hardly matter.
	Notes, QuietNotes []string
}

// Symbolize pairs each run with its binaries by build id. If one is missing,
// the error is a [*NeedsBinary] or an [*elfbin.NeedsSplit].
func Symbolize(profiles []*Profile, binaries []*elfbin.Binary) ([]*Result, error) {
	files := pairUp(binaries)
	var jobs []*job
	for i, p := range profiles {
		for _, run := range p.runs {
			if needs := files.check(run); needs != nil {
				needs.Profile = i
				return nil, needs
			}
			at := slices.IndexFunc(jobs, func(j *job) bool { return j.runs[0].segments[0].buildID == run.segments[0].buildID })
			if at < 0 {
				at, jobs = len(jobs), append(jobs, &job{Result: Result{Symbols: profile.Symbols{}}})
			}
			jobs[at].add(run, files)
			jobs[at].Profiles = slices.Compact(append(jobs[at].Profiles, i))
		}
	}
	results := make([]*Result, len(jobs))
	for i, j := range jobs {
		if err := j.symbolize(); err != nil {
			return nil, err
		}
		results[i] = new(j.Result)
	}
	return results, nil
}

// job is the runs of one program.
type job struct {
	Result
	runs []run
	// modules are the binaries with debug info that the runs loaded.
	modules []*module
	// codes has what is at the addresses of one run after another.
	codes []*code
}

const flags = "-gmlt -fdebug-info-for-profiling"

func (j *job) add(r run, files given) {
	j.runs = append(j.runs, r)
	type mapping struct {
		segment
		module *module
		linked uint64
	}
	var mappings []mapping
	seen := map[string]int{}
	for _, s := range r.segments {
		b := files.byID[s.buildID]
		if b == nil || !b.HasDebugInfo || seen[s.buildID] >= len(b.Text) {
			continue
		}
		at := slices.Index(j.Binaries, s.buildID)
		if at < 0 {
			at, j.Binaries, j.modules = len(j.modules), append(j.Binaries, s.buildID), append(j.modules, newModule(b))
		}
		mappings = append(mappings, mapping{s, j.modules[at], b.Text[seen[s.buildID]]})
		seen[s.buildID]++
	}
	j.codes = slices.Grow(j.codes, len(r.addresses))
	for _, loaded := range r.addresses {
		c := outside
		if at := slices.IndexFunc(mappings, func(m mapping) bool { return loaded >= m.start && loaded < m.end }); at >= 0 {
			c = mappings[at].module.codeAt(loaded - mappings[at].start + mappings[at].linked)
		}
		j.codes = append(j.codes, c)
	}
}

func (j *job) symbolize() error {
	for _, m := range j.modules {
		if err := m.locate(j.Symbols); err != nil {
			return err
		}
	}
	calls := make([][]profile.Frame, len(j.codes))
	for i, c := range j.codes {
		calls[i] = c.frames
	}
	all, err := joined(j.runs)
	if err != nil {
		return err
	}
	j.setApartProfilersOwn(&all)
	if j.Stacks, err = profile.Splice(calls, all.stacks, all.contexts); err != nil {
		return err
	}
	if j.Stacks.Len() == 0 {
		return &fault.Error{
			Problem: "the debug info of its binary describes none of the profile's frames",
			Next:    "Build with " + flags + ", and run the program again.",
		}
	}
	j.Stacks.SetInstructions(j.instructions(&all))
	j.noteLosses(&all)
	if !slices.ContainsFunc(slices.Collect(maps.Values(j.Symbols)), func(s profile.Symbol) bool { return s.Line > 0 }) {
		j.Notes = append(j.Notes, fmt.Sprintf(
			"The debug info of %s lacks linkage names and first lines, so the compiler cannot match this profile. Build with %s.",
			j.modules[0].Name, flags))
	}
	return nil
}
