package load

import (
	"maps"
	"slices"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/load/link"
)

// leaveOtherRuns serves a folder into which all programs of a build write, such as its tests and generators.
// It keeps the runs of the programs that were named, or else of any that are there.
func (r *resolver) leaveOtherRuns() error {
	programs := r.parts.those(func(p *part) bool { return p.isBinary() && p.binary.IsProgram && r.hasRun(p) })
	if named := programs.those(func(p *part) bool { return !p.inFolder }); len(named) > 0 {
		programs = named
	}
	isOther := func(p *part) bool {
		return p.raw != nil && p.inFolder && !slices.ContainsFunc(programs, p.isRunOf)
	}
	if others := r.parts.those(isOther); len(programs) > 0 && len(others) > 0 {
		r.note("Left out %s of other programs or builds than %s: %s.", wording.Count(len(others), "run"), programs, others)
		r.parts = r.parts.those(func(p *part) bool { return !isOther(p) })
	}
	return nil
}

func (r *resolver) hasRun(program *part) bool {
	return slices.ContainsFunc(r.parts, func(p *part) bool { return p.isRunOf(program) })
}

func (p *part) isRunOf(program *part) bool {
	return p.raw != nil && program.binary.BuildID != "" && p.raw.BuildID() == program.binary.BuildID
}

// foresee gives a raw profile without objects the outlook that its binaries allow.
func (r *resolver) foresee() error {
	if r.Program != nil || len(r.ran) == 0 {
		return nil
	}
	sources, hasPGO := map[string]string{}, false
	for _, p := range r.parts.those(func(p *part) bool { return p.isBinary() && slices.Contains(r.ran, p.binary.BuildID) }) {
		own, err := p.binary.Sources()
		if err != nil {
			return inFile(p.path, err)
		}
		maps.Copy(sources, own)
		hasPGO = hasPGO || p.binary.HasPGO
	}
	functions := r.Symbols
	r.outlook = func() *link.Outlook { return link.Foreseen(functions, sources, hasPGO) }
	return nil
}
