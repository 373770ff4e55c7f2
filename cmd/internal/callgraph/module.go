// Package callgraph makes modules of bare calls for tests and benchmarks, and
// follows their contexts through a compiler's remarks. It shares no code with
// ccg, so that it can judge it.
package callgraph

// Module is the part of an LLVM module that MemProf cloning looks at.
type Module struct {
	Functions []*Function
	// Aliases gives the function that each other name stands for.
	Aliases map[string]string
	byName  map[string]*Function
}

// Function is a definition. The debug line of a call is its position, from 1.
type Function struct {
	Name  string
	Calls []*Call
}

// Call is a call instruction.
type Call struct {
	// Callee is empty for an indirect call.
	Callee string
	// Stack is the call's frames, innermost first.
	Stack    []uint64
	Contexts []Context
	Tail     bool
}

// Context is a stack that leads to an allocation.
type Context struct {
	Cold bool
	// Stack starts with the allocation's own frames.
	Stack []uint64
	Sizes []Size
}

// Size is the bytes of one full context.
type Size struct{ Hash, Bytes uint64 }

const allocator = "_Znwm"

// define returns the function of that name, which it adds if there is none.
func (m *Module) define(name string) *Function {
	if m.byName == nil {
		m.byName = map[string]*Function{}
	}
	if m.byName[name] == nil {
		m.byName[name] = &Function{Name: name}
		m.Functions = append(m.Functions, m.byName[name])
	}
	return m.byName[name]
}

func (f *Function) add(call *Call) *Call {
	f.Calls = append(f.Calls, call)
	return call
}
