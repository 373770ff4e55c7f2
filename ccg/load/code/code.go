// Package code is what a module of LLVM IR says about its calls. The readers of
// text and of bitcode each fill a [Draft], and everything that gives it meaning
// is here, so that the two cannot disagree.
package code

import (
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// Module is one module of IR.
type Module struct {
	// SourceFile is the module's source_filename.
	SourceFile string
	// FullLTO says that it was compiled to be merged with the others of its link.
	FullLTO bool
	// Program has all functions, and the calls that matter without a profile: those with
	// MemProf data, tail calls, indirect calls, inlined invokes and calls of operator new.
	Program *ccg.Program
	// Globals is indexed by ccg.FuncID.
	Globals []Global
	// Summarized has the allocations whose contexts are not in the Program, but in the module's summary.
	Summarized []ccg.CallID
	// Targets has the profiled targets of the indirect calls that have stack ids, the most frequent first.
	Targets map[ccg.CallID][]uint64
	// CallText is indexed by ccg.CallID: each instruction as it was written, from its
	// first token through its attachments. It is nil unless the draft has it.
	CallText []string

	// SummaryText has the lines of the ThinLTO summary that a text may end with.
	SummaryText string

	// Named has every function that could appear in a profile of the module.
	Named []profile.Symbol

	matched bool
	// unbuilt has the plain calls, which are most, and are often not asked for.
	unbuilt *outline
}

// Global is what a linker needs to know of a function.
type Global struct {
	// Linkage is LLVM's keyword, and "external" where none was written.
	Linkage string
	Defined bool
	// AliasLinkages has an entry for each of the function's Aliases.
	AliasLinkages []string
	Attributes    Attributes
	Instructions  uint32
	// Branches counts the instructions br, switch and invoke.
	Branches uint32
}

// HasMemProf reports whether a profile was matched to the module: whether any
// call has stack ids or a "memprof" attribute.
func (m *Module) HasMemProf() bool { return m.matched }

// Names has the measured functions of the module, also those that survive only inlined.
func (m *Module) Names(measured *Measured) profile.Symbols {
	symbols := profile.Symbols{}
	for _, symbol := range m.Named {
		if measured.Has(symbol.Name) {
			// As they are, the strings would keep all the module's others alive.
			symbols.Add(profile.Symbol{Name: strings.Clone(symbol.Name), File: strings.Clone(symbol.File), Line: symbol.Line})
		}
	}
	return symbols
}

// Built returns a copy without the plain calls. Unlike the module, it is deeply
// equal to that of the same text with other line ends.
func (m *Module) Built() *Module {
	if m == nil {
		return nil
	}
	built := *m
	built.unbuilt = nil
	return &built
}

// ProgramFor returns the Program, with the plain calls that a measured stack
// may run through after the others.
func (m *Module) ProgramFor(measured *Measured) (*ccg.Program, error) {
	plain, err := m.PlainCalls(measured)
	if len(plain) == 0 {
		return m.Program, err
	}
	program := *m.Program
	program.Calls = slices.Concat(program.Calls, plain)
	return &program, nil
}
