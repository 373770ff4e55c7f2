package explain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/tune"
)

func explained(t ccgtest.Failer, text string) *explain.Findings {
	t.Helper()
	return cloned(t, ccgtest.Parse(text))
}

func cloned(t ccgtest.Failer, program *ccg.Program, edits ...func(*ccg.Options)) *explain.Findings {
	t.Helper()
	result := ccgtest.Run(t, program, edits...)
	return explain.Explain(replay.Run(program, result.Plan, nil, replay.Options{}), result)
}

func without(t ccgtest.Failer, f *explain.Findings, o *explain.Obstacle) *explain.Findings {
	t.Helper()
	program, _ := tune.Resolve(f, o)
	return cloned(t, program)
}

// places lists the obstacles as "reason in function".
func places(f *explain.Findings) string {
	var found []string
	for _, o := range f.Obstacles {
		name := "no function"
		if o.Call != ccg.NoCall {
			name = f.Program.Functions[f.Program.Calls[o.Call].Func].Name
		}
		found = append(found, fmt.Sprint(o.Reason, " in ", name))
	}
	return strings.Join(found, ", ")
}

// ladder is a chain of calls that is cold from one of main's two. The call at
// one rung is written by plant, which is given the caller, the callee and the frame.
func ladder(height, rung int, plant string) string {
	var text, stack strings.Builder
	for i := range height {
		line := "CALLER calls CALLEE at FRAME"
		if i == rung {
			line = plant
		}
		fmt.Fprintln(
			&text,
			strings.NewReplacer("CALLER", fmt.Sprint("f", i+1), "CALLEE", fmt.Sprint("f", i), "FRAME", fmt.Sprint("c", i)).Replace(line),
		)
		fmt.Fprint(&stack, " c", i)
	}
	fmt.Fprintf(&text, "main calls f%d at cold\nmain calls f%[1]d at warm\nf0 allocates at n\n", height)
	fmt.Fprintf(&text, "cold 700 via %s cold\nnotcold 1 via %[1]s warm\n", &stack)
	return text.String()
}

func TestAPlantedObstacleIsNamedAndItsRemovalGetsTheHint(t *testing.T) {
	const thunk = "CALLER calls thunk at FRAME\nthunk tail-calls CALLEE\n"
	plants := []struct {
		reason           explain.Reason
		planted, removed string
	}{
		{explain.IndirectCall, "CALLER calls * at FRAME", "CALLER calls CALLEE at FRAME"},
		{explain.MissingCall, "CALLER calls CALLEE at moved", "CALLER calls CALLEE at FRAME"},
		{explain.CalleeMismatch, "CALLER calls other at FRAME", "CALLER calls CALLEE at FRAME"},
		{explain.AmbiguousTailCalls, thunk + "thunk tail-calls other\nother tail-calls CALLEE", thunk},
	}
	ccgtest.Check(t, func(t *rapid.T) {
		height := rapid.IntRange(1, 12).Draw(t, "height")
		rung, plant := rapid.IntRange(0, height-1).Draw(t, "rung"), rapid.SampledFrom(plants).Draw(t, "plant")
		f := explained(t, ladder(height, rung, plant.planted))
		want := fmt.Sprint(plant.reason, " in f", rung+1)
		if plant.reason == explain.MissingCall {
			want = "missing-call in no function"
		}
		if places(f) != want || f.Obstacles[0].Missed.Bytes != 700 {
			t.Fatalf("found %q with %+v, want %q", places(f), f.Totals, want)
		}
		if tune.Resolvable(f, &f.Obstacles[0]) {
			if gained := without(t, f, &f.Obstacles[0]).Since(f.Replay).Gained; gained.Bytes != 700 {
				t.Fatalf("the what-if gains %+v", gained)
			}
		}
		if f = explained(t, ladder(height, rung, plant.removed)); f.Totals.HintedColdBytes != 700 || len(f.Obstacles) > 0 {
			t.Fatalf("without the obstacle: %+v", f.Totals)
		}
	})
}

