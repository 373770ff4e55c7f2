package link

import "ccgview/ccg/load/summary"

// isExported is what a shared library would keep. The inputs don't say what else refers to an external symbol.
func isExported(d definition) bool { return d.Linkage != summary.Local }

// findReachable marks the definitions that the linker most likely keeps, and so imports for.
// A program with a main function loses all that it does not use. What the profile saw may be called from elsewhere.
func (l *linker) findReachable() map[definition]bool {
	if _, isProgram := l.byGUID[summary.GUID("main", summary.Strong, "")]; !isProgram {
		return l.findLive(isExported)
	}
	return l.findLive(func(d definition) bool {
		name := d.symbol().Name
		return name == "main" || l.Measured != nil && d.Linkage == summary.Strong && l.Measured.Has(name)
	})
}

// isReachable is true of every copy of a function, if it is of the one that prevails.
func (l *linker) isReachable(d definition) bool {
	prevailing, _ := l.lookUp(d, d.Symbol)
	return l.reachable[prevailing]
}

// findLive marks the definitions that some roots lead to. A combined index tells its own.
func (l *linker) findLive(isRoot func(definition) bool) map[definition]bool {
	live := map[definition]bool{}
	var pending []definition
	keep := func(d definition, exists bool) {
		if exists && !live[d] {
			live[d] = true
			pending = append(pending, d)
		}
	}
	for _, m := range l.modules {
		for i := range m.Definitions {
			d := definition{&m.Definitions[i], m}
			keep(d, d.Kept || !m.Stripped && isRoot(d))
		}
	}
	for len(pending) > 0 {
		d := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if d.Form == summary.Alias {
			keep(l.lookUp(d, d.Aliasee))
		}
		for _, ref := range d.Refs {
			keep(l.lookUp(d, ref))
		}
		for _, edge := range d.Edges {
			keep(l.lookUp(d, edge.Callee))
		}
	}
	return live
}
