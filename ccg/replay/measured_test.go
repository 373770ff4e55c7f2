package replay_test

import (
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/explain"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
)

// measure is the profile that running a program of plain calls would give.
func measure(t *rapid.T, program *ccg.Program) *profile.Model {
	var built profile.Builder
	frames := make([]uint32, len(program.StackIDs))
	for _, call := range program.Calls {
		frames[call.Stack[0]] = built.Frame(profile.Frame{Function: uint64(call.Func) + 1, LineOffset: uint32(call.Stack[0])})
	}
	for _, context := range program.Contexts {
		stack := []uint32{frames[program.Calls[context.Alloc].Stack[0]]}
		for _, frame := range context.Callers {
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
	return p.Spliced().Model(nil)
}

func TestFullStacksOfAProfileAreReplayed(t *testing.T) {
	dropped := 0
	ccgtest.Check(t, func(t *rapid.T) {
		model := measure(t, ccgtest.Draw(t, ccgtest.Shape{Recursion: true}))
		matched := model.Match(profile.DefaultThresholds(), false)
		result := ccgtest.Run(t, matched.Program)
		f := replay.Run(matched.Program, result.Plan, matched, replay.Options{})
		found := explain.Explain(f, result)
		for i, fate := range f.Fates {
			want := matched.Program.Calls[fate.Alloc].Hint
			if want == ccg.None {
				context := &ccg.Context{Alloc: fate.Alloc, Callers: f.Callers(replay.FateID(i))}
				for root := range ccg.FuncID(len(matched.Program.Functions)) {
					// A stack that may be cut can be entered in any copy.
					for number := range result.Plan.Copies(root) {
						if number == 0 || !model.Stacks().IsComplete(i) {
							want |= execute(result, context, ccg.FunctionCopy{Func: root, Copy: number}, context.Callers, true)
						}
					}
				}
				if fate.Trimmed == ccg.NoContext {
					dropped++
				}
			}
			if fate.Hint.Behaviour() != want {
				t.Fatalf("context %d is %+v, want %s", i+1, fate, want)
			}
			route := f.NewClimber(f.Options).Route(replay.FateID(i))
			if route[0].Copy != fate.Copy || route[len(route)-1].End != len(f.Callers(replay.FateID(i))) {
				t.Fatalf("context %d ends in copy %d, by the route %+v", i+1, fate.Copy, route)
			}
			if reasoned := found.ObstacleOf(replay.FateID(i)) != explain.NoObstacle; reasoned != fate.Outcome().IsAmiss() {
				t.Fatalf("context %d is %+v, want %s", i+1, fate, want)
			}
		}
	})
	if dropped == 0 {
		t.Error("trimming never dropped a context")
	}
}
