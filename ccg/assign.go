package ccg

import "slices"

const unassigned = -1

// packer places the node clones of one function into copies of that function,
// greedily, one family after another. Each copy holds one member of a family,
// and all the nodes that a caller reaches must be in the copy that it calls.
type packer struct {
	*pass
	clones      []FunctionCopy
	function    FuncID
	copies      int32
	nodesBefore int
	shelf       shelf
	// waiting are the members of the family in hand, in the order of their placement.
	waiting []NodeID
	// spillFor has, by copy, the latest clone that was made for the callers that are bound to it.
	spillFor []NodeID
}

func assignFunctions(p *pass) {
	// These are seldom too short, and growing by quarters copies much.
	p.cloneCauses = make([]Cause, 0, p.causes.length)
	p.calleeCopy = slices.Repeat([]int32{unassigned}, p.nodes.length)
	p.twinCopy, p.skipped = make(map[NodeID]int32), make(map[NodeID]skip)
	k := &packer{pass: p, nodesBefore: p.nodes.length, clones: make([]FunctionCopy, 0, p.causes.length)}
	for f := range FuncID(len(p.Program.Functions)) {
		if len(p.callsOf.Of(int(f))) > 0 {
			k.placeFamiliesOf(f)
		}
	}
	for _, f := range p.tailOnly {
		k.placeFamiliesOf(f)
	}
	p.plan = NewPlanBuilder(p.Program, k.clones)
	p.checkPlanSize()
}

func (k *packer) placeFamiliesOf(f FuncID) {
	k.function, k.copies = f, 0
	for _, call := range k.callsOf.Of(int(f)) {
		k.placeFamily(k.callNode[call])
	}
	for _, n := range k.restoredTails[f] {
		k.placeFamily(n)
	}
}

