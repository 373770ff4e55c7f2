package backend

import "ccgview/ccg"

// A plan is applied only to the copy of an inline function that prevails in the link. The copy that
// any other module has of it is stale: it has no decisions, and it runs wherever that module inlines it.

// Inlining says which stale copies the backends inline.
type Inlining uint8

const (
	// InlinesAliases is the default, as the compiler has already declined to inline any other Shadowed call.
	InlinesAliases Inlining = iota
	// InlinesMore is a link that inlines more than the compiler did.
	InlinesMore
	// InlinesNone is no real link. It shows what the stale copies cost.
	InlinesNone
)

// InlinedAlias are the flags of a call through an alias that the backend imports and inlines, as it does
// with a small constructor of another file. An imported alias is a stale copy of its aliasee.
const InlinedAlias = ccg.Foreign | ccg.Shadowed

// InliningOf is that of a real link.
func InliningOf(inlinesMore bool) Inlining {
	if inlinesMore {
		return InlinesMore
	}
	return InlinesAliases
}

// RunsStaleCopy reports whether a call runs a stale copy of its callee, unless the plan sends it to a clone.
func (i Inlining) RunsStaleCopy(call *ccg.Call) bool {
	if i == InlinesMore {
		return call.Flags&ccg.Shadowed != 0
	}
	return i == InlinesAliases && call.Flags&InlinedAlias == InlinedAlias
}

// IsInlinedEverywhere reports whether each module that calls a function inlines a copy of its own.
func (i Inlining) IsInlinedEverywhere(f *ccg.Function) bool { return i == InlinesMore && f.Shared }

// StaysStale reports whether a call, where it is part of a stale or imported copy, runs a stale copy of its callee too.
func (i Inlining) StaysStale(call *ccg.Call, callee *ccg.Function) bool {
	return call.Flags&ccg.Promoted == 0 && i.IsInlinedEverywhere(callee)
}

// Imports are the flags of a call whose module imports and inlines the callee, and then treats some calls in it differently.
const Imports = ccg.ImportsAmongShadows | ccg.ImportsWithoutTargets

// ChangedByImport returns the one of the [Imports] that takes a call out of the plan's hands when its function is imported, or 0.
func (i Inlining) ChangedByImport(call *ccg.Call, callee *ccg.Function) ccg.CallFlags {
	switch {
	case call.Flags&ccg.Promoted != 0:
		return ccg.ImportsWithoutTargets
	case i.IsInlinedEverywhere(callee):
		return ccg.ImportsAmongShadows
	}
	return 0
}

// UndoesPromotions reports whether a call inlines its callee where the targets of that one's indirect calls are unknown.
func UndoesPromotions(call *ccg.Call) bool { return call.Flags&ccg.ImportsWithoutTargets != 0 }

// ImportsAmongStaleCopies reports whether a call inlines its callee into a module with a stale copy of a function that it calls.
func ImportsAmongStaleCopies(call *ccg.Call) bool { return call.Flags&ccg.ImportsAmongShadows != 0 }
