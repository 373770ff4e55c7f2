package load

import (
	"debug/elf"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"ccgview/ccg/built"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/machine"
	"ccgview/ccg/profile"
)

const (
	lineTables = "-gmlt -fdebug-info-for-profiling"
	whyNoHints = "It was compiled without -fmemory-profile-use, with -O0, or with a profile in which nothing matches; " +
		"or it was built without -flto=thin; or its link lacked -Wl,-mllvm,-enable-memprof-context-disambiguation, " +
		"-Wl,-mllvm,-supports-hot-cold-new or -Wl,-mllvm,-optimize-hot-cold-new."
	whyOnlyClones = "It was linked without -Wl,-mllvm,-optimize-hot-cold-new or with -O0, or none of its allocations can take a hint."
)

// readBuilt finds the finished program among the files, and reads what the profile runs through.
func (r *resolver) readBuilt() error {
	if i := slices.IndexFunc(r.parts, func(p *part) bool { return p.extract != nil && p.extract.Build != nil }); i >= 0 {
		r.Build, r.builtNames = r.parts[i].extract.Build, r.parts[i].extract.Symbols
	}
	files, err := r.chooseBuilt()
	if err != nil {
		return err
	}
	if len(files)+len(r.clonedFiles) == 0 {
		if plain := r.parts.those(r.isPlainProgram); len(plain) > 0 && r.Spliced != nil && r.Build == nil {
			r.note("%s has no hint from MemProf at all, so it only names the profile. %s", plain, whyNoHints)
		}
		return nil
	}
	r.report("Reading the built program", 0, 0)
	build, names, namer := &built.Program{}, profile.Symbols{}, built.NewNamer(r.Spliced.Functions())
	if len(files) == 0 {
		files, err = r.clonedFiles, r.readCloned(namer, build, names)
	} else {
		err = r.readBinaries(files, namer, build, names)
		if len(r.clonedFiles) > 0 {
			r.noteUnused(r.clonedFiles, "the built program already shows their result")
		}
	}
	if err != nil {
		return err
	}
	build.Clones = namer.Clones()
	if why := r.whyForeign(build, names); why != "" {
		if !slices.ContainsFunc(files, func(p *part) bool { return !p.inFolder || p.built }) {
			r.noteUnused(files, why)
			return nil
		}
		return r.notOfProfile(files, why, "Give the optimized build of the program that was profiled, with its shared libraries, "+
			"built from the same source with "+lineTables+".")
	}
	build.Trim(r.Spliced.Frames())
	r.Build, r.builtNames, r.builtFiles = build, names, files
	r.ownNames.Merge(names)
	switch {
	case build.HasHints:
	case slices.ContainsFunc(files, isInstrumented):
		r.note("%s has no hint from MemProf at all: it is the program that writes the profile. "+
			"Give the one that was built with -fmemory-profile-use.", files)
	case len(build.Clones) > 0:
		r.note("%s has no hint from MemProf at all, though it has clones. %s", files, whyOnlyClones)
	default:
		r.note("%s has no hint from MemProf at all. %s", files, whyNoHints)
	}
	return nil
}

func (r *resolver) readBinaries(files partList, namer *built.Namer, build *built.Program, names profile.Symbols) error {
	for _, p := range files {
		err := machine.Read(r.withDebugFile(p), namer, build, names)
		if needs, is := errors.AsType[*elfbin.NeedsSplit](err); is {
			return &Waiting{needs.Fault}
		} else if err != nil {
			return inFile(p.path, err)
		}
	}
	return nil
}

// chooseBuilt returns the program and its libraries, the program first.
func (r *resolver) chooseBuilt() (files partList, err error) {
	named := r.parts.those(func(p *part) bool { return p.built && (!p.inFolder || p.isBinary() && p.binary.HasCode()) })
	files = named
	if len(named) == 0 {
		files = r.parts.those(r.seemsBuilt)
	}
	for _, p := range slices.Clone(files) {
		if problem := r.whyUnreadable(p); problem != nil && p.built && !p.inFolder {
			return nil, problem
		} else if problem != nil {
			r.note("%s is not audited: %s. %s", p.Name, problem.Problem, problem.Next)
			files = files.those(func(other *part) bool { return other != p })
		}
	}
	programs := files.those(func(p *part) bool { return p.binary.IsProgram })
	if listed := programs.those(func(p *part) bool { return !p.inFolder }); len(listed) > 0 {
		programs = listed
	}
	switch {
	case len(programs) > 1 && programs[0].inFolder && !programs[0].built:
		r.note("No program is audited, as the folder has several: %s. Name one of them with --built, or add it alone.", programs)
		return nil, nil
	case len(programs) > 1, len(programs) == 1 && r.Build != nil:
		return nil, &fault.Error{
			File:    programs.paths(),
			Problem: "there are two built programs, and an audit is of one",
			Next:    "Give one of them, or compare them with ccgview diff.",
		}
	}
	return append(programs, files.those(func(p *part) bool { return !p.binary.IsProgram })...), nil
}

