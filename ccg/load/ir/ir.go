// Package ir reads LLVM IR text, versions 19 to 22, and keeps what cloning needs.
//
// Nearly all of a real module is of no interest, so the reader does not
// tokenize it. It cuts the text into chunks between top-level entities, and
// scans each chunk on its own, skipping whole lines where it can. A chunk leaves
// its calls and its metadata nodes behind in a compact encoding (node.go). When
// all have been gathered, only the nodes that the kept calls refer to are decoded.
package ir

import (
	"io"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// Options say what to keep.
type Options struct {
	// CallText keeps the text of each call.
	CallText bool
}

// Module is what one file holds.
type Module struct {
	// SourceFile is the module's source_filename.
	SourceFile string
	// Program has all definitions, and the declarations that its calls name.
	// It has no contexts if the module has no MemProf metadata.
	Program *ccg.Program
	// Globals is indexed by ccg.FuncID.
	Globals []Global
	// Targets has the value profiles of the indirect calls that have stack ids.
	Targets map[ccg.CallID]ValueProfile
	// CallText is indexed by ccg.CallID: each instruction as it was written,
	// from its first token through its attachments.
	CallText []string

	named   []profile.Symbol
	matched bool
}

// Global is what a linker needs to know of a function.
type Global struct {
	// Linkage is LLVM's keyword, and "external" where none was written.
	Linkage string
	Defined bool
	// AliasLinkages has an entry for each of the function's Aliases.
	AliasLinkages []string
}

// ValueProfile says where an indirect call went.
type ValueProfile struct {
	Total   uint64
	Targets []Target
}

// Target is one function that an indirect call reached, and how often.
type Target struct {
	GUID, Count uint64
}

// HasMemProf reports whether a profile was matched to the module: whether any
// call has stack ids or a hint.
func (m *Module) HasMemProf() bool { return m.matched }

// AddSymbols names all functions of the module in symbols, also those that
// survive only inlined.
func (m *Module) AddSymbols(symbols profile.Symbols) {
	for _, symbol := range m.named {
		symbols.Add(symbol)
	}
}

// Read reads a module from UTF-8 text. Bad text gives a *fault.Error, and an
// error of r is returned as it is.
func Read(r io.Reader, o Options) (*Module, error) {
	return read(r, o, chunkSize)
}

func read(r io.Reader, o Options, chunkSize int) (*Module, error) {
	t := newTables()
	if err := scanChunks(r, o, chunkSize, t.add); err != nil {
		return nil, err
	}
	if err := t.finish(); err != nil {
		return nil, err
	}
	return build(t, o)
}
