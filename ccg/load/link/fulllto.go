package link

import (
	"slices"

	"ccgview/ccg"
)

// AsFullLTO returns the program of a full-LTO link. Unlike opt, that optimizes
// before it clones, and so passes the ambiguous hint before it knows a better one.
func AsFullLTO(merged *ccg.Program) *ccg.Program {
	program := *merged
	program.Calls = slices.Clone(program.Calls)
	for i := range program.Calls {
		if call := &program.Calls[i]; call.Flags&ccg.Ambiguous != 0 && call.Hint == ccg.None {
			call.Flags |= ccg.RewrittenEarly
		}
	}
	return &program
}