func (k *packer) placeFamily(original NodeID) {
	if original == 0 || k.Node(original).nextClone == 0 {
		return
	}
	k.waiting = slices.AppendSeq(k.waiting[:0], k.Family(original))
	if !k.carriesIDs(original) {
		k.waiting = k.waiting[1:]
	}
	k.shelf.clear()
	idle := 0 // the latest placements that only moved all of a member to a new one
	for next, placed := 0, int32(0); next < len(k.waiting) && k.hasRoom(); next, placed = next+1, placed+1 {
		member, home := k.waiting[next], int32(unassigned)
		if left := len(k.waiting) - next; idle >= 2*left {
			placed, idle = placed+k.skipRounds(original, int32(left), k.copies-placed), 0
		}
		if placed == k.copies {
			home = k.addCopy(member)
		}
		before := len(k.waiting)
		k.place(member, home)
		if len(k.waiting) == before+1 && k.wasOnlyRenamed(member, k.waiting[before]) {
			idle++
		} else {
			idle = 0
		}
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

// skipRounds leaves out all but the last of the idle rounds that fit into the free copies, and returns how many placements that is.
func (k *packer) skipRounds(original NodeID, round, free int32) int32 {
	count := (free/round - 1) * round
	if count < leastSkip || k.makesAllNodes {
		return 0
	}
	k.shelf.takeFirst(count)
	k.skipped[original] = skip{k.skipped[original].members + count, k.shelf.free}
	return count
}

// wasOnlyRenamed reports whether all of a member went to its clone, which will fare the same.
func (k *packer) wasOnlyRenamed(member, clone NodeID) bool {
	for e := range k.Callers(clone) {
		if k.Node(k.Edge(e).Caller).Original == k.Node(member).Original {
			return false
		}
	}
	return k.degree(member, callerSide) == 0 && k.degree(member, calleeSide) == 0
}

// addCopy makes a copy of the function for a member that finds none free.
// If the member's callers have a copy already, those of the first such copy
// switch to the new one, and take clones of their other callees with them.
// It returns the copy if that settles the member.
func (k *packer) addCopy(member NodeID) (home int32) {
	added := k.copies
	k.copies++
	if added == 0 {
		return unassigned
	}
	k.clones = append(k.clones, FunctionCopy{k.function, added})
	k.cloneCauses = append(k.cloneCauses, *k.causes.at(int32(member - k.firstClone)))

	callers := k.hold(member, callerSide)
	defer k.release(callers)
	previous := int32(unassigned)
	for _, e := range callers {
		caller := k.Edge(e).Caller
		if k.Edge(e).removed() || k.calleeCopy[caller] == unassigned {
			continue
		}
		if previous == unassigned {
			previous = k.calleeCopy[caller]
		}
		if k.calleeCopy[caller] == previous && k.isAssignable(caller) {
			k.calleeCopy[caller] = added
			k.bringOtherCallees(caller, member)
		}
	}
	if previous != unassigned {
		return unassigned
	}
	k.settle(member, added)
	return added
}

// settle puts a member into a copy.
func (k *packer) settle(member NodeID, copyNumber int32) {
	k.Node(member).Copy = copyNumber
	k.shelf.take(copyNumber)
	k.lost.unmark(member)
	// The slip of [SwappedTwin]: it is the original's twins that move, whichever member is placed, and only once.
	if original := k.Node(member).Original; copyNumber > 0 && len(k.Calls(original)) > 1 && k.twinCopy[original] == 0 {
		k.twinCopy[original] = copyNumber
	}
}

// bringOtherCallees gives a caller that switched to the newest copy clones of
// its other callees there. Each caller gets its own, also of a family that is
// placed already, which leads to the slip of [CrowdedCopy].
func (k *packer) bringOtherCallees(caller, member NodeID) {
	callees := k.hold(caller, calleeSide)
	defer k.release(callees)
	for _, e := range callees {
		callee := k.Edge(e).Callee
		if k.Edge(e).removed() || callee == member || callee == caller || !k.isAssignable(callee) {
			continue
		}
		clone, newest := k.splitOff(e), k.copies-1
		k.Node(clone).Copy = newest
		if len(k.Calls(clone)) > 1 {
			k.twinCopy[clone] = newest
		}
		// The slip of [LostCall]: opt looks the call up by its original, and fails once that has moved to a clone.
		if !k.isThinLink() && k.Node(k.Node(clone).Original).Copy != 0 {
			k.lost.mark(clone)
		}
	}
}

// isAssignable reports whether LLVM knows a call for n.
func (p *pass) isAssignable(n NodeID) bool { return p.hasCall(n) && !p.lost.has(n) }

// splitOff moves e to a new clone, which calls whichever copy the old node calls.
func (k *packer) splitOff(e EdgeID) NodeID {
	old := k.Edge(e).Callee
	k.calleeCopy = append(k.calleeCopy, k.calleeCopy[old])
	clone := k.newCloneFor(e)
	k.moveEdge(e, clone)
	if len(k.Calls(old)) > 1 {
		k.twinCopy[clone] = k.twinCopy[old]
	}
	return clone
}

// place puts the member in the copy that its first caller calls, or in the
// first free one. Callers that are bound to another copy get a clone of the
// member for each such copy, which waits for its own placement.
func (k *packer) place(member NodeID, home int32) {
	settle := func(copyNumber int32) {
		home = copyNumber
		k.settle(member, home)
	}
	spills := len(k.waiting)

	callers := k.hold(member, callerSide)
	defer k.release(callers)
	for _, e := range callers {
		caller := k.Edge(e).Caller
		if k.Edge(e).removed() || !k.isAssignable(caller) {
			continue
		}
		switch wanted := k.calleeCopy[caller]; {
		case wanted == unassigned:
			if home == unassigned {
				settle(k.shelf.firstFree())
			}
			k.calleeCopy[caller] = home
		case wanted == home:
		case home == unassigned && !k.shelf.isHeld(wanted):
			settle(wanted)
		default:
			// Node ids ascend, so a lower one is that of an earlier member's clone.
			if k.spillFor = covering(k.spillFor, wanted); len(k.waiting) > spills && k.spillFor[wanted] >= k.waiting[spills] {
				k.moveEdge(e, k.spillFor[wanted])
			} else {
				k.spillFor[wanted] = k.splitOff(e)
				k.waiting = append(k.waiting, k.spillFor[wanted])
			}
		}
	}
	if home == unassigned {
		settle(k.shelf.firstFree())
	}
}
