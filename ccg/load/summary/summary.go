// Package summary is the part of a ThinLTO summary that cloning needs. The
// readers of bitcode and of summary text produce it, and package link joins
// many into one program.
package summary

import (
	"crypto/md5"
	"encoding/binary"
	"reflect"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/profile"
)

// Module is the summary of one object, or a combined index of many.
type Module struct {
	// Path names the file in messages; "lib.a(member.o)" for an archive member.
	Path string
	// LLVM is the major version that wrote it, or 0. A combined index does not say.
	LLVM int
	// Lazy marks an archive member, which is linked only if something needs it.
	Lazy bool
	// FullLTO marks a module that was not compiled for ThinLTO, and that a linker merges with its like.
	FullLTO bool
	// NoSummary marks plain bitcode, whose definitions have to come from its code.
	NoSummary bool
	// Combined marks an index that a linker wrote.
	Combined bool
	// Decided marks an index that was written after cloning, for one backend.
	Decided bool
	// Stripped says that a linker has set Definition.Kept on all that it keeps.
	Stripped bool
	// HintsSupported says that the linker was told of an allocator that takes hints.
	HintsSupported bool
	// Hash is that of an object, and Objects are those that a combined index was made from.
	Hash    Hash
	Objects []Object

	Symbols     []Symbol
	Definitions []Definition
	// FirstUses has each frame of the sites once, in their order, if some of those were skipped.
	FirstUses []ccg.Frame
	// StackIDs gives the stack id of each ccg.Frame in this module.
	StackIDs []uint64
	// Code is the module's function bodies, or nil if there is only a summary.
	Code *code.Module

	// ReadWhole is nil unless the module is the outline of an object, which lacks the Code and the sites. It reads
	// the object again with those, but skips them in the functions that are not wanted, by SymbolID. Nil wants all.
	ReadWhole func(wanted []bool) (*Module, error)
	// HasHints says of an outline that the compiler has hinted some allocation, which a summary does not list.
	HasHints bool
}

// Whole is the module itself, unless that is an outline. Then it is read again, with the wanted functions.
func (m *Module) Whole(isWanted func(*Definition) bool) (*Module, error) {
	if m.ReadWhole == nil {
		return m, nil
	}
	wanted := make([]bool, len(m.Symbols))
	for i := range m.Definitions {
		d := &m.Definitions[i]
		wanted[d.Symbol] = wanted[d.Symbol] || isWanted(d)
	}
	return m.ReadWhole(wanted)
}

// Equal reports whether two modules have the same content, wherever they came from. An outline has its Hash to show for the rest.
func (m *Module) Equal(other *Module) bool {
	content := func(m Module) *Module {
		m.Path, m.Lazy, m.ReadWhole = "", false, nil
		return &m
	}
	return reflect.DeepEqual(content(*m), content(*other))
}

// Hash is the compiler's digest of an object, or all zero if it has written none.
type Hash [5]uint32

// Object is one ThinLTO object of a link.
type Object struct {
	Path string
	Hash Hash
	// Locals are its static functions in the linked program. Those of source files with one name share their GUIDs.
	Locals []ccg.FuncID
}

// SymbolID indexes Module.Symbols.
type SymbolID int32

// NoSymbol is the callee of an indirect call, and of an allocation.
const NoSymbol SymbolID = -1

// UnknownGUID is that of the symbol which stands for any function outside a
// combined index. The index does not say which one is called.
const UnknownGUID = 0

// Symbol is a global that a module defines or mentions.
type Symbol struct {
	// Name is empty in a combined index, and for the profiled target of an
	// indirect call that the module does not declare.
	Name string
	GUID uint64
	// Optional marks a weak reference, for which no archive member is linked.
	Optional bool
	// Code says that the symbol is known to be a function or an alias.
	Code bool
}

// Form says what a definition defines.
type Form uint8

// The forms of a definition.
const (
	Function Form = iota
	Variable
	Alias
)

// Definition is one module's copy of a symbol.
type Definition struct {
	Symbol  SymbolID
	Form    Form
	Linkage Linkage
	// Interposable says that another copy need not do the same, so this one is neither inlined nor imported.
	Interposable bool
	// StaysHome says that no other module may import it.
	StaysHome bool
	// Constant is for a variable, and the rest of this group for a function.
	Constant, NoInline, AlwaysInline bool
	Instructions                     uint32
	// Owner is the object that holds the definition, in a combined index.
	Owner string
	// Kept says that the definition stays even if nothing is seen to use it.
	Kept bool
	// CallsIndirectly says that the function has a call with no fixed callee.
	CallsIndirectly bool
	// HasUnreadSites says that Allocations and Callsites were skipped.
	HasUnreadSites bool
	// Aliasee is what an alias stands for.
	Aliasee SymbolID
	// Refs are the symbols that the definition uses other than by calling them.
	Refs []SymbolID
	// Edges has one entry for each callee.
	Edges []Edge
	// Allocations and Callsites are in the order of the function's text.
	Allocations, Callsites []Site
}

// Edge stands for all calls from one function to one callee.
type Edge struct {
	Callee SymbolID
	// Tail says that at least one of them is a tail call.
	Tail    bool
	Hotness Hotness
}

// Hotness is what a profile says of an edge.
type Hotness uint8

// The values are LLVM's.
const (
	Uncounted Hotness = iota
	Cold
	Lukewarm
	Hot
	Critical
)

// Site is a call with MemProf data. An indirect call has one for each profiled
// target, all with the same Stack.
type Site struct {
	Callee   SymbolID
	Stack    []ccg.Frame
	Contexts []Context
	// List has, in the bitcode of a combined index, the callee's copy or the hint
	// for each copy of the function. Record tells the site from the others of its file.
	List   []int32
	Record uint64
}

// Context is one stack above an allocation.
type Context struct {
	Kind    ccg.Kind
	Callers []ccg.Frame
	Sizes   []ccg.Size
}

// HasMemProf reports whether the module was matched with a profile.
func (m *Module) HasMemProf() bool {
	return m.HasHints || m.Code != nil && m.Code.HasMemProf() ||
		slices.ContainsFunc(m.Definitions, func(d Definition) bool { return d.HasMemProf() })
}

// HasMemProf reports whether the definition has a call with MemProf data.
func (d *Definition) HasMemProf() bool {
	return d.HasUnreadSites || len(d.Allocations) > 0 || len(d.Callsites) > 0
}

// Names has what the module knows of the measured functions.
func (m *Module) Names(measured *code.Measured) profile.Symbols {
	if m.Code != nil {
		return m.Code.Names(measured)
	}
	symbols := profile.Symbols{}
	for _, symbol := range m.Symbols {
		if symbol.Code && symbol.Name != "" && measured.Has(symbol.Name) {
			symbols.Add(profile.Symbol{Name: symbol.Name})
		}
	}
	return symbols
}

// GUID identifies a symbol in a link. That of a local symbol includes the
// source file, so that static functions of one name stay apart.
func GUID(name string, linkage Linkage, sourceFile string) uint64 {
	name = strings.TrimPrefix(name, "\x01") // "do not mangle"
	if linkage == Local {
		if sourceFile == "" {
			sourceFile = "<unknown>"
		}
		name = sourceFile + ";" + name
	}
	sum := md5.Sum([]byte(name))
	return binary.LittleEndian.Uint64(sum[:])
}
