package link

import "ccgview/ccg/load/summary"

// findLive marks the definitions that the linker keeps. Unless a combined index
// tells, that is all that a shared library would keep, since the inputs don't
// say what else refers to an external symbol.
func (l *linker) findLive() map[definition]bool {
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
			d := &m.Definitions[i]
			keep(definition{d, m}, d.Kept || (!m.Stripped && d.Linkage != summary.Local))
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
