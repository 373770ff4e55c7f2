package load

import (
	"cmp"
	"regexp"
	"slices"
)

// buildProbe matches what CMake builds to test the compiler, with the project's flags.
var buildProbe = regexp.MustCompile(`(^|[/\\])CMakeFiles[/\\](\d+\.\d+[^/\\]*\d|CMakeTmp|CMakeScratch|_CMakeLTOTest-\w+)[/\\]`)

// listFiles fills in Files. The first ones title the result, so of a folder's files the program comes first.
func (r *resolver) listFiles() error {
	const ran, program, measured, other = 0, 1, 2, 3
	rank := func(p *part) int {
		switch {
		case !p.inFolder, p.isBinary() && len(r.ran) > 0 && p.binary.BuildID == r.ran[0]:
			return ran
		case p.isBinary() && p.binary.IsProgram:
			return program
		case p.isProfile():
			return measured
		}
		return other
	}
	idle := r.parts.those(r.didNotRun)
	if len(idle) > 0 {
		r.noteUnused(idle, "the profiled program did not load it, or it has no debug info")
	}
	used := r.parts.those(func(p *part) bool { return !r.didNotRun(p) })
	used = append(used, r.builtFiles.those(func(p *part) bool { return !slices.Contains(used, p) })...)
	slices.SortStableFunc(used, func(a, b *part) int { return cmp.Compare(rank(a), rank(b)) })
	r.Files = Set{parts: used}.Listing()
	return nil
}

// didNotRun reports whether a binary is of no use to profiles that are all raw.
func (r *resolver) didNotRun(p *part) bool {
	return len(r.ran) > 0 && p.isBinary() && !slices.Contains(r.ran, p.binary.BuildID) && r.allRaw && !r.isBuilt(p)
}

// skippedFile lay in a folder and is no input. Why is empty unless it may have been meant as one.
type skippedFile struct{ name, why string }

func (r *resolver) noteSkipped() {
	var reasons []string
	names := map[string][]string{}
	for _, file := range r.skipped {
		if names[file.why] = append(names[file.why], file.name); len(names[file.why]) == 1 && file.why != "" {
			reasons = append(reasons, file.why)
		}
	}
	for _, why := range reasons {
		r.note("Skipped in a folder, because %s: %s.", why, listed(names[why]))
	}
	if unknown := names[""]; len(unknown) > 0 {
		r.quietNote("Skipped in a folder, because the format is unknown: %s.", listed(unknown))
	}
}

// noteUnused is quiet about what merely lay in a folder.
func (r *resolver) noteUnused(files partList, why string) {
	note := r.quietNote
	if slices.ContainsFunc(files, func(p *part) bool { return !p.inFolder }) {
		note = r.note
	}
	note("Not used, because %s: %s.", why, files)
}
