package load

import (
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/edits"
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/load/summarytext"
)

func (r *resolver) linkCode() error {
	files, matched := r.parts.those((*part).isCode), r.parts.those((*part).isMatched)
	// At -O0 the compiler does not even read the profile, which is as much as it does with it.
	if len(matched) == 0 && (r.Spliced == nil || !slices.ContainsFunc(files, (*part).isUnoptimizedObject)) {
		objects := files.those((*part).isObject)
		if len(objects) == 0 || r.Spliced == nil {
			return nil
		}
		if !r.areEdited(files) {
			r.note("No MemProf data is in %s, so a program linked from there gets no hint, and the code only names the profile. "+
				"Compile with -fmemory-profile-use, from the source that was profiled.", objects)
			return nil
		}
		r.note("No MemProf data is in %s, and their source was edited after it was profiled. "+
			"Run ccgview tune, which moves the profile to the new lines.", objects)
	}
	if i := slices.IndexFunc(matched, func(p *part) bool { return p.extract != nil }); i >= 0 {
		if len(matched) > 1 {
			return &fault.Error{
				File:    matched.paths(),
				Problem: "these files don't belong together: the program in an extract is linked already",
				Next:    "Give the extract alone, or all the original files.",
			}
		}
		r.Program, r.outlook = matched[i].extract.Program, func() *link.Outlook { return matched[i].extract.Outlook }
		return nil
	}
	if err := r.buildProgram(files); err != nil {
		return err
	}
	if r.Program.Origin == ccg.FromModule && slices.ContainsFunc(files, (*part).isObject) {
		r.Program = link.AsFullLTO(r.Program)
	}
	if f := r.Program.MixedUp(); f != ccg.NoFunc {
		r.note("Source files with one name each have a static %s, and the link mixes those up. That can cost hints, "+
			"and tune offers no remedy that adds clones. Give the compiler paths that differ, such as absolute ones.",
			cxxname.Short(r.Program.Functions[f].Symbol()))
	}
	if r.Spliced != nil && !r.Joinable() {
		r.note("The profile is analysed alone, since a summary does not say where its allocations are. " +
			"Give the objects to see what the linker will do, or set the option prefer-code to analyse the summary.")
	}
	if err := checkDepth(r.Program); err != nil {
		return inFile(files.paths(), err)
	}
	return nil
}

// areEdited reports whether some code is that of the profiled source after an edit.
func (r *resolver) areEdited(files partList) bool {
	trial := *r
	return trial.buildProgram(files) == nil && len(edits.InCode(r.Spliced.Model(nil), trial.Program)) > 0
}

// buildProgram takes a lone module as it is, and links anything else.
func (r *resolver) buildProgram(files partList) (err error) {
	var measured *code.Measured
	if r.Spliced != nil {
		measured = code.NewMeasured(r.Spliced.Functions())
	}
	if only := files[0].loneModule(); len(files) == 1 && only != nil {
		if r.Program, err = only.ProgramFor(measured); err != nil {
			return inFile(files.paths(), err)
		}
		if r.Options.CallText && len(only.CallText) > 0 {
			r.Inputs.CallText = slices.Concat(only.CallText, make([]string, len(r.Program.Calls)-len(only.CallText)))
		}
		return nil
	}
	options := link.Options{Measured: measured, ImportLimit: r.ImportLimit, Indexes: summariesOf(r.indexFiles)}
	options.Progress = func(done, total int) { r.report("Linking", int64(done), int64(total)) }
	linked, err := link.Link(summariesOf(files), options)
	if err == nil {
		r.Program, r.Objects, r.Notes = linked.Program, linked.Objects, append(r.Notes, linked.Notes...)
		r.outlook, r.linkedNames = linked.Outlook, linked.Symbols
	}
	return err
}

// isObject reports whether the file was compiled to be linked with LTO.
func (p *part) isObject() bool {
	return slices.ContainsFunc(p.summaries, func(m *summary.Module) bool { return m.ReadWhole != nil || m.Code != nil && !m.NoSummary })
}

// isUnoptimizedObject holds for the text of such an object too, which ends in its summary.
func (p *part) isUnoptimizedObject() bool {
	const both = ccg.New | ccg.Unoptimized
	isUnoptimized := func(m *code.Module) bool {
		return m != nil && slices.ContainsFunc(m.Program.Calls, func(call ccg.Call) bool { return call.Flags&both == both })
	}
	if p.module != nil && p.module.SummaryText != "" {
		return isUnoptimized(p.module)
	}
	return p.isObject() && slices.ContainsFunc(p.summaries, func(m *summary.Module) bool {
		whole, err := m.Whole(func(d *summary.Definition) bool { return d.NoInline }) // as all of -O0 is
		// Reading its names reports an error.
		return err == nil && isUnoptimized(whole.Code)
	})
}

// loneModule is the file's code if LLVM would clone it as one module, given no other.
func (p *part) loneModule() *code.Module {
	if len(p.summaries) == 1 && p.summaries[0].FullLTO {
		return p.summaries[0].Code
	}
	return p.module
}

// summaryOfText prefers the summary that was printed with the IR, which also has references and hotness.
func summaryOfText(m *code.Module) *summary.Module {
	printed, err := summarytext.Read(strings.NewReader(m.SummaryText))
	if err != nil || len(printed) != 1 || printed[0].Combined || len(printed[0].Definitions) == 0 {
		return link.FromIR(m)
	}
	printed[0].Code, printed[0].FullLTO = m, m.FullLTO
	return printed[0]
}

// summariesOf returns the modules to link, each with the name of its file.
func summariesOf(files partList) (modules []*summary.Module) {
	for _, p := range files {
		summaries := p.summaries
		if p.module != nil {
			summaries = []*summary.Module{summaryOfText(p.module)}
		}
		for _, shared := range summaries {
			m := *shared
			m.Path = p.Name
			if m.Lazy {
				m.Path = memberPath(p.Name, shared.Path)
			}
			modules = append(modules, &m)
		}
	}
	return modules
}
