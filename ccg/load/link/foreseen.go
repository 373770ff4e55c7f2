package link

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/profile"
)

// Foreseen is the outlook for the functions of a profiled program whose objects do not exist yet.
// One from a header is taken to be alone in its module, and each to be just too large to be imported by default.
// Sources has the files as the compiler was given them, by their whole paths.
func Foreseen(functions profile.Symbols, sources map[string]string, hasPGO bool) *Outlook {
	o, moduleOf := &Outlook{HasPGO: hasPGO}, map[string]uint32{}
	for i, guid := range slices.Sorted(maps.Keys(functions)) {
		f, module := functions[guid], uint32(i+1)
		source, isCompiled := sources[path.Clean(f.File)]
		if isCompiled {
			module = cmp.Or(moduleOf[source], module)
			moduleOf[source] = module
		}
		p := Placed{GUID: guid, Module: module, FirstUser: module, Size: DefaultImportLimit + 1}
		// PGO finds a local target by itself, and would not if that were exported under another name.
		p.Local = cxxname.IsLocal(f.Name) && !hasPGO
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
