package load

import (
	"errors"

	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/raw"
	"ccgview/ccg/profile"
)

// symbolize turns the raw profiles of each program into one run.
func (r *resolver) symbolize() (runs []run, err error) {
	files := r.parts.those(func(p *part) bool { return p.raw != nil })
	if len(files) == 0 {
		return nil, nil
	}
	profiles := make([]*raw.Profile, len(files))
	for i, p := range files {
		profiles[i] = p.raw
	}
	var binaries []*elfbin.Binary
	for _, p := range r.parts.those((*part).isBinary) {
		binaries = append(binaries, r.withSplit(p))
	}
	r.report("Symbolizing", 0, 0)
	results, err := raw.Symbolize(profiles, binaries)
	if needs, is := errors.AsType[*raw.NeedsBinary](err); is {
		return nil, &Waiting{inFile(files[needs.Profile].path, err)}
	} else if needs, is := errors.AsType[*elfbin.NeedsSplit](err); is {
		return nil, &Waiting{needs.Fault}
	} else if err != nil {
		return nil, inFile(files.paths(), err)
	}
	for _, result := range results {
		run := run{profile: result.Stacks, symbols: result.Symbols}
		for _, i := range result.Profiles {
			run.files = append(run.files, files[i])
		}
		runs, r.ran = append(runs, run), append(r.ran, result.Binaries...)
		r.Notes, r.QuietNotes = append(r.Notes, result.Notes...), append(r.QuietNotes, result.QuietNotes...)
	}
	return runs, nil
}

// withSplit returns a file's binary, able to find its .dwo files: among the inputs, or where it says they are.
func (r *resolver) withSplit(p *part) *elfbin.Binary {
	if r.splitFiles == nil {
		r.splitFiles = []*elfbin.Binary{}
		for _, other := range r.parts {
			if other.binary != nil && other.binary.HasSplitUnits() {
				r.splitFiles = append(r.splitFiles, other.binary)
			}
		}
	}
	return p.binary.WithSplit(r.splitFiles, func(path string) *elfbin.Binary {
		if p.near == nil {
			return nil
		}
		file, found := p.near(path)
		if !found {
			return nil
		}
		// A file that cannot be read counts as missing, which the user is told.
		split, _ := elfbin.Open(baseName(path), file.Data, file.Size)
		return split
	})
}

func (r *resolver) mergeProfiles() error {
	runs, err := r.symbolize()
	if err != nil {
		return err
	}
	for _, p := range r.parts.those(func(p *part) bool { return p.profile != nil }) {
		runs = append(runs, run{p.profile.Spliced(), p.symbols, partList{p}})
	}
	if len(runs) == 0 {
		return nil
	}
	r.profiles = r.parts.those((*part).isProfile)
	if err := r.checkOneProgram(runs); err != nil {
		return err
	}
	profiles := make([]*profile.Spliced, len(runs))
	for i, run := range runs {
		profiles[i] = run.profile
		r.ownNames.Merge(run.symbols)
	}
	if r.Spliced, err = profile.MergeSpliced(profiles...); err != nil {
		return inFile(r.profiles.paths(), err)
	}
	return nil
}
