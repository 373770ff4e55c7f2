package replay_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/replay"
)

// execute is a plain forward run of the cloned program, to check the replay
// against. It enters a copy of a function with some callers left to go
// through, and returns the behaviours of all the ways down to the allocation.
func execute(result *ccg.Result, context *ccg.Context, at ccg.FunctionCopy, left []ccg.Frame, outermost bool) (ends ccg.Kind) {
	program := result.Graph.Program
	for i := range program.Calls {
		call := &program.Calls[i]
		if call.Func != at.Func {
			continue
		}
		decision := result.Plan.Decision(ccg.CallID(i), at.Copy)
		target := ccg.FunctionCopy{Func: call.Callee, Copy: decision.Target}
		switch {
		case ccg.CallID(i) == context.Alloc && len(left) == 0:
			ends |= max(ccg.NotCold, decision.Hint)
		case call.Flags&ccg.Tail != 0 && !outermost:
			ends |= execute(result, context, target, left, false)
		}
		for n := 1; n <= min(len(left), len(call.Stack)); n++ {
			if (n < len(call.Stack) && !outermost) || !slices.Equal(call.Stack[:n], left[len(left)-n:]) {
				continue
			}
			for f := range ccg.FuncID(len(program.Functions)) {
				target.Func = f
				if call.Callee == f || call.Callee == ccg.NoFunc {
					ends |= execute(result, context, target, left[:len(left)-n], false)
				}
			}
		}
	}
	return ends
}

func TestReplayAgreesWithRunningTheClones(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		program := ccgtest.Draw(t, ccgtest.Shape{Inlining: true, TailCalls: true, Recursion: true, Trimming: true})
		result := ccgtest.Run(t, program)
		for i, fate := range replay.Run(program, result.Plan, nil, replay.Options{}).Fates {
			context, want := &program.Contexts[i], ccg.None
			for f := range ccg.FuncID(len(program.Functions)) {
				for copyNumber := range result.Plan.Copies(f) {
					want |= execute(result, context, ccg.FunctionCopy{Func: f, Copy: copyNumber}, context.Callers, true)
				}
			}
			if fate.Hint.Behaviour() != want {
				t.Fatalf("context %d ends %s, want %s", i+1, fate.Hint.Behaviour(), want)
			}
		}
	})
}

func TestNoHarmWithFullContextsAndDirectCalls(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		program := ccgtest.Draw(t, ccgtest.Shape{Twins: true, TailCalls: true, Inlining: true})
		result := ccgtest.Run(t, program)
		totals := replay.Run(program, result.Plan, nil, replay.Options{}).Totals
		if harmed := totals.WronglyHintedContexts + totals.MaybeWronglyHintedContexts; harmed > 0 && len(result.Slips) == 0 {
			t.Fatalf("%d not-cold contexts reach a cold hint", harmed)
		}
	})
}
