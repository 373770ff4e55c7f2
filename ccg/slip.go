package ccg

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
	// DoubledTailCall has a frame in some contexts and none in others, and so a node for each sort.
	DoubledTailCall
)

var slipNames = [...]string{
	SwappedTwin:     "swapped-twin",
	OverwrittenCall: "overwritten-call",
	SkippedCall:     "skipped-call",
	CrowdedCopy:     "crowded-copy",
	DoubledTailCall: "doubled-tail-call",
}

func (k SlipKind) String() string { return slipNames[k] }

// MarshalText makes a SlipKind read as its name in JSON.
func (k SlipKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }
