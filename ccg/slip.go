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

// slipFinder compares the plan with what each node wanted.
type slipFinder struct {
	*pass
	// held says which copies have a member of the family in hand.
	held []bool
	// inUse are the nodes that have ids, and strays those that some caller expects in another copy.
	// To find both in one pass over the edges takes 3% off a run on a large module.
	inUse, strays marks
}

// findSlips has no counterpart in LLVM, which does not notice them.
func findSlips(p *pass) {
	f := &slipFinder{pass: p, inUse: make(marks, p.nodes.length), strays: make(marks, p.nodes.length)}
	for e := range p.Edges() {
		edge := p.Edge(e)
		callee := p.Node(edge.Callee)
		if edge.size() > 0 {
			f.inUse[edge.Caller] = true
			f.inUse[edge.Callee] = f.inUse[edge.Callee] || p.countsCallers(callee)
		}
		if entered := p.calleeCopy[edge.Caller]; entered != unassigned && entered != callee.Copy {
			f.strays[edge.Callee] = true
		}
	}
	for n := NodeID(1); n < p.firstClone; n++ {
		if !p.hasCall(n) {
			continue
		}
		// Where there is one node and one copy, nothing can be mixed up.
		if p.Node(n).nextClone != 0 || p.plan.Copies(p.Node(n).Func) > 1 || !p.isListed(n) || p.isDoubled(n) {
			f.held = covering(f.held, p.plan.Copies(p.Node(n).Func))
			f.checkFamily(n)
		}
	}
	byPlace := func(a, b Slip) int { return cmp.Or(cmp.Compare(a.Call, b.Call), cmp.Compare(a.Copy, b.Copy)) }
	slices.SortStableFunc(p.slips, byPlace)
	p.slips = slices.CompactFunc(p.slips, func(a, b Slip) bool { return byPlace(a, b) == 0 })
}

// checkFamily checks each member in every copy that its contexts may run in.
func (f *slipFinder) checkFamily(original NodeID) {
	for n := range f.Family(original) {
		f.held[f.Node(n).Copy] = f.held[f.Node(n).Copy] || f.inUse[n]
	}
	for n := range f.Family(original) {
		if !f.inUse[n] {
			continue
		}
		f.checkNode(n, f.Node(n).Copy)
		if !f.strays[n] {
			continue
		}
		// A node that had no clones when its function was assigned was not placed,
		// and its callers may have chosen any copy.
		for e := range f.Callers(n) {
			if entered := f.calleeCopy[f.Edge(e).Caller]; entered != unassigned && entered != f.Node(n).Copy {
				f.checkNode(n, entered)
			}
		}
	}
	if f.calleeCopy[original] > 0 && f.inUse[original] {
		for copyNumber := range f.plan.Copies(f.Node(original).Func) {
			if !f.held[copyNumber] { // only contexts that were trimmed here run in it
				f.checkNode(original, copyNumber)
			}
		}
	}
	for n := range f.Family(original) {
		f.held[f.Node(n).Copy] = false
	}
}

// checkNode notes a slip for each of n's calls that a copy does not treat as n wanted.
func (f *slipFinder) checkNode(n NodeID, copyNumber int32) {
	node, calls := f.Node(n), f.Calls(n)
	for i, call := range calls {
		got := f.plan.Decision(call, copyNumber)
		if f.isAsWanted(n, got) {
			continue
		}
		kind := CrowdedCopy
		switch {
		case f.lost.has(n):
			kind = LostCall
		case !f.isListed(node.Original) || (f.isDoubled(n) && (copyNumber == 0 || f.isThinLink())):
			kind = DoubledTailCall
		case i > 0 && f.isAsWanted(n, f.plan.Decision(calls[0], copyNumber)):
			kind = SwappedTwin
		case !f.held[copyNumber]:
			kind = SkippedCall
		case node.Role != AllocationRole && f.isFromOriginal(node.Original, f.plan.Decision(calls[0], copyNumber)):
			kind = OverwrittenCall
		}
		f.slips = append(f.slips, Slip{kind, call, copyNumber})
	}
}

func (f *slipFinder) isAsWanted(n NodeID, d Decision) bool {
	if f.Node(n).Role == AllocationRole {
		return (d.Hint == Cold) == (f.hintFor(n) == Cold)
	}
	if !f.lost.has(n) {
		return d.Target == max(f.calleeCopy[n], 0)
	}
	// No callee was placed for the sake of a lost node, so they may be anywhere.
	for e := range f.Callees(n) {
		if f.Node(f.Edge(e).Callee).Copy != d.Target {
			return false
		}
	}
	return true
}

// isFromOriginal reports whether d is what an original handed on to that copy.
func (f *slipFinder) isFromOriginal(original NodeID, d Decision) bool {
	if d.Target != f.calleeCopy[original] || !f.inUse[original] {
		return false
	}
	_, filled := slices.BinarySearch(f.copiesToFill(original), d.Copy)
	return filled
}
