package profile

import (
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/contexts"
)

// Uncopyable gives, for each cold context that only a clone of a function that cannot be copied
// would set apart, the call in that function. It goes by the stacks alone, so it also holds
// once whatever else keeps LLVM from cloning is out of the way.
func (r *Matched) Uncopyable() map[int]ccg.CallID {
	return r.uncopyable(func(i int) bool { return r.Kinds[i] != ccg.Cold })
}

func (r *Matched) uncopyable(isRival func(i int) bool) map[int]ccg.CallID {
	calls := backend.FindUncopyableCalls(r.Program)
	if calls == nil {
		return nil
	}
	found := map[int]ccg.CallID{}
	for i, shared := range r.sharedWithNotCold(isRival) {
		allocation := r.Model.Allocation(i)
		if call := &r.Program.Calls[allocation]; shared < 0 || call.Flags&ccg.New == 0 {
			continue
		}
		cursor := r.Model.Stacks().Callers(i)
		if call := calls.Among(allocation, cursor.Append(nil, shared+1), shared); call != ccg.NoCall {
			found[i] = call
		}
	}
	return found
}

// sharedWithNotCold has, for each cold context, the most callers that it shares with
// a rival of its allocation, which is one that counts as not cold. It is -1 for all others.
func (r *Matched) sharedWithNotCold(isRival func(i int) bool) []int {
	m := r.Model
	kind := func(i int) ccg.Kind {
		if isRival(i) {
			return ccg.NotCold
		}
		return ccg.Cold
	}
	most := contexts.Telling(m.Len(), kind, func(i int) int {
		if m.Allocation(i) != m.Allocation(i-1) {
			return -1
		}
		return m.Stacks().Shared(i)
	})
	for i := range most {
		most[i]--
		if isRival(i) {
			most[i] = -1
		}
	}
	return most
}

// WithoutUncopyable withholds the contexts that [Matched.Uncopyable] finds. Without any, it returns its receiver.
func (r *Matched) WithoutUncopyable() *Matched {
	uncopyable := r.uncopyable(func(i int) bool { return r.Kinds[i] != ccg.Cold || r.Model.IsWithheld(i) })
	without, _ := r.Withholding(slices.Collect(maps.Keys(uncopyable)))
	return without
}
