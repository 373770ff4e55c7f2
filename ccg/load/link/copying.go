package link

import (
	"ccgview/ccg"
	"ccgview/ccg/load/summary"
)

// inlinersOfSymbols finds the functions that may get a symbol of inline assembly when the
// link inlines. It does that after cloning, and so once in each copy of the caller.
func (l *linker) inlinersOfSymbols() map[definition]bool {
	inliners := map[definition]bool{}
	var pending []definition
	for _, d := range l.prevailing {
		if l.bodyOf(d).copying == ccg.DefinesSymbol && mayBeInlined(d) {
			pending = append(pending, d)
		}
	}
	if len(pending) == 0 {
		return nil
	}
	for callers := l.callers(); len(pending) > 0; pending = pending[1:] {
		for _, caller := range callers[pending[0]] {
			if !inliners[caller] && mayBeInlined(caller) {
				pending = append(pending, caller)
			}
			inliners[caller] = true
		}
	}
	return inliners
}

// mayBeInlined goes by the limit for importing, which is about twice what the inliner takes.
func mayBeInlined(d definition) bool {
	return !d.NoInline && !d.Interposable && (d.AlwaysInline || d.Instructions <= DefaultImportLimit)
}

func (l *linker) callers() map[definition][]definition {
	callers := map[definition][]definition{}
	for _, d := range l.prevailing {
		for _, edge := range d.Edges {
			callee, found := l.lookUp(d, edge.Callee)
			if found && callee.Form == summary.Alias {
				callee, found = l.lookUp(callee, callee.Aliasee)
			}
			if found {
				callers[callee] = append(callers[callee], d)
			}
		}
	}
	return callers
}
