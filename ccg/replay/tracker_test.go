package replay_test

import (
	"slices"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
)

// The stacks part only in the last frame of an inlined call, which the code has for just one of them.
func TestTrackerKeepsNoStepThatALaterFrameDecided(t *testing.T) {
	code := ccgtest.Parse(`
		main calls make at a b c d e
		make allocates at n
		  cold 10 via a b c d e
		  notcold 10 via a b c d other`)
	var built profile.Builder
	frames := make([]uint32, len(code.StackIDs))
	for i := range frames {
		frames[i], code.StackIDs[i] = built.Frame(profile.Frame{Function: uint64(i + 1)}), profile.StackID(uint64(i+1), 0, 0)
	}
	for _, context := range code.Contexts {
		var stack []uint32
		for _, frame := range slices.Concat(code.Calls[context.Alloc].Stack, context.Callers) {
			stack = append(stack, frames[frame])
		}
		built.Add(profile.Context{Stack: built.Stack(stack), Counters: profile.Counters{Count: 1, Bytes: 10}})
	}
	p, err := built.Profile()
	if err != nil {
		t.Fatal(err)
	}
	measured := p.Spliced().Model(nil).Bind(code).Recorded(profile.DefaultThresholds())
	r := replay.Run(measured.Program, ccg.NewPlanBuilder(measured.Program, nil).Plan, measured, replay.Options{})

	tracker := replay.Tracker{Climber: r.NewClimber(r.Options)}
	var steps []int
	for id := range replay.FateID(len(r.Fates)) {
		tracker.MoveTo(id)
		hops, _ := tracker.Calls(5)
		steps = append(steps, len(hops)-1)
	}
	slices.Sort(steps)
	if !slices.Equal(steps, []int{1, 5}) {
		t.Errorf("the stacks are cut into %v steps, want one call, and five frames without any", steps)
	}
}
