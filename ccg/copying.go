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
	// last has a call for each frame that ends one, if possible in such a function.
	last map[Frame]CallID
	// tailCalls has a tail call in such a function for each function that is one, or leads to one by tail calls.
	tailCalls map[FuncID]CallID
	// entries has those functions by the first frame of their calls.
	entries map[Frame]FuncID
}

// UncopyableCalls is nil if nothing is known against a clone of any function.
func (p *Program) UncopyableCalls() *UncopyableCalls {
	if !slices.ContainsFunc(p.Functions, func(f Function) bool { return f.Copying.Breaks() }) {
		return nil
	}
	u := &UncopyableCalls{p, map[Frame]CallID{}, map[FuncID]CallID{}, map[Frame]FuncID{}}
	u.findTailCalls()
	for id := range CallID(len(p.Calls)) {
		call := &p.Calls[id]
		frames := call.Frames()
		if len(frames) == 0 {
			continue
		}
		if _, taken := u.last[frames[len(frames)-1]]; !taken || u.isIn(id) {
			u.last[frames[len(frames)-1]] = id
		}
		if _, leads := u.tailCalls[call.Callee]; leads && call.Flags&Promoted == 0 {
			u.entries[frames[0]] = call.Callee
		}
	}
	return u
}

func (u *UncopyableCalls) findTailCalls() {
	for found := -1; found < len(u.tailCalls); {
		found = len(u.tailCalls)
		for id := range CallID(len(u.program.Calls)) {
			call := &u.program.Calls[id]
			if call.Flags&Tail == 0 {
				continue
			}
			if u.isIn(id) {
				u.tailCalls[call.Func] = id
			} else if further, leads := u.tailCalls[call.Callee]; leads {
				u.tailCalls[call.Func] = further
			}
		}
	}
}

// isIn reports whether a call is in a function that cannot be copied.
func (u *UncopyableCalls) isIn(call CallID) bool {
	f := &u.program.Functions[u.program.Calls[call].Func]
	return f.Copying.Breaks() && !f.Dead
}

// Among returns the innermost call that stands in the way of a cold context, or NoCall.
// A context that is not cold has the same allocation, and the first few of its callers too.
func (u *UncopyableCalls) Among(allocation CallID, callers []Frame, shared int) CallID {
	below := allocation
	for _, frame := range callers[:min(shared+1, len(callers))] {
		if below != NoCall && u.isIn(below) {
			return below
		}
		// A function that goes on by a tail call has no frame of its own.
		if callee, found := u.entries[frame]; found && (below == NoCall || u.program.Calls[below].Func != callee) {
			return u.tailCalls[callee]
		}
		below = NoCall
		if call, found := u.last[frame]; found {
			below = call
		}
	}
	// The other stack goes on where this one ends.
	if shared >= len(callers) && below != NoCall && u.isIn(below) {
		return below
	}
	return NoCall
}
