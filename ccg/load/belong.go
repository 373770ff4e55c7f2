package load

import (
	"fmt"
	"slices"

	"ccgview/ccg/edits"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/profile"
)

// run is a profile, and the files that it came from.
type run struct {
	profile *profile.Spliced
	symbols profile.Symbols
	files   partList
}

// checkOneProgram compares each profile with the first. Different programs may
// share their libraries, and runs of one program may share little, so only the
// clearest case is an error.
func (r *resolver) checkOneProgram(runs []run) error {
	if len(runs) < 2 {
		return nil
	}
	first := runs[0].profile.Functions()
	for _, other := range runs[1:] {
		if differentMains(runs[0], other) {
			return notOneProgram(runs[0], other, "each has a main of its own")
		}
		functions := other.profile.Functions()
		common := countCommon(first, functions)
		if 2*common >= min(len(first), len(functions)) {
			continue
		}
		if !shareFrame(runs[0].profile, other.profile) {
			return notOneProgram(runs[0], other, "they have no call in common")
		}
		r.note("%s and %s may not belong together: they have only %d functions in common. They were merged all the same.",
			runs[0].files, other.files, common)
	}
	return nil
}

// countCommon counts the GUIDs that two sorted lists share.
func countCommon(a, b []uint64) (common int) {
	for _, guid := range a {
		if _, found := slices.BinarySearch(b, guid); found {
			common++
		}
	}
	return common
}

func notOneProgram(first, other run, why string) error {
	return &fault.Error{
		File:    other.files.paths(),
		Problem: fmt.Sprintf("this profile and %s don't belong together: %s", first.files, why),
		Next:    "Give profiles of one program at a time.",
	}
}

// differentMains tells programs apart even if they share most of their code. One
// program that was built in two folders has main at one line, with mostly the same calls and functions.
func differentMains(a, b run) bool {
	first, second := a.symbols[mainGUID], b.symbols[mainGUID]
	if first.File == "" || second.File == "" || first.File == second.File {
		return false
	}
	callsOf := func(r run) []profile.Frame {
		return slices.DeleteFunc(slices.Clone(r.profile.Frames()), func(f profile.Frame) bool { return f.Function != mainGUID })
	}
	these, those := callsOf(a), callsOf(b)
	fewer := min(len(these), len(those))
	common := slices.DeleteFunc(these, func(f profile.Frame) bool { return !slices.Contains(those, f) })
	ours, theirs := a.profile.Functions(), b.profile.Functions()
	return baseName(first.File) != baseName(second.File) || first.Line != second.Line || 2*len(common) <= fewer ||
		2*countCommon(ours, theirs) <= min(len(ours), len(theirs))
}

func shareFrame(a, b *profile.Spliced) bool {
	ids := make([]uint64, len(b.Frames()))
	for i, f := range b.Frames() {
		ids[i] = profile.StackID(f.Function, f.LineOffset, f.Column)
	}
	return hasAnyFrame(a, ids)
}

func hasAnyFrame(p *profile.Spliced, stackIDs []uint64) bool {
	sorted := slices.Sorted(slices.Values(stackIDs))
	return slices.ContainsFunc(p.Frames(), func(f profile.Frame) bool {
		_, found := slices.BinarySearch(sorted, profile.StackID(f.Function, f.LineOffset, f.Column))
		return found
	})
}

// checkMatch refuses code that was matched with the profile of another program.
func (r *resolver) checkMatch() error {
	if r.Spliced == nil || r.Program == nil || len(r.Program.StackIDs) == 0 || hasAnyFrame(r.Spliced, r.Program.StackIDs) {
		return nil
	}
	// The code may have been compiled with this profile, after all its lines were moved. Any program has a main.
	found := edits.InCode(r.Spliced.Model(nil), r.Program)
	if slices.ContainsFunc(found, func(f edits.Function) bool { return f.IsCompiled && f.GUID != mainGUID }) {
		return nil
	}
	return &fault.Error{
		File:    r.parts.those((*part).isMatched).paths(),
		Problem: fmt.Sprintf("this code and %s don't belong together: they have no stack id in common", r.profiles),
		Next:    "Give the profile that the code was compiled with, or give one of the two alone.",
	}
}

// namesProgram reports whether names are of the program that has so many
// functions. Every program has a main, so that alone counts only for one so
// small that all else may have been inlined.
func namesProgram(names profile.Symbols, functions int) bool {
	const small = 20
	_, hasMain := names[mainGUID]
	return len(names) > 1 || len(names) == 1 && (!hasMain || functions <= small)
}

// notOfProfile is the error for files of another program.
func (r *resolver) notOfProfile(files partList, why, next string) error {
	problem := fmt.Sprintf("this and %s don't belong together: %s", r.profiles, why)
	return &fault.Error{File: files.paths(), Problem: problem, Next: next}
}

// checkUnused deals with the files that name nothing in the profile. One that
// merely lay in a folder, or a library beside the right binary, is no error.
func (r *resolver) checkUnused(unused partList, othersFit bool) error {
	if wrong := unused.those(func(p *part) bool { return !p.inFolder && (p.isCode() || !othersFit) }); len(wrong) > 0 {
		why := "it does not name the profile's functions"
		if wrong[0].isCode() {
			why += ", and has no MemProf metadata of its own"
		}
		return r.notOfProfile(wrong, why,
			"Give the binary, the IR or the names of the program that was profiled, or the profile alone.")
	}
	if len(unused) > 0 {
		r.noteUnused(unused, "it does not name the functions of "+r.profiles.String())
	}
	return nil
}
