package explain_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/explain"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/fit"
	"ccgview/ccg/replay"
	"ccgview/ccg/tune"
)

// build is code and its profile. A place is "function:offset", and every function starts on line 10.
type build struct {
	code     ccg.Program
	measured profile.Builder
}

const firstLine = 10

func parsePlaces(text string) (frames []profile.Frame, source []ccg.Location) {
	for word := range strings.FieldsSeq(text) {
		name, number, _ := strings.Cut(word, ":")
		offset, _ := strconv.Atoi(number)
		frames = append(frames, profile.Frame{Function: profile.GUID(name), LineOffset: uint32(offset), Column: 3})
		source = append(source, ccg.Location{Function: name, Line: uint32(firstLine + offset), Column: 3, FunctionLine: firstLine})
	}
	return frames, source
}

func (b *build) frames(places string) (stack []ccg.Frame) {
	frames, _ := parsePlaces(places)
	for _, f := range frames {
		id := profile.StackID(f.Function, f.LineOffset, f.Column)
		if !slices.Contains(b.code.StackIDs, id) {
			b.code.StackIDs = append(b.code.StackIDs, id)
		}
		stack = append(stack, ccg.Frame(slices.Index(b.code.StackIDs, id)))
	}
	return stack
}

func (b *build) function(name string) ccg.FuncID {
	if name == "*" {
		return ccg.NoFunc
	}
	if !slices.ContainsFunc(b.code.Functions, func(f ccg.Function) bool { return f.Name == name }) {
		b.code.Functions = append(b.code.Functions, ccg.Function{Name: name})
	}
	return ccg.FuncID(slices.IndexFunc(b.code.Functions, func(f ccg.Function) bool { return f.Name == name }))
}

// bare adds a call without metadata.
func (b *build) bare(callee, places string, flags ccg.CallFlags) *ccg.Call {
	_, source := parsePlaces(places)
	b.code.Calls = append(
		b.code.Calls,
		ccg.Call{Func: b.function(source[len(source)-1].Function), Callee: b.function(callee), Flags: flags, Source: source},
	)
	return &b.code.Calls[len(b.code.Calls)-1]
}

func (b *build) call(callee, places string, flags ccg.CallFlags) {
	b.bare(callee, places, flags).Stack = b.frames(places)
}

// allocation adds one at make:1 with a cold and a not-cold context.
func (b *build) allocation(cold, notCold string, flags ccg.CallFlags) {
	b.call("new", "make:1", flags|ccg.New|ccg.Ambiguous)
	id := ccg.CallID(len(b.code.Calls) - 1)
	b.code.Contexts = append(b.code.Contexts,
		ccg.Context{Alloc: id, Kind: ccg.Cold, Callers: b.frames(cold)}, ccg.Context{Alloc: id, Kind: ccg.NotCold, Callers: b.frames(notCold)})
}

func (b *build) measure(bytes, seconds, density uint64, places string) {
	b.add(profile.Counters{Count: 1, Bytes: bytes, Lifetime: 1000 * seconds, Density: 100 * density}, places)
}

func (b *build) add(counters profile.Counters, places string) {
	frames, _ := parsePlaces(places)
	var stack []uint32
	for _, frame := range frames {
		stack = append(stack, b.measured.Frame(frame))
	}
	b.measured.Add(profile.Context{Stack: b.measured.Stack(stack), Counters: counters})
}

func (b *build) bound(t *testing.T) *profile.Model {
	t.Helper()
	p, err := b.measured.Profile()
	if err != nil {
		t.Fatal(err)
	}
	return p.Spliced().Model(nil).Bind(&b.code)
}

func joined(t *testing.T, measured *profile.Matched) *explain.Findings {
	t.Helper()
	result := ccgtest.Run(t, measured.Program)
	return explain.Explain(replay.Run(measured.Program, result.Plan, measured, replay.Options{}), result)
}

// newBuild has main call load twice, for 700 cold bytes and 5 busy ones that make allocates.
func newBuild(leaf string) *build {
	b := &build{}
	b.measure(700, 300, 0, leaf+" load:1 main:1")
	b.measure(5, 0, 90, leaf+" load:1 main:2")
	b.call("load", "main:1", 0)
	b.call("load", "main:2", 0)
	return b
}

