package load

import (
	"slices"
	"strings"
)

// findIdleBuild names the files that look like a build with the profile, and yet leave it to be analysed alone.
func (r *resolver) findIdleBuild() error {
	if r.Spliced == nil || r.Joinable() || r.Build != nil {
		return nil
	}
	var names []string
	for _, p := range r.parts {
		if p.isCode() || p.isBinary() && !r.isOfProfiledBuild(p) {
			names = append(names, p.Name)
		}
	}
	for _, file := range r.skipped {
		if strings.HasSuffix(file.name, ".a") {
			names = append(names, file.name)
		}
	}
	r.IdleBuild = listed(names)
	return nil
}

func (r *resolver) isOfProfiledBuild(p *part) bool {
	isInstrumentedObject := slices.Contains(slices.Collect(p.binary.FunctionNames()), "memprof.module_ctor")
	return slices.Contains(r.ran, p.binary.BuildID) || isInstrumented(p) || isInstrumentedObject
}
