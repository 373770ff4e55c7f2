package ccg_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
)

// ending is where one way of running a context ends, and whether it met a slip.
type ending struct{ cold, slipped bool }

// run takes a copy of a function through the frames that are left of a context, outermost first.
func run(result *ccg.Result, context *ccg.Context, in ccg.FunctionCopy, frames []ccg.Frame, slipped bool) (endings []ending) {
	for id, call := range result.Graph.Program.Calls {
		left := len(frames) - len(call.Stack)
		if call.Func != in.Func {
			continue
		}
		d := result.Plan.Decision(ccg.CallID(id), in.Copy)
		slipped := slipped || slices.ContainsFunc(result.Slips, func(s ccg.Slip) bool { return s.Call == d.Call && s.Copy == d.Copy })
		if len(frames) == 0 && d.Call == context.Alloc {
			endings = append(endings, ending{d.Hint == ccg.Cold, slipped})
		} else if left >= 0 && slices.Equal(frames[left:], call.Stack) {
			endings = append(endings, run(result, context, ccg.FunctionCopy{Func: call.Callee, Copy: d.Target}, frames[:left], slipped)...)
		}
	}
	return endings
}

// checkEndings fails unless each context gets the hint that the graph gives it, or meets a slip.
// That holds for whole stacks and direct calls.
func checkEndings(t ccgtest.Failer, result *ccg.Result) {
	g, calls := result.Graph, result.Graph.Program.Calls
	for _, allocation := range g.Allocations {
		for n := range g.Family(allocation.Node) {
			for id := range g.IDs(n).All() {
				context := &g.Program.Contexts[g.Context(id)]
				outermost := context.Callers[len(context.Callers)-1]
				root := calls[slices.IndexFunc(calls, func(c ccg.Call) bool { return slices.Contains(c.Stack, outermost) })].Func
				endings := run(result, context, ccg.FunctionCopy{Func: root}, context.Callers, false)
				if wrong := (ending{cold: g.Node(n).Believed != ccg.Cold}); len(endings) == 0 || slices.Contains(endings, wrong) {
					t.Fatal(fmt.Sprintf("context %d is %s in the graph, and ends as %+v", g.Label(id), g.Node(n).Believed, endings))
				}
			}
		}
	}
}

func TestOnlySlipsPartThePlanFromTheGraph(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		program := ccgtest.Draw(t, ccgtest.Shape{Twins: true, TailCalls: true, Inlining: true})
		program.Origin = rapid.SampledFrom([]ccg.Origin{ccg.FromModule, ccg.FromSummaries}).Draw(t, "origin")
		checkEndings(t, ccgtest.Run(t, program))
	})
}

func TestEachSlipIsFoundAtItsCall(t *testing.T) {
	for _, test := range []struct {
		want    ccg.Slip
		origin  ccg.Origin
		program string
	}{
		// The second call at c is left alone in the clone of f, and redirected in the original.
		{ccg.Slip{Kind: ccg.SwappedTwin, Call: 4, Copy: 1}, ccg.FromModule, twoCallers + "\nf calls g at c"},
		// The first allocation is always cold, but gets no hint in the clone that the second one needs.
		{ccg.Slip{Kind: ccg.SkippedCall, Call: 2, Copy: 1}, ccg.FromModule, `
			main calls f at cold
			main calls f at warm
			f allocates at m
			  cold 1 via cold
			f allocates at n
			  cold 1 via cold
			  notcold 1 via warm`},
		// f has three copies. Its call of p has a clone in copy 1 and none in copy 2, so the original's target lands in copy 1.
		{ccg.Slip{Kind: ccg.OverwrittenCall, Call: 5, Copy: 1}, ccg.FromSummaries, `
			main calls f at a
			main calls f at b
			main calls f at c
			main calls f at d
			main calls f at e
			f calls p at fp
			f calls q at fq
			p allocates at np
			  cold 1 via fp a
			  notcold 1 via fp b
			q allocates at first
			  cold 1 via fq c
			  notcold 1 via fq d
			  notcold 1 via fq e
			q allocates at second
			  notcold 1 via fq c
			  cold 1 via fq d
			  notcold 1 via fq e`},
		// The original of f's first call of q has moved to a clone of f by the time that f is copied once more.
		{ccg.Slip{Kind: ccg.LostCall, Call: 4, Copy: 3}, ccg.FromModule, `
			main calls f at a
			main calls f at b
			main calls f at c
			f calls p at fp
			f calls q at first
			f calls q at second
			p allocates at m
			  cold 1 via fp c
			p allocates at n
			  notcold 1 via fp a
			  cold 1 via fp c
			q allocates at nq
			  cold 1 via first a
			  notcold 1 via first c
			  cold 1 via second a
			  notcold 1 via second b
			  notcold 1 via second c`},
	} {
		t.Run(test.want.Kind.String(), func(t *testing.T) {
			program := ccgtest.Parse(test.program)
			program.Origin = test.origin
			result := ccgtest.Run(t, program)
			if !slices.Contains(result.Slips, test.want) {
				t.Errorf("the slips are %v, want %v among them", result.Slips, test.want)
			}
			checkEndings(t, result)
		})
	}
}
