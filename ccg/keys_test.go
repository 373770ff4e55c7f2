package ccg_test

import (
	"testing"

	"ccgview/ccg"
)

func TestKeysSurviveOtherCallsAndAnotherOrder(t *testing.T) {
	allocation := ccg.Call{Callee: ccg.NoFunc, Flags: ccg.New}
	at := func(call ccg.Call, frames ...ccg.Frame) ccg.Call {
		call.Stack = frames
		return call
	}
	functions := []ccg.Function{{Name: "f"}}
	small := ccg.NewKeys(&ccg.Program{
		Functions: functions, StackIDs: []uint64{11, 22, 33},
		Calls:    []ccg.Call{at(allocation, 0, 1)},
		Contexts: []ccg.Context{{Alloc: 0, Kind: ccg.Cold, Callers: []ccg.Frame{2}}},
	})
	large := ccg.NewKeys(&ccg.Program{
		Functions: functions, StackIDs: []uint64{33, 22, 11},
		Calls:    []ccg.Call{at(ccg.Call{}, 2, 1), at(allocation, 1, 2), at(allocation, 2, 1), at(allocation, 2, 1)},
		Contexts: []ccg.Context{{Alloc: 2, Kind: ccg.NotCold, Callers: []ccg.Frame{1}}, {Alloc: 2, Kind: ccg.Cold, Callers: []ccg.Frame{0}}},
	})
	if got := large.FindCall(small.Call(0)); got != 2 {
		t.Errorf("the allocation is found as call %d", got)
	}
	if small.Context(0) != large.Context(1) || small.Context(0) == large.Context(0) {
		t.Errorf("context %s is among %s and %s", small.Context(0), large.Context(0), large.Context(1))
	}
	for id := range ccg.CallID(4) {
		if got := large.FindCall(large.Call(id)); got != id {
			t.Errorf("calls %d and %d share a key", got, id)
		}
	}
}

func TestFunctionKeysSurviveAnotherOrder(t *testing.T) {
	small := ccg.NewKeys(&ccg.Program{Functions: []ccg.Function{{Name: "f"}, {Name: "absent"}}})
	large := ccg.NewKeys(&ccg.Program{Functions: []ccg.Function{{GUID: 7}, {GUID: 7}, {Name: "f"}}})
	for key, want := range map[ccg.Key]ccg.FuncID{small.Function(0): 2, small.Function(1): ccg.NoFunc, large.Function(1): 1} {
		if got := large.FindFunction(key); got != want {
			t.Errorf("%s is found as function %d, not %d", key, got, want)
		}
	}
}
