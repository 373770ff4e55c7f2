package ccg_test

import (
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

// With whole stacks and direct calls, a context gets the hint that the graph gives it, unless it meets a slip.
func TestOnlySlipsPartThePlanFromTheGraph(t *testing.T) {
	seen := map[ccg.SlipKind]bool{}
	ccgtest.Check(t, func(t *rapid.T) {
		program := ccgtest.Draw(t, ccgtest.Shape{Twins: true, TailCalls: true, Inlining: true})
		program.Origin = rapid.SampledFrom([]ccg.Origin{ccg.FromModule, ccg.FromSummaries}).Draw(t, "origin")
		result := ccgtest.Run(t, program)
		g := result.Graph
		for _, allocation := range g.Allocations {
			for n := range g.Family(allocation.Node) {
				for id := range g.IDs(n).All() {
					context := &program.Contexts[g.Context(id)]
					outermost := context.Callers[len(context.Callers)-1]
					root := program.Calls[slices.IndexFunc(program.Calls, func(c ccg.Call) bool { return slices.Contains(c.Stack, outermost) })].Func
					endings := run(result, context, ccg.FunctionCopy{Func: root}, context.Callers, false)
					if wrong := (ending{cold: g.Node(n).Believed != ccg.Cold}); len(endings) == 0 || slices.Contains(endings, wrong) {
						t.Fatalf("context %d is %s in the graph, and ends as %+v", g.Label(id), g.Node(n).Believed, endings)
					}
				}
			}
		}
		for _, slip := range result.Slips {
			seen[slip.Kind] = true
		}
	})
	for _, kind := range []ccg.SlipKind{ccg.SwappedTwin, ccg.OverwrittenCall, ccg.SkippedCall, ccg.LostCall} {
		if !seen[kind] {
			t.Errorf("no program has the slip %s", kind)
		}
	}
}
