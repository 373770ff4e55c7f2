package replay

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/internal/lookup"
)

// When LLVM inlines an allocation, the new call gets the contexts that go
// through it, and the old one keeps them all. Those are then listed twice, but
// run only through the new call.

// countOnce gives each full context to the one trimmed context that it really takes.
func (r *Replay) countOnce(owners map[uint64]FateID) {
	trimmed := r.Program.Contexts
	for i := 0; i < len(trimmed) && len(owners) > 0; i++ {
		for _, size := range trimmed[i].Sizes {
			if owner, repeated := owners[size.Hash]; repeated && (owner == nobody || r.runsRather(FateID(i), owner)) {
				owners[size.Hash] = FateID(i)
			}
		}
	}
	allocations := contexts.NewTable(r.Program, func(id ccg.CallID) bool { return r.sites.Allocates[id] })
	unsized := func(c ccg.Context) bool { return len(c.Sizes) == 0 }
	r.PartlySized = slices.ContainsFunc(trimmed, unsized) && slices.ContainsFunc(trimmed, func(c ccg.Context) bool { return !unsized(c) })
	for i := range trimmed {
		fate := &r.Fates[i]
		if len(trimmed[i].Sizes) == 0 {
			fate.Tally.Contexts = 1
		}
		for _, size := range trimmed[i].Sizes {
			owner, repeated := owners[size.Hash]
			if !repeated || owner == FateID(i) {
				fate.Tally.Add(Tally{1, size.Bytes})
			}
			if repeated && owner == FateID(i) {
				owners[size.Hash] = nobody
			}
		}
		if r.PartlySized {
			fate.Tally.Bytes = 0
		}
		r.followInlining(&allocations, fate, &trimmed[i])
	}
}

const nobody FateID = -1

// repeatedHashes finds the full contexts that are listed more than once. They have no owner yet.
func repeatedHashes(contexts []ccg.Context) map[uint64]FateID {
	seen, repeated := lookup.New(len(contexts)), make(map[uint64]FateID)
	for i := range contexts {
		for _, size := range contexts[i].Sizes {
			if seen.Get(size.Hash) == lookup.Absent {
				seen.Put(size.Hash, 0)
			} else if size.Hash != 0 {
				repeated[size.Hash] = nobody
			}
		}
	}
	return repeated
}

// runsRather reports whether a is the more likely home of a full context than b.
func (r *Replay) runsRather(a, b FateID) bool {
	program := r.Program
	x, y := &program.Contexts[a], &program.Contexts[b]
	if reachable := r.isCalled(x); reachable != r.isCalled(y) {
		return reachable
	}
	return len(program.Calls[x.Alloc].Stack) > len(program.Calls[y.Alloc].Stack)
}

// isCalled reports whether the context's first caller is a call, and so was not inlined.
func (r *Replay) isCalled(context *ccg.Context) bool {
	steps := r.sites.AppendSteps(nil, ccg.NoFunc, &contexts.Stack{Frames: context.Callers}, 1)
	return len(steps) == 0 || steps[0].Call != ccg.NoCall
}

// followInlining sends a context to an inlined copy of its allocation that
// lists no contexts, because it needed no cloning or has lost its metadata.
func (r *Replay) followInlining(allocations *contexts.Table, fate *Fate, context *ccg.Context) {
	program := r.Program
	own := program.Calls[context.Alloc].Stack
	if len(own) == 0 || len(allocations.At(own[0])) < 2 || r.isCalled(context) {
		return
	}
	whole := &contexts.Stack{Frames: slices.Concat(own, context.Callers)}
	for calls, end := range allocations.Matching(whole, 0) {
		inlined := &program.Calls[calls[0]]
		switch {
		case end <= len(own):
		case inlined.Hint != ccg.None || len(inlined.Stack) == 0:
			fate.Alloc, fate.End = calls[0], End{Hint: passedHint(inlined, ccg.None)}
		case len(context.Sizes) == 0 || context.Sizes[0].Hash == 0:
			fate.Tally = Tally{} // the copy lists it too, and no hash tells
		}
	}
}
