package link

import (
	"slices"

	"ccgview/ccg/load/code"
	"ccgview/ccg/load/summary"
)

// DefaultImportLimit is that of LLVM's -import-instr-limit.
const DefaultImportLimit = 100

// importDecay shrinks the limit with each step into imported code, unless the call is hot.
const importDecay = 0.7

// importBonus multiplies the limit for one call.
var importBonus = [...]float32{summary.Uncounted: 1, summary.Cold: 0, summary.Lukewarm: 1, summary.Hot: 10, summary.Critical: 100}

// backends predicts what each module holds once ThinLTO has imported into it.
type backends struct {
	*linker
	// copies has every definition of a GUID, since any may be the one that is imported.
	copies map[uint64][]definition
	of     map[*summary.Module]*importedModule
}

// importedModule is one module after importing, as LLVM's computeImportForModule decides it.
type importedModule struct {
	*backends
	module  *summary.Module
	defines map[uint64]bool
	// knows has the GUIDs of the functions that the module defines or declares.
	knows map[uint64]bool
	// tried has the highest limit under which each function was asked for.
	tried     map[uint64]uint32
	variables map[uint64]bool
}

// canPromote reports whether the caller's backend finds a function by the GUID
// of a profiled target. A combined index does not say what each module declares.
func (b *backends) canPromote(from definition, target summary.SymbolID) bool {
	if from.module.Combined {
		return true
	}
	// A local function has to carry the name that its GUID was made from.
	d, ok := b.lookUp(from, target)
	if ok && d.Linkage == summary.Local && d.Form == summary.Function && b.bodyOf(d).attributes&code.NamedForPGO == 0 {
		return false
	}
	return b.afterImport(from.module).knows[from.module.Symbols[target].GUID]
}

func (b *backends) afterImport(m *summary.Module) *importedModule {
	if b.of[m] == nil {
		b.of[m] = b.importInto(m)
	}
	return b.of[m]
}

// importsWithoutTargets estimates whether a module inlines a function of another, and can promote none of its indirect calls.
func (b *backends) importsWithoutTargets(m *summary.Module, d definition) bool {
	if d.Definition == nil || !d.CallsIndirectly || d.module == m || m.Combined || !b.importsAndInlines(d) {
		return false
	}
	hasTargets := false
	for _, edge := range d.Edges {
		if !b.isPromoted(d, edge) {
			continue
		}
		if b.afterImport(m).knows[d.module.Symbols[edge.Callee].GUID] {
			return false
		}
		hasTargets = true
	}
	return hasTargets
}

func (b *backends) importInto(m *summary.Module) *importedModule {
	if b.copies == nil {
		b.copies = map[uint64][]definition{}
		for _, other := range b.modules {
			if other.Combined || other.FullLTO {
				continue
			}
			for d := range definitionsOf(other) {
				b.copies[d.symbol().GUID] = append(b.copies[d.symbol().GUID], d)
			}
		}
	}
	into := &importedModule{b, m, map[uint64]bool{}, map[uint64]bool{}, map[uint64]uint32{}, map[uint64]bool{}}
	for _, symbol := range m.Symbols {
		into.knows[symbol.GUID] = into.knows[symbol.GUID] || symbol.Name != ""
	}
	var pending []importing
	for d := range definitionsOf(m) {
		into.defines[d.symbol().GUID] = true
		if d.Form == summary.Alias {
			into.knows[d.symbol().GUID] = false // only functions are searched
		} else if d.Form == summary.Function && b.isReachable(d) {
			pending = append(pending, importing{d, b.ImportLimit})
		}
	}
	for len(pending) > 0 {
		last := len(pending) - 1
		pending = into.follow(pending[last], pending[:last])
	}
	return into
}

// importing is a definition in the module, and the size up to which its callees are imported.
type importing struct {
	definition
	limit uint32
}

