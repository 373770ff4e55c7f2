package profile_test

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/profile"

	"pgregory.net/rapid"
)

func TestIdentifiersAreLLVMs(t *testing.T) {
	const mainGUID, stackID = 0xdb956436e78dd5fa, 8632435727821051414
	for _, name := range []string{"main", "main.llvm.77", "main.part.0", "main.part.0.llvm.77"} {
		if got := profile.GUID(name); got != mainGUID {
			t.Errorf("%s: %#x", name, got)
		}
	}
	if profile.GUID("main.__uniq.1") == mainGUID || profile.StackID(mainGUID, 1, 13) != stackID {
		t.Error("wrong id")
	}
	// The hash of a context with one frame is that frame's id.
	if got := model(cold("main:1", 1)).Stacks().Hash(0); got != profile.StackID(mainGUID, 1, 0) {
		t.Errorf("hash %d", got)
	}
}

func TestClassify(t *testing.T) {
	for counters, want := range map[profile.Counters]ccg.Kind{
		{Count: 2, Lifetime: 400_000, Density: 9}:  ccg.Cold,
		{Count: 2, Lifetime: 400_000, Density: 10}: ccg.NotCold,
		{Count: 2, Lifetime: 399_999}:              ccg.NotCold,
		{Count: 1000, Lifetime: 199_999_999}:       ccg.Cold, // float32 rounds this up
		{Count: 1, Lifetime: math.MaxUint64}:       ccg.Cold,
		{Lifetime: 400_000}:                        ccg.NotCold,
	} {
		if got := model(sample{"f", counters}).Match(profile.DefaultThresholds(), false).Kinds[0]; got != want {
			t.Errorf("%+v is %v", counters, got)
		}
	}
}

