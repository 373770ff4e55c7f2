package ccg

// Plan is what is done to the code: which functions are copied, where the calls
// of each copy go, and which hints its allocations get. It may come from LLVM's
// pass or from anywhere else; make one with a [PlanBuilder].
type Plan struct {
	// Clones are in the order of their creation.
	Clones []FunctionCopy
	// Decisions are in the order of LLVM's remarks, if the pass made the plan. Several
	// can be about one copy of a call; [Plan.Decision] says what comes of that.
	Decisions []Decision
	// Dangling are calls of clones that are never made, which fails the link. [Plan.Decision] has the original in their place.
	Dangling []Decision

	copies []int32 // by FuncID
	rows   []row   // by CallID
	hinted []bool  // by CallID
	// targets and hints are by slot. The calls without any decision share the first slots, which stay zero.
	targets []int32
	hints   []Kind
	// scattered has the hints in functions with very many copies, of which few have any one allocation hinted.
	scattered map[callCopy]Kind
	// bodies has, for each function with an alias among its copies, the body of each. It is nil if none has.
	bodies [][]int32
}

// row is a call's slots, one for each copy of its function.
type row struct{ first, length int32 }

// isWide reports whether the call's hints are scattered.
func (r row) isWide() bool { return r.length > 64 }

type callCopy struct {
	call       CallID
	copyNumber int32
}

// FunctionCopy is the original of a function, or one of its clones. [CopyName] names it.
type FunctionCopy struct {
	Func FuncID
	Copy int32
}

// Decision gives one copy of a call its hint if it allocates, or else its target.
type Decision struct {
	Call CallID
	Copy int32
	// Hint is None unless the call allocates.
	Hint Kind
	// Target is the copy of the callee that is called.
	Target int32
}

// Copies is the number of copies of f, the original included.
func (p *Plan) Copies(f FuncID) int32 { return p.copies[f] }

// Decision returns what was decided for a copy of a call. Without a decision
// the call goes to the original callee, and an allocation has no hint.
func (p *Plan) Decision(call CallID, copyNumber int32) Decision {
	r := p.rows[call]
	d := Decision{Call: call, Copy: copyNumber, Hint: p.hints[r.first+copyNumber], Target: p.targets[r.first+copyNumber]}
	if r.isWide() {
		d.Hint = p.scattered[callCopy{call, copyNumber}]
	}
	return d
}

// Hints reports whether any copy of a call was given a hint.
func (p *Plan) Hints(call CallID) bool { return p.hinted[call] }

// Targets returns the Target of each copy of a call. The slice belongs to the plan.
func (p *Plan) Targets(call CallID) []int32 {
	r := p.rows[call]
	return p.targets[r.first:][:r.length:r.length]
}

// Body is the copy whose code runs when a copy of f is called. That is the
// copy itself, unless it was made an alias of an earlier one.
func (p *Plan) Body(f FuncID, copyNumber int32) int32 {
	if p.bodies == nil || uint(copyNumber) >= uint(len(p.bodies[f])) {
		return copyNumber
	}
	return p.bodies[f][copyNumber]
}

// Folds reports whether any copy is an alias of another.
func (p *Plan) Folds() bool { return p.bodies != nil }
