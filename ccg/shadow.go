package ccg

// InlinedAlias are the flags of a call through an alias that the backend imports and inlines, as it does
// with a small constructor of another file. An imported alias is a copy that gets none of the plan's decisions.
const InlinedAlias = Foreign | Shadowed

// RunsStaleCopy reports whether a call that the plan leaves as it is runs a copy of its callee that has no decisions.
// The compiler has already declined to inline any other Shadowed call, so the link does that only if it inlines more.
func (f CallFlags) RunsStaleCopy(linkInlinesMore bool) bool {
	return f&InlinedAlias == InlinedAlias || linkInlinesMore && f&Shadowed != 0
}
