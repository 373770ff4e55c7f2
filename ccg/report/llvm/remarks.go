package llvm

import (
	"cmp"
	"fmt"
	"slices"

	"ccgview/ccg"
)

// remark starts a line. A linker prints the same lines as opt, without the prefix.
func (w writer) remark(at ccg.Location, format string, args ...any) {
	if w.program.Origin != ccg.FromSummaries {
		w.printf("remark: ")
	}
	if at.File == "" || at.Relative {
		at = ccg.Location{File: "<unknown>"}
	}
	w.printf("%s:%d:%d: %s\n", harmless(cmp.Or(w.program.FileNames[at.File], at.File)), at.Line, at.Column, fmt.Sprintf(format, args...))
}

// cloneRemark announces a copy; what is "clone" or "clone alias".
func (w writer) cloneRemark(what string, f ccg.FuncID, copyNumber int32) {
	function := &w.program.Functions[f]
	at := ccg.Location{File: function.File, Line: cmp.Or(function.BodyLine, function.Line)}
	w.remark(at, "created %s %s", what, w.copyName(f, copyNumber))
}

func opcode(call *ccg.Call) string {
	if call.Flags&ccg.Invoke != 0 {
		return "invoke"
	}
	return "call"
}

func (w writer) decisionRemark(d ccg.Decision) {
	call := &w.program.Calls[d.Call]
	var at ccg.Location
	if len(call.Source) > 0 {
		at = call.Source[0]
	}
	action := "marked with memprof allocation attribute " + d.Hint.String()
	if d.Hint == ccg.None {
		callee := w.copyName(call.Callee, d.Target)
		if call.Flags&ccg.Foreign != 0 {
			callee = ccg.CopyName(harmless(calleeName(&w.program.Functions[call.Callee], call.Alias)), d.Target)
		}
		action = "assigned to call function clone " + callee
		if call.Flags&ccg.Promoted != 0 {
			action = "promoted and " + action
		}
	}
	w.remark(at, "%s in clone %s %s", opcode(call), w.copyName(call.Func, d.Copy), action)
}

// moduleRemarks tells of every decision, also those that change nothing.
func (w writer) moduleRemarks() {
	for _, clone := range w.plan.Clones {
		w.cloneRemark("clone", clone.Func, clone.Copy)
	}
	for _, d := range w.plan.Decisions {
		w.decisionRemark(d)
	}
}

// backendRemarks tells, function by function, only of what changes the code.
func (w writer) backendRemarks() {
	callsOf := make([][]ccg.CallID, len(w.program.Functions))
	for id := range w.program.Calls {
		f := w.program.Calls[id].Func
		callsOf[f] = append(callsOf[f], ccg.CallID(id))
	}
	for f, calls := range callsOf {
		if w.program.Functions[f].Dead {
			continue
		}
		copies := w.createCopies(ccg.FuncID(f))
		for len(calls) > 0 {
			n := w.instructionLength(calls)
			w.instructionRemarks(calls[:n], copies)
			calls = calls[n:]
		}
	}
}

// createCopies announces a function's clones, and returns the copies that get
// a body of their own.
func (w writer) createCopies(f ccg.FuncID) []int32 {
	bodies := []int32{0}
	for copyNumber := int32(1); copyNumber < w.plan.Copies(f); copyNumber++ {
		if w.plan.Body(f, copyNumber) != copyNumber {
			w.cloneRemark("clone alias", f, copyNumber)
			continue
		}
		w.cloneRemark("clone", f, copyNumber)
		bodies = append(bodies, copyNumber)
	}
	return bodies
}

// instructionLength counts the leading calls that stand for one instruction:
// more than one if they are the targets of an indirect call.
func (w writer) instructionLength(calls []ccg.CallID) int {
	first, n := &w.program.Calls[calls[0]], 1
	for ; n < len(calls); n++ {
		next := &w.program.Calls[calls[n]]
		if first.Flags&next.Flags&ccg.Promoted == 0 || !slices.Equal(first.Stack, next.Stack) {
			break
		}
	}
	return n
}

func (w writer) instructionRemarks(calls []ccg.CallID, copies []int32) {
	var decisions []ccg.Decision
	for _, call := range calls {
		for _, copyNumber := range copies {
			decisions = append(decisions, w.plan.Decision(call, copyNumber))
		}
	}
	first := &w.program.Calls[calls[0]]
	// If one target needs a clone, all targets are promoted in all copies.
	promoted := first.Flags&ccg.Promoted != 0 && slices.ContainsFunc(decisions, func(d ccg.Decision) bool { return d.Target != 0 })
	cloned := w.plan.Copies(first.Func) > 1
	for _, d := range decisions {
		if w.program.Calls[d.Call].Flags&ccg.Unpromotable != 0 {
			continue // the backend leaves it indirect
		}
		if d.Target != 0 || d.Hint == ccg.Cold || (cloned && d.Hint != ccg.None) || (promoted && w.isLinked(d.Call)) {
			w.decisionRemark(d)
		}
	}
}

// isLinked reports whether a profiled target exists in the program. In a
// program with names, one that only the profile knows has none.
func (w writer) isLinked(id ccg.CallID) bool {
	call := &w.program.Calls[id]
	return w.program.Functions[call.Callee].Name != "" || w.program.Functions[call.Func].Name == ""
}
