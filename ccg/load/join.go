package load

import (
	"slices"

	"ccgview/ccg"
)

// Joinable reports whether measured stacks can be followed through the program. A
// summary without its function bodies does not say where its allocations are.
func (in *Inputs) Joinable() bool {
	p := in.Program
	return p != nil && !slices.ContainsFunc(p.Contexts, func(c ccg.Context) bool { return len(p.Calls[c.Alloc].Stack) == 0 })
}
