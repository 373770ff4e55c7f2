package link

import (
	"cmp"
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/summary"
)

// function is an entry of the program's function table, before it is sorted.
type function struct {
	ccg.Function
	// body is the zero value for a declaration.
	body  definition
	id    ccg.FuncID
	calls []call
}

// emitter writes the program. It keeps the functions with MemProf data or other
// calls that are wanted, and all that their calls and any chain of tail calls lead to.
type emitter struct {
	*linker
	program   ccg.Program
	functions []*function
	defined   map[definition]*function
	declared  map[uint64]*function
	frames    code.FrameTable
	backends  backends
	shadows   map[*summary.Module]map[uint64]bool
	inliners  map[definition]bool
}

// emit also returns the static functions of each module.
func (l *linker) emit() (*ccg.Program, map[*summary.Module][]ccg.FuncID, error) {
	e := &emitter{
		linker:   l,
		program:  ccg.Program{Origin: l.origin, FileNames: map[string]string{}},
		defined:  map[definition]*function{},
		declared: map[uint64]*function{},
		frames:   code.NewFrameTable(0),
		backends: backends{linker: l, of: map[*summary.Module]*importedModule{}},
		shadows:  map[*summary.Module]map[uint64]bool{},
		inliners: l.inlinersOfSymbols(),
	}
	for _, m := range l.modules {
		own := l.contents[m]
		maps.Copy(e.program.FileNames, own.fileNames)
		// The frames of the summaries come first, by first use as in LLVM's index, because LLVM's dump shows their numbers.
		e.translate(own.firstUses, own.ofSummary)
	}
	e.program.OldestLLVM, e.program.LLVM = releases(l.modules)
	calls, contexts := e.collectFunctions()
	if err := e.checkCallees(); err != nil {
		return nil, nil, err
	}
	e.program.Contexts = make([]ccg.Context, 0, contexts)
	e.sortFunctions()
	e.program.Functions, e.program.Calls = make([]ccg.Function, len(e.functions)), make([]ccg.Call, 0, calls)
	locals := map[*summary.Module][]ccg.FuncID{}
	for i, f := range e.functions {
		e.program.Functions[i] = f.Function
		if f.body.Definition != nil && f.body.Linkage == summary.Local {
			locals[f.body.module] = append(locals[f.body.module], f.id)
		}
		for _, c := range f.calls {
			e.addCall(f, c)
		}
	}
	e.program.StackIDs = e.frames.IDs
	return new(e.program), locals, nil
}

// collectFunctions finds the functions and their calls, and counts the calls and their contexts.
func (e *emitter) collectFunctions() (calls, contexts int) {
	for _, d := range e.prevailing {
		if d.HasMemProf() && e.isThin() || e.live[d.Definition] && e.bodyOf(d).isWanted {
			e.define(d)
		}
	}
	for visited := 0; visited < len(e.functions); { // the list grows
		f := e.functions[visited]
		visited++
		for i := range f.calls {
			e.translateFrames(e.contents[f.body.module], &f.calls[i])
			e.resolveCall(f.body, &f.calls[i])
			contexts += len(f.calls[i].contexts)
		}
		calls += len(f.calls)
	}
	return calls, contexts
}

func (e *emitter) translateFrames(own *contents, c *call) {
	ofCall, ofContexts := own.ofCode, own.ofCode
	if e.isThin() {
		ofContexts = own.ofSummary
	}
	if c.isBare {
		ofCall = own.ofSummary
	}
	c.Stack = e.translate(c.Stack, ofCall)
	for i := range c.contexts {
		c.contexts[i].Callers = e.translate(c.contexts[i].Callers, ofContexts)
	}
}

// sortFunctions puts them as LLVM visits them: an index by GUID, and a merged module as it was linked.
func (e *emitter) sortFunctions() {
	place := map[*summary.Module]uint64{}
	for i, m := range e.modules {
		place[m] = uint64(i + 1)
	}
	key := func(f *function) uint64 { return f.GUID }
	if !e.isThin() {
		key = func(f *function) uint64 {
			if f.body.Definition == nil {
				return 0
			}
			return place[f.body.module]<<32 | uint64(uint32(e.bodyOf(f.body).position))
		}
	}
	slices.SortStableFunc(e.functions, func(a, b *function) int {
		return cmp.Or(cmp.Compare(key(a), key(b)), cmp.Compare(a.GUID, b.GUID), cmp.Compare(place[a.body.module], place[b.body.module]))
	})
	for i, f := range e.functions {
		f.id = ccg.FuncID(i)
	}
}

