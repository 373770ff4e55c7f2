package explain_test

import (
	"fmt"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/explain"
	"ccgview/ccg/profile"
)

// merged adds a call of load that has lost its line and its column.
func (b *build) merged(callee string) {
	at := &b.bare(callee, "load:0", 0).Source[0]
	at.Line, at.Column = 0, 0
}

func topObstacle(t *testing.T, b *build) string {
	t.Helper()
	f := joined(t, b.bound(t).Recorded(profile.DefaultThresholds()))
	if len(f.Obstacles) == 0 {
		return ""
	}
	at, _ := f.Measured.Model.Frames().Location(f.Obstacles[0].Frame)
	return fmt.Sprintf("%s %s:%d", f.Obstacles[0].Reason, at.Function, at.Line)
}

// The profile has a call of make at load:1, and the code never has. All calls stand in one column.
func TestOnlyAnEditIsCalledStale(t *testing.T) {
	for title, c := range map[string]struct {
		code func(*build)
		want string
	}{
		"the call has moved": {func(b *build) { b.bare("make", "load:2", 0) }, "stale-profile load:11"},
		"it has moved, and other calls were merged": {func(b *build) {
			b.bare("make", "load:2", 0)
			b.merged("log")
		}, "stale-profile load:11"},
		"it was merged": {func(b *build) { b.merged("make") }, "merged-call load:11"},
		"it was merged, beside a call that never ran": {func(b *build) {
			b.merged("make")
			b.bare("make", "load:5", 0)
		}, "merged-call load:11"},
		"it was merged on its line": {func(b *build) { b.bare("make", "load:1", 0).Source[0].Column = 0 }, "merged-call load:11"},
		"it is gone, and later calls stand where they stood": {func(b *build) {
			b.bare("log", "load:2", 0)
			b.measure(1, 0, 90, "other:1 load:3 main:1")
			b.call("other", "load:3", 0)
			b.bare("new", "other:1", ccg.New).Hint = ccg.NotCold
		}, "missing-call load:11"},
		"another call shows the edit": {func(b *build) {
			b.merged("make")
			b.bare("make", "load:2", 0)
			b.measure(1, 0, 90, "other:1 load:3 main:1")
			b.bare("other", "load:4", 0)
			b.bare("new", "other:1", ccg.New).Hint = ccg.NotCold
		}, "stale-profile load:11"},
	} {
		b := newBuild("make:1")
		b.allocation("load:1 main:1", "load:1 main:2", 0)
		c.code(b)
		if got := topObstacle(t, b); got != c.want {
			t.Errorf("%s: found %q, want %q", title, got, c.want)
		}
	}
}

func TestThunksAndCoroutinesAreNamed(t *testing.T) {
	for _, c := range []struct{ profiled, compiled, want string }{
		{"_ZThn8_N1C1gEv:-10", "_ZThn8_N1C1gEv:-10", "thunk _ZThn8_N1C1gEv:0"},
		{"load:-10", "load:-10", "no-line load:0"},
		{"load.resume:1", "load:1", "coroutine load.resume:11"},
		{"load.destroy:1", "load:1", "coroutine load.destroy:11"},
	} {
		b := &build{}
		b.measure(700, 300, 0, "make:1 "+c.profiled+" main:1")
		b.measure(5, 0, 90, "make:1 "+c.profiled+" main:2")
		b.call("*", "main:1", 0)
		b.call("*", "main:2", 0)
		holder := b.bare("make", c.compiled, 0).Func
		b.code.Functions[holder].Line = firstLine
		b.allocation(c.profiled+" main:1", c.profiled+" main:2", 0)
		if got := topObstacle(t, b); got != c.want {
			t.Errorf("found %q, want %q", got, c.want)
		}
	}
}

// The merged call has the metadata of the cold one, and so takes the busy memory to the cold clone too.
func TestAMergedCallTakesTheStacksOfBothItsParts(t *testing.T) {
	b := &build{}
	b.measure(700, 300, 0, "make:1 load:1 main:1")
	b.measure(5, 0, 90, "make:1 load:2 main:1")
	b.call("load", "main:1", 0)
	b.merged("make")
	b.code.Calls[1].Stack = b.frames("load:1")
	b.allocation("load:1", "load:2", 0)
	f := joined(t, b.bound(t).Recorded(profile.DefaultThresholds()))
	if got := topObstacle(t, b); f.Totals.HintedColdBytes != 700 || f.Totals.WronglyHintedBytes != 5 || got != "merged-call load:12" {
		t.Errorf("found %q, and the totals are %+v", got, f.Totals)
	}
}

func TestAnInlinedAliasRunsWithoutDecisions(t *testing.T) {
	for flags, want := range map[ccg.CallFlags]uint64{backend.InlinedAlias: 0, ccg.Foreign: 700, ccg.Shadowed: 700} {
		b := &build{}
		b.measure(700, 300, 0, "make:1 load:1 main:1")
		b.measure(5, 0, 90, "make:1 main:2")
		b.call("load", "main:1", flags)
		b.call("make", "main:2", 0)
		b.call("make", "load:1", 0)
		b.allocation("load:1", "main:2", 0)
		f := joined(t, b.bound(t).Recorded(profile.DefaultThresholds()))
		if f.Totals.HintedColdBytes != want || want == 0 && f.Obstacles[0].Reason != explain.StaleCopy {
			t.Errorf("the flags %b give %+v, and %+v", flags, f.Totals, f.Obstacles)
		}
	}
}

// An implicit constructor has all its calls at one place, the virtual destructors of its cleanup among them.
func TestAStackTakesTheDirectCallAtItsPlace(t *testing.T) {
	b := newBuild("make:1")
	b.call("make", "load:1", 0)
	b.bare("*", "load:1", 0)
	b.allocation("load:1 main:1", "load:1 main:2", 0)
	if f := joined(t, b.bound(t).Recorded(profile.DefaultThresholds())); f.Totals.HintedColdBytes != 700 {
		t.Errorf("the totals are %+v", f.Totals)
	}
}
