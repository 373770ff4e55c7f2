package ccg

import "slices"

const unassigned = -1

// assigner places the node clones of one function into copies of that function,
// greedily, one family after another. Each copy holds one member of a family,
// and all the nodes that a caller reaches must be in the copy that it calls.
type assigner struct {
	*pass
	clones      []FunctionCopy
	function    FuncID
	copies      int32
	nodesBefore int
	used        usedCopies
}

// assignFunctions is the first half of LLVM's assignFunctions. It gives each node its copy of the function, and
// each caller the copy that it calls. [writePlan] is the second half.
func assignFunctions(p *pass) {
	// These are seldom too short. Growing them would add 5% to what a summary of a large module allocates.
	p.cloneCauses = make([]Cause, 0, p.causes.length)
	p.calleeCopy = slices.Repeat([]int32{unassigned}, p.nodes.length)
	p.twinCopy, p.skipped = make(map[NodeID]int32), make(map[NodeID]skip)
	a := &assigner{pass: p, nodesBefore: p.nodes.length, clones: make([]FunctionCopy, 0, p.causes.length)}
	for f := range FuncID(len(p.Program.Functions)) {
		if len(p.callsOf.Of(int(f))) > 0 {
			a.placeFamiliesOf(f)
		}
	}
	for _, f := range p.tailOnly {
		a.placeFamiliesOf(f)
	}
	p.plan = NewPlanBuilder(p.Program, a.clones)
	p.checkPlanSize()
}

func (a *assigner) placeFamiliesOf(f FuncID) {
	a.function, a.copies = f, 0
	for _, call := range a.callsOf.Of(int(f)) {
		a.placeFamily(a.callNode[call])
	}
	for _, n := range a.restoredTails[f] {
		a.placeFamily(n)
	}
}

// placeFamily places an original and its clones, as LLVM's loop over ClonesWorklist does. Each member
// takes a copy that no other member has, so a new copy is due exactly when as many members are placed
// as the function has copies. Placing a member can split clones off it, which join the end of the queue.
func (a *assigner) placeFamily(original NodeID) {
	if original == 0 || a.Node(original).nextClone == 0 {
		return
	}
	queue := slices.Collect(a.Family(original))
	if !a.carriesIDs(original) {
		queue = queue[1:]
	}
	a.used.clear()
	idle := 0 // how many placements in a row have only moved all of a member to a new clone
	for placed := int32(0); len(queue) > 0 && a.hasRoom(); placed++ {
		// After two idle rounds through the queue, all later ones will be the same.
		if idle >= 2*len(queue) {
			placed += a.skipRounds(original, int32(len(queue)), a.copies-placed)
			idle = 0
		}
		member, home := queue[0], int32(unassigned)
		if placed == a.copies {
			home = a.addCopy(member)
		}
		clones := a.place(member, home)
		if len(clones) == 1 && a.wasOnlyRenamed(member, clones[0]) {
			idle++
		} else {
			idle = 0
		}
		queue = append(queue[1:], clones...)
	}
}

// A member whose callers are bound to a copy that is taken moves to a new clone,
// and leaves an empty node that takes the first free copy. So it goes, round
// after round, until no copy is free. In a function with thousands of copies
// LLVM makes millions of empty nodes that way.

// skip stands for empty members that were not made. They hold all free copies below a number.
type skip struct{ members, below int32 }

// leastSkip keeps our node ids those of LLVM where making the nodes costs little.
const leastSkip = 32

// skipRounds leaves out all but the last of the idle rounds that fit into the free copies, and returns how many
// placements that is.
func (a *assigner) skipRounds(original NodeID, round, free int32) int32 {
	count := (free/round - 1) * round
	if count < leastSkip || a.makesAllNodes {
		return 0
	}
	a.used.takeFirst(count)
	a.skipped[original] = skip{a.skipped[original].members + count, a.used.free}
	return count
}

// wasOnlyRenamed reports whether all of a member went to its clone, which will fare the same.
func (a *assigner) wasOnlyRenamed(member, clone NodeID) bool {
	for e := range a.Callers(clone) {
		if a.Node(a.Edge(e).Caller).Original == a.Node(member).Original {
			return false
		}
	}
	return a.degree(member, callerSide) == 0 && a.degree(member, calleeSide) == 0
}

