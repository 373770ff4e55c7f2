package elfbin

import (
	"debug/dwarf"
	"path"
)

// Sources has the files that were compiled, as the compiler was given them, by their whole paths.
func (b *Binary) Sources() (map[string]string, error) {
	sources := map[string]string{}
	if b.debug == nil {
		return sources, nil
	}
	return sources, b.withDebugInfo(func(d *debugInfo) {
		for _, u := range d.units {
			given := text(u.entry, dwarf.AttrName)
			if path.IsAbs(given) {
				sources[path.Clean(given)] = given
			} else {
				sources[path.Join(text(u.entry, dwarf.AttrCompDir), given)] = given
			}
		}
	})
}
