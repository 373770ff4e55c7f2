package link

import "ccgview/ccg/load/summary"

type definitionSet map[*summary.Definition]bool

// isExported is what a shared library would keep. The inputs don't say what else refers to an external symbol.
func isExported(d definition) bool { return d.Linkage != summary.Local }

// findReachable marks the definitions that the linker most likely keeps, and so imports for.
// A program with a main function loses all that it does not use. What the profile saw may be called from elsewhere.
func (l *linker) findReachable() definitionSet {
	if _, isProgram := l.byGUID[mainGUID]; !isProgram {
		return l.findLive(isExported)
	}
	return l.findLive(func(d definition) bool {
		name := d.symbol().Name
		return name == "main" || d.Linkage == summary.Strong && l.Measured.Has(name)
	})
}

// isReachable is true of every copy of a function, if it is of the one that prevails.
func (l *linker) isReachable(d definition) bool {
	prevailing, _ := l.lookUp(d, d.Symbol)
	return l.reachable[prevailing.Definition]
}

// findLive marks the definitions that some roots lead to. A combined index tells its own.
func (l *linker) findLive(isRoot func(definition) bool) definitionSet {
	var roots []definition
	for _, m := range l.modules {
		for d := range definitionsOf(m) {
			if d.Kept || !m.Stripped && isRoot(d) {
				roots = append(roots, d)
			}
		}
	}
	return l.closure(roots, true)
}

// closure has some definitions and all that they call, and perhaps all that they refer to.
func (l *linker) closure(pending []definition, withRefs bool) definitionSet {
	found := definitionSet{}
	follow := func(from definition, id summary.SymbolID) {
		if d, exists := l.lookUp(from, id); exists && !found[d.Definition] {
			found[d.Definition] = true
			pending = append(pending, d)
		}
	}
	for _, d := range pending {
		found[d.Definition] = true
	}
	for ; len(pending) > 0; pending = pending[1:] {
		d := pending[0]
		if d.Form == summary.Alias {
			follow(d, d.Aliasee)
		}
		for _, edge := range d.Edges {
			follow(d, edge.Callee)
		}
		for i := 0; withRefs && i < len(d.Refs); i++ {
			follow(d, d.Refs[i])
		}
	}
	return found
}