// In a random program without obstacles, one call is made indirect.
func TestAnIndirectCallInARandomProgram(t *testing.T) {
	blamed := 0
	ccgtest.Check(t, func(t *rapid.T) {
		program := ccgtest.Draw(t, ccgtest.Shape{})
		before := cloned(t, program)
		planted := *program
		planted.Calls = slices.Clone(program.Calls)
		call := rapid.IntRange(0, int(program.Contexts[0].Alloc)-1).Draw(t, "call")
		planted.Calls[call].Callee = ccg.NoFunc

		f := cloned(t, &planted)
		for _, o := range f.Obstacles {
			if o.Reason != explain.IndirectCall {
				continue
			}
			blamed++
			resolved := without(t, f, &o)
			if int(o.Call) != call || strings.Contains(places(resolved), "indirect") {
				t.Fatalf("call %d is blamed and leaves %q, but %d was planted", o.Call, places(resolved), call)
			}
			if len(before.Obstacles) == 0 && len(resolved.Graph.Allocations) == 1 && len(resolved.Obstacles) > 0 {
				t.Fatalf("resolving it leaves %s", places(resolved))
			}
		}
	})
	if blamed == 0 {
		t.Error("no planted call ever blocked a context")
	}
}

func TestReasons(t *testing.T) {
	tests := []struct{ want, planted, removed string }{
		{want: "same-stack in g", planted: `
			main calls g at a
			main calls g at b
			g allocates at n
			  cold 1 via a
			  notcold 1 via a`, removed: `
			main calls g at a
			main calls g at b
			g allocates at n
			  cold 1 via a
			  notcold 1 via b`},
		// Only the number of rounds tells the two apart.
		{want: "recursion in f", planted: `
			main calls f at m
			f calls f at again
			f calls g at fg
			g allocates at n
			  notcold 1 via fg again m
			  cold 1 via fg again again m`, removed: `
			main calls f at m
			f calls f2 at again
			f2 calls f3 at more
			f2 calls g at fg
			f3 calls g at fg3
			g allocates at n
			  notcold 1 via fg again m
			  cold 1 via fg3 more again m`},
		// Frame outer is in the graph only through the other allocation.
		{want: "trimmed-inlining in main", planted: `
			main calls g at inner outer
			main calls g at warm
			main calls h at other outer
			g allocates at n
			  cold 1 via inner
			  notcold 1 via warm
			h allocates at m
			  notcold 1 via other outer`, removed: `
			main calls wrapper at outer
			wrapper calls g at inner
			main calls g at warm
			g allocates at n
			  cold 1 via inner
			  notcold 1 via warm`},
		{want: "stale-kind in g", planted: `
			main calls f at cold
			main calls g at c warm
			f calls g at c
			g allocates at n
			  cold 1 via c cold
			  notcold 1 via c warm`, removed: `
			main calls f at cold
			main calls f at warm
			f calls g at c
			g allocates at n
			  cold 1 via c cold
			  notcold 1 via c warm`},
		// The second allocation is cold from everywhere, but the copy made for the first does not hint it.
		{want: "unhinted-copy in g", planted: `
			main calls g at a
			main calls g at b
			g allocates at n
			  cold 1 via a
			  notcold 1 via b
			g allocates at m
			  cold 1 via a
			  cold 1 via b`, removed: `
			main calls g at a
			main calls g at b
			main calls h at c
			g allocates at n
			  cold 1 via a
			  notcold 1 via b
			h allocates at m
			  cold 1 via c`},
	}
	for _, test := range tests {
		if got := places(explained(t, test.planted)); got != test.want {
			t.Errorf("found %q, want %q", got, test.want)
		}
		if totals := explained(t, test.removed).Totals; totals.HintedColdContexts != totals.ColdContexts {
			t.Errorf("without %s: %+v", test.want, totals)
		}
	}
}

// The cold context shares each of its edges with a not-cold one, so no edge is
// worth moving. opt-22 makes no clone here either, and hints it at threshold 90.
func TestAMixedCopyYieldsToEitherAdvice(t *testing.T) {
	const program = `
		f calls g at first
		f calls g at second
		h calls f at hf
		k calls h at kh
		main calls h at direct
		main calls k at a
		main calls k at b
		g allocates at n
		  notcold 1 via first hf direct
		  notcold 1 via first hf kh a
		  notcold 1 via second hf direct
		  notcold 1 via second hf kh b
		  cold 700 via first hf kh b`
	if f := explained(t, program); places(f) != "mixed-copy in k" || f.Totals.MissedColdBytes != 700 {
		t.Errorf("found %q with %+v", places(f), f.Totals)
	}
	lowered := cloned(t, ccgtest.Parse(program), func(o *ccg.Options) { o.CloningColdThreshold = 90 })
	if totals := lowered.Totals; totals.HintedColdBytes != 700 {
		t.Errorf("at a lower threshold: %+v", totals)
	}
	apart := strings.Replace(program, "700 via first hf kh b", "700 via own mine\nmain calls p at mine\np calls g at own", 1)
	if totals := explained(t, apart).Totals; totals.HintedColdBytes != 700 || totals.WronglyHintedBytes != 0 {
		t.Errorf("with a function of its own: %+v", totals)
	}
}

