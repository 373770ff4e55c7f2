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
