package link

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/summary"
)

// maxPromotions is how many profiled targets of an indirect call LLVM summarizes.
const maxPromotions = 3

// FromIR summarizes a module as the compiler would for ThinLTO, but without
// references, hotness, and the edges that only its plain calls make.
func FromIR(m *code.Module) *summary.Module {
	s := summarizer{
		source:      m,
		module:      &summary.Module{Code: m, LLVM: m.Program.LLVM, FullLTO: m.FullLTO, StackIDs: m.Program.StackIDs},
		first:       make([]summary.SymbolID, len(m.Globals)),
		definitions: make([]summary.Definition, len(m.Globals)),
		edges:       map[[2]summary.SymbolID]int{},
	}
	aliases := s.declare()
	contexts := contextsByCall(m.Program)
	for id := range ccg.CallID(len(m.Program.Calls)) {
		s.addCall(id, contexts[id])
	}
	for id, d := range s.definitions {
		if m.Globals[id].Defined {
			s.module.Definitions = append(s.module.Definitions, d)
		}
	}
	s.module.Definitions = append(s.module.Definitions, aliases...)
	return s.module
}

type summarizer struct {
	source *code.Module
	module *summary.Module
	// first gives each function's own symbol; those of its aliases follow it.
	first       []summary.SymbolID
	definitions []summary.Definition
	// edges finds the edge of a caller to a callee.
	edges map[[2]summary.SymbolID]int
}

// declare adds the symbols of all functions, and returns the definitions of their aliases.
func (s *summarizer) declare() (aliases []summary.Definition) {
	for id, f := range s.source.Program.Functions {
		global := s.source.Globals[id]
		d := s.named(f.Name, global.Linkage)
		d.Instructions = global.Instructions
		d.NoInline, d.AlwaysInline = global.Attributes&code.NoInline != 0, global.Attributes&code.AlwaysInline != 0
		s.first[id], s.definitions[id] = d.Symbol, d
		for i, name := range f.Aliases {
			alias := s.named(name, global.AliasLinkages[i])
			alias.Form, alias.Aliasee = summary.Alias, d.Symbol
			aliases = append(aliases, alias)
		}
	}
	return aliases
}

func (s *summarizer) named(name, keyword string) summary.Definition {
	// The IR reader skips most uses of a function, so none can be taken for unused.
	d := summary.Definition{Kept: true}
	d.SetLinkageByKeyword(keyword) // the IR reader knows the same keywords
	guid := summary.GUID(name, d.Linkage, s.source.SourceFile)
	d.Symbol = s.addSymbol(summary.Symbol{Name: name, GUID: guid, Optional: keyword == "extern_weak", Code: true})
	return d
}

func (s *summarizer) addSymbol(symbol summary.Symbol) summary.SymbolID {
	s.module.Symbols = append(s.module.Symbols, symbol)
	return summary.SymbolID(len(s.module.Symbols) - 1)
}

func (s *summarizer) edge(from *summary.Definition, to summary.SymbolID) *summary.Edge {
	ends := [2]summary.SymbolID{from.Symbol, to}
	if _, exists := s.edges[ends]; !exists {
		s.edges[ends] = len(from.Edges)
		from.Edges = append(from.Edges, summary.Edge{Callee: to})
	}
	return &from.Edges[s.edges[ends]]
}

func (s *summarizer) addCall(id ccg.CallID, contexts []ccg.Context) {
	call := &s.source.Program.Calls[id]
	d := &s.definitions[call.Func]
	site := summary.Site{Callee: summary.NoSymbol, Stack: call.Stack}
	if call.Callee == ccg.NoFunc {
		d.CallsIndirectly = true
	} else {
		site.Callee = s.first[call.Callee] + summary.SymbolID(call.Alias)
		edge := s.edge(d, site.Callee)
		edge.Tail = edge.Tail || call.Flags&ccg.Tail != 0
	}
	switch {
	case len(contexts) > 0:
		allocation := summary.Site{Callee: summary.NoSymbol}
		for _, c := range contexts {
			callers := slices.Compact(slices.Clone(c.Callers)) // direct recursion counts as one frame
			allocation.Contexts = append(allocation.Contexts, summary.Context{Kind: c.Kind, Callers: callers, Sizes: c.Sizes})
		}
		d.Allocations = append(d.Allocations, allocation)
	case call.Callee == ccg.NoFunc:
		targets := s.source.Targets[id]
		for _, guid := range targets[:min(len(targets), maxPromotions)] {
			site.Callee = s.addSymbol(summary.Symbol{GUID: guid})
			s.edge(d, site.Callee).Hotness = summary.Lukewarm
			d.Callsites = append(d.Callsites, site)
		}
	case len(call.Stack) > 0 && call.Hint == ccg.None:
		d.Callsites = append(d.Callsites, site)
	}
}
