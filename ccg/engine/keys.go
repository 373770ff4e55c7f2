package engine

import (
	"strconv"

	"ccgview/ccg"
	"ccgview/ccg/view"
)

const keyDigits = 16

// allocationWithKey is NoCall if there is none.
func (a *Study) allocationWithKey(text string) ccg.CallID {
	key, err := strconv.ParseUint(text, 16, 64)
	if err != nil || len(text) != keyDigits {
		return ccg.NoCall
	}
	if call := a.Keys().FindCall(ccg.Key(key)); a.AllocationAt(call) != nil {
		return call
	}
	return ccg.NoCall
}

// Find turns the keys of a link into the numbers that requests take.
func (a *Study) Find(keys view.Keys) view.Found {
	var found view.Found
	if key, err := strconv.ParseUint(keys.Function, 16, 64); err == nil {
		if f := a.Keys().FindFunction(ccg.Key(key)); f != ccg.NoFunc {
			found.Function = &f
		}
	}
	call := a.allocationWithKey(keys.Allocation)
	if call == ccg.NoCall {
		return found
	}
	found.Allocation = &call
	if keys.Context != "" {
		for _, id := range a.FatesOf(call) {
			if a.ContextKey(id).String() == keys.Context {
				found.Context = int(id) + 1
				break
			}
		}
	}
	return found
}