func TestTrim(t *testing.T) {
	deep := []sample{warm("f a", 30), cold("f b c x", 50), cold("f b c y", 10), warm("f b d z", 10)}
	for _, c := range []struct {
		name    string
		samples []sample
		change  func(*profile.Thresholds)
		want    string
	}{
		{"all agree", []sample{cold("f a", 1), cold("f b", 1), warm("g a:1", 1)}, nil, "hint cold f; hint notcold g"},
		{"the deepest witness is enough", deep, nil, "cold f < b c 60; notcold f < b d 10"},
		{"keep all", deep, func(t *profile.Thresholds) { t.KeepAllNotColdContexts = true }, "cold f < b c 60; notcold f < a 30; notcold f < b d 10"},
		{"a mostly cold call", deep, func(t *profile.Thresholds) { t.CallsiteColdThreshold = 85 }, "cold f < b c 60; notcold f < a 30"},
		{
			"not cold enough", deep, func(t *profile.Thresholds) { t.CallsiteColdThreshold, t.MatchingColdThreshold = 86, 61 },
			"cold f < b c 60; notcold f < b d 10",
		},
		{"a mostly cold allocation", deep, func(t *profile.Thresholds) { t.MatchingColdThreshold = 60 }, "hint cold f"},
		{"a stack ends inside another", []sample{cold("f a", 1), warm("f a b", 2)}, nil, "notcold f < a b 2"},
		{"the largest repeat counts", []sample{cold("f* a", 2), warm("f a", 1)}, nil, "hint cold f a"},
		{"not cold wins a tie", []sample{cold("f a", 2), warm("f a", 2)}, nil, "hint notcold f"},
		{"inlined copies are apart", []sample{cold("f* a m", 1), warm("f* b m", 1)}, nil, "hint cold f a; hint notcold f b"},
	} {
		thresholds := profile.DefaultThresholds()
		if c.change != nil {
			c.change(&thresholds)
		}
		if got := outline(model(c.samples...).Match(thresholds, false).Program, false); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestCalls(t *testing.T) {
	for want, samples := range map[string][]sample{
		"hint cold f; in m, a b m calls f":             {cold("f a* b* m", 1)},
		"hint cold f; hint cold g; in m, m calls ?":    {cold("f m", 1), cold("g m", 1)},
		"hint cold f; in b, a b calls f":               {cold("f a* b*", 1)},
		"hint cold f; hint notcold m; in m, m calls f": {cold("f m", 1), warm("m", 1)},
	} {
		if got := outline(model(samples...).Match(profile.DefaultThresholds(), false).Program, true); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDisagreeingInlineFlagsMakeOneAllocation(t *testing.T) {
	m := model(cold("f* a x", 1), warm("f a y", 1))
	if m.Allocation(0) != m.Allocation(1) || len(m.Match(profile.DefaultThresholds(), false).Program.Contexts) != 2 {
		t.Error(outline(m.Match(profile.DefaultThresholds(), false).Program, true))
	}
}

func TestSource(t *testing.T) {
	p, _, _ := build(cold("f:1* g:2* main:3", 1))
	names := profile.Symbols{}
	names.Add(profile.Symbol{Name: "f", File: "f.h", Line: 10})
	names.Add(profile.Symbol{Name: "f"})
	names.Add(profile.Symbol{Name: "g"})
	want := []ccg.Location{
		{Function: "f", File: "f.h", Line: 11},
		{Function: "g", Line: 2, Relative: true},
		{Function: "0xdb956436e78dd5fa", Line: 3, Relative: true},
	}
	if got := p.Spliced().Model(names).Match(profile.DefaultThresholds(), false).Program.Calls[0].Source; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestDeepStacks(t *testing.T) {
	chain := "f " + strings.Repeat("r ", 50_000)
	contexts := model(cold(chain+"a", 1), warm(chain+"b", 1)).Match(profile.DefaultThresholds(), true).Program.Contexts
	if len(contexts) != 2 || len(contexts[0].Callers) != 50_001 {
		t.Errorf("%d contexts", len(contexts))
	}
}

func TestLimits(t *testing.T) {
	// chain has a context at each of its last nodes.
	chain := func(depth, contexts int, inline bool) error {
		p := profile.Profile{Frames: []profile.Frame{{Inline: inline}}}
		for i := range int32(depth) {
			p.Nodes = append(p.Nodes, profile.Node{Caller: i - 1})
			if int(i) >= depth-contexts {
				p.Contexts = append(p.Contexts, profile.Context{Stack: i})
			}
		}
		return p.Validate()
	}
	faulttest.Want(t, chain(profile.MaxDepth+1, 1, false), "1000001 frames")
	faulttest.Want(t, chain(50_000, 50_000, false), "frames in all")
	faulttest.Want(t, chain(10_000, 10_000, true), "inlined through")
	loop := profile.Profile{Frames: []profile.Frame{{}}, Nodes: []profile.Node{{Caller: 0}}}
	faulttest.Want(t, loop.Validate(), "does not exist")
}

func TestOrderAndMergingChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		samples := rapid.SliceOfN(anySample, 1, 30).Draw(t, "samples")
		shuffled := rapid.Permutation(samples).Draw(t, "shuffled")
		_, names, _ := build(samples...)
		first, _, _ := build(shuffled[:len(shuffled)/2]...)
		second, _, _ := build(shuffled[len(shuffled)/2:]...)
		merged, err := profile.Merge(first, second, first)
		if err != nil {
			t.Fatal(err)
		}
		want, got := model(
			samples...).Match(
			profile.DefaultThresholds(),
			true,
		), merged.Spliced().Model(
			names,
		).Match(
			profile.DefaultThresholds(),
			true,
		)
		if !matchAlike(got, want) {
			t.Fatalf("got\n%s\nwant\n%s", outline(got.Program, true), outline(want.Program, true))
		}
	})
}

// Each trimmed context is the shortest start of its stacks that no stack of the other kind has.
func TestEachNotColdRepeatCountsOnceInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		samples := []sample{cold("a b", 100), cold("a b", 21), warm("a b", 21), warm("a b", 5)}
		matched := model(rapid.Permutation(samples).Draw(t, "samples")...).Match(profile.DefaultThresholds(), false)
		if got := matched.Contexts().NotColdRepeats(0); len(got) != 2 || got[0].Bytes != 21 || got[1].Bytes != 5 {
			t.Fatalf("the not-cold repeats have %v bytes", got)
		}
	})
}

