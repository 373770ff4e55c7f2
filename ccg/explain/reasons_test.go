package explain_test

import (
	"slices"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/audit"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/explain"
	"ccgview/ccg/planner"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
)

// wantOnly checks that there is one obstacle, and how many bytes it affects.
func wantOnly(t *testing.T, f *explain.Findings, place string, bytes uint64) {
	t.Helper()
	if places(f) != place || f.Obstacles[0].Cost().Bytes != bytes {
		t.Errorf("found %q with %+v, want %q for %d bytes", places(f), f.Obstacles, place, bytes)
	}
}

// twoCallers has main call make twice, for 700 cold bytes and 5 busy ones. The allocation is left to the test.
func twoCallers() *build {
	b := &build{}
	b.measure(700, 300, 0, "make:1 main:1")
	b.measure(5, 0, 90, "make:1 main:2")
	b.call("make", "main:1", 0)
	b.call("make", "main:2", 0)
	return b
}

func (b *build) findings(t *testing.T) *explain.Findings {
	t.Helper()
	return joined(t, b.bound(t).Recorded(profile.DefaultThresholds()))
}

func TestAHintInTheSourceOverrulesThePlan(t *testing.T) {
	for flags, bytes := range map[ccg.CallFlags]uint64{ccg.PassesNotCold: 700, ccg.PassesCold: 5, ccg.PassesHint: 705} {
		b := twoCallers()
		b.allocation("main:1", "main:2", flags)
		wantOnly(t, b.findings(t), "own-hint in make", bytes)
	}
}

func TestACallIntoASharedLibraryIsNotCalledIndirect(t *testing.T) {
	b := newBuild("make:1")
	b.call("*", "load:1", ccg.Imported)
	b.allocation("load:1 main:1", "load:1 main:2", 0)
	wantOnly(t, b.findings(t), "library-boundary in load", 700)
}

// 700 of 705 bytes are cold, which is over 90%.
func TestALoweredThresholdHintsTheBusyMemoryToo(t *testing.T) {
	program := ccgtest.Parse(`
		main calls g at a
		g allocates at n
		  cold 700 via a
		  notcold 5 via a`)
	wantOnly(t, cloned(t, program, func(o *ccg.Options) { o.CloningColdThreshold = 90 }), "mostly-cold in g", 5)
}

func TestAWithheldContextIsNotBlamedOnTheCompiler(t *testing.T) {
	b := &build{}
	b.add(profile.Counters{Count: 1, Bytes: 700, Lifetime: 300_000}.Withheld(), "make:1 main:1")
	b.call("make", "main:1", 0)
	b.bare("new", "make:1", ccg.New).Hint = ccg.NotCold
	wantOnly(t, b.findings(t), "withheld in make", 700)
}

func TestCodeThatHasTheKindsSwappedWasCompiledAtOtherThresholds(t *testing.T) {
	b := twoCallers()
	b.allocation("main:2", "main:1", 0)
	wantOnly(t, joined(t, b.bound(t).Reclassified(profile.DefaultThresholds())), "other-thresholds in make", 705)
}

// The code lists only the not-cold context through main:2, so nothing keeps the one through load:1 from the clone.
func TestADroppedContextFollowsTheColdOne(t *testing.T) {
	b := newBuild("make:1")
	b.measure(3, 0, 90, "make:1 main:3")
	b.call("make", "load:1", 0)
	b.call("make", "main:3", 0)
	b.allocation("load:1 main:1", "main:3", 0)
	wantOnly(t, b.findings(t), "pruned-context in main", 5)
}

// planned gives the findings for the best plan. Only calls with stack ids have a record.
func planned(t *testing.T, text string, maxClones int) *explain.Findings {
	t.Helper()
	llvm := explained(t, text)
	recorded := func(id ccg.CallID) bool { return len(llvm.Program.Calls[id].Stack) > 0 }
	under := func(maxClones int) *replay.Replay {
		plan, err := planner.Plan(llvm.Replay, planner.Options{MaxClones: maxClones, Recorded: recorded})
		if err != nil {
			t.Fatal(err)
		}
		return llvm.Under(plan)
	}
	return explain.Best(under(maxClones), explain.Planned{Unlimited: under(planner.Unlimited), Recorded: recorded}, llvm)
}

