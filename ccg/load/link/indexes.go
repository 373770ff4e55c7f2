package link

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/summary"
)

// checkStacks refuses a combined index that was written without the stacks of
// its contexts, unless objects have replaced all of its allocations.
func (l *linker) checkStacks() error {
	hasStack := func(c summary.Context) bool { return len(c.Callers) > 0 }
	for _, d := range l.prevailing {
		for _, site := range d.Allocations {
			if d.module.Combined && len(site.Contexts) > 1 && !slices.ContainsFunc(site.Contexts, hasStack) {
				return &fault.Error{
					File:    d.module.Path,
					Problem: "this combined index was written without the stacks of its contexts",
					Next: "Link again with -Wl,-mllvm,-combined-index-memprof-context, or pass the ThinLTO objects, " +
						"which also have names and sizes.",
				}
			}
		}
	}
	return nil
}

// checkCallees refuses the indexes of single backends if a context passes
// through a call whose callee they omit. Cloning would stop there, where the
// real link went on.
func (l *linker) checkCallees() error {
	if !slices.ContainsFunc(l.modules, func(m *summary.Module) bool { return m.Decided }) {
		return nil
	}
	omitted := l.framesWithoutCallee()
	for _, d := range l.prevailing {
		isOmitted := func(frame ccg.Frame) bool { return omitted[d.module.StackIDs[frame]] }
		for _, site := range d.Allocations {
			if slices.ContainsFunc(site.Contexts, func(c summary.Context) bool { return slices.ContainsFunc(c.Callers, isOmitted) }) {
				return &fault.Error{
					File:    d.module.Path,
					Problem: "this is the index of a single backend, which omits the targets of calls into other objects",
					Next:    "Pass the ThinLTO objects, or the index of the whole program that -Wl,--save-temps=combinedindex writes.",
				}
			}
		}
	}
	return nil
}

// framesWithoutCallee is true for the stack ids at which no call has a known callee.
func (l *linker) framesWithoutCallee() map[uint64]bool {
	omitted := map[uint64]bool{}
	for _, d := range l.prevailing {
		for _, site := range d.Callsites {
			if len(site.Stack) == 0 || site.Callee == summary.NoSymbol {
				continue
			}
			id := d.module.StackIDs[site.Stack[0]]
			if soFar, seen := omitted[id]; soFar || !seen {
				omitted[id] = d.module.Symbols[site.Callee].GUID == summary.UnknownGUID
			}
		}
	}
	return omitted
}
