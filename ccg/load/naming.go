package load

import (
	"fmt"
	"slices"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/profile"
)

const whatNames = "Add the profiled binary, the output of nm for it, the program's IR or ThinLTO objects, or a list of linkage names."

// givesNames reports whether the file could name a profile other than its own.
func (p *part) givesNames() bool { return !p.isProfile() && p.extract == nil }

// namesFrom collects what the files know of some functions.
func (r *resolver) namesFrom(files partList, guids []uint64) (profile.Symbols, error) {
	symbols := profile.Symbols{}
	for i, p := range files {
		r.report("Naming functions", int64(i), int64(len(files)))
		symbols.Merge(p.symbols)
		if p.module != nil {
			p.module.AddSymbols(symbols)
		}
		if p.binary != nil {
			found, err := p.binary.Symbols(guids)
			if err != nil {
				return nil, inFile(p.path, err)
			}
			symbols.Merge(found)
		}
		for _, module := range p.summaries {
			for _, name := range module.Names() {
				symbols.Add(profile.Symbol{Name: name})
			}
		}
	}
	return symbols.Only(guids), nil
}

func (r *resolver) nameFunctions() error {
	if err := r.nameProgram(); err != nil || r.Profile == nil {
		return err
	}
	guids := r.Profile.Functions()
	// Symbolizing has had all that the binaries know of raw profiles.
	allRaw := !slices.ContainsFunc(r.parts, func(p *part) bool { return p.profile != nil })
	files := r.those(func(p *part) bool { return p.givesNames() && (p.binary == nil || !allRaw) })
	symbols, err := r.namesFrom(files, guids)
	if err != nil {
		return err
	}
	// Code with MemProf data has passed a better test already, and a combined index has no names.
	if len(files) > 0 && r.Program == nil && !namesProgram(symbols, len(guids)) {
		return &fault.Error{
			File: files.paths(),
			Problem: fmt.Sprintf("these names and %s don't belong together: they name %d of its %d functions",
				r.those((*part).isProfile), len(symbols), len(guids)),
			Next: "Give the binary, the IR or the names of the program that was profiled, or the profile alone.",
		}
	}
	symbols.Merge(r.ownNames.Only(guids))
	r.Symbols = symbols

	switch named := len(symbols); {
	case named == 0:
		r.note("The profile holds no names, so functions are shown by their GUID. %s", whatNames)
	case 2*named < len(guids) && len(files) > 0 && r.Program == nil:
		r.note("Only %d of the profile's %d functions are named by %s. Either the files don't belong together, or some are missing. %s",
			named, len(guids), files, whatNames)
	case named < len(guids):
		r.note("%d of the profile's %d functions have no name, and are shown by their GUID. "+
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
	files := r.those(func(p *part) bool { return p.givesNames() && !p.isCode() })
	if len(files) == 0 || len(guids) == 0 && r.Profile != nil {
		return nil
	}
	symbols, err := r.namesFrom(files, guids)
	if err != nil {
		return err
	}
	if len(symbols) == 0 {
		if r.Profile == nil {
			r.note("Not used, as there is no profile or function that it would name: %s.", files)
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
