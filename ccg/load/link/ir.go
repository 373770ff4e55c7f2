package link

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/ir"
	"ccgview/ccg/load/summary"
)

// maxPromotions is how many profiled targets of an indirect call LLVM summarizes.
const maxPromotions = 3

// FromIR summarizes a module as the compiler would for ThinLTO. It also keeps
// what a summary lacks and an explanation needs: source locations, hinted
// allocations, and indirect calls without profiled targets.
func FromIR(m *ir.Module) *summary.Module {
	s := summarizer{
		source: m,
		module: &summary.Module{StackIDs: m.Program.StackIDs},
		first:  make([]summary.SymbolID, len(m.Globals)),
		bodies: make([]summary.Definition, len(m.Globals)),
		tails:  map[[2]summary.SymbolID]bool{},
	}
	aliases := s.declare()
	contexts := map[ccg.CallID][]summary.Context{}
	for _, c := range m.Program.Contexts {
		// Direct recursion counts as one frame.
		callers := slices.Compact(slices.Clone(c.Callers))
		contexts[c.Alloc] = append(contexts[c.Alloc], summary.Context{Kind: c.Kind, Callers: callers, Sizes: c.Sizes})
	}
	for id := range m.Program.Calls {
		s.addCall(ccg.CallID(id), contexts[ccg.CallID(id)])
	}
	for id, body := range s.bodies {
		if m.Globals[id].Defined {
			s.module.Definitions = append(s.module.Definitions, body)
		}
	}
	s.module.Definitions = append(s.module.Definitions, aliases...)
	return s.module
}

type summarizer struct {
	source *ir.Module
	module *summary.Module
	// first gives each function's own symbol; those of its aliases follow it.
	first  []summary.SymbolID
	bodies []summary.Definition
	// tails has the callers and callees that a tail-call edge joins already.
	tails map[[2]summary.SymbolID]bool
}

// declare adds the symbols of all functions, and returns the definitions of their aliases.
func (s *summarizer) declare() (aliases []summary.Definition) {
	for id, f := range s.source.Program.Functions {
		global := s.source.Globals[id]
		body := s.named(f.Name, global.Linkage)
		body.File, body.Line = f.File, f.Line
		s.first[id], s.bodies[id] = body.Symbol, body
		for i, name := range f.Aliases {
			alias := s.named(name, global.AliasLinkages[i])
			alias.Form, alias.Aliasee = summary.Alias, body.Symbol
			aliases = append(aliases, alias)
		}
	}
	return aliases
}

func (s *summarizer) named(name, keyword string) summary.Definition {
	linkage, _ := summary.LinkageByKeyword(keyword) // the IR reader knows the same keywords
	guid := summary.GUID(name, linkage, s.source.SourceFile)
	symbol := summary.Symbol{Name: name, GUID: guid, Optional: keyword == "extern_weak", Code: true}
	// The IR reader skips most uses of a function, so none can be taken for unused.
	return summary.Definition{Symbol: s.addSymbol(symbol), Linkage: linkage, Kept: true}
}

func (s *summarizer) addSymbol(symbol summary.Symbol) summary.SymbolID {
	s.module.Symbols = append(s.module.Symbols, symbol)
	return summary.SymbolID(len(s.module.Symbols) - 1)
}

func (s *summarizer) addCall(id ccg.CallID, contexts []summary.Context) {
	call := &s.source.Program.Calls[id]
	body := &s.bodies[call.Func]
	site := summary.Site{
		Callee: summary.NoSymbol, Stack: call.Stack, Contexts: contexts,
		Flags: call.Flags &^ ccg.Tail, Hint: call.Hint, Source: call.Source,
	}
	if call.Callee != ccg.NoFunc {
		site.Callee = s.first[call.Callee] + summary.SymbolID(call.Alias)
		if ends := [2]summary.SymbolID{body.Symbol, site.Callee}; call.Flags&ccg.Tail != 0 && !s.tails[ends] {
			s.tails[ends] = true
			body.Edges = append(body.Edges, summary.Edge{Callee: site.Callee, Tail: true, Source: call.Source})
		}
	}
	switch targets := s.source.Targets[id].Targets; {
	case len(contexts) > 0 || call.Hint != ccg.None:
		body.Allocations = append(body.Allocations, site)
	case len(targets) > 0:
		site.Flags |= ccg.Promoted
		for _, target := range targets[:min(len(targets), maxPromotions)] {
			site.Callee = s.addSymbol(summary.Symbol{GUID: target.GUID})
			body.Callsites = append(body.Callsites, site)
		}
	case len(call.Stack) > 0:
		body.Callsites = append(body.Callsites, site)
	}
}