func (e *emitter) define(d definition) *function {
	f := e.defined[d]
	if f == nil {
		own := e.bodyOf(d)
		f = &function{body: d, calls: own.calls}
		f.Name, f.GUID, f.Dead = d.symbol().Name, d.symbol().GUID, !e.live[d.Definition]
		f.File, f.Line, f.BodyLine, f.Copying = own.file, own.line, own.bodyLine, own.copying
		f.Shared = e.isThin() && d.Linkage == summary.Weak && !d.Interposable && e.isLikelyInlined(d)
		if e.inliners[d] {
			f.Copying = max(f.Copying, ccg.InlinesSymbol)
		}
		e.defined[d] = f
		e.functions = append(e.functions, f)
		// The pass takes the first of the static functions with one GUID for them all.
		if first := e.byGUID[f.GUID]; e.isThin() && d.Linkage == summary.Local && first.Form == summary.Function {
			e.define(first)
		}
	}
	return f
}

func (e *emitter) declare(symbol summary.Symbol) *function {
	f := e.declared[symbol.GUID]
	if f == nil {
		f = &function{Function: ccg.Function{GUID: symbol.GUID, External: symbol.GUID != summary.UnknownGUID}}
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

// resolveCall sets the callee of a call, and the flags that say what the caller's backend will inline there.
func (e *emitter) resolveCall(from definition, c *call) {
	var alias *definition
	if c.callee, alias = e.target(from, c.symbol); alias != nil {
		c.Alias = c.callee.aliasNumber(alias.symbol())
	}
	if c.callee == nil || !e.isThin() {
		return
	}
	if c.Flags&ccg.Promoted != 0 && !e.backends.canPromote(from, c.symbol) {
		c.Flags |= ccg.Unpromotable
	}
	if alias != nil && (alias.module != from.module || alias.Owner != from.Owner) {
		c.Flags |= ccg.Foreign
		if c.Flags&ccg.Promoted == 0 && e.inlinesAlias(*alias) {
			c.Flags |= backend.InlinedAlias
		}
		return
	}
	if c.Flags&ccg.Promoted != 0 {
		return // A call that is promoted for a MemProf profile is marked noinline.
	}
	if e.shadows[from.module] == nil {
		e.shadows[from.module] = e.shadowsIn(from.module)
	}
	switch shadows := e.shadows[from.module]; {
	case shadows[from.module.Symbols[c.symbol].GUID]:
		c.Flags |= ccg.Shadowed
	case e.importsAmongShadows(from.module, c.callee.body, shadows):
		c.Flags |= ccg.ImportsAmongShadows
	}
	if e.backends.importsWithoutTargets(from.module, c.callee.body) {
		c.Flags |= ccg.ImportsWithoutTargets
	}
}

func (e *emitter) addCall(f *function, c call) {
	p := &e.program
	c.Func, c.Callee = f.id, ccg.NoFunc
	if c.callee != nil {
		c.Callee = c.callee.id
	}
	for _, context := range c.contexts {
		context.Alloc = ccg.CallID(len(p.Calls))
		p.Contexts = append(p.Contexts, context)
	}
	p.Calls = append(p.Calls, c.Call)
}

// aliasNumber is the value of ccg.Call.Alias for a call through an alias.
func (f *function) aliasNumber(alias *summary.Symbol) uint16 {
	if !slices.Contains(f.AliasGUIDs, alias.GUID) {
		f.Aliases = append(f.Aliases, (&ccg.Function{Name: alias.Name, GUID: alias.GUID}).Symbol())
		f.AliasGUIDs = append(f.AliasGUIDs, alias.GUID)
	}
	return uint16(slices.Index(f.AliasGUIDs, alias.GUID) + 1)
}
