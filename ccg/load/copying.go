package load

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/cores"
	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/profile"
)

// findUncopyable notes with the profile's symbols what the binaries show against clones. Code shows more, and needs no help.
func (r *resolver) findUncopyable() error {
	if r.Spliced == nil || r.Program != nil {
		return nil
	}
	for _, p := range r.parts {
		if p.binary != nil && p.binary.HasCode() {
			r.findUncopyableIn(p.binary)
		}
	}
	return nil
}

// findUncopyableIn decodes on all cores, which saves 3% of the wait for a summary of a raw profile.
func (r *resolver) findUncopyableIn(binary *elfbin.Binary) {
	isProfiled := func(name string) bool {
		_, found := r.Symbols[profile.GUID(name)]
		return found
	}
	neverRan := func(routine elfbin.Routine) bool { return !slices.ContainsFunc(routine.Names, isProfiled) }
	routines := slices.DeleteFunc(binary.Routines(), neverRan)
	found := make([]ccg.Copying, len(routines))
	cores.Share(len(routines), func(from, to int) {
		for i := from; i < to; i++ {
			found[i] = binary.Copying(&routines[i])
		}
	})
	for i, routine := range routines {
		for _, name := range routine.Names {
			guid := profile.GUID(name)
			if symbol, isProfiled := r.Symbols[guid]; isProfiled {
				symbol.Copying = max(symbol.Copying, found[i])
				r.Symbols[guid] = symbol
			}
		}
	}
}
