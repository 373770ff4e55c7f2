package load

import (
	"fmt"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/link"
	"ccgview/ccg/profile"
)

// Resolve combines the files: it symbolizes and merges the profiles, links the
// code, and names what has no names. The error is a [*Waiting] if that needs
// one more file.
func (s Set) Resolve(o Options) (*Inputs, error) {
	if len(s.parts) == 0 {
		return nil, &fault.Error{Problem: "no file was given", Next: nextKnownFormats}
	}
	if d := s.parts[0].extract; d != nil && len(s.parts) == 1 {
		inputs := Inputs{
			Files: d.Files, Program: d.Program, Build: d.Build, Plan: d.Plan, Symbols: d.Symbols, Notes: d.Notes,
			QuietNotes: d.QuietNotes,
		}
		inputs.Flags, inputs.outlook, inputs.profiles = d.Flags, func() *link.Outlook { return d.Outlook }, s.parts
		if d.Profile != nil {
			inputs.Spliced = d.Profile.Spliced()
		}
		return inputs.completed(o), nil
	}
	r := &resolver{Set: s, Options: o, ownNames: profile.Symbols{}}
	r.parts = s.parts.withoutCopiedMembers()
	r.allRaw = !slices.ContainsFunc(r.parts, func(p *part) bool { return p.profile != nil })
	for _, step := range []func() error{
		r.setPlansAside, r.leaveOtherRuns, r.readFlags, r.mergeProfiles, r.linkCode, r.checkEnough, r.checkMatch,
		r.readBuilt, r.readIndexes,
		r.nameProgram, r.nameProfile, r.nameBuilt, r.findUncopyable, r.foresee, r.findIdleBuild, r.listFiles,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	r.noteGaps()
	return r.completed(o), nil
}

// completed returns a copy that also has the Profile, if that is wanted.
func (in Inputs) completed(o Options) *Inputs {
	if in.Spliced != nil && !o.OnlySpliced {
		in.Profile = in.Spliced.Profile()
	}
	return &in
}

// resolver fills Inputs from a Set, step by step.
type resolver struct {
	Set
	Options
	Inputs
	// ownNames are those that came with the profiles, and linkedNames what a link has found of the measured functions.
	ownNames, linkedNames profile.Symbols
	// allRaw says that no profile is symbolized already, and ran has the build ids that the raw ones used.
	allRaw     bool
	ran        []string
	splitFiles []*elfbin.Binary
	// clonedFiles and indexFiles are not among the parts.
	clonedFiles, indexFiles partList
	// builtFiles are those that Build or Plan was read from, and builtNames the functions that they name.
	builtFiles partList
	builtNames profile.Symbols
}

func (r *resolver) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *resolver) quietNote(format string, args ...any) {
	r.QuietNotes = append(r.QuietNotes, fmt.Sprintf(format, args...))
}

// checkEnough says what is missing from files that can only name a profile.
func (r *resolver) checkEnough() error {
	if r.Program != nil || r.Spliced != nil {
		return nil
	}
	code := r.parts.those((*part).isCode)
	if len(code) == 0 {
		return &Waiting{&fault.Error{
			File:    r.parts.paths(),
			Problem: "this can name the functions of a profile, but no profile was given",
			Next:    "Add the profile: memprof.profraw.PID, or the file that llvm-profdata merge made of it.",
		}}
	}
	if slices.ContainsFunc(code, func(p *part) bool { return p.module == nil }) {
		if _, err := link.Link(summariesOf(code), link.Options{}); err != nil {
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
	case p == nil, r.Spliced != nil:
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
	r.noteSkipped()
}