func TestWhatTheBestPlanLeaves(t *testing.T) {
	const direct, byTailCall = "CALLER calls CALLEE at FRAME", "CALLER calls thunk at FRAME\nthunk tail-calls CALLEE"
	wantOnly(t, planned(t, ladder(1, 0, byTailCall), planner.Unlimited), "unlisted-tail-call in f1", 700)
	wantOnly(t, planned(t, ladder(1, 0, direct), 1), "clone-budget in f0", 700)
	if f := planned(t, ladder(1, 0, direct), 2); len(f.Obstacles) > 0 {
		t.Errorf("two clones leave %q", places(f))
	}
}

func TestEachCloneOfTheBestPlanIsCountedOnce(t *testing.T) {
	f := planned(t, ladder(1, 0, "CALLER calls CALLEE at FRAME"), planner.Unlimited)
	counted := 0
	for _, allocation := range f.Allocations {
		counted += allocation.Totals.FunctionClones
	}
	if counted != 2 || len(f.Plan.Clones) != 2 {
		t.Errorf("the allocations count %d of %d clones, want 2 of 2", counted, len(f.Plan.Clones))
	}
}

func TestWhatABuildShows(t *testing.T) {
	for _, c := range []struct {
		want      string
		hint      ccg.Hint // that the cold context gets
		doubt     audit.DoubtKind
		predicted bool
	}{
		{want: "plain-new in make", hint: ccg.NoHint},
		{want: "not-set-apart in main", hint: ccg.AmbiguousHint},
		{want: "unpredicted in make", hint: ccg.AmbiguousHint, predicted: true},
		{want: "alike-calls in no function", hint: ccg.UnknownHint, doubt: audit.Alike},
		{want: "lost-track in no function", hint: ccg.UnknownHint, doubt: audit.LostTrack},
		{want: "not-in-build in no function", hint: ccg.UnknownHint, doubt: audit.NotInBuild},
	} {
		b := twoCallers()
		b.allocation("main:1", "main:2", 0)
		measured := b.bound(t).Recorded(profile.DefaultThresholds())
		cold := slices.Index(measured.Kinds, ccg.Cold)
		ends, doubts := []replay.End{{Hint: ccg.NotColdHint}, {Hint: ccg.NotColdHint}}, make([]audit.Doubt, 2)
		ends[cold].Hint, doubts[cold].Kind = c.hint, c.doubt
		var prediction *explain.Findings
		if c.predicted {
			prediction = joined(t, measured)
		}
		uncloned := ccg.NewPlanBuilder(measured.Program, nil).Plan
		wantOnly(t, explain.AsBuilt(replay.Observe(uncloned, measured, ends), doubts, prediction), c.want, 700)
	}
}

// The slip is planted: f1's clone calls the original of f0, where the pass wanted its clone.
func TestEverySlipIsNamedAtItsCall(t *testing.T) {
	for _, kind := range []ccg.SlipKind{
		ccg.SwappedTwin, ccg.OverwrittenCall, ccg.SkippedCall, ccg.CrowdedCopy, ccg.LostCall, ccg.DoubledTailCall,
	} {
		program := ccgtest.Parse(ladder(1, 0, "CALLER calls CALLEE at FRAME"))
		pass := ccgtest.Run(t, program)
		slipped := ccg.NewPlanBuilder(program, pass.Plan.Clones)
		for _, decision := range pass.Plan.Decisions {
			if decision.Call != 0 {
				slipped.Decide(decision)
			}
		}
		pass.Slips = []ccg.Slip{{Kind: kind, Call: 0, Copy: 1}}
		wantOnly(t, explain.Explain(replay.Run(program, slipped.Plan, nil, replay.Options{}), pass), kind.String()+" in f1", 700)
	}
}

// Only the call at c sets the 700 bytes apart, and the recursion leaves it as it is in the original of f.
func TestARecursionCrowdsACopy(t *testing.T) {
	program := ccgtest.Parse(`
		f calls g at a
		f calls g at b
		f calls h at c
		f calls h at c
		f calls h at d
		f calls h at e
		h calls f at r
		g allocates at n
		  notcold 1 via b r c r e r
		g allocates at m
		  cold 700 via a r c r e r
		  notcold 1 via a r d r e r
		  cold 20 via b r d r`)
	program.Origin = ccg.FromSummaries
	wantOnly(t, cloned(t, program), "crowded-copy in f", 700)
}
