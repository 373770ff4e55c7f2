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
func (e *emitter) checkCallees() error {
	if !slices.ContainsFunc(e.modules, func(m *summary.Module) bool { return m.Decided }) {
		return nil
	}
	omitted := e.framesWithoutCallee()
	isCutOff := func(c ccg.Context) bool {
		return slices.ContainsFunc(c.Callers, func(frame ccg.Frame) bool { return omitted[frame] })
	}
	for _, f := range e.functions {
		if slices.ContainsFunc(f.calls, func(c call) bool { return slices.ContainsFunc(c.contexts, isCutOff) }) {
			return &fault.Error{
				File:    f.body.module.Path,
				Problem: "this is the index of a single backend, which omits the targets of calls into other objects",
				Next:    "Pass the ThinLTO objects, or the index of the whole program that -Wl,--save-temps=combinedindex writes.",
			}
		}
	}
	return nil
}

// framesWithoutCallee is true for the frames at which no call has a known callee.
func (e *emitter) framesWithoutCallee() map[ccg.Frame]bool {
	omitted := map[ccg.Frame]bool{}
	for _, f := range e.functions {
		for _, c := range f.calls {
			if len(c.Stack) == 0 || c.callee == nil {
				continue
			}
			if soFar, seen := omitted[c.Stack[0]]; soFar || !seen {
				omitted[c.Stack[0]] = c.callee.GUID == summary.UnknownGUID
			}
		}
	}
	return omitted
}