// seemsBuilt also takes a program that can be meant for nothing else, so that the user learns why it has no hints.
func (r *resolver) seemsBuilt(p *part) bool {
	if !p.isBinary() || slices.Contains(r.ran, p.binary.BuildID) {
		return false
	}
	// What sets one side of a comparison apart is no mere source of names, unless a profile comes with it.
	compared := p.compared && !slices.ContainsFunc(r.parts, func(other *part) bool { return other.compared && other.isProfile() })
	// The program that writes the profile passes the hints that its source does.
	return (p.hinted && !isInstrumented(p)) || ((compared || r.didNotRun(p)) && r.isPlainProgram(p) && p.binary.HasDebugInfo)
}

// isPlainProgram reports whether the user has named a program that neither writes a profile nor passes a hint.
func (r *resolver) isPlainProgram(p *part) bool {
	isNamedProgram := p.isBinary() && !p.inFolder && p.binary.IsProgram && p.binary.HasCode()
	return isNamedProgram && !p.hinted && !slices.Contains(r.ran, p.binary.BuildID) && !isInstrumented(p)
}

func isInstrumented(p *part) bool {
	has := func(names iter.Seq[string]) bool { return slices.Contains(slices.Collect(names), "__memprof_init") }
	return p.binary != nil && (has(p.binary.FunctionNames()) || has(p.binary.Imports()))
}

func (r *resolver) whyUnreadable(p *part) *fault.Error {
	problem := func(what, next string) *fault.Error { return &fault.Error{File: p.path, Problem: what, Next: next} }
	switch {
	case !p.isBinary():
		return problem("this is no linked program, but "+withArticle(p.Format),
			"Give the optimized program as the built one, and this among the other files.")
	case p.binary.Machine != elf.EM_X86_64:
		return problem("its code is for "+strings.TrimPrefix(p.binary.Machine.String(), "EM_")+", and only x86-64 can be audited",
			"Give the objects that it was linked from, for a prediction.")
	case !p.binary.HasCode():
		return problem("it holds no linked code", "Give the program or shared library itself, and not an object or a debug file.")
	case p.binary.HasLargeCode():
		return problem("it was compiled with -mcmodel=large, so its calls do not show what they call",
			"Give the IR of -Wl,--save-temps in its place.")
	case !r.withDebugFile(p).HasDebugInfo:
		return problem("it has no line tables, so its calls cannot be matched with the profile",
			"Add its debug file, or build with "+lineTables+" and don't strip it.")
	case r.Spliced == nil:
		return problem("an audit follows a profile through the program, and no profile was given",
			"Add the profile that it was built with.")
	}
	return nil
}

func withArticle(noun string) string {
	if strings.ContainsRune("aeiouAEIOU", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}

// debugFileOf is the file itself, unless that is stripped and another has its debug info.
func (r *resolver) debugFileOf(p *part) *part {
	for _, other := range r.parts.those((*part).isBinary) {
		if !p.binary.HasDebugInfo && other.binary.HasDebugInfo && p.binary.BuildID != "" && other.binary.BuildID == p.binary.BuildID {
			return other
		}
	}
	return p
}

func (r *resolver) withDebugFile(p *part) *elfbin.Binary {
	return r.withSplit(r.debugFileOf(p)).WithCodeOf(p.binary)
}

// isBuilt reports whether the file was audited.
func (r *resolver) isBuilt(p *part) bool {
	return slices.ContainsFunc(r.builtFiles, func(built *part) bool { return p == built || built.isBinary() && p == r.debugFileOf(built) })
}

// whyForeign says why a build cannot be of the profiled program, or nothing. Programs share their libraries, and a source may be edited.
func (r *resolver) whyForeign(build *built.Program, names profile.Symbols) string {
	guids := r.Spliced.Functions()
	profiled, built := r.ownNames[mainGUID].File, names[mainGUID].File
	if profiled != "" && built != "" && baseName(profiled) != baseName(built) {
		return fmt.Sprintf("its main is in %s, and the profile's in %s", baseName(built), baseName(profiled))
	}
	// A large profile may be mostly of shared libraries that were not given.
	const plenty = 50
	frames := r.Spliced.Frames()
	if len(names.Only(guids)) >= plenty && names[mainGUID].Name != "" {
		frames = slices.DeleteFunc(slices.Clone(frames), func(f profile.Frame) bool { return names[f.Function].Name == "" })
	}
	if fitting, all := build.Fitting(frames); 3*fitting <= 2*all {
		return fmt.Sprintf("it has only %d of the profile's %s", fitting, wording.Count(all, "call"))
	}
	return ""
}

// nameBuilt adds the functions that only the build has, such as those between two tail calls.
func (r *resolver) nameBuilt() error {
	for guid, symbol := range r.builtNames {
		if _, named := r.Symbols[guid]; !named {
			r.Symbols[guid] = symbol
		}
	}
	return nil
}