// addCopy makes a copy of the function for a member that finds none free. If the member's callers have a copy
// already, those of the first such copy switch to the new one, and take clones of their other callees with them.
// It returns the copy if that settles the member. This is the part of LLVM's assignFunctions that calls
// cloneFunctionForCallsite.
func (a *assigner) addCopy(member NodeID) (home int32) {
	added := a.copies
	a.copies++
	if added == 0 {
		return unassigned
	}
	a.clones = append(a.clones, FunctionCopy{a.function, added})
	a.cloneCauses = append(a.cloneCauses, *a.causes.at(int32(member - a.firstClone)))

	callers := a.hold(member, callerSide)
	defer a.release(callers)
	previous := int32(unassigned)
	for _, e := range callers {
		caller := a.Edge(e).Caller
		if a.Edge(e).removed() || a.calleeCopy[caller] == unassigned {
			continue
		}
		if previous == unassigned {
			previous = a.calleeCopy[caller]
		}
		if a.calleeCopy[caller] == previous && a.isAssignable(caller) {
			a.calleeCopy[caller] = added
			a.bringOtherCallees(caller, member)
		}
	}
	if previous != unassigned {
		return unassigned
	}
	a.settle(member, added)
	return added
}

// settle puts a member into a copy. LLVM's name is AssignCallsiteCloneToFuncClone.
func (a *assigner) settle(member NodeID, copyNumber int32) {
	a.Node(member).Copy = copyNumber
	a.used.take(copyNumber)
	a.lost.unmark(member)
	// The slip of [SwappedTwin]: it is the original's twins that move, whichever member is placed, and only once.
	if original := a.Node(member).Original; copyNumber > 0 && len(a.Calls(original)) > 1 && a.twinCopy[original] == 0 {
		a.twinCopy[original] = copyNumber
	}
}

// bringOtherCallees gives a caller that switched to the newest copy clones of
// its other callees there. Each caller gets its own, also of a family that is
// placed already, which leads to the slip of [CrowdedCopy].
func (a *assigner) bringOtherCallees(caller, member NodeID) {
	callees := a.hold(caller, calleeSide)
	defer a.release(callees)
	for _, e := range callees {
		callee := a.Edge(e).Callee
		if a.Edge(e).removed() || callee == member || callee == caller || !a.isAssignable(callee) {
			continue
		}
		clone, newest := a.splitOff(e), a.copies-1
		a.Node(clone).Copy = newest
		if len(a.Calls(clone)) > 1 {
			a.twinCopy[clone] = newest
		}
		// The slip of [LostCall]: opt looks the call up by its original, and fails once that has moved to a clone.
		if !a.isThinLink() && a.Node(a.Node(clone).Original).Copy != 0 {
			a.lost.mark(clone)
		}
	}
}

// isAssignable reports whether LLVM knows a call for n.
func (p *pass) isAssignable(n NodeID) bool { return p.hasCall(n) && !p.lost.has(n) }

// splitOff moves e to a new clone, which calls whichever copy the old node calls.
func (a *assigner) splitOff(e EdgeID) NodeID {
	old := a.Edge(e).Callee
	a.calleeCopy = append(a.calleeCopy, a.calleeCopy[old])
	clone := a.newCloneFor(e)
	a.moveEdge(e, clone)
	if len(a.Calls(old)) > 1 {
		a.twinCopy[clone] = a.twinCopy[old]
	}
	return clone
}

// place puts the member in the copy that its first caller calls, or in the
// first free one. Callers that are bound to another copy get a clone of the
// member for each such copy. It returns those clones, which are yet to be placed.
func (a *assigner) place(member NodeID, home int32) (clones []NodeID) {
	settle := func(copyNumber int32) {
		home = copyNumber
		a.settle(member, home)
	}
	cloneFor := map[int32]NodeID{} // by copy

	callers := a.hold(member, callerSide)
	defer a.release(callers)
	for _, e := range callers {
		caller := a.Edge(e).Caller
		if a.Edge(e).removed() || !a.isAssignable(caller) {
			continue
		}
		switch wanted := a.calleeCopy[caller]; {
		case wanted == unassigned:
			if home == unassigned {
				settle(a.used.firstFree())
			}
			a.calleeCopy[caller] = home
		case wanted == home:
		case home == unassigned && !a.used.isHeld(wanted):
			settle(wanted)
		case cloneFor[wanted] != 0:
			a.moveEdge(e, cloneFor[wanted])
		default:
			cloneFor[wanted] = a.splitOff(e)
			clones = append(clones, cloneFor[wanted])
		}
	}
	if home == unassigned {
		settle(a.used.firstFree())
	}
	return clones
}
