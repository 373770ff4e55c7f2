package load

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"ccgview/ccg/built"
	"ccgview/ccg/load/cloned"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/load/thinindex"
	"ccgview/ccg/profile"
)

// This file is about what a link leaves besides the program: IR after cloning, and the backends' indexes.

// savedTemp matches the names that -Wl,--save-temps gives. For a module, it has the module and the step.
var savedTemp = regexp.MustCompile(`^(.*)\.(\d\.(?:preopt|promote|internalize|import|opt|precodegen))\.bc$|\.index\.bc$`)

// firstCloned is the first of those steps that comes after the cloning.
const firstCloned = "4.opt"

// ownCode is nil unless the file is one module of IR.
func (p *part) ownCode() *code.Module {
	if len(p.summaries) == 1 {
		return p.summaries[0].Code
	}
	return p.module
}

func (p *part) isCloned() bool { return p.ownCode() != nil && cloned.Is(p.ownCode(), p.isForLink()) }

// mayBeCloned says whether an outline is too little, because the file may be read as a build.
func (p *part) mayBeCloned(m *summary.Module) bool {
	return p.built || savedTemp.MatchString(p.Name) || slices.ContainsFunc(m.Symbols, func(symbol summary.Symbol) bool {
		_, number := built.CutClone(symbol.Name)
		return number > 0
	})
}

// isForLink reports whether the compiler wrote the file for an LTO link.
func (p *part) isForLink() bool {
	return !savedTemp.MatchString(p.Name) && (len(p.summaries) > 0 || p.ownCode().FullLTO)
}

// setPlansAside takes those files out of the code that is linked.
func (r *resolver) setPlansAside() error {
	if slices.ContainsFunc(r.parts, func(p *part) bool { return p.Format == thinObject }) {
		r.indexFiles = r.parts.those(func(p *part) bool { return p.index != nil })
	}
	var steps partList
	if slices.ContainsFunc(r.parts, func(p *part) bool { return p.isCloned() || (p.built && p.ownCode() != nil) }) {
		steps = r.otherSteps()
		// A module in which nothing was cloned or hinted still has calls.
		r.clonedFiles = r.parts.those(func(p *part) bool {
			return p.ownCode() != nil && !slices.Contains(steps, p) && (p.built || p.isCloned() || savedTemp.MatchString(p.Name))
		})
	}
	if len(steps) > 0 {
		r.noteUnused(steps, "they are other steps of the same link")
	}
	aside := slices.Concat(r.indexFiles, r.clonedFiles, steps)
	r.parts = r.parts.those(func(p *part) bool { return !slices.Contains(aside, p) })
	if len(r.clonedFiles) == 0 || slices.ContainsFunc(r.parts, (*part).isProfile) {
		return nil
	}
	if !slices.ContainsFunc(r.parts, (*part).isMatched) || slices.ContainsFunc(r.clonedFiles, func(p *part) bool { return p.built }) {
		return &Waiting{&fault.Error{
			File:    r.clonedFiles.paths(),
			Problem: "this IR is from after the cloning, and no longer lists the contexts",
			Next:    "Add the profile that it was compiled with, or give only the objects from before the link.",
		}}
	}
	r.noteUnused(r.clonedFiles, "IR from after the cloning needs the profile")
	r.clonedFiles = nil
	return nil
}

// otherSteps are the saved files that are not the last of their module.
func (r *resolver) otherSteps() partList {
	last := map[string]string{}
	for _, p := range r.parts {
		if match := savedTemp.FindStringSubmatch(p.path); match != nil {
			last[match[1]] = max(last[match[1]], match[2])
		}
	}
	return r.parts.those(func(p *part) bool {
		match := savedTemp.FindStringSubmatch(p.path)
		return match != nil && (match[2] < firstCloned || match[2] < last[match[1]])
	})
}

func (r *resolver) readCloned(namer *built.Namer, build *built.Program, names profile.Symbols) error {
	modules := make([]*code.Module, len(r.clonedFiles))
	for i, p := range r.clonedFiles {
		modules[i] = p.ownCode()
	}
	if failed, err := cloned.Read(modules, namer, build, names); err != nil {
		return inFile(r.clonedFiles[failed].path, err)
	}
	return nil
}

// readIndexes takes the plan from the indexes, unless there is a build, which shows more.
func (r *resolver) readIndexes() error {
	if i := slices.IndexFunc(r.parts, func(p *part) bool { return p.extract != nil && p.extract.Plan != nil }); i >= 0 {
		r.Plan = r.parts[i].extract.Plan
	}
	if len(r.indexFiles) == 0 || r.Program == nil {
		return nil
	} else if r.Build != nil {
		r.noteUnused(r.indexFiles, "the built program already shows their result")
		return nil
	}
	var files []thinindex.File
	for _, p := range r.indexFiles {
		files = append(files, thinindex.File{Name: p.path, Data: p.index})
	}
	for _, skipped := range r.skipped {
		if strings.HasSuffix(skipped.name, thinindex.Suffix) {
			files = append(files, thinindex.File{Name: skipped.name}) // A linker leaves an empty one for an object that it does not link.
		}
	}
	indexes, err := thinindex.Read(files, r.Objects, r.Program)
	if err == nil {
		plan, planErr := indexes.Plan()
		if err = planErr; err == nil {
			r.Plan, r.builtFiles = built.List(plan, r.Program), r.indexFiles
			return nil
		}
	}
	// Indexes that merely lie beside the objects may be left over from an earlier link.
	if problem, is := errors.AsType[*fault.Error](err); is && !slices.ContainsFunc(r.indexFiles, func(p *part) bool { return p.built }) {
		r.note("The indexes are not read as the plan, because of %s: %s. %s", baseName(problem.File), problem.Problem, problem.Next)
		return nil
	}
	return err
}
