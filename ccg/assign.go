package ccg

import "slices"

const unassigned = -1

// packer places the node clones of one function into copies of that function,
// greedily, one family after another. Each copy holds one member of a family,
// and all the nodes that a caller reaches must be in the copy that it calls.
type packer struct {
	*pass
	clones   []FunctionCopy
	function FuncID
	copies   int32
	// holder says, for the family in hand, which member each copy holds.
	holder []NodeID
	// waiting are the members of that family, in the order of their placement.
	waiting []NodeID
}

func assignFunctions(p *pass) {
	// These are seldom too short, and growing by quarters copies much.
	p.cloneCauses = make([]Cause, 0, p.causes.length)
	p.calleeCopy = slices.Repeat([]int32{unassigned}, p.nodes.length)
	p.twinCopy = make(map[NodeID]int32)
	k := &packer{pass: p, clones: make([]FunctionCopy, 0, p.causes.length)}
	for f := range p.Program.Functions {
		k.function, k.copies, k.holder = FuncID(f), 0, k.holder[:0]
		for _, call := range p.callsOf.Of(f) {
			k.placeFamily(p.callNode[call])
		}
		for _, n := range p.restoredTails[k.function] {
			k.placeFamily(n)
		}
	}
	p.plan = NewPlanBuilder(p.Program, k.clones)
}

func (k *packer) placeFamily(original NodeID) {
	if original == 0 || k.Node(original).nextClone == 0 {
		return
	}
	k.waiting = slices.AppendSeq(k.waiting[:0], k.Family(original))
	if !k.carriesIDs(original) {
		k.waiting = k.waiting[1:]
	}
	clear(k.holder)
	for placed := int32(0); int(placed) < len(k.waiting); placed++ {
		if placed == k.copies {
			k.addCopy(k.waiting[placed])
		}
		k.place(k.waiting[placed])
	}
}

// addCopy makes a copy of the function for a member that finds none free.
// If the member's callers have a copy already, those of the first such copy
// switch to the new one, and take clones of their other callees with them.
func (k *packer) addCopy(member NodeID) {
	added := k.copies
	k.copies++
	k.holder = append(k.holder, 0)
	if added == 0 {
		return
	}
	k.clones = append(k.clones, FunctionCopy{k.function, added})
	k.cloneCauses = append(k.cloneCauses, *k.causes.at(int32(member - k.firstClone)))

	callers := k.hold(k.Callers(member))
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
	if previous == unassigned {
		// The member takes the new copy even if an earlier one is free.
		k.settle(member, added)
	}
}

// settle puts a member into a copy.
func (k *packer) settle(member NodeID, copyNumber int32) {
	k.Node(member).Copy, k.holder[copyNumber] = copyNumber, member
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
	callees := k.hold(k.Callees(caller))
	defer k.release(callees)
	for _, e := range callees {
		callee := k.Edge(e).Callee
		if k.Edge(e).removed() || callee == member || callee == caller || !k.isAssignable(callee) {
			continue
		}
		clone, newest := k.splitOff(e), k.copies-1
		if k.Node(clone).Copy = newest; len(k.Calls(clone)) > 1 {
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
	clone := k.moveEdgeToNewClone(e)
	if len(k.Calls(old)) > 1 {
		k.twinCopy[clone] = k.twinCopy[old]
	}
	return clone
}

// place puts the member in the copy that its first caller calls, or in the
// first free one. Callers that are bound to another copy get a clone of the
// member for each such copy, which waits for its own placement.
func (k *packer) place(member NodeID) {
	home := int32(unassigned)
	if k.holder[k.copies-1] == member {
		home = k.copies - 1
	}
	settle := func(copyNumber int32) {
		home = copyNumber
		k.settle(member, home)
	}
	firstFree := func() int32 { return int32(slices.Index(k.holder, 0)) }
	spillFor := make(map[int32]NodeID)

	callers := k.hold(k.Callers(member))
	defer k.release(callers)
	for _, e := range callers {
		caller := k.Edge(e).Caller
		if k.Edge(e).removed() || !k.isAssignable(caller) {
			continue
		}
		switch wanted := k.calleeCopy[caller]; {
		case wanted == unassigned:
			if home == unassigned {
				settle(firstFree())
			}
			k.calleeCopy[caller] = home
		case wanted == home:
		case home == unassigned && k.holder[wanted] == 0:
			settle(wanted)
		case spillFor[wanted] != 0:
			k.moveEdge(e, spillFor[wanted])
		default:
			spillFor[wanted] = k.splitOff(e)
			k.waiting = append(k.waiting, spillFor[wanted])
		}
	}
	if home == unassigned {
		settle(firstFree())
	}
}