// p's cold context is trimmed at m, and m is then cloned for q.
func TestATrimmedContextIsAtRiskInAnotherAllocationsClone(t *testing.T) {
	const program = `
		h calls p at hp
		h calls q at hq
		m calls h at mh
		o calls h at oh
		one calls m at first
		two calls m at second
		p allocates at np
		  cold 10 via hp mh
		  notcold 1 via hp oh
		q allocates at nq
		  cold 200 via hq mh first
		  notcold 1 via hq mh second`
	f := explained(t, program)
	if places(f) != "other-clone in m" || f.Obstacles[0].AtRisk.Bytes != 10 || f.Totals.HintedColdBytes != 200 {
		t.Errorf("found %q with %+v", places(f), f.Totals)
	}
	apart := strings.NewReplacer("h calls q", "own calls q", "calls m at", "calls own at", "hq mh", "hq").Replace(program)
	if totals := explained(t, apart).Totals; totals.HintedColdBytes != 210 {
		t.Errorf("with q called from a function of its own: %+v", totals)
	}
}

func TestAFoldedCloneLosesItsHintAndHarms(t *testing.T) {
	program := ccgtest.Parse(`
		main calls f at a
		main calls f at b
		f calls p at fp
		f calls q at fq
		p allocates at np
		  cold 1 via fp a
		  notcold 20 via fp b
		q allocates at nq
		  notcold 300 via fq a
		  cold 4000 via fq b`)
	program.Origin = ccg.FromSummaries
	f := cloned(t, program)
	if places(f) != "folded-clone in f, folded-clone in f" || f.Obstacles[0].Wrong.Bytes != 300 || f.Totals.MissedColdBytes != 1 ||
		f.Totals.WronglyHintedBytes != 300 {
		t.Errorf("found %q with %+v", places(f), f.Totals)
	}
	program.Origin = ccg.FromModule
	if totals := cloned(t, program).Totals; totals.HintedColdBytes != 4001 || totals.WronglyHintedBytes != 0 {
		t.Errorf("with full LTO: %+v", totals)
	}
}

func TestOneObstacleCanHideAnother(t *testing.T) {
	f := explained(t, strings.Replace(ladder(4, 1, "CALLER calls * at FRAME"), "f4 calls f3 at c3", "", 1))
	for _, want := range []string{"indirect-call in f2", "missing-call in no function"} {
		if places(f) != want || f.Totals.HintedColdBytes != 0 {
			t.Fatalf("found %q with %+v, want %q", places(f), f.Totals, want)
		}
		f = without(t, f, &f.Obstacles[0])
	}
	if f.Totals.HintedColdBytes != 700 {
		t.Errorf("with both resolved: %+v", f.Totals)
	}
}

func TestAnInlinedAllocationIsCountedOnce(t *testing.T) {
	program := ccgtest.Parse(`
		main calls h at x
		main calls h at y
		main calls new at n c
		g allocates at n
		  cold 1 via c
		  cold 20 via b x
		  notcold 300 via b y
		h allocates at n b
		  cold 20 via x
		  notcold 300 via y`)
	program.Calls[2].Hint = ccg.Cold
	program.Contexts[3].Sizes, program.Contexts[4].Sizes = program.Contexts[1].Sizes, program.Contexts[2].Sizes
	f := cloned(t, program)
	want := replay.Totals{
		Contexts:           3,
		Bytes:              321,
		ColdContexts:       2,
		ColdBytes:          21,
		HintedColdContexts: 2,
		HintedColdBytes:    21,
		FunctionClones:     1,
	}
	if f.Totals != want || f.AllocationAt(2).Totals.ColdBytes != 1 {
		t.Errorf("got %+v", f.Totals)
	}
}

func TestColdBytesAddUp(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		program := ccgtest.Draw(t, ccgtest.Everything)
		program.Origin = rapid.SampledFrom([]ccg.Origin{ccg.FromModule, ccg.FromSummaries}).Draw(t, "origin")
		f := cloned(t, program)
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
