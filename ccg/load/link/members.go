package link

import (
	"iter"
	"slices"

	"ccgview/ccg/load/summary"
)

// The C runtime's start-up code asks for main, so a linker looks for it even
// when no input does.
var mainGUID = summary.GUID("main", summary.Strong, "")

// exports yields the definitions that other modules can use, with their GUIDs.
func exports(m *summary.Module) iter.Seq2[uint64, *summary.Definition] {
	return func(yield func(uint64, *summary.Definition) bool) {
		for i := range m.Definitions {
			d := &m.Definitions[i]
			if (d.Linkage == summary.Strong || d.Linkage == summary.Weak) && !yield(m.Symbols[d.Symbol].GUID, d) {
				return
			}
		}
	}
}

// imports lists the GUIDs that a module needs from others.
func imports(m *summary.Module) []uint64 {
	own := make([]bool, len(m.Symbols))
	for _, d := range m.Definitions {
		own[d.Symbol] = own[d.Symbol] || d.Linkage != summary.Borrowed
	}
	var needed []uint64
	for id, symbol := range m.Symbols {
		// A nameless symbol is only the profiled target of an indirect call.
		if !own[id] && !symbol.Optional && symbol.Name != "" {
			needed = append(needed, symbol.GUID)
		}
	}
	return needed
}

// picker follows lld, for which an archive also serves the files after it.
type picker struct {
	order   []*summary.Module
	taken   map[*summary.Module]bool
	defined map[uint64]bool
	wanted  map[uint64]bool
	// offered gives the first archive member that defines a symbol.
	offered map[uint64]*summary.Module
}

// takeMembers leaves out the archive members that nothing needs, and puts the
// others where the linker reads them. A library without a program around it
// is taken whole.
func (l *linker) takeMembers(modules []*summary.Module) []*summary.Module {
	if !slices.ContainsFunc(modules, func(m *summary.Module) bool { return m.Lazy }) {
		return modules
	}
	p := picker{
		taken:   map[*summary.Module]bool{},
		defined: map[uint64]bool{},
		wanted:  map[uint64]bool{mainGUID: true},
		offered: map[uint64]*summary.Module{},
	}
	for _, m := range modules {
		if !m.Lazy || p.offer(m) {
			p.take(m)
		}
	}
	if !slices.ContainsFunc(p.order, (*summary.Module).HasMemProf) {
		return modules
	}
	if first, n := count(modules, func(m *summary.Module) bool { return !p.taken[m] && m.HasMemProf() }); n > 0 {
		l.note("%s was left out, as a linker would leave it: nothing in the other inputs needs it. "+
			"To include it, pass it as an object.", andOthers(first.Path, n))
	}
	return p.order
}

// offer records what a member defines, and reports whether it is needed already.
func (p *picker) offer(m *summary.Module) bool {
	for guid := range exports(m) {
		if p.wanted[guid] && !p.defined[guid] {
			return true
		}
		if p.offered[guid] == nil {
			p.offered[guid] = m
		}
	}
	return false
}

// take links a module and then, depth first, the members that it needs.
func (p *picker) take(m *summary.Module) {
	var pending []uint64
	for m != nil {
		p.order, p.taken[m] = append(p.order, m), true
		for guid := range exports(m) {
			p.defined[guid] = true
		}
		needed := imports(m)
		slices.Reverse(needed)
		pending = append(pending, needed...)
		for m = nil; m == nil && len(pending) > 0; pending = pending[:len(pending)-1] {
			if guid := pending[len(pending)-1]; !p.defined[guid] {
				p.wanted[guid] = true
				m = p.offered[guid]
			}
		}
	}
}

// withoutRepeats leaves out a module whose strong definitions all belong to an
// earlier one, such as an object beside its own IR, and reports other clashes.
func (l *linker) withoutRepeats(modules []*summary.Module) []*summary.Module {
	owners := map[uint64]*summary.Module{}
	var kept []*summary.Module
	var repeats, clashes []string
	for _, m := range modules {
		fresh, rival, name := claim(m, owners)
		switch {
		case rival != nil && fresh == 0:
			repeats = append(repeats, m.Path+" defines the same symbols as "+rival.Path)
			continue
		case rival != nil:
			clashes = append(clashes, rival.Path+" and "+m.Path+" both define "+name)
		}
		kept = append(kept, m)
	}
	if len(repeats) > 0 {
		l.note("%s, so it was left out.", andOthers(repeats[0], len(repeats)))
	}
	if len(clashes) > 0 {
		l.note("%s, so they cannot be part of one program. The first definition was used; "+
			"pass the files of one link only.", andOthers(clashes[0], len(clashes)))
	}
	return kept
}

// claim enters a module's strong definitions in owners. It counts the new
// ones, and names one that was there before.
func claim(m *summary.Module, owners map[uint64]*summary.Module) (fresh int, rival *summary.Module, name string) {
	if m.Combined {
		return 0, nil, ""
	}
	for guid, d := range exports(m) {
		switch owner := owners[guid]; {
		case d.Linkage != summary.Strong || owner == m:
		case owner == nil:
			owners[guid] = m
			fresh++
		case rival == nil:
			rival, name = owner, m.Symbols[d.Symbol].Name
		}
	}
	return fresh, rival, name
}
