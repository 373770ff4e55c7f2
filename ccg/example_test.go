package ccg_test

import (
	"fmt"

	"ccgview/ccg"
)

// main calls make twice. What it allocates is cold from the first call only.
func Example() {
	const mainFunc, makeFunc, newFunc = 0, 1, 2
	const first, second, inMake = 0, 1, 2
	const allocation = 2
	program := &ccg.Program{
		Functions: []ccg.Function{{Name: "main"}, {Name: "make"}, {Name: "_Znwm"}},
		StackIDs:  []uint64{101, 102, 103},
		Calls: []ccg.Call{
			{Func: mainFunc, Callee: makeFunc, Stack: []ccg.Frame{first}},
			{Func: mainFunc, Callee: makeFunc, Stack: []ccg.Frame{second}},
			{Func: makeFunc, Callee: newFunc, Stack: []ccg.Frame{inMake}},
		},
		Contexts: []ccg.Context{
			{Alloc: allocation, Kind: ccg.Cold, Callers: []ccg.Frame{first}},
			{Alloc: allocation, Kind: ccg.NotCold, Callers: []ccg.Frame{second}},
		},
	}

	result, err := ccg.Run(program, ccg.DefaultOptions(), ccg.Observer{})
	if err != nil {
		panic(err)
	}
	for _, d := range result.Plan.Decisions {
		call := program.Calls[d.Call]
		holder := ccg.CopyName(program.Functions[call.Func].Name, d.Copy)
		if d.Hint != ccg.None {
			fmt.Println(holder, "allocates", d.Hint)
		} else {
			fmt.Println(holder, "calls", ccg.CopyName(program.Functions[call.Callee].Name, d.Target))
		}
	}
	// Output:
	// main calls make.memprof.1
	// make.memprof.1 allocates cold
	// main calls make
	// make allocates notcold
}
