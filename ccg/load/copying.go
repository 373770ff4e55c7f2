package load

import (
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
				if symbol, isProfiled := r.Symbols[guid]; isProfiled {
					symbol.Copying = max(symbol.Copying, p.binary.Copying(&routine))
					r.Symbols[guid] = symbol
				}
			}
		}
	}
	return nil
}