func TestTrimmedContextsAreShortestAndUnambiguous(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := model(rapid.SliceOfN(anySample, 1, 30).Draw(t, "samples")...)
		matched := m.Match(profile.DefaultThresholds(), false)
		through := func(alloc ccg.CallID, start []ccg.Frame) (kinds ccg.Kind, contexts []int) {
			for i := range m.Len() {
				cursor := m.Stacks().Callers(i)
				differs := func(want ccg.Frame) bool { frame, ok := cursor.Next(); return !ok || frame != want }
				if m.Allocation(i) == alloc && !slices.ContainsFunc(start, differs) {
					kinds, contexts = kinds|matched.Kinds[i], append(contexts, i)
				}
			}
			return kinds, contexts
		}
		for id, c := range matched.Program.Contexts {
			kinds, contexts := through(c.Alloc, c.Callers)
			shorter, _ := through(c.Alloc, c.Callers[:len(c.Callers)-1])
			elsewhere := func(i int) bool { return matched.Trimmed[i] != ccg.ContextID(id) }
			if kinds != c.Kind || shorter != ccg.Mixed || len(contexts) != len(c.Sizes) || slices.ContainsFunc(contexts, elsewhere) {
				t.Fatalf("context %d of %s", id, outline(matched.Program, true))
			}
		}
	})
}

// The stacks have long runs in common, so that sorting reads them in several pieces.
func TestContextsAreSortedWithTheirSharedLengths(t *testing.T) {
	part := rapid.SampledFrom([]string{"a", "b", "a a", strings.Repeat("a ", 15), strings.Repeat("a ", 31), strings.Repeat("b a ", 16)})
	rapid.Check(t, func(t *rapid.T) {
		var samples []sample
		distinct := map[string]bool{}
		for _, parts := range rapid.SliceOfN(rapid.SliceOfN(part, 0, 4), 1, 60).Draw(t, "stacks") {
			stack := strings.Join(strings.Fields("f "+strings.Join(parts, " ")), " ")
			samples, distinct[stack] = append(samples, cold(stack, uint64(len(samples)))), true
		}
		m := model(samples...)
		if m.Len() != len(distinct) {
			t.Fatalf("%d contexts, want %d", m.Len(), len(distinct))
		}
		var before []ccg.Frame
		for i := range m.Len() {
			var frames []ccg.Frame
			cursor := m.Stacks().Callers(i)
			for frame, ok := cursor.Next(); ok; frame, ok = cursor.Next() {
				frames = append(frames, frame)
			}
			shared := 0
			for shared < min(len(before), len(frames)) && before[shared] == frames[shared] {
				shared++
			}
			if m.Stacks().Shared(i) != shared || i > 0 && slices.Compare(before, frames) >= 0 {
				t.Fatalf("%v follows %v, and shares %d", frames, before, m.Stacks().Shared(i))
			}
			before = frames
		}
	})
}

func TestTheNumberOfCoresChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	rapid.Check(t, func(t *rapid.T) {
		samples := rapid.SliceOfN(anySample, 1, 20).Draw(t, "samples")
		matchOn := func(cores int) *profile.Matched {
			runtime.GOMAXPROCS(cores)
			return model(samples...).Match(profile.DefaultThresholds(), true)
		}
		if one, several := matchOn(1), matchOn(rapid.IntRange(2, 4).Draw(t, "cores")); !matchAlike(one, several) {
			t.Fatalf("one core gives\n%s\nand several\n%s", outline(one.Program, true), outline(several.Program, true))
		}
	})
}
