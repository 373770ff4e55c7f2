package planner_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/planner"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
)

// measured profiles a program whose contexts are whole stacks, and compiles it with that profile.
func measured(t rapid.TB, code *ccg.Program) *profile.Matched {
	var built profile.Builder
	frames := make([]uint32, len(code.StackIDs))
	for i := range frames {
		frames[i], code.StackIDs[i] = built.Frame(profile.Frame{Function: uint64(i) + 1}), profile.StackID(uint64(i)+1, 0, 0)
	}
	for _, context := range code.Contexts {
		var stack []uint32
		for _, frame := range slices.Concat(code.Calls[context.Alloc].Stack, context.Callers) {
			stack = append(stack, frames[frame])
		}
		counters := profile.Counters{Count: 1, Bytes: context.Bytes()}
		if context.Kind == ccg.Cold {
			counters.Lifetime = 300_000
		}
		built.Add(profile.Context{Stack: built.Stack(stack), Counters: counters})
	}
	p, err := built.Profile()
	if err != nil {
		t.Fatal(err)
	}
	return p.Spliced().Model(nil).Bind(code).Match(profile.DefaultThresholds(), false)
}

// build is a program with LLVM's plan.
type build struct {
	llvm    *replay.Replay
	options planner.Options
}

func link(t rapid.TB, program *ccg.Program, matched *profile.Matched, options replay.Options) build {
	pass, err := ccg.Run(program, ccg.DefaultOptions(), ccg.Observer{})
	if err != nil {
		t.Fatal(err)
	}
	return build{
		replay.Run(program, pass.Plan, matched, options),
		planner.Options{MaxClones: planner.Unlimited, Recorded: backend.RecordedBy(pass)},
	}
}

// own replays the planner's own plan, so that LLVM's cannot stand in for it.
func (b build) own(t rapid.TB, maxClones int) *replay.Replay {
	b.options.MaxClones = maxClones
	plan, err := planner.Plan(b.llvm, b.options)
	if err != nil {
		t.Fatal(err)
	}
	return b.llvm.Under(plan)
}

func drawBuild(t *rapid.T) build {
	shape := ccgtest.Everything
	shape.Trimming = false
	code := ccgtest.Draw(t, shape)
	if rapid.Bool().Draw(t, "ThinLTO") {
		code.Origin = ccg.FromSummaries
	}
	for i := range code.Calls {
		if call := &code.Calls[i]; call.Callee != ccg.NoFunc && len(call.Stack) > 0 && code.Functions[call.Callee].Name != "new" {
			call.Flags |= map[int]ccg.CallFlags{3: ccg.Promoted | ccg.Unpromotable, 1: ccg.Shadowed, 9: ccg.Shadowed}[int(call.Stack[0])%23]
		}
	}
	matched := measured(t, code)
	return link(t, matched.Program, matched, replay.Options{InlineAtLink: rapid.Bool().Draw(t, "inlining at the link")})
}

// steerable spells out the calls of a context from its allocation outward, as far as a plan can redirect them.
func (b build) steerable(id replay.FateID) string {
	route := b.llvm.NewClimber(b.llvm.Options).Route(id)
	word := fmt.Sprint(route[0].Call, " ")
	for _, hop := range route[1:] {
		if !hop.Enters {
			break
		}
		call := &b.llvm.Program.Calls[hop.Call]
		if call.Callee == ccg.NoFunc || call.Flags&ccg.Unpromotable != 0 || !b.options.Recorded(hop.Call) {
			break
		}
		word += fmt.Sprint(hop.Call, " ")
	}
	return word
}

func wantNoWrongHint(t *rapid.T, r *replay.Replay) {
	for id, fate := range r.Fates {
		if fate.Kind != ccg.Cold && fate.Outcome() != replay.Unhinted {
			t.Fatalf("context %d is %s", id, fate.Outcome())
		}
	}
}

func TestExactlyTheSeparableContextsAreHinted(t *testing.T) {
	gained, folded := 0, 0
	ccgtest.Check(t, func(t *rapid.T) {
		b := drawBuild(t)
		own := b.own(t, planner.Unlimited)
		wantNoWrongHint(t, own)
		words := make([]string, len(own.Fates))
		for id := range words {
			words[id] = b.steerable(replay.FateID(id))
		}
		for id, fate := range own.Fates {
			// Where its calls end, it enters an original, as any caller that was never seen would.
			separable := fate.Kind == ccg.Cold
			for other, rival := range own.Fates {
				separable = separable && (rival.Kind == ccg.Cold || !strings.HasPrefix(words[other], words[id]))
			}
			if !separable && b.llvm.Fates[id].Outcome() == replay.Hinted {
				separable = true
				for other, rival := range own.Fates {
					separable = separable && (rival.Kind == ccg.Cold || words[other] != words[id])
				}
			}
			if hinted := fate.Outcome() == replay.Hinted; hinted != separable {
				t.Fatalf("context %d by the calls %sis %s", id, words[id], fate.Outcome())
			}
		}
		gained += own.Since(b.llvm).Gained.Contexts
		if own.Plan.Folds() {
			folded++
		}
	})
	if gained == 0 || folded == 0 {
		t.Errorf("%d contexts were gained, and %d plans needed an alias", gained, folded)
	}
}

