package load

import (
	"fmt"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/profile"
)

// Resolve combines the files: it symbolizes and merges the profiles, links the
// code, and names what has no names. The error is a [*Waiting] if that needs
// one more file.
func (s Set) Resolve(o Options) (*Inputs, error) {
	if len(s.parts) == 0 {
		return nil, &fault.Error{Problem: "no file was given", Next: nextKnownFormats}
	}
	r := &resolver{Set: s, Options: o}
	for _, p := range s.parts {
		r.Files = append(r.Files, p.FileInfo)
	}
	for _, step := range []func() error{r.mergeProfiles, r.linkCode, r.checkEnough, r.checkMatch, r.nameFunctions} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	r.noteGaps()
	inputs := r.Inputs
	return &inputs, nil
}

// resolver fills Inputs from a Set, step by step.
type resolver struct {
	Set
	Options
	Inputs
	// ownNames are those that came with the profiles.
	ownNames profile.Symbols
}

func (r *resolver) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// partList is some of the files of a Set.
type partList []*part

func (r *resolver) those(test func(*part) bool) partList {
	return slices.DeleteFunc(slices.Clone(r.parts), func(p *part) bool { return !test(p) })
}

// String lists the files for a sentence.
func (parts partList) String() string {
	names := make([]string, len(parts))
	for i, p := range parts {
		names[i] = p.Name
	}
	return listed(names)
}

// paths lists the files as the subject of an error.
func (parts partList) paths() string {
	paths := make([]string, len(parts))
	for i, p := range parts {
		paths[i] = p.path
	}
	return listed(paths)
}

func (p *part) isProfile() bool { return p.profile != nil }

func (p *part) isCode() bool { return p.module != nil || p.summaries != nil }

// isMatched reports whether the file is code with MemProf data.
func (p *part) isMatched() bool {
	return p.module != nil && p.module.HasMemProf() || slices.ContainsFunc(p.summaries, (*summary.Module).HasMemProf)
}

func (r *resolver) mergeProfiles() (err error) {
	r.ownNames = profile.Symbols{}
	var runs []run
	for _, p := range r.those((*part).isProfile) {
		runs = append(runs, run{p.profile, partList{p}})
		r.ownNames.Merge(p.symbols)
	}
	if len(runs) == 0 {
		return nil
	}
	if err := r.checkOneProgram(runs); err != nil {
		return err
	}
	profiles := make([]*profile.Profile, len(runs))
	for i, run := range runs {
		profiles[i] = run.profile
	}
	if r.Profile, err = profile.Merge(profiles...); err != nil {
		return inFile(r.those((*part).isProfile).paths(), err)
	}
	return nil
}

func (r *resolver) linkCode() error {
	code := r.those((*part).isCode)
	if !slices.ContainsFunc(code, (*part).isMatched) {
		return nil
	}
	if only := code[0].module; len(code) == 1 && only != nil {
		r.Program = only.Program
		if r.Options.CallText {
			r.Inputs.CallText = only.CallText
		}
	} else {
		r.report("Linking", 0, 0)
		linked, err := link.Link(summariesOf(code))
		if err != nil {
			return err
		}
		r.Program, r.Notes = linked.Program, append(r.Notes, linked.Notes...)
	}
	if err := checkDepth(r.Program); err != nil {
		return inFile(code.paths(), err)
	}
	return nil
}

// summariesOf returns the modules to link, each with the name of its file.
func summariesOf(code partList) (modules []*summary.Module) {
	for _, p := range code {
		summaries := p.summaries
		if p.module != nil {
			summaries = []*summary.Module{link.FromIR(p.module)}
		}
		for _, shared := range summaries {
			m := *shared
			if m.Path = p.Name; m.Lazy {
				m.Path = memberPath(p.Name, shared.Path)
			}
			modules = append(modules, &m)
		}
	}
	return modules
}

// checkEnough says what is missing from files that can only name a profile.
func (r *resolver) checkEnough() error {
	if r.Program != nil || r.Profile != nil {
		return nil
	}
	code := r.those((*part).isCode)
	if len(code) == 0 {
		return &Waiting{&fault.Error{
			File:    partList(r.parts).paths(),
			Problem: "there are names here, but no profile to name",
			Next:    "Add the profile: memprof.profraw.PID, or the file that llvm-profdata merge made of it.",
		}}
	}
	if slices.ContainsFunc(code, func(p *part) bool { return p.module == nil }) {
		if _, err := link.Link(summariesOf(code)); err != nil {
			return &Waiting{inFile(code.paths(), err)}
		}
	}
	return &Waiting{&fault.Error{
		File:    code.paths(),
		Problem: "the IR has no MemProf metadata",
		Next: "Compile with -fmemory-profile-use=PROFILE -gmlt -fdebug-info-for-profiling, " +
			"or add the profile, which this IR will then name.",
	}}
}

// noteGaps tells the user what was left out, and what the files lack.
func (r *resolver) noteGaps() {
	switch p := r.Program; {
	case p == nil:
	case r.Profile != nil:
		r.note("Both a profile and code with MemProf data were given. The profile is analysed, with names from the code, " +
			"unless the option prefer-code is set.")
	case len(p.Contexts) == 0:
		r.note("No allocation here has both cold and not-cold contexts, so nothing needs a clone. " +
			"If the program has more modules, add them.")
	case !slices.ContainsFunc(p.Contexts, func(c ccg.Context) bool { return len(c.Sizes) > 0 }):
		r.note("The input records no sizes, so contexts are counted and bytes are 0. For sizes, compile with " +
			"-mllvm -memprof-report-hinted-sizes, and give the objects or their IR.")
	}
	if len(r.repeated) > 0 {
		r.note("Read only once, as the same content was given before: %s.", listed(r.repeated))
	}
	if len(r.skipped) > 0 {
		r.note("Skipped in a folder, as being in no known format: %s.", listed(r.skipped))
	}
}