// follow declares what a definition uses, and adds to pending what is imported for it.
func (b *importedModule) follow(d importing, pending []importing) []importing {
	for _, ref := range d.Refs {
		guid := b.declare(d.module, ref)
		if b.defines[guid] || b.variables[guid] {
			continue
		}
		b.variables[guid] = true
		// A table of virtual functions is a constant, and brings their declarations along.
		if constant, ok := b.firstCopy(guid, d.module, func(c definition) bool { return c.Form == summary.Variable && c.Constant }); ok {
			pending = append(pending, importing{definition: constant})
		}
	}
	for _, edge := range d.Edges {
		guid, limit := d.module.Symbols[edge.Callee].GUID, scaled(d.limit, importBonus[edge.Hotness])
		// One edge stands for both the direct calls of a function and those that have it as a target.
		if !b.isPromoted(d.definition, edge) || slices.Contains(b.bodyOf(d.definition).callees, edge.Callee) {
			b.declare(d.module, edge.Callee)
		}
		if before, tried := b.tried[guid]; b.defines[guid] || tried && limit <= before {
			continue
		}
		b.tried[guid] = limit
		callee, ok := b.firstCopy(guid, d.module, func(c definition) bool {
			return c.Form == summary.Function && !c.NoInline && (c.Instructions <= limit || c.AlwaysInline)
		})
		if !ok {
			continue
		}
		b.knows[guid] = true
		next := importing{callee, d.limit}
		if edge.Hotness != summary.Hot {
			next.limit = scaled(d.limit, importDecay)
		}
		pending = append(pending, next)
	}
	return pending
}

func scaled(limit uint32, factor float32) uint32 { return uint32(min(float32(limit)*factor, 1<<31)) }

func (b *importedModule) declare(from *summary.Module, id summary.SymbolID) (guid uint64) {
	guid = from.Symbols[id].GUID
	if !b.defines[guid] {
		b.knows[guid] = true
	}
	return guid
}

// firstCopy finds a definition that may be imported for code of a module, and fits. An alias counts as its aliasee.
func (b *importedModule) firstCopy(guid uint64, user *summary.Module, fits func(definition) bool) (definition, bool) {
	copies := b.copies[guid]
	for _, c := range copies {
		if c.Interposable || c.Linkage == summary.Local && len(copies) > 1 && c.module != user {
			continue
		}
		if c.Form == summary.Alias {
			c = b.ownCopy(c.module, c.Aliasee)
		}
		if c.Definition != nil && !c.StaysHome && fits(c) {
			return c, true
		}
	}
	return definition{}, false
}

func (b *importedModule) ownCopy(m *summary.Module, id summary.SymbolID) definition {
	for _, c := range b.copies[m.Symbols[id].GUID] {
		if c.module == m {
			return c
		}
	}
	return definition{}
}

// shadowsIn has the GUIDs of the functions of which a module has a copy that may be inlined, but is not the one linked.
func (l *linker) shadowsIn(m *summary.Module) map[uint64]bool {
	shadows := map[uint64]bool{}
	for d := range definitionsOf(m) {
		if !m.Combined && d.Form == summary.Function && d.Linkage != summary.Local && !d.NoInline && !d.Interposable {
			shadows[d.symbol().GUID] = l.byGUID[d.symbol().GUID] != d
		}
	}
	return shadows
}

// inlinesAlias estimates whether other modules import an alias and inline it.
func (l *linker) inlinesAlias(alias definition) bool {
	d, found := l.lookUp(alias, alias.Aliasee)
	return found && !alias.Interposable && l.importsAndInlines(d)
}

// importsAmongShadows estimates whether a module imports and inlines a function that calls one of its shadows.
func (l *linker) importsAmongShadows(m *summary.Module, d definition, shadows map[uint64]bool) bool {
	callsShadow := func(edge summary.Edge) bool { return shadows[d.module.Symbols[edge.Callee].GUID] }
	return d.Definition != nil && d.module != m && l.importsAndInlines(d) && slices.ContainsFunc(d.Edges, callsShadow)
}