func TestEveryLossOfAJoinedProgramIsNamedAtItsPlace(t *testing.T) {
	whole := func(call, allocation ccg.CallFlags) func(*build) {
		return func(b *build) {
			b.call("make", "load:1", call)
			b.allocation("load:1 main:1", "load:1 main:2", allocation)
		}
	}
	below := func(add func(*build)) func(*build) {
		return func(b *build) {
			add(b)
			b.allocation("load:1 main:1", "load:1 main:2", 0)
		}
	}
	for _, c := range []struct {
		want, leaf string
		code       func(*build)
		resolvable bool
	}{
		{"", "make:1", whole(0, 0), false},
		{"invoke-of-new make:11", "make:1", whole(0, ccg.Invoke), true},
		{"nobuiltin-new make:11", "make:1", whole(0, ccg.NoBuiltin), true},
		{"not-optimized make:11", "make:1", whole(0, ccg.Unoptimized), true},
		{"rewritten-early make:11", "make:1", whole(0, ccg.RewrittenEarly), true},
		{"not-promoted load:11", "make:1", whole(ccg.Promoted|ccg.Unpromotable, 0), true},
		{"indirect-call load:11", "make:1", below(func(b *build) { b.call("*", "load:1", 0) }), true},
		{"no-metadata load:11", "make:1", below(func(b *build) { b.bare("make", "load:1", 0) }), true},
		{"stale-profile load:11", "make:1", below(func(b *build) { b.bare("make", "load:2", 0) }), false},
		{"missing-call 0", "make:1", below(func(*build) {}), true},
		{"no-hinted-form make:11", "make:1", func(b *build) { b.call("make", "load:1", 0); b.bare("malloc", "make:1", 0) }, false},
		{"no-line make:8", "make:-2", func(b *build) { b.call("make", "load:1", 0); b.bare("new", "make:-2", ccg.New) }, false},
		{"lost-in-inlining make:11", "make:1", func(b *build) { b.bare("new", "make:1 load:1", ccg.New|ccg.Ambiguous|ccg.Invoke) }, true},
		{"inlined-early make:11", "make:1", func(b *build) { b.bare("new", "make:1 load:1", ccg.New) }, true},
		// The allocation is inlined at the line that has moved.
		{"stale-profile load:11", "make:1", func(b *build) { b.bare("new", "make:1 load:2", ccg.New|ccg.Ambiguous) }, false},
	} {
		t.Run(c.want, func(t *testing.T) {
			b := newBuild(c.leaf)
			c.code(b)
			f := joined(t, b.bound(t).Recorded(profile.DefaultThresholds()))
			if f.Totals.Bytes != 705 || f.Totals.ColdBytes != 700 || (f.Totals.HintedColdBytes == 700) != (c.want == "") {
				t.Fatalf("the totals are %+v", f.Totals)
			}
			if c.want == "" {
				return
			}
			o := &f.Obstacles[0]
			at, _ := f.Measured.Model.Frames().Location(o.Frame)
			if o.Call != ccg.NoCall {
				at = f.Program.Calls[o.Call].Source[0]
			}
			got := fmt.Sprintf("%s %s:%d", o.Reason, at.Function, at.Line)
			if !strings.HasPrefix(got, c.want) || tune.Resolvable(f, o) != c.resolvable {
				t.Fatalf("found %s, resolvable: %v", got, tune.Resolvable(f, o))
			}
			if c.resolvable {
				_, resolved := tune.Resolve(f, o)
				if totals := joined(t, resolved).Totals; totals.HintedColdBytes != 700 || totals.WronglyHintedBytes != 0 {
					t.Errorf("resolved, it gives %+v", totals)
				}
			}
		})
	}
}

// The function is kept, and its copy lists both contexts, but neither runs through it.
func TestAContextRunsThroughTheInlinedCopyOfItsAllocation(t *testing.T) {
	b := newBuild("make:1")
	b.allocation("load:1 main:1", "load:1 main:2", 0)
	b.bare("new", "make:1 load:1", ccg.New|ccg.Ambiguous|ccg.Invoke)
	f := joined(t, b.bound(t).Recorded(profile.DefaultThresholds()))
	if f.Totals.MissedColdBytes != 700 || f.AllocationAt(3).Totals.Bytes != 705 {
		t.Errorf("the totals are %+v", f.Totals)
	}
}

