package code

import (
	"fmt"
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/allocator"
	"ccgview/ccg/load/code/meta"
)

// meaning is what a call of a symbol amounts to.
type meaning struct {
	function   ccg.FuncID
	alias      uint16
	attributes Attributes
	// isNew and takesHint are for the plain and the hinted forms of operator new.
	isNew, takesHint bool
}

func (b *builder) meaningOf(id SymbolID) meaning {
	if id == NoSymbol {
		return meaning{function: ccg.NoFunc}
	}
	return b.meanings[id]
}

// function follows aliases to a function, if they lead to one.
func (b *builder) function(id SymbolID) SymbolID {
	const maxAliases = 100 // in a chain; this also ends a cycle
	for range maxAliases {
		if id == NoSymbol {
			break
		}
		switch s := &b.Symbols[id]; s.Kind {
		case Declaration, Definition:
			return id
		case Alias:
			id = s.Aliasee
		default:
			return NoSymbol
		}
	}
	return NoSymbol
}

func (b *builder) addFunctions() {
	called := make([]bool, len(b.Symbols))
	for c := range b.eachCall {
		if c.Callee != NoSymbol {
			called[c.Callee] = true
		}
	}
	b.meanings = slices.Repeat([]meaning{{function: ccg.NoFunc}}, len(b.Symbols))
	b.program.Functions = make([]ccg.Function, 0, len(b.Order))
	b.module.Globals = make([]Global, 0, len(b.Order))
	for _, id := range b.Order {
		if s := &b.Symbols[id]; s.Kind == Definition || s.Kind == Declaration && (called[id] || !IsIntrinsic(s.Name)) {
			b.addFunction(id)
		}
	}
	for _, id := range b.Order {
		if f := b.function(id); f != id && f != NoSymbol && b.meanings[f].function != ccg.NoFunc {
			b.addAlias(id, b.meanings[f].function)
		}
	}
}

func (b *builder) addFunction(id SymbolID) {
	s := &b.Symbols[id]
	b.at = s.At
	a, defined := b.attachedTo(s.Attachments), s.Kind == Definition
	b.meanings[id] = meaning{
		function: ccg.FuncID(len(b.program.Functions)), attributes: a.attributes,
		isNew: allocator.HasHintedForm(s.Name), takesHint: allocator.HintArgument(s.Name) > 0,
	}
	debug := b.node(a.debug)
	at, bodyLine := b.subprogram(debug), uint32(debug.Get(meta.BodyLineField).Value)
	function := ccg.Function{Name: s.Name, File: at.file, Line: at.line, BodyLine: bodyLine, External: !defined}
	if defined {
		function.Copying = max(s.Copying, ccg.Copyable)
	}
	b.program.Functions = append(b.program.Functions, function)
	b.module.Globals = append(b.module.Globals, Global{
		Linkage: s.Linkage, Defined: defined, Attributes: a.attributes, Instructions: s.Instructions, Branches: s.Branches,
	})
}

func (b *builder) addAlias(id SymbolID, to ccg.FuncID) {
	s, f, g := &b.Symbols[id], &b.program.Functions[to], &b.module.Globals[to]
	if len(f.Aliases) == math.MaxUint16 {
		b.at = s.At
		b.fail(fmt.Sprintf("%.200q has more than the limit of %d aliases", f.Name, math.MaxUint16), "Remove those that no call uses.")
		return
	}
	f.Aliases, g.AliasLinkages = append(f.Aliases, s.Name), append(g.AliasLinkages, s.Linkage)
	b.meanings[id] = meaning{function: to, alias: uint16(len(f.Aliases))}
}
