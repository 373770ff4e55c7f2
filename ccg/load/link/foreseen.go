package link

import (
	"maps"
	"path"
	"slices"
	"strings"

	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/profile"
)

// Foreseen is the outlook for the functions of a profiled program whose objects do not exist yet.
// Each is taken to be alone in its module, and just too large to be imported by default.
// Sources has the files as the compiler was given them, by their whole paths.
func Foreseen(functions profile.Symbols, sources map[string]string) *Outlook {
	o := &Outlook{}
	for i, guid := range slices.Sorted(maps.Keys(functions)) {
		f, module := functions[guid], uint32(i+1)
		p := Placed{GUID: guid, Module: module, FirstUser: module, Size: DefaultImportLimit + 1, Local: cxxname.IsLocal(f.Name)}
		source, isCompiled := sources[path.Clean(f.File)]
		mayBeVirtual := !strings.HasPrefix(f.Name, "_ZL")
		if !p.Local {
			p.Target = guid
		} else if isCompiled && mayBeVirtual {
			p.Target = exportedGUID(f.Name, source)
		}
		o.Functions = append(o.Functions, p)
	}
	return o
}
