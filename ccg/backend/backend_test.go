package backend_test

import (
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/ccgtest"
)

func TestWhatAnAllocationPassesWhenItIsToBeCold(t *testing.T) {
	for _, c := range []struct {
		call ccg.Call
		rule backend.Rule
		want ccg.Hint
	}{
		{ccg.Call{Flags: ccg.Ambiguous}, backend.NoRule, ccg.ColdHint},
		{ccg.Call{Hint: ccg.NotCold}, backend.NoRule, ccg.NotColdHint},
		{ccg.Call{Flags: ccg.Invoke, Hint: ccg.Cold}, backend.Invoke, ccg.NoHint},
		{ccg.Call{Flags: ccg.NoBuiltin}, backend.NoBuiltin, ccg.NoHint},
		{ccg.Call{Flags: ccg.Unoptimized | ccg.Invoke}, backend.Unoptimized, ccg.NoHint},
		{ccg.Call{Flags: ccg.RewrittenEarly}, backend.RewrittenEarly, ccg.AmbiguousHint},
		{ccg.Call{Flags: ccg.RewrittenEarly, Hint: ccg.Cold}, backend.NoRule, ccg.ColdHint},
		{ccg.Call{Flags: ccg.PassesNotCold | ccg.Invoke}, backend.OwnHint, ccg.NotColdHint},
		{ccg.Call{Flags: ccg.PassesHint}, backend.OwnHint, ccg.Varies},
	} {
		rule, _ := backend.FixedHint(&c.call)
		if got := backend.Passed(&c.call, ccg.Cold); got != c.want || rule != c.rule {
			t.Errorf("%+v passes %s by rule %d, want %s by rule %d", c.call, got, rule, c.want, c.rule)
		}
		if want := c.rule == backend.NoRule && c.call.Hint == ccg.None; backend.TakesHint(&c.call) != want {
			t.Errorf("%+v should take a hint: %t", c.call, want)
		}
	}
}

func TestOnlyThinLTOSkipsANotColdFunctionWithoutClones(t *testing.T) {
	for origin, want := range map[ccg.Origin]ccg.Hint{ccg.FromSummaries: ccg.AmbiguousHint, ccg.FromModule: ccg.NotColdHint} {
		program := ccgtest.Parse("f allocates at n")
		program.Origin, program.Calls[0].Flags = origin, ccg.Ambiguous
		builder := ccg.NewPlanBuilder(program, nil)
		builder.Decide(ccg.Decision{Hint: ccg.NotCold})
		if got := backend.HintAt(program, builder.Plan, 0, 0); got != want {
			t.Errorf("origin %d gives %s, want %s", origin, got, want)
		}
	}
}

func TestWhichCallsRunAStaleCopy(t *testing.T) {
	for flags, want := range map[ccg.CallFlags][3]bool{
		ccg.Foreign:          {},
		ccg.Shadowed:         {backend.InlinesMore: true},
		backend.InlinedAlias: {backend.InlinesAliases: true, backend.InlinesMore: true},
	} {
		for inlining := range backend.Inlining(len(want)) {
			if got := inlining.RunsStaleCopy(&ccg.Call{Flags: flags}); got != want[inlining] {
				t.Errorf("the flags %b under inlining %d: %t", flags, inlining, got)
			}
		}
	}
}
