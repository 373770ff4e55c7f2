package replay

import (
	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// Under replays the same contexts under another plan for the program.
func (r *Replay) Under(plan *ccg.Plan) *Replay {
	other := &Replay{
		Program: r.Program, Contexts: r.Contexts, Measured: r.Measured, Options: r.Options, PartlySized: r.PartlySized, index: r.index,
	}
	other.listFates()
	return other.finish(plan)
}

// Sites returns the index by which the replay cuts stacks into calls, for one goroutine.
func (r *Replay) Sites() *contexts.Index { return r.index.ForAnotherCore() }