// isCold runs the calls of a route from the original of its outermost function.
func isCold(r *replay.Replay, route []replay.Hop) bool {
	var d ccg.Decision
	for _, hop := range slices.Backward(route) {
		call := &r.Program.Calls[hop.Call]
		d = r.Plan.Decision(hop.Call, r.Plan.Body(call.Func, d.Target))
		if call.Flags&ccg.Unpromotable != 0 {
			d.Target = 0
		}
	}
	return d.Hint == ccg.Cold
}

func TestUnseenCallersGetNothingColdThatWasSeenOtherwise(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		b := drawBuild(t)
		own := b.own(t, planner.Unlimited)
		climber := own.NewClimber(own.Options)
		for id, fate := range own.Fates {
			if own.HintAt(fate.Alloc, 0) == ccg.ColdHint && b.llvm.HintAt(fate.Alloc, 0) != ccg.ColdHint {
				t.Fatalf("the original of allocation %d is cold", fate.Alloc)
			}
			// Enter the route of a not-cold context in the original of each of its functions.
			route := climber.Route(replay.FateID(id))
			for top := 1; top < len(route) && route[top].Enters && fate.Kind != ccg.Cold; top++ {
				if isCold(own, route[:top+1]) && !isCold(b.llvm, route[:top+1]) {
					t.Fatalf("context %d is cold from the original of its function %d", id, top)
				}
			}
		}
	})
}

func TestNoMoreClonesThanACompletePlanOfLLVM(t *testing.T) {
	complete, ours, theirs, more := 0, 0, 0, 0
	ccgtest.Check(t, func(t *rapid.T) {
		b := drawBuild(t)
		best, err := planner.Best(b.llvm, b.options)
		if err != nil {
			t.Fatal(err)
		}
		wantNoWrongHint(t, best)
		own, llvm := b.own(t, planner.Unlimited).Totals, b.llvm.Totals
		if best.Totals.HintedColdBytes < own.HintedColdBytes {
			t.Fatalf("the best plan hints %d bytes, and the planner's own %d", best.Totals.HintedColdBytes, own.HintedColdBytes)
		}
		if llvm.HintedColdBytes < own.HintedColdBytes || llvm.WronglyHintedContexts+llvm.MaybeWronglyHintedContexts > 0 {
			return
		}
		if best.Totals.FunctionClones > llvm.FunctionClones {
			t.Fatalf("%d clones where LLVM needs %d", best.Totals.FunctionClones, llvm.FunctionClones)
		}
		complete, ours, theirs = complete+1, ours+own.FunctionClones, theirs+llvm.FunctionClones
		if own.FunctionClones > llvm.FunctionClones {
			more++
		}
	})
	t.Log(complete, ours, theirs, more)
	if ours >= theirs {
		t.Errorf("on the %d programs where LLVM's plan is complete, it has %d clones and the planner's own %d", complete, theirs, ours)
	}
}

func TestABudgetIsKept(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		b := drawBuild(t)
		full := b.own(t, planner.Unlimited).Totals
		budget := rapid.IntRange(0, min(full.FunctionClones, 12)).Draw(t, "budget")
		own := b.own(t, budget)
		wantNoWrongHint(t, own)
		if got := own.Totals; got.FunctionClones > budget || budget == full.FunctionClones && got.HintedColdBytes != full.HintedColdBytes {
			t.Fatalf("a budget of %d gives %+v, and none %+v", budget, got, full)
		}
	})
}

func TestTrimmedContextsOfCodeAloneGetNoWrongHint(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		b := link(t, ccgtest.Draw(t, ccgtest.Everything), nil, replay.Options{})
		own := b.own(t, planner.Unlimited)
		wantNoWrongHint(t, own)
		lost := own.Since(b.llvm).Lost
		if lost.Contexts > 0 && b.llvm.Totals.WronglyHintedContexts+b.llvm.Totals.MaybeWronglyHintedContexts == 0 {
			t.Fatalf("LLVM's plan hints %d contexts that ours does not", lost.Contexts)
		}
	})
}
