package backend

import "ccgview/ccg"

// Rule is a cause for which a call stays as it is, whatever the plan says.
// A new one is a case in [FixedHint] or [FixedTarget], and has a reason in package explain.
type Rule uint8

const (
	// NoRule leaves the call to the plan.
	NoRule Rule = iota
	// OwnHint is for an allocation to which the source passes a hint.
	OwnHint
	// Unoptimized is for an allocation in a function that the optimizer skips.
	Unoptimized
	// Invoke is for an invoke of operator new, as the optimizer rewrites only plain calls.
	Invoke
	// NoBuiltin is for a call of operator new that is no new-expression.
	NoBuiltin
	// RewrittenEarly is for an allocation that got the ambiguous hint before it was cloned.
	RewrittenEarly
	// OtherBinary is for a call of a function that is not part of the link.
	OtherBinary
	// Indirect is for a call through a pointer, with no target on record.
	Indirect
	// NotPromoted is for a recorded target that the caller's module cannot see.
	NotPromoted
	// Rules is how many there are.
	Rules
)

// NeverRewritten are the flags of an allocation whose hint stays an attribute, and never reaches the allocator.
const NeverRewritten = ccg.Unoptimized | ccg.Invoke | ccg.NoBuiltin

// FixedHint finds the rule that keeps a plan's hints from an allocation, and what it passes instead.
func FixedHint(allocation *ccg.Call) (Rule, ccg.Hint) {
	switch flags := allocation.Flags; {
	case flags&ccg.PassesHint == ccg.PassesHint:
		return OwnHint, ccg.Varies
	case flags&ccg.PassesCold != 0:
		return OwnHint, ccg.ColdHint
	case flags&ccg.PassesNotCold != 0:
		return OwnHint, ccg.NotColdHint
	case flags&ccg.Unoptimized != 0:
		return Unoptimized, ccg.NoHint
	case flags&ccg.Invoke != 0:
		return Invoke, ccg.NoHint
	case flags&ccg.NoBuiltin != 0:
		return NoBuiltin, ccg.NoHint
	case flags&ccg.RewrittenEarly != 0 && allocation.Hint == ccg.None:
		return RewrittenEarly, ccg.AmbiguousHint
	}
	return NoRule, ccg.NoHint
}

// FixedTarget finds the rule that keeps every copy of a call going to the original of its callee.
func FixedTarget(call *ccg.Call) Rule {
	switch {
	case call.Flags&ccg.Imported != 0:
		return OtherBinary
	case call.Callee == ccg.NoFunc:
		return Indirect
	case call.Flags&ccg.Unpromotable != 0:
		return NotPromoted
	}
	return NoRule
}

// Redirects reports whether a call goes to the copy of its callee that the plan names.
func Redirects(call *ccg.Call) bool { return FixedTarget(call) == NoRule }

// TakesHint reports whether a plan has a say in what an allocation passes to its allocator.
func TakesHint(allocation *ccg.Call) bool {
	return Passed(allocation, ccg.Cold) != Passed(allocation, ccg.NotCold)
}

// Passed is the hint that an allocation passes once a kind, or None, has been decided for it.
func Passed(allocation *ccg.Call, decided ccg.Kind) ccg.Hint {
	if rule, hint := FixedHint(allocation); rule != NoRule {
		return hint
	}
	if allocation.Hint != ccg.None { // every copy inherits an early hint
		decided = allocation.Hint
	}
	switch {
	case decided == ccg.Cold:
		return ccg.ColdHint
	case decided == ccg.NotCold:
		return ccg.NotColdHint
	case allocation.Flags&ccg.Ambiguous != 0:
		return ccg.AmbiguousHint
	}
	return ccg.NoHint
}

// HintAt is the hint that a copy of an allocation passes under a plan.
func HintAt(program *ccg.Program, plan *ccg.Plan, allocation ccg.CallID, copyNumber int32) ccg.Hint {
	call := &program.Calls[allocation]
	decided := plan.Decision(allocation, copyNumber).Hint
	// A ThinLTO backend leaves a function without clones alone, unless it is to be cold.
	isLeftAlone := decided == ccg.NotCold && program.Origin == ccg.FromSummaries && plan.Copies(call.Func) == 1
	if isLeftAlone && call.Flags&ccg.Ambiguous != 0 {
		decided = ccg.None
	}
	return Passed(call, decided)
}
