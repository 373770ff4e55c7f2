package profile

import (
	"slices"

	"ccgview/ccg"
)

// WithCallsBefore returns the same contexts for a program that has more calls, each list right before a call that it
// has now. The order of a function's calls decides how LLVM numbers its clones, and which ones it folds.
func (r *Matched) WithCallsBefore(added map[ccg.CallID][]ccg.Call) *Matched {
	// start is where the calls for each old id begin.
	start := make([]ccg.CallID, len(r.Program.Calls)+1)
	for id := range ccg.CallID(len(r.Program.Calls)) {
		start[id+1] = start[id] + 1 + ccg.CallID(len(added[id]))
	}
	moved := func(id ccg.CallID) ccg.CallID { return start[id+1] - 1 }
	spread := func(p ccg.Program) ccg.Program {
		calls := make([]ccg.Call, 0, start[len(p.Calls)])
		for id, call := range p.Calls {
			calls = append(append(calls, added[ccg.CallID(id)]...), call)
		}
		p.Calls, p.Contexts = calls, slices.Clone(p.Contexts)
		for i := range p.Contexts {
			p.Contexts[i].Alloc = moved(p.Contexts[i].Alloc)
		}
		return p
	}
	model := *r.Model
	model.program, model.codeCalls = spread(model.program), int(start[model.codeCalls])
	model.contexts, model.listing = slices.Clone(model.contexts), new(listing)
	for i := range model.contexts {
		model.contexts[i].alloc = moved(model.contexts[i].alloc)
	}
	result := *r
	result.Model, result.Program = &model, new(spread(*r.Program))
	return &result
}
