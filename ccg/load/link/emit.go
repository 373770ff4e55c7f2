package link

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/summary"
)

// function is an entry of the program's function table, before it is sorted.
type function struct {
	ccg.Function
	// body is the zero value for a declaration.
	body definition
	id   ccg.FuncID
}

// emitter writes the program. It keeps the functions with MemProf data, and
// all that their calls and any chain of tail calls lead to.
type emitter struct {
	*linker
	program   ccg.Program
	functions []*function
	defined   map[definition]*function
	declared  map[uint64]*function
	frames    *frameTable
	live      map[definition]bool
}

func (l *linker) emit() *ccg.Program {
	e := &emitter{
		linker:   l,
		program:  ccg.Program{Origin: ccg.FromSummaries},
		defined:  map[definition]*function{},
		declared: map[uint64]*function{},
		frames:   newFrameTable(l.modules),
		live:     l.findLive(),
	}
	e.program.StackIDs = e.frames.stackIDs
	e.collectFunctions()
	for _, f := range e.functions {
		if f.body.Definition != nil {
			e.addCalls(f)
		}
	}
	for _, f := range e.functions {
		e.program.Functions = append(e.program.Functions, f.Function)
	}
	return &e.program
}

func (e *emitter) collectFunctions() {
	for _, d := range e.prevailing {
		if d.HasMemProf() {
			e.define(d)
		}
	}
	for visited := 0; visited < len(e.functions); { // the list grows
		d := e.functions[visited].body
		visited++
		if d.Definition == nil {
			continue
		}
		for _, site := range slices.Concat(d.Allocations, d.Callsites) {
			e.target(d, site.Callee)
		}
		for _, edge := range d.Edges {
			if edge.Tail {
				e.target(d, edge.Callee)
			}
		}
	}
	slices.SortStableFunc(e.functions, func(a, b *function) int { return cmp.Compare(a.GUID, b.GUID) })
	for i, f := range e.functions {
		f.id = ccg.FuncID(i)
	}
}

func (e *emitter) define(d definition) *function {
	f := e.defined[d]
	if f == nil {
		f = &function{body: d}
		f.Function = ccg.Function{Name: d.symbol().Name, GUID: d.symbol().GUID, File: d.File, Line: d.Line, Dead: !e.live[d]}
		e.defined[d] = f
		e.functions = append(e.functions, f)
	}
	return f
}

func (e *emitter) declare(symbol summary.Symbol) *function {
	f := e.declared[symbol.GUID]
	if f == nil {
		f = &function{Function: ccg.Function{GUID: symbol.GUID}}
		e.declared[symbol.GUID] = f
		e.functions = append(e.functions, f)
	}
	f.Name = cmp.Or(f.Name, symbol.Name)
	return f
}

// target finds the function that a call reaches, and the alias that it names.
func (e *emitter) target(from definition, callee summary.SymbolID) (f *function, alias *definition) {
	if callee == summary.NoSymbol {
		return nil, nil
	}
	d, ok := e.lookUp(from, callee)
	if ok && d.Form == summary.Alias {
		alias = new(d)
		d, ok = e.lookUp(d, d.Aliasee)
	}
	if !ok || d.Form != summary.Function {
		return e.declare(from.module.Symbols[callee]), nil
	}
	return e.define(d), alias
}

// addCalls adds a function's allocations, then its callsites, then its tail calls.
func (e *emitter) addCalls(f *function) {
	d := f.body
	for _, site := range d.Allocations {
		if len(site.Contexts) > 0 || site.Hint != ccg.None {
			e.addCall(f, site)
		}
	}
	promoted := map[summary.SymbolID]bool{}
	for _, edge := range d.Edges {
		if e.isPromoted(d, edge) {
			promoted[edge.Callee] = true
		}
	}
	for _, site := range d.Callsites {
		// A callsite without a stack is a tail call that an earlier link restored.
		if len(site.Stack) == 0 {
			continue
		}
		if promoted[site.Callee] {
			site.Flags |= ccg.Promoted
		}
		e.addCall(f, site)
	}
	for _, edge := range d.Edges {
		if edge.Tail {
			e.addCall(f, summary.Site{Callee: edge.Callee, Flags: ccg.Tail, Source: edge.Source})
		}
	}
}

func (e *emitter) addCall(f *function, site summary.Site) {
	p, m := &e.program, f.body.module
	call := ccg.Call{Func: f.id, Callee: ccg.NoFunc, Flags: site.Flags, Hint: site.Hint, Stack: e.frames.translate(m, site.Stack), Source: site.Source}
	if callee, alias := e.target(f.body, site.Callee); callee != nil {
		call.Callee = callee.id
		if alias != nil {
			call.Alias = callee.aliasNumber(alias.symbol())
			if alias.module != m || alias.Owner != f.body.Owner {
				call.Flags |= ccg.Foreign
			}
		}
	}
	for _, c := range site.Contexts {
		p.Contexts = append(p.Contexts, ccg.Context{
			Alloc: ccg.CallID(len(p.Calls)), Kind: c.Kind, Callers: e.frames.translate(m, c.Callers), Sizes: c.Sizes,
		})
	}
	p.Calls = append(p.Calls, call)
}

// aliasNumber is the value of ccg.Call.Alias for a call through an alias.
func (f *function) aliasNumber(alias *summary.Symbol) uint16 {
	if !slices.Contains(f.AliasGUIDs, alias.GUID) {
		f.Aliases = append(f.Aliases, (&ccg.Function{Name: alias.Name, GUID: alias.GUID}).Symbol())
		f.AliasGUIDs = append(f.AliasGUIDs, alias.GUID)
	}
	return uint16(slices.Index(f.AliasGUIDs, alias.GUID) + 1)
}
