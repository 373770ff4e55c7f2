package ccg

import (
	"cmp"
	"slices"
)

// Slip is a copy of a call that does not go where the graph wanted it to,
// because of a fault in how LLVM turns nodes into decisions.
type Slip struct {
	Kind SlipKind
	Call CallID
	Copy int32
}

// SlipKind says which of LLVM's faults took effect.
type SlipKind uint8

const (
	// SwappedTwin is a call with the frames of an earlier one in its function.
	// Its decisions land in other copies than those they were made for.
	SwappedTwin SlipKind = iota
	// OverwrittenCall was given its target, and then the target of the original function's call.
	OverwrittenCall
	// SkippedCall got no decision, and so goes to the original callee.
	SkippedCall
	// CrowdedCopy is a call for which one copy holds several nodes that disagree. The last one wins.
	CrowdedCopy
	// LostCall is a call that opt or full LTO fails to find in a new copy of its function, and leaves as it is.
	LostCall
	// DoubledTailCall has a frame in some contexts and none in others, and so a node for each sort.
	DoubledTailCall
)

var slipNames = [...]string{
	SwappedTwin:     "swapped-twin",
	OverwrittenCall: "overwritten-call",
	SkippedCall:     "skipped-call",
	CrowdedCopy:     "crowded-copy",
	LostCall:        "lost-call",
	DoubledTailCall: "doubled-tail-call",
}

func (k SlipKind) String() string { return slipNames[k] }

// MarshalText makes a SlipKind read as its name in JSON.
func (k SlipKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// auditor compares the plan with what each node wanted.
type auditor struct {
	*pass
	// held says which copies have a member of the family in hand.
	held []bool
}

func findSlips(p *pass) {
	a := &auditor{pass: p}
	for n := NodeID(1); n < p.firstClone; n++ {
		if !p.hasCall(n) {
			continue
		}
		// Where there is one node and one copy, nothing can be mixed up.
		if p.Node(n).nextClone != 0 || p.plan.Copies(p.Node(n).Func) > 1 || !p.isListed(n) || p.isDoubled(n) {
			a.held = covering(a.held, p.plan.Copies(p.Node(n).Func))
			a.checkFamily(n)
		}
	}
	byPlace := func(a, b Slip) int { return cmp.Or(cmp.Compare(a.Call, b.Call), cmp.Compare(a.Copy, b.Copy)) }
	slices.SortStableFunc(p.slips, byPlace)
	p.slips = slices.CompactFunc(p.slips, func(a, b Slip) bool { return byPlace(a, b) == 0 })
}

// checkFamily checks each member in every copy that its contexts may run in.
func (a *auditor) checkFamily(original NodeID) {
	for n := range a.Family(original) {
		a.held[a.Node(n).Copy] = a.held[a.Node(n).Copy] || a.inUse.has(n)
	}
	for n := range a.Family(original) {
		if !a.inUse.has(n) {
			continue
		}
		a.checkNode(n, a.Node(n).Copy)
		if !a.strays.has(n) {
			continue
		}
		// A node that had no clones in its turn was not placed, and its callers may have chosen any copy.
		for e := range a.Callers(n) {
			if entered := a.calleeCopy[a.Edge(e).Caller]; entered != unassigned && entered != a.Node(n).Copy {
				a.checkNode(n, entered)
			}
		}
	}
	if a.calleeCopy[original] > 0 && a.inUse.has(original) {
		for copyNumber := range a.plan.Copies(a.Node(original).Func) {
			if !a.held[copyNumber] { // only contexts that were trimmed here run in it
				a.checkNode(original, copyNumber)
			}
		}
	}
	for n := range a.Family(original) {
		a.held[a.Node(n).Copy] = false
	}
}

// checkNode notes a slip for each of n's calls that a copy does not treat as n wanted.
func (a *auditor) checkNode(n NodeID, copyNumber int32) {
	node, calls := a.Node(n), a.Calls(n)
	for i, call := range calls {
		got := a.plan.Decision(call, copyNumber)
		if a.isAsWanted(n, got) {
			continue
		}
		kind := CrowdedCopy
		switch {
		case a.lost.has(n):
			kind = LostCall
		case !a.isListed(node.Original) || (a.isDoubled(n) && (copyNumber == 0 || a.isThinLink())):
			kind = DoubledTailCall
		case i > 0 && a.isAsWanted(n, a.plan.Decision(calls[0], copyNumber)):
			kind = SwappedTwin
		case !a.held[copyNumber]:
			kind = SkippedCall
		case node.Role != AllocationRole && a.isFromOriginal(node.Original, a.plan.Decision(calls[0], copyNumber)):
			kind = OverwrittenCall
		}
		a.slips = append(a.slips, Slip{kind, call, copyNumber})
	}
}

func (a *auditor) isAsWanted(n NodeID, d Decision) bool {
	if a.Node(n).Role == AllocationRole {
		return (d.Hint == Cold) == (a.hintFor(n) == Cold)
	}
	if !a.lost.has(n) {
		return d.Target == max(a.calleeCopy[n], 0)
	}
	// No callee was placed for the sake of a lost node, so they may be anywhere.
	for e := range a.Callees(n) {
		if a.Node(a.Edge(e).Callee).Copy != d.Target {
			return false
		}
	}
	return true
}

// isFromOriginal reports whether d is what an original handed on to that copy.
func (a *auditor) isFromOriginal(original NodeID, d Decision) bool {
	if d.Target != a.calleeCopy[original] || !a.inUse.has(original) {
		return false
	}
	_, filled := slices.BinarySearch(a.copiesToFill(original), d.Copy)
	return filled
}
