package load

import (
	"maps"
	"slices"

	"ccgview/ccg/load/code"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/profile"
)

const whatNames = "Add the profiled binary, the output of nm for it, the program's IR or ThinLTO objects, or a list of linkage names."

// isNames reports whether the file is a binary or a list of names.
func (p *part) isNames() bool {
	return !p.isProfile() && !p.isCode() && p.extract == nil && p.flags == nil && (p.binary == nil || p.isBinary())
}

// namesFrom collects what the files know of some functions.
func (r *resolver) namesFrom(files partList, guids []uint64) (profile.Symbols, error) {
	if files[0].isCode() && r.linkedNames != nil {
		return r.linkedNames, nil
	}
	symbols, wanted := profile.Symbols{}, code.NewMeasured(guids)
	for i, p := range files {
		r.report("Naming functions", int64(i), int64(len(files)))
		symbols.Merge(p.symbols)
		if p.module != nil {
			symbols.Merge(p.module.Names(wanted))
		}
		if p.binary != nil {
			found, err := r.withSplit(p).Symbols(guids)
			if err != nil {
				return nil, inFile(p.path, err)
			}
			symbols.Merge(found)
		}
		for _, module := range p.summaries {
			whole, err := module.Whole(func(*summary.Definition) bool { return false })
			if err != nil {
				return nil, inFile(p.path, err)
			}
			symbols.Merge(whole.Names(wanted))
		}
	}
	return symbols.Only(guids), nil
}

// nameSources groups the files that can name the profile. A module need not
// name anything by itself, so all code counts as one source.
func (r *resolver) nameSources() (sources []partList) {
	// Symbolizing has had all that the binaries know of raw profiles.
	for _, p := range r.parts {
		if p.isNames() && (p.binary == nil || !r.allRaw) && !r.isBuilt(p) {
			sources = append(sources, partList{p})
		}
	}
	if modules := r.parts.those((*part).isCode); len(modules) > 0 {
		sources = append(sources, modules)
	}
	return sources
}

func (r *resolver) nameProfile() error {
	if r.Spliced == nil {
		return nil
	}
	guids := r.Spliced.Functions()
	r.Symbols = r.ownNames.Only(guids)
	sources := r.nameSources()
	named, known := map[*part]profile.Symbols{}, maps.Clone(r.Symbols)
	for _, source := range sources {
		symbols, err := r.namesFrom(source, guids)
		if err != nil {
			return err
		}
		named[source[0]] = symbols
		known.Merge(symbols)
	}
	if err := r.refuseForeign(named, known); err != nil {
		return err
	}
	var used, unused partList
	for _, source := range sources {
		// Code with MemProf data has passed a better test already.
		switch symbols, remains := named[source[0]]; {
		case !remains:
		case namesProgram(symbols, len(guids)) || slices.ContainsFunc(source, (*part).isMatched):
			r.Symbols.Merge(symbols)
			used = append(used, source...)
		default:
			unused = append(unused, source...)
		}
	}
	if err := r.checkUnused(unused, len(used) > 0); err != nil {
		return err
	}
	switch named := len(r.Symbols); {
	case named == 0:
		r.note("The profile holds no names, so functions are shown by their GUID. %s", whatNames)
	case 4*named < len(guids) && len(used) > 0 && r.Program == nil:
		r.note("Only %d of the profile's %d functions are named by %s. Either the files don't belong together, or some are missing. %s",
			named, len(guids), used, whatNames)
	case named < len(guids):
		r.note("No name was found for %d of the profile's %d functions, so their GUIDs are shown. "+
			"The profiled binary with its debug info names all, also those that were inlined everywhere.", len(guids)-named, len(guids))
	}
	return nil
}

// nameProgram names the functions of a combined index, which has only GUIDs.
func (r *resolver) nameProgram() error {
	if r.Program == nil {
		return nil
	}
	var guids []uint64
	for _, f := range r.Program.Functions {
		if f.Name == "" {
			guids = append(guids, f.GUID)
		}
	}
	files := r.parts.those((*part).isNames)
	if len(files) == 0 || len(guids) == 0 && r.Spliced != nil {
		return nil
	}
	slices.Sort(guids)
	symbols, err := r.namesFrom(files, guids)
	if err != nil {
		return err
	}
	if len(symbols) == 0 {
		if r.Spliced == nil {
			r.noteUnused(files, "there is no profile or function that it would name")
		}
		return nil
	}
	named := *r.Program
	named.Functions = slices.Clone(named.Functions)
	for i := range named.Functions {
		f := &named.Functions[i]
		if symbol, ok := symbols[f.GUID]; ok && f.Name == "" {
			f.Name, f.File, f.Line = symbol.Name, symbol.File, symbol.Line
		}
	}
	r.Program = &named
	return nil
}
