package explain_test

import (
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/explain"
	"ccgview/ccg/profile"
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
	return profile.NewModel(p, nil)
}

func TestFullStacksOfAProfileAreReplayed(t *testing.T) {
	dropped := 0
	ccgtest.Check(t, func(t *rapid.T) {
		model := measure(t, ccgtest.Draw(t, ccgtest.Shape{Recursion: true}))
		matched := model.Match(profile.DefaultThresholds(), false)
		result := ccgtest.Run(t, matched.Program)
		f := explain.Explain(result, &explain.Measured{Model: model, Matched: matched})
		for i, fate := range f.Fates {
			want := matched.Program.Calls[fate.Alloc].Hint
			if want == ccg.None {
				context := &ccg.Context{Alloc: fate.Alloc, Callers: f.Callers(explain.FateID(i))}
				for root := range ccg.FuncID(len(matched.Program.Functions)) {
					want |= execute(result, context, ccg.FunctionCopy{Func: root}, context.Callers, true)
				}
				if fate.Trimmed == ccg.NoContext {
					dropped++
				}
			}
			if fate.Behaviour != want || (fate.Outcome() == explain.Missed) != (fate.Obstacle != explain.NoObstacle) {
				t.Fatalf("context %d is %+v, want %s", i+1, fate, want)
			}
		}
	})
	if dropped == 0 {
		t.Error("trimming never dropped a context")
	}
}
