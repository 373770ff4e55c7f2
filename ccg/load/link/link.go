// Package link joins many modules into the one program that LLVM clones: it takes
// archive members as a linker does, picks the prevailing copy of each function,
// and puts the functions in the order of a thin link or of full LTO.
package link

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/profile"
)

// Linked is the outcome of a link.
type Linked struct {
	Program *ccg.Program
	// Objects are the ThinLTO objects that were linked.
	Objects []summary.Object
	// Symbols has what all modules know of the measured functions.
	Symbols profile.Symbols
	// Notes are sentences about inputs that were left out or are incomplete.
	Notes []string
	// Outlook computes at its first call what another link would do with the measured functions.
	Outlook func() *Outlook
}

// Options say how to link. The zero value is as LLVM does by default, without a profile.
type Options struct {
	// Measured selects the calls that are kept although they have no MemProf data.
	Measured *code.Measured
	// ImportLimit is -import-instr-limit, or 0 for [DefaultImportLimit].
	ImportLimit uint32
	// Indexes are those that a real link of the modules wrote. They show which copies it chose.
	Indexes []*summary.Module
	// Progress may be nil. It counts the modules whose code has been read.
	Progress func(done, total int)
}

// Link links modules, which are in the order of the command line. Its errors
// are of type [*fault.Error].
func Link(modules []*summary.Module, o Options) (*Linked, error) {
	if o.Measured == nil && !slices.ContainsFunc(modules, (*summary.Module).HasMemProf) {
		return nil, noMemProfFault(modules)
	}
	o.ImportLimit = cmp.Or(o.ImportLimit, DefaultImportLimit)
	l := &linker{Options: o}
	summarized := l.summarized(modules)
	l.resolve(l.withoutRepeats(l.takeMembers(summarized)))
	l.origin = l.findOrigin()
	if err := l.checkStacks(); err != nil {
		return nil, err
	}
	if err := l.readContents(summarized); err != nil {
		return nil, err
	}
	l.live, l.reachable, l.grown = l.findLive(isExported), l.findReachable(), map[definition]grown{}
	program, locals, err := l.emit()
	if err != nil {
		return nil, err
	}
	l.live = nil
	l.strings.Clear()
	linked := &Linked{Program: program, Notes: l.notes, Symbols: profile.Symbols{}, Outlook: sync.OnceValue(l.outlook)}
	for _, m := range modules {
		if l.contents[m] == nil { // plain bitcode
			linked.Symbols.Merge(m.Names(l.Measured))
		}
	}
	for _, own := range l.contents {
		linked.Symbols.Merge(own.names)
		own.release()
	}
	for _, m := range l.modules {
		if !m.Combined && !m.FullLTO {
			linked.Objects = append(linked.Objects, summary.Object{Path: m.Path, Hash: m.Hash, Locals: locals[m]})
		}
	}
	return linked, nil
}

// summarized gives plain bitcode a summary, or leaves it out beside objects that
// have one: there it is what -save-temps left of them.
func (l *linker) summarized(modules []*summary.Module) []*summary.Module {
	isPlain := func(m *summary.Module) bool { return m.NoSummary }
	first, n := count(modules, isPlain)
	if n == 0 {
		return modules
	}
	modules = slices.Clone(modules)
	if slices.ContainsFunc(modules, func(m *summary.Module) bool { return !m.FullLTO && m.HasMemProf() }) {
		l.note("%s was left out: it is plain bitcode, which takes no part in a ThinLTO link.", andOthers(first.Path, n))
		return slices.DeleteFunc(modules, isPlain)
	}
	for i, m := range modules {
		if isPlain(m) && m.Code != nil {
			modules[i] = FromIR(m.Code)
			modules[i].Path, modules[i].Lazy = m.Path, m.Lazy
		}
	}
	return modules
}

// findOrigin says which of its two ways of cloning LLVM takes.
func (l *linker) findOrigin() ccg.Origin {
	first, full := count(l.modules, func(m *summary.Module) bool { return m.FullLTO && m.HasMemProf() })
	if _, all := count(l.modules, (*summary.Module).HasMemProf); full > 0 && full == all {
		return ccg.FromModule
	}
	if full > 0 {
		l.note("%s is not a ThinLTO object, as others are. The linker clones the two kinds apart, and only the ThinLTO part "+
			"is predicted here. Compile all with -flto=thin.", andOthers(first.Path, full))
	}
	return ccg.FromSummaries
}

func noMemProfFault(modules []*summary.Module) error {
	problem := &fault.Error{
		Problem: "the code has no MemProf data",
		Next: "Compile with -flto=thin -fmemory-profile-use=PROFILE -gmlt -fdebug-info-for-profiling, " +
			"or add the profile to see a prediction.",
	}
	if len(modules) > 0 {
		problem.File = andOthers(modules[0].Path, len(modules))
	}
	return problem
}

func (l *linker) note(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}

// count gives the first module that passes a test, and how many do.
func count(modules []*summary.Module, test func(*summary.Module) bool) (first *summary.Module, n int) {
	for _, m := range slices.Backward(modules) {
		if test(m) {
			first = m
			n++
		}
	}
	return first, n
}

// andOthers names the first of n things.
func andOthers(first string, n int) string {
	if n == 1 {
		return first
	}
	return fmt.Sprintf("%s (and %d more)", first, n-1)
}
