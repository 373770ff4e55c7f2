package link

import (
	"iter"
	"slices"
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/load/summary"
)

// definition is a summary's definition and the module that holds it.
type definition struct {
	*summary.Definition
	module *summary.Module
}

func (d definition) symbol() *summary.Symbol { return &d.module.Symbols[d.Symbol] }

func definitionsOf(m *summary.Module) iter.Seq[definition] {
	return func(yield func(definition) bool) {
		for i := range m.Definitions {
			if !yield(definition{&m.Definitions[i], m}) {
				return
			}
		}
	}
}

// localName identifies a local symbol. Its GUID is not enough: two objects
// may be built from source files of the same name.
type localName struct {
	// Objects are told apart by module, and those inside an index by owner.
	module *summary.Module
	owner  string
	guid   uint64
}

// local is how the code of this definition would name a local symbol.
func (d definition) local(guid uint64) localName {
	if d.module.Combined {
		return localName{owner: d.Owner, guid: guid}
	}
	return localName{module: d.module, guid: guid}
}

// linker is the symbol table.
type linker struct {
	Options
	modules []*summary.Module
	// prevailing holds the definitions that are linked, in the order of the inputs.
	prevailing []definition
	// byGUID has local definitions too, since a profile can name one from anywhere.
	byGUID map[uint64]definition
	locals map[localName]definition
	// addressTaken has the symbols that an indirect call can reach.
	addressTaken map[uint64]bool
	// live has what any link may keep, and reachable what that of these inputs is likely to.
	live, reachable definitionSet
	// grown remembers the estimates of inlining.
	grown map[definition]grown
	// chosen has the object whose copy the real link took, where an index shows that.
	chosen   map[uint64]summary.Hash
	contents map[*summary.Module]*contents
	// strings has one copy of each name in the contents.
	strings sync.Map
	origin  ccg.Origin
	notes   []string
}

func (l *linker) isThin() bool { return l.origin == ccg.FromSummaries }

// resolve picks the prevailing definition of every symbol. A combined index
// supplies only what no object does, since it has neither names nor sizes.
func (l *linker) resolve(modules []*summary.Module) {
	l.modules = modules
	l.byGUID, l.locals, l.addressTaken = map[uint64]definition{}, map[localName]definition{}, map[uint64]bool{}
	l.chosen = chosenCopies(slices.Concat(modules, l.Indexes))
	for _, combined := range []bool{false, true} {
		for _, m := range modules {
			if m.Combined == combined {
				l.addModule(m)
			}
		}
	}
	l.prevailing = slices.DeleteFunc(l.prevailing, func(d definition) bool {
		return d.Linkage != summary.Local && l.byGUID[d.symbol().GUID] != d
	})
}

func (l *linker) addModule(m *summary.Module) {
	for d := range definitionsOf(m) {
		for _, ref := range d.Refs {
			l.addressTaken[m.Symbols[ref].GUID] = true
		}
		if d.Linkage != summary.Borrowed && l.add(d) {
			l.prevailing = append(l.prevailing, d)
		}
	}
}

// add reports whether the definition prevails over those before it.
func (l *linker) add(d definition) bool {
	guid := d.symbol().GUID
	earlier, exists := l.byGUID[guid]
	if exists && d.module.Combined && !earlier.module.Combined {
		return false
	}
	if d.Linkage == summary.Local {
		// The indexes of several backends repeat the functions that they import.
		if _, repeated := l.locals[d.local(guid)]; repeated {
			return false
		}
		l.locals[d.local(guid)] = d
		if !exists {
			l.byGUID[guid] = d
		}
		return true
	}
	if exists && l.strength(d) <= l.strength(earlier) {
		return false
	}
	l.byGUID[guid] = d
	return true
}

// chosenCopies goes by the MemProf records, which a linker keeps only for the copy that it chose.
func chosenCopies(modules []*summary.Module) map[uint64]summary.Hash {
	chosen := map[uint64]summary.Hash{}
	for _, m := range modules {
		hashes := map[string]summary.Hash{}
		for _, object := range m.Objects {
			hashes[object.Path] = object.Hash
		}
		for i := 0; i < len(m.Definitions) && m.Combined; i++ {
			if d := &m.Definitions[i]; d.HasMemProf() && hashes[d.Owner] != (summary.Hash{}) {
				chosen[m.Symbols[d.Symbol].GUID] = hashes[d.Owner]
			}
		}
	}
	return chosen
}

func (l *linker) strength(d definition) int {
	switch hash, known := l.chosen[d.symbol().GUID]; {
	case d.module.Combined && d.HasMemProf(), known && hash == d.module.Hash:
		return 2
	case d.Linkage == summary.Strong:
		return 1
	default:
		return 0
	}
}

// lookUp finds what a symbol means to the code of a definition.
func (l *linker) lookUp(from definition, id summary.SymbolID) (definition, bool) {
	guid := from.module.Symbols[id].GUID
	if d, ok := l.locals[from.local(guid)]; ok {
		return d, true
	}
	d, ok := l.byGUID[guid]
	return d, ok
}

// isPromoted tells an indirect call's profiled target from a direct callee,
// which a summary does not record. Only such a target gets a hotness without
// PGO; with PGO all callees do, but a target also has its address taken.
func (l *linker) isPromoted(from definition, edge summary.Edge) bool {
	symbol := from.module.Symbols[edge.Callee]
	undeclared := symbol.Name == "" && !from.module.Combined
	return from.CallsIndirectly && edge.Hotness != summary.Uncounted && (undeclared || l.addressTaken[symbol.GUID])
}
