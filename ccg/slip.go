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

// findSlips compares the plan with what each node wanted.
func findSlips(p *pass) {
	var held []bool
	for n := NodeID(1); n < p.firstClone; n++ {
		if !p.hasCall(n) {
			continue
		}
		// Where there is one node and one copy, nothing can be mixed up.
		if p.Node(n).nextClone != 0 || p.plan.Copies(p.Node(n).Func) > 1 || !p.isListed(n) || p.isDoubled(n) {
			held = covering(held, p.plan.Copies(p.Node(n).Func))
			p.checkFamily(n, held)
		}
	}
	byPlace := func(a, b Slip) int { return cmp.Or(cmp.Compare(a.Call, b.Call), cmp.Compare(a.Copy, b.Copy)) }
	slices.SortStableFunc(p.slips, byPlace)
	p.slips = slices.CompactFunc(p.slips, func(a, b Slip) bool { return byPlace(a, b) == 0 })
}

// checkFamily checks each member in every copy that its contexts may run in. It leaves held all false.
func (p *pass) checkFamily(original NodeID, held []bool) {
	for n := range p.Family(original) {
		held[p.Node(n).Copy] = held[p.Node(n).Copy] || p.carriesIDs(n)
	}
	for n := range p.Family(original) {
		if !p.carriesIDs(n) {
			continue
		}
		p.checkNode(n, p.Node(n).Copy, held)
		// A node that had no clones in its turn was not placed, and its callers may have chosen any copy.
		for e := range p.Callers(n) {
			if entered := p.calleeCopy[p.Edge(e).Caller]; entered != unassigned && entered != p.Node(n).Copy {
				p.checkNode(n, entered, held)
			}
		}
	}
	if p.calleeCopy[original] > 0 && p.carriesIDs(original) {
		for copyNumber := range p.plan.Copies(p.Node(original).Func) {
			if !held[copyNumber] { // only contexts that were trimmed here run in it
				p.checkNode(original, copyNumber, held)
			}
		}
	}
	for n := range p.Family(original) {
		held[p.Node(n).Copy] = false
	}
}

// checkNode notes a slip for each of n's calls that a copy does not treat as n wanted.
func (p *pass) checkNode(n NodeID, copyNumber int32, held []bool) {
	node, calls := p.Node(n), p.Calls(n)
	for i, call := range calls {
		got := p.plan.Decision(call, copyNumber)
		if p.isAsWanted(n, got) {
			continue
		}
		kind := CrowdedCopy
		switch {
		case p.lost.has(n):
			kind = LostCall
		case !p.isListed(node.Original) || (p.isDoubled(n) && copyNumber == 0):
			kind = DoubledTailCall
		case i > 0 && p.isAsWanted(n, p.plan.Decision(calls[0], copyNumber)):
			kind = SwappedTwin
		case !held[copyNumber]:
			kind = SkippedCall
		case node.Role != AllocationRole && p.isFromOriginal(node.Original, p.plan.Decision(calls[0], copyNumber)):
			kind = OverwrittenCall
		}
		p.slips = append(p.slips, Slip{kind, call, copyNumber})
	}
}

func (p *pass) isAsWanted(n NodeID, d Decision) bool {
	if p.Node(n).Role == AllocationRole {
		return (d.Hint == Cold) == (p.hintFor(n) == Cold)
	}
	if !p.lost.has(n) {
		return d.Target == max(p.calleeCopy[n], 0)
	}
	// No callee was placed for the sake of a lost node, so they may be anywhere.
	for e := range p.Callees(n) {
		if p.Node(p.Edge(e).Callee).Copy != d.Target {
			return false
		}
	}
	return true
}

// isFromOriginal reports whether d is what an original handed on to that copy.
func (p *pass) isFromOriginal(original NodeID, d Decision) bool {
	if d.Target != p.calleeCopy[original] || !p.carriesIDs(original) {
		return false
	}
	_, filled := slices.BinarySearch(p.copiesToFill(original), d.Copy)
	return filled
}