func TestANotColdRepeatMayBeWronglyHinted(t *testing.T) {
	b := newBuild("make:1")
	b.measure(20, 0, 90, "make:1 load:1 main:1")
	b.call("make", "load:1", 0)
	b.allocation("load:1 main:1", "load:1 main:2", 0)
	f := joined(t, b.bound(t).Recorded(profile.DefaultThresholds()))
	got := f.Totals
	if got.Bytes != 705 || got.HintedColdBytes != 700 || got.MaybeWronglyHintedBytes != 20 || f.Obstacles[0].Reason != explain.SameStack {
		t.Errorf("the totals are %+v, and the obstacles %+v", got, f.Obstacles)
	}
}

func TestThresholdsAreFoundFromTheCode(t *testing.T) {
	both, neither := fit.Free{Lifetime: true, Density: true}, fit.Free{}
	for _, c := range []struct {
		cold, notCold [2]uint64 // lifetime and density
		given         [2]float64
		free          fit.Free
		want          string
	}{
		{[2]uint64{300, 0}, [2]uint64{1, 0}, [2]float64{200, 0.05}, both, "200 0.05 true"},
		{[2]uint64{7, 3}, [2]uint64{1, 0}, [2]float64{200, 0.05}, both, "5 5 true"},
		{[2]uint64{7, 0}, [2]uint64{6, 0}, [2]float64{200, 0.05}, both, "7 0.05 true"},
		{[2]uint64{300, 31}, [2]uint64{300, 33}, [2]float64{200, 0.05}, both, "200 32 true"},
		{[2]uint64{7, 3}, [2]uint64{1, 0}, [2]float64{3, 0.05}, fit.Free{Density: true}, "3 5 true"},
		{[2]uint64{7, 3}, [2]uint64{1, 0}, [2]float64{3, 4}, neither, "3 4 true"},
		{[2]uint64{7, 3}, [2]uint64{1, 0}, [2]float64{1, 4}, neither, "1 4 false"},
	} {
		b := &build{}
		b.measure(700, c.cold[0], c.cold[1], "make:1 main:1")
		b.measure(5, c.notCold[0], c.notCold[1], "make:1 main:2")
		b.call("make", "main:1", 0)
		b.call("make", "main:2", 0)
		b.allocation("main:1", "main:2", 0)
		given := profile.DefaultThresholds()
		given.AveLifetimeColdThreshold, given.LifetimeAccessDensityColdThreshold = uint(c.given[0]), c.given[1]
		fitted, fits := fit.ToCode(b.bound(t), given, c.free)
		if got := fmt.Sprint(fitted.AveLifetimeColdThreshold, fitted.LifetimeAccessDensityColdThreshold, fits); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestAnInlinedColdHintDoesNotMakeAllItsContextsCold(t *testing.T) {
	b := &build{}
	b.measure(700, 300, 0, "make:1 main:1")
	b.measure(5, 300, 900, "make:1 main:2")
	b.measure(700, 300, 0, "make:1 load:1 main:3")
	b.measure(5, 300, 40, "make:1 load:1 main:4")
	b.call("make", "main:1", 0)
	b.call("make", "main:2", 0)
	b.call("load", "main:3", 0)
	b.call("load", "main:4", 0)
	b.allocation("main:1", "main:2", 0)
	b.bare("new", "make:1 load:1", ccg.New).Hint = ccg.Cold
	given := profile.DefaultThresholds()
	if fitted, fits := fit.ToCode(b.bound(t), given, fit.Free{Lifetime: true, Density: true}); !fits || fitted != given {
		t.Errorf("found %+v, %t", fitted, fits)
	}
}

func TestCodeAloneTellsLostMetadataFromAbsentCode(t *testing.T) {
	b := &build{}
	b.bare("make", "load:1 main:1", ccg.Invoke)
	b.bare("make", "load:1 main:2", ccg.Invoke)
	b.allocation("load:1 main:1", "load:1 main:2", 0)
	b.bare("new", "other:1 main:3", ccg.New|ccg.Ambiguous|ccg.Invoke)
	if f := cloned(t, profile.Traced(&b.code)); places(f) != "lost-in-inlining in main" || f.LostMetadata() != 1 {
		t.Errorf("found %q, and %d allocations without metadata", places(f), f.LostMetadata())
	}
}

func TestPartlyRecordedSizesAreNotShownAsComplete(t *testing.T) {
	program := ccgtest.Parse("main calls g at a\nmain calls g at b\ng allocates at n\ncold 700 via a\nnotcold 5 via b")
	program.Contexts[1].Sizes = nil
	if f := cloned(t, program); !f.PartlySized || f.Totals.Bytes != 0 || f.Totals.HintedColdContexts != 1 {
		t.Errorf("the totals are %+v", f.Totals)
	}
}
