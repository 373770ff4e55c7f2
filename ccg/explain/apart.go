package explain

import (
	"slices"

	"ccgview/ccg"
)

// findParts is behind [Findings.Parts].
func (f *Findings) findParts() []int32 {
	program := f.Program
	// Contexts that come back to an allocation can join any parts, and push others out of the largest ten.
	if !f.Contexts.IsTrimmed() && slices.ContainsFunc(f.Obstacles, func(o Obstacle) bool { return f.HasLostContexts(&o) }) {
		return make([]int32, len(program.Functions))
	}
	// The frames are numbered after the functions.
	sets := make(disjoint, len(program.Functions)+len(program.StackIDs))
	for i := range sets {
		sets[i] = int32(i)
	}
	join := func(function ccg.FuncID, frames []ccg.Frame) {
		for _, frame := range frames {
			sets.join(int32(function), int32(len(program.Functions))+int32(frame))
		}
	}
	for i := range program.Calls {
		call := &program.Calls[i]
		join(call.Func, call.Frames())
		join(call.Func, call.Stack)
		if call.Flags&ccg.Tail != 0 && call.Callee != ccg.NoFunc && !program.Functions[call.Callee].External {
			sets.join(int32(call.Func), int32(call.Callee))
		}
	}
	for i := range program.Contexts {
		join(program.Calls[program.Contexts[i].Alloc].Func, program.Contexts[i].Callers)
	}
	parts := make([]int32, len(program.Functions))
	for function := range parts {
		parts[function] = sets.find(int32(function))
	}
	return parts
}

// PartsLike gives the functions of a program with obstacles resolved the
// parts that they had before. A stand-in belongs to the function that it calls.
func (f *Findings) PartsLike(earlier *Findings) []int32 {
	parts := append(slices.Clone(earlier.Parts()), make([]int32, len(f.Program.Functions)-len(earlier.Program.Functions))...)
	for _, call := range f.Program.Calls[len(earlier.Program.Calls):] {
		if int(call.Func) >= len(earlier.Program.Functions) && call.Callee < call.Func {
			parts[call.Func] = parts[call.Callee]
		}
	}
	return parts
}

// disjoint has the parent of each member of some disjoint sets.
type disjoint []int32

func (d disjoint) find(member int32) int32 {
	for d[member] != member {
		d[member] = d[d[member]]
		member = d[member]
	}
	return member
}

func (d disjoint) join(a, b int32) {
	a, b = d.find(a), d.find(b)
	d[max(a, b)] = min(a, b)
}
