package ccg

import "slices"

// Copying says whether a clone of a function would work. LLVM clones without asking.
type Copying uint8

// Of two findings about a function, the greater stands.
const (
	// Unchecked is for a function whose code is not among the inputs.
	Unchecked Copying = iota
	Copyable
	// InlinesSymbol marks a caller into which the link may inline a function that DefinesSymbol.
	InlinesSymbol
	// DefinesSymbol marks inline assembly with a label or a macro that can be defined only once.
	DefinesSymbol
	// ComputedGoto marks a jump to the address of a label, which leads from a clone into the original.
	ComputedGoto
)

// Breaks reports whether something is known against a clone.
func (c Copying) Breaks() bool { return c > Copyable }

// Uncopyable lists the functions that the plan clones although that breaks them.
func (p *Plan) Uncopyable(program *Program) (functions []FuncID) {
	for _, clone := range p.Clones {
		if f := &program.Functions[clone.Func]; clone.Copy == 1 && f.Copying.Breaks() && !f.Dead {
			functions = append(functions, clone.Func)
		}
	}
	return functions
}

// UncopyableCalls finds the contexts that only a clone of a function that cannot be copied would set apart.
type UncopyableCalls struct {
	program *Program
	// within has the calls in such functions by their outermost frame. By the innermost frame
	// of a call of such a function, into has one of that function's tail calls.
	within, into map[Frame]CallID
}

// UncopyableCalls is nil if nothing is known against a clone of any function.
func (p *Program) UncopyableCalls() *UncopyableCalls {
	if !slices.ContainsFunc(p.Functions, func(f Function) bool { return f.Copying.Breaks() }) {
		return nil
	}
	u := &UncopyableCalls{p, map[Frame]CallID{}, map[Frame]CallID{}}
	tailCalls := map[FuncID]CallID{}
	for id := range CallID(len(p.Calls)) {
		call := &p.Calls[id]
		if frames := call.Frames(); len(frames) > 0 && u.breaks(call.Func) {
			u.within[frames[len(frames)-1]] = id
		}
		if call.Flags&Tail != 0 && u.breaks(call.Func) {
			tailCalls[call.Func] = id
		}
	}
	for i := range p.Calls {
		call := &p.Calls[i]
		if tail, found := tailCalls[call.Callee]; found && len(call.Frames()) > 0 && call.Flags&Promoted == 0 {
			u.into[call.Frames()[0]] = tail
		}
	}
	return u
}

func (u *UncopyableCalls) breaks(f FuncID) bool {
	return u.program.Functions[f].Copying.Breaks() && !u.program.Functions[f].Dead
}

// Among returns the innermost call that stands in the way of a cold context, or NoCall.
// A context that is not cold has the same allocation, and the first few of its callers too.
func (u *UncopyableCalls) Among(allocation CallID, callers []Frame, shared int) CallID {
	if u.breaks(u.program.Calls[allocation].Func) {
		return allocation
	}
	for position, frame := range callers[:min(shared+1, len(callers))] {
		// A function that goes on by a tail call has no frame of its own.
		if call, found := u.into[frame]; found {
			return call
		}
		if call, found := u.within[frame]; found && position < shared {
			return call
		}
	}
	return NoCall
}
