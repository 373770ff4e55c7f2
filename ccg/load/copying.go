package load

import (
	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// findUncopyable notes with the profile's symbols what the binaries show against clones. Code shows more, and needs no help.
func (r *resolver) findUncopyable() error {
	if r.Spliced == nil || r.Program != nil {
		return nil
	}
	for _, p := range r.parts {
		if p.binary == nil || !p.binary.HasCode() {
			continue
		}
		for _, routine := range p.binary.Routines() {
			for _, name := range routine.Names {
				guid := profile.GUID(name)
				symbol, isProfiled := r.Symbols[guid]
				if !isProfiled {
					continue
				}
				// A program that has linked defines no symbol twice.
				if copying := p.binary.Copying(&routine); copying != ccg.DefinesSymbol || r.Build == nil {
					symbol.Copying = max(symbol.Copying, copying)
					r.Symbols[guid] = symbol
				}
			}
		}
	}
	return nil
}
