package explain_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/explain"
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
				if target.Func = f; call.Callee == f || call.Callee == ccg.NoFunc {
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
		for i, fate := range explain.Explain(result, nil).Fates {
			context, want := &program.Contexts[i], ccg.None
			for f := range ccg.FuncID(len(program.Functions)) {
				for copyNumber := range result.Plan.Copies(f) {
					want |= execute(result, context, ccg.FunctionCopy{Func: f, Copy: copyNumber}, context.Callers, true)
				}
			}
			if fate.Behaviour != want {
				t.Fatalf("context %d ends %s, want %s", i+1, fate.Behaviour, want)
			}
		}
	})
}

func TestNoHarmWithFullContextsAndDirectCalls(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		program := ccgtest.Draw(t, ccgtest.Shape{Twins: true, TailCalls: true, Inlining: true})
		result := ccgtest.Run(t, program)
		totals := explain.Explain(result, nil).Totals
		if harmed := totals.WronglyHintedContexts + totals.MaybeWronglyHintedContexts; harmed > 0 && len(result.Slips) == 0 {
			t.Fatalf("%d not-cold contexts reach a cold hint", harmed)
		}
	})
}

func TestColdBytesAddUp(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		program := ccgtest.Draw(t, ccgtest.Everything)
		program.Origin = rapid.SampledFrom([]ccg.Origin{ccg.FromModule, ccg.FromSummaries}).Draw(t, "origin")
		f := explain.Explain(ccgtest.Run(t, program), nil)
		var cold, missed, atRisk, split uint64
		for i := range program.Contexts {
			if program.Contexts[i].Kind == ccg.Cold {
				cold += program.Contexts[i].Bytes()
			}
		}
		for _, obstacle := range f.Obstacles {
			missed, atRisk = missed+obstacle.Missed.Bytes, atRisk+obstacle.AtRisk.Bytes
		}
		clones := 0
		for _, allocation := range f.Allocations {
			clones += allocation.Totals.FunctionClones
			for _, reached := range f.Split(allocation.Call) {
				split += reached.Cold.Bytes
			}
		}
		if got := f.Totals; got.ColdBytes != cold || split != cold || got.HintedColdBytes+missed+atRisk != cold ||
			got.MissedColdBytes != missed || got.CallerDependentColdBytes != atRisk || got.FunctionClones != clones {
			t.Fatalf("%+v, but %d cold, %d in splits, %d missed, %d at risk, %d clones", got, cold, split, missed, atRisk, clones)
		}
	})
}
