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
	// settled are the families whose turn has come.
	settled marks
}

func assignFunctions(p *pass) {
	// These are seldom too short, and growing by quarters copies much.
	p.cloneCauses = make([]Cause, 0, p.causes.length)
	p.calleeCopy = slices.Repeat([]int32{unassigned}, p.nodes.length)
	k := &packer{pass: p, clones: make([]FunctionCopy, 0, p.causes.length)}
	for f := range p.Program.Functions {
		k.function, k.copies, k.holder = FuncID(f), 0, k.holder[:0]
		restored := p.restoredTails[k.function]
		for _, call := range p.callsOf.Of(f) {
			// A summary has no record of a tail call until it is restored, and then adds one at the end.
			if len(p.Program.Calls[call].Stack) > 0 || !slices.Contains(restored, call) {
				k.placeFamily(p.callNode[call])
			}
		}
		for _, call := range restored {
			if len(p.Program.Calls[call].Stack) == 0 {
				k.placeFamily(p.callNode[call])
			}
		}
	}
	p.plan = NewPlanBuilder(p.Program, k.clones)
}

func (k *packer) placeFamily(original NodeID) {
	if k.settled.mark(original); original == 0 || k.Node(original).nextClone == 0 {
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
	previous, brought := int32(unassigned), make(map[NodeID]NodeID)
	for _, e := range callers {
		caller := k.Edge(e).Caller
		if k.Edge(e).removed() || k.calleeCopy[caller] == unassigned {
			continue
		}
		if previous == unassigned {
			previous = k.calleeCopy[caller]
		}
		if k.calleeCopy[caller] == previous {
			k.calleeCopy[caller] = added
			k.bringOtherCallees(caller, member, brought)
		}
	}
	if previous == unassigned {
		// The member takes the new copy even if an earlier one is free.
		k.Node(member).Copy = added
		k.holder[added] = member
	}
}

// bringOtherCallees gives a caller that switched to the newest copy clones of
// its other callees there. LLVM gives each caller its own even for a node that
// is settled, and may then decide one call in two ways. Where that could
// happen, the callers share one.
func (k *packer) bringOtherCallees(caller, member NodeID, brought map[NodeID]NodeID) {
	callees := k.hold(k.Callees(caller))
	defer k.release(callees)
	for _, e := range callees {
		switch callee := k.Edge(e).Callee; {
		case k.Edge(e).removed() || callee == member || callee == caller || !k.hasCall(callee):
		case brought[callee] != 0:
			k.moveEdge(e, brought[callee])
		default:
			shared := k.settled.has(k.Node(callee).Original) && k.isUndecided(callee)
			clone := k.splitOff(e)
			if k.Node(clone).Copy = k.copies - 1; shared {
				brought[callee] = clone
			}
		}
	}
}

// isUndecided reports whether parts of n could still get different hints or targets.
func (k *packer) isUndecided(n NodeID) bool {
	if k.Node(n).Role == AllocationRole {
		return k.seemsMixed(n)
	}
	return k.Program.Calls[k.Calls(n)[0]].Callee >= k.function
}

// splitOff moves e to a new clone, which calls whichever copy the old node calls.
func (k *packer) splitOff(e EdgeID) NodeID {
	k.calleeCopy = append(k.calleeCopy, k.calleeCopy[k.Edge(e).Callee])
	return k.moveEdgeToNewClone(e)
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
		home, k.Node(member).Copy, k.holder[copyNumber] = copyNumber, copyNumber, member
	}
	firstFree := func() int32 { return int32(slices.Index(k.holder, 0)) }
	spillFor := make(map[int32]NodeID)

	callers := k.hold(k.Callers(member))
	defer k.release(callers)
	for _, e := range callers {
		caller := k.Edge(e).Caller
		if k.Edge(e).removed() || !k.hasCall(caller) {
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
