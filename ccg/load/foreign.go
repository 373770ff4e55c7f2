package load

import (
	"cmp"
	"fmt"
	"slices"

	"ccgview/ccg/built"
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/load/machine"
	"ccgview/ccg/profile"
)

// Programs share main, their libraries and many a name. So another program's file
// names some functions of any profile, and would give them wrong lines.

var mainGUID = profile.GUID("main")

// refuseForeign checks each binary and list on its own. One that merely lay in a folder is set aside.
func (r *resolver) refuseForeign(named map[*part]profile.Symbols, known profile.Symbols) error {
	for _, p := range r.parts.those(func(p *part) bool { return p.isNames() && !r.isBuilt(p) }) {
		// Raw profiles take no names from a binary that did not run, so one in a folder does no harm.
		if named[p] == nil && p.inFolder {
			continue
		}
		// An object is only a part of its program.
		if p.binary != nil && len(p.binary.Text) == 0 {
			continue
		}
		why := cmp.Or(r.whyOtherCalls(p), r.whyOtherNames(p, named[p], known))
		switch {
		case why == "":
		case p.inFolder:
			r.noteUnused(partList{p}, "it is of another program, since "+why)
			delete(named, p)
		default:
			return r.notOfProfile(partList{p}, why,
				"Give the binary or the names of the program that was profiled, or leave this file out.")
		}
	}
	return nil
}

// whyOtherNames is for a file that has a main, and other functions than the profile.
// Known are the names that all files together give the profile's functions.
func (r *resolver) whyOtherNames(p *part, own, known profile.Symbols) string {
	if own[mainGUID].Name == "" || p.binary == nil && len(p.symbols) == len(own) {
		return ""
	}
	// A list of symbols lacks what was inlined everywhere.
	var functions []uint64
	for _, frame := range r.Spliced.Frames() {
		symbol, isKnown := known[frame.Function]
		if isKnown && !frame.Inline && frame.Function != mainGUID && !cxxname.IsLibrary(symbol.Name, symbol.File) {
			functions = append(functions, frame.Function)
		}
	}
	functions = slices.Compact(slices.Sorted(slices.Values(functions)))
	named := len(own.Only(functions))
	// Another build may have inlined most of them, and some may be in shared libraries. The profiled program itself has all.
	isProfiled := isInstrumented(p) || p.symbols[profile.GUID("__memprof_init")].Name != ""
	isWhole := isProfiled && len(r.ran) <= 1 && len(r.profiles) == 1
	if 5*named < len(functions) || isWhole && 3*named < 2*len(functions) {
		return fmt.Sprintf("it has only %d of the profile's %s", named, wording.Count(len(functions), "function"))
	}
	return ""
}

// whyOtherCalls is for a program that writes a profile. The one that wrote this profile has each of its calls at the very place.
func (r *resolver) whyOtherCalls(p *part) string {
	// Both sides of a comparison may be named by one binary.
	isShared := !p.compared && slices.ContainsFunc(r.profiles, func(p *part) bool { return p.compared })
	if !isInstrumented(p) || !p.binary.IsProgram || isShared || slices.Contains(r.ran, p.binary.BuildID) || r.whyUnreadable(p) != nil {
		return ""
	}
	// The names tell large programs apart, so only their main is worth decoding.
	const large = 200
	guids := r.Spliced.Functions()
	if len(guids) > large {
		guids = []uint64{mainGUID}
	}
	build, names := &built.Program{}, profile.Symbols{}
	if machine.Read(r.withDebugFile(p), built.NewNamer(guids), build, names) != nil {
		return "" // reading its names reports that
	}
	places, names := build.Places(), names.Only(guids)
	isUnplaced := func(f profile.Frame) bool { return names[f.Function].Name == "" || f.Column == 0 }
	calls := slices.DeleteFunc(slices.Clone(r.Spliced.Frames()), isUnplaced)
	ofMain := slices.DeleteFunc(slices.Clone(calls), func(f profile.Frame) bool { return f.Function != mainGUID })
	// The code does not show every call, so one or a tenth may be missing. Several profiles may be of several builds.
	allowed := 0.1
	if len(r.profiles) > 1 {
		allowed = 0.5
	}
	lacks := func(calls []profile.Frame, where string) string {
		missing := slices.DeleteFunc(slices.Clone(calls), func(f profile.Frame) bool { return places[f.Place()] })
		if float64(len(missing)) <= max(allowed*float64(len(calls)), min(1, float64(len(calls)-1))) {
			return ""
		}
		return fmt.Sprintf("it lacks %d of the profile's %s%s", len(missing), wording.Count(len(calls), "call"), where)
	}
	return cmp.Or(lacks(calls, ""), lacks(ofMain, " in main"))
}
