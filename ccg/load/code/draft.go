package code

import (
	"fmt"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/load/code/meta"
	"ccgview/ccg/load/fault"
)

// Advice for text that is wrong, and for text that lacks something.
const (
	NextRewrite = "Write the file again with llvm-dis or clang -S -emit-llvm; LLVM 19 to 23 are supported."
	NextCutOff  = "The file is probably cut off: copy or write it again."
)

// Draft is a module as a reader leaves it, with its metadata still encoded.
type Draft struct {
	// Binary says that it came from bitcode, where places are bytes and not lines.
	Binary bool
	// HasText says that calls carry their text.
	HasText    bool
	Size       int64
	SourceFile string
	FullLTO    bool
	// LLVM is the major version that wrote it, or 0.
	LLVM int

	Symbols []Symbol
	// Order has the declared symbols, in the order of the text.
	Order []SymbolID
	// Calls come in batches, which spares copies as they grow.
	Calls [][]Call
	// Groups has the numbered groups of attributes that hold any of interest.
	Groups      map[uint32]Attributes
	Nodes       meta.Table
	Subprograms []meta.Node
}

func (d *Draft) eachCall(yield func(*Call) bool) {
	for _, batch := range d.Calls {
		for i := range batch {
			if !yield(&batch[i]) {
				return
			}
		}
	}
}

// SymbolID indexes Draft.Symbols.
type SymbolID int32

// NoSymbol is the callee of an indirect call.
const NoSymbol SymbolID = -1

// SymbolKind says what a global name stands for.
type SymbolKind uint8

// The kinds of symbol. An ifunc counts as a variable.
const (
	Undeclared SymbolKind = iota
	Declaration
	Definition
	Alias
	Variable
)

// Symbol is a global name that was declared or used.
type Symbol struct {
	Name         string
	Kind         SymbolKind
	Linkage      string
	Aliasee      SymbolID
	Instructions uint32
	// Branches counts the instructions br, switch and invoke.
	Branches uint32
	// Copying is Unchecked unless something in the body speaks against a clone.
	Copying ccg.Copying
	// At is the place of its declaration, or else of its first use.
	At          int
	Attachments meta.Node
}

// Call is a call or an invoke. Those of intrinsics and inline assembly are left
// out, unless they have MemProf metadata.
type Call struct {
	Caller, Callee SymbolID
	// Flags has only Tail and Invoke.
	Flags       ccg.CallFlags
	At          int
	Attachments meta.Node
}

// IsIntrinsic reports whether a function is LLVM's own, and needs no declaration.
func IsIntrinsic(name string) bool { return strings.HasPrefix(name, "llvm.") }

func (d *Draft) fault(at int, problem, next string) *fault.Error {
	if d.Binary {
		return fault.AtByte(int64(at), problem, "Copy or build the file again, with clang 19 to 23.")
	}
	return fault.AtLine(at, problem, next)
}

// UndefinedNode is the fault of a reference to a node that the module lacks.
func (d *Draft) UndefinedNode(at int, id uint32) *fault.Error {
	return d.fault(at, fmt.Sprintf("the metadata !%d is needed here but never defined", id), NextCutOff)
}
