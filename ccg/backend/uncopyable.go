package backend

import (
	"slices"

	"ccgview/ccg"
)

// breaksWhenCloned is false for a dead function, as no code is made for its clones.
func breaksWhenCloned(f *ccg.Function) bool { return f.Copying.Breaks() && !f.Dead }

// BrokenBy lists the functions that a plan clones although that breaks them.
func BrokenBy(program *ccg.Program, plan *ccg.Plan) (functions []ccg.FuncID) {
	for _, clone := range plan.Clones {
		if clone.Copy == 1 && breaksWhenCloned(&program.Functions[clone.Func]) {
			functions = append(functions, clone.Func)
		}
	}
	return functions
}

// MayRedirect reports whether a plan can send a call with a record to a clone, and that clone would work.
func MayRedirect(program *ccg.Program, call *ccg.Call) bool {
	return Redirects(call) && !program.Functions[call.Callee].Copying.Breaks()
}

// UncopyableCalls finds the contexts that only a clone of a function that cannot be copied would set apart.
type UncopyableCalls struct {
	program *ccg.Program
	// last has a call for each frame that ends one, if possible in such a function.
	last map[ccg.Frame]ccg.CallID
	// tailCalls has a tail call in such a function for each function that is one, or leads to one by tail calls.
	tailCalls map[ccg.FuncID]ccg.CallID
	// entries has those functions by the first frame of their calls.
	entries map[ccg.Frame]ccg.FuncID
}

// FindUncopyableCalls returns nil if nothing is known against a clone of any function.
func FindUncopyableCalls(p *ccg.Program) *UncopyableCalls {
	if !slices.ContainsFunc(p.Functions, func(f ccg.Function) bool { return f.Copying.Breaks() }) {
		return nil
	}
	u := &UncopyableCalls{p, map[ccg.Frame]ccg.CallID{}, map[ccg.FuncID]ccg.CallID{}, map[ccg.Frame]ccg.FuncID{}}
	u.findTailCalls()
	for id := range ccg.CallID(len(p.Calls)) {
		call := &p.Calls[id]
		frames := call.Frames()
		if len(frames) == 0 {
			continue
		}
		if _, taken := u.last[frames[len(frames)-1]]; !taken || u.isIn(id) {
			u.last[frames[len(frames)-1]] = id
		}
		if _, leads := u.tailCalls[call.Callee]; leads && call.Flags&ccg.Promoted == 0 {
			u.entries[frames[0]] = call.Callee
		}
	}
	return u
}

func (u *UncopyableCalls) findTailCalls() {
	for found := -1; found < len(u.tailCalls); {
		found = len(u.tailCalls)
		for id := range ccg.CallID(len(u.program.Calls)) {
			call := &u.program.Calls[id]
			if call.Flags&ccg.Tail == 0 {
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
func (u *UncopyableCalls) isIn(call ccg.CallID) bool {
	return breaksWhenCloned(&u.program.Functions[u.program.Calls[call].Func])
}

// Among returns the innermost call that stands in the way of a cold context, or NoCall.
// A context that is not cold has the same allocation, and the first few of its callers too.
func (u *UncopyableCalls) Among(allocation ccg.CallID, callers []ccg.Frame, shared int) ccg.CallID {
	below := allocation
	for _, frame := range callers[:min(shared+1, len(callers))] {
		if below != ccg.NoCall && u.isIn(below) {
			return below
		}
		// A function that goes on by a tail call has no frame of its own.
		if callee, found := u.entries[frame]; found && (below == ccg.NoCall || u.program.Calls[below].Func != callee) {
			return u.tailCalls[callee]
		}
		below = ccg.NoCall
		if call, found := u.last[frame]; found {
			below = call
		}
	}
	// The other stack goes on where this one ends.
	if shared >= len(callers) && below != ccg.NoCall && u.isIn(below) {
		return below
	}
	return ccg.NoCall
}
